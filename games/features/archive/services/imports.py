"""Keeping a record as a match of its importer's, to replay and review."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games import records
from games.features.archive import limits, quota
from games.features.archive.models import BatchGame, Fate, ImportedGame
from games.features.archive.queries import imports
from games.features.archive.services import storing
from games.features.study.services import coaching
from games.models import Match, Mode, Seat, User
from games.queries.state import MatchState
from games.records import Record
from games.runtime import refusals
from games.services.locking import exclusive, locked, writing

# Storing lines holds up live moves on SQLite. This is nine rounds on the largest board.
MAX_LINES = 3_000
REMOVED_AT_ONCE = 10


@dataclass(frozen=True, slots=True)
class Kept:
    match: Match
    is_new: bool


def keep(user: User, record: Record, own_seat: int | None, sender: str = "") -> Kept:
    """`own_seat` is the importer's, if they played. A game that they have already is not added."""
    draft = prepare(user, record, own_seat)
    limits.IMPORTS.spend(user.pk)
    return store(user, draft, sender)


def prepare(user: User, record: Record, own_seat: int | None) -> storing.Draft:
    """All that needs no lock. Raises `Refusal`."""
    _check_length(record)
    draft = storing.draft_of(record, own_seat)
    for position in draft.positions:
        coaching.admit(user.pk, position)
    return draft


def store(user: User, draft: storing.Draft, sender: str = "") -> Kept:
    """A game that the user has already is left as it is. Raises `OverQuota`."""
    with exclusive(f"imports:{user.pk}"):
        if known := imports.same_game(user, draft.record):
            return Kept(known, is_new=False)
        quota.require_room(user, sender, quota.weight_of(draft.record))
        return Kept(storing.save(user, draft), is_new=True)


def say_who(code: str, user_id: int | None, own_seat: int | None) -> None:
    """The importer sits in their own seat, or in the first if they did not play."""
    with locked(code) as state:
        _require_importer(state, user_id)
        if (own_seat or 0) not in range(len(state.seats)):
            raise refusals.Malformed
        seats = Seat.objects.filter(match=state.match)
        seats.update(user=None)
        seats.filter(number=own_seat or 0).update(user=user_id)
        ImportedGame.objects.filter(match=state.match).update(is_own=own_seat is not None)


def correct_names(code: str, user_id: int | None, typed: list[str]) -> None:
    """A name's encoding is a guess. An empty name stays as it is."""
    with locked(code) as state:
        _require_importer(state, user_id)
        if len(typed) != len(state.taken):
            raise refusals.Malformed
        imported = ImportedGame.objects.filter(match=state.match)
        imported.update(names_as_read=state.match.imported.names_as_read or state.names)
        for seat, name in zip(state.taken, map(storing.stored_name, typed), strict=True):
            Seat.objects.filter(pk=seat.pk).update(name=name or seat.name)


def read_the_other_way(code: str, user: User) -> Match:
    """Replace a game by what its file would be in the other format."""
    with exclusive(f"imports:{user.pk}"), locked(code) as state:
        _require_importer(state, user.pk)
        imported = state.match.imported
        if not imported.other_reading:
            raise refusals.Refusal(_("This game can be read in only one way."))
        own_seat = state.seat_of(user.pk) if imported.is_own else None
        draft = prepare(user, records.read(imported.other_reading), own_seat)
        entries = list(BatchGame.objects.filter(match=state.match, fate=Fate.IMPORTED))
        state.match.delete()
        kept = store(user, draft)
        if kept.is_new:  # removing its file's games still removes it
            moved = BatchGame.objects.filter(pk__in=[entry.pk for entry in entries])
            moved.update(match=kept.match, remark="")
        return kept.match


def remove(code: str, user_id: int | None) -> None:
    with locked(code) as state:
        _require_importer(state, user_id)
        state.match.delete()


def remove_all(matches: QuerySet[Match]) -> int:
    """In short transactions, so that moves get through between them. Gives how many went."""
    ids = list(matches.filter(mode=Mode.IMPORTED).values_list("pk", flat=True))
    for begin in range(0, len(ids), REMOVED_AT_ONCE):
        with writing():
            Match.objects.filter(pk__in=ids[begin : begin + REMOVED_AT_ONCE]).delete()
    return len(ids)


def _require_importer(state: MatchState, user_id: int | None) -> None:
    if state.match.mode != Mode.IMPORTED or state.seat_of(user_id) is None:
        raise refusals.Forbidden(_("Only whoever imported a game can change it."))


def _check_length(record: Record) -> None:
    lines = sum(len(round_.lines) for round_ in record.rounds)
    if not lines:
        raise refusals.Malformed(_("This record has no lines in it."))
    if lines > MAX_LINES:
        raise refusals.Malformed(
            _("This record has %(lines)d lines. Import at most %(most)d at a time.")
            % {"lines": lines, "most": MAX_LINES}
        )
