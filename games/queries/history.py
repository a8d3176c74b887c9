"""A user's matches. Each list costs the same few queries however long the history is."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from games.labels import COMPUTER_NAMES, LEVEL_NAMES
from games.models import Match, Mode, Round, Seat, Status, User
from games.models.modes import modes_where
from games.names import name_key
from games.queries.sight import name_seats, names_known_to
from games.queries.state import MatchState

MAX_UNFINISHED = 50


@dataclass(frozen=True, slots=True)
class Entry:
    """A match from one seat's side."""

    state: MatchState
    own: Seat
    rounds: list[Round]

    @property
    def opponent(self) -> Seat | None:
        return next(iter(self.opponents), None)

    @property
    def opponents(self) -> list[Seat]:
        return self.state.others(self.own.number)

    @property
    def is_assisted(self) -> bool:
        return any(round_.assisted for round_ in self.rounds)

    @property
    def waits_on_owner(self) -> bool:
        match, round_ = self.state.match, self.state.live_round
        if match.status != Status.PLAYING or self.state.has_left(self.own.number):
            return False
        return round_ is None or match.allows.one_owner or round_.turn == self.own.number


def played(user: User, viewer_id: int | None) -> QuerySet[Seat]:
    """The user's seats that this viewer may know of, newest first."""
    seats = Seat.objects.filter(user=user, match__round_number__gt=0).order_by("-match")
    if viewer_id != user.pk:
        seats = seats.filter(match__listed=True)
    return seats


def between(user: User, other: User) -> QuerySet[Seat]:
    """The user's seats against the other, except where the other went by another name."""
    theirs = Seat.objects.filter(match=OuterRef("match"), user=other, name="")
    return played(user, user.pk).filter(Exists(theirs))


def filtered(user: User, opponent: str = "", kind: str = "", result: str = "") -> QuerySet[Seat]:
    seats = played(user, user.pk)
    if opponent:
        seats = seats.filter(match__in=_named(user, opponent).values("match"))
    if kind:
        seats = seats.filter(match__mode=kind)
    return seats.filter(outcome=result) if result else seats


def _named(user: User, typed: str) -> QuerySet[Seat]:
    """Seats in the user's matches that show this text. Databases fold few alphabets' case."""
    own = Q(user=user) & ~Q(match__mode__in=modes_where("one_owner"))
    seats = Seat.objects.filter(match__in=user.seats.values("match")).exclude(own)
    key, found = name_key(typed), Q(pk__in=[])
    shown_by = {
        "name": ~Q(name=""),
        "user__username": Q(name="", user__is_guest=False),
        "user__display_name": Q(name="", user__is_guest=True),
    }
    for column, is_shown in shown_by.items():
        names = seats.filter(is_shown).values_list(column, flat=True).distinct()
        found |= is_shown & Q(**{f"{column}__in": [it for it in names if key in name_key(it)]})
    levels = [level for level, name in LEVEL_NAMES.items() if key in name_key(str(name))]
    known = [pk for pk, name in names_known_to(user.pk, seats).items() if key in name_key(name)]
    numbers = [number for number, name in enumerate(COMPUTER_NAMES) if key in name_key(str(name))]
    computers = Seat.objects.filter(match=OuterRef("match")).exclude(level="")
    found |= Q(Exists(computers.exclude(pk=OuterRef("pk"))), ~Q(level=""), number__in=numbers)
    return seats.filter(found | Q(level__in=levels) | Q(pk__in=known))


def entries(seats: QuerySet[Seat] | list[Seat], viewer_id: int | None = None) -> list[Entry]:
    own = list(seats)
    found = states([seat.match_id for seat in own])
    name_seats(viewer_id, *(state for state, _rounds in found.values()))
    return [
        Entry(state, state.seat(seat.number), rounds)
        for seat in own
        for state, rounds in [found[seat.match_id]]
    ]


def states(match_ids: list[int]) -> dict[int, tuple[MatchState, list[Round]]]:
    """Many matches, each with its players and all its rounds, in three queries."""
    matches = Match.objects.filter(pk__in=match_ids).prefetch_related(
        Prefetch("seats", Seat.objects.select_related("user")),
        Prefetch("rounds", Round.objects.order_by("number")),
    )
    found = {}
    for match in matches:
        seats, rounds = {seat.number: seat for seat in match.seats.all()}, list(match.rounds.all())
        state = MatchState(
            match, list(map(seats.get, range(match.seat_count))), rounds[-1] if rounds else None
        )
        found[match.pk] = state, rounds
    return found


def unfinished(user: User) -> list[Entry]:
    """Those that wait on the user come first."""
    seats = Seat.objects.open().filter(user=user).order_by("-match")
    found = entries(seats[:MAX_UNFINISHED], user.pk)
    return sorted(found, key=lambda entry: not entry.waits_on_owner)


def last_finished(user: User) -> Entry | None:
    """Of those played here."""
    seats = played(user, user.pk).filter(match__status=Status.FINISHED)
    return next(iter(entries(seats.exclude(match__mode=Mode.IMPORTED)[:1], user.pk)), None)


def best_level_beaten(user: User) -> str | None:
    """In a match with no hint or take-back."""
    wins = Seat.objects.filter(user=user, level_beaten__gt="")
    beaten = set(wins.values_list("level_beaten", flat=True).distinct())
    return next((level for level in reversed(LEVEL_NAMES) if level in beaten), None)
