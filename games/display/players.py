"""The players beside a board: `templates/match/player.html`."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.display.reader import in_order, signed
from games.display.wording import boxes_words, rating
from games.models import Round, Seat, Status
from games.names import marks
from games.queries.results import Placing, placings
from games.queries.state import MatchState


@dataclass(slots=True)
class Player:
    """`figure` is the large number: boxes, or at the end of several rounds, match points."""

    number: int
    name: str
    mark: str = ""
    seat: Seat | None = None
    figure: int | None = None
    pips: str = ""
    place: int | None = None
    bank: int | None = None
    notes: list[str] = field(default_factory=list)
    is_out: bool = False
    shows_presence: bool = False


def seated(state: MatchState, boxes: tuple[int, ...]) -> list[Player]:
    initials = state.marks
    return [
        Player(it.number, it.label, initials[it.number], it, boxes[it.number]) for it in state.taken
    ]


def expected(state: MatchState) -> list[Player]:
    """Before a match begins. Empty seats show those who are invited."""
    match, players = state.match, []
    earlier = Seat.objects.filter(match=match.rematch_of_id) if state.calls else Seat.objects.none()
    numbers = dict(earlier.values_list("user", "number"))
    calls = {numbers.get(call.user_id): call for call in state.calls}
    for number, seat in enumerate(state.seats):
        if seat:
            players.append(Player(number, seat.label, marks(seat.label, "")[0], seat))
        elif call := calls.get(number):
            players.append(Player(number, call.user.name, notes=[_("Declined")] * call.declined))
        else:
            players.append(Player(number, match.invited.name if match.invited else _("Empty seat")))
    return players


def at_the_table(state: MatchState, rounds: list[Round]) -> list[Player]:
    """By seat, and once the match is won, by place."""
    match, round_ = state.match, rounds[-1]
    players, out, clock = seated(state, round_.boxes), round_.position.out, round_.clock
    for player, seat in zip(players, state.taken, strict=True):
        player.is_out = bool(seat.left) or seat.number in out
        is_person = seat.user is not None and not seat.user.is_bot  # a bot has no page to be on
        player.shows_presence = match.allows.between_people and is_person and not seat.left
        if seat.level or (seat.user and seat.user.is_bot):
            kind = _("Computer") if seat.level else _("Bot")
            player.notes.append(seat.level_name if seat.has_colleagues else kind)
        if match.is_over:
            continue
        player.bank = clock.banks[seat.number] if clock else None
        if match.rounds_to_win > 1 or match.seat_count > 2:
            player.pips = "●" * seat.points + "○" * (match.rounds_to_win - seat.points)
        if match.rated and (user := seat.player):
            player.notes.append(rating(user.glicko))
    if match.status != Status.FINISHED or match.winner is None:
        return players
    return [_placed(players[it.seat.number], it, len(rounds)) for it in placings(state, rounds)]


def _placed(player: Player, placing: Placing, rounds: int) -> Player:
    seat, player.place = placing.seat, placing.place
    if rounds > 1:
        player.figure = seat.points
        player.notes.append(boxes_words(placing.boxes))
    player.notes += [_("left the match")] if seat.left else rating_notes(seat)
    return player


def rating_notes(seat: Seat) -> list[str]:
    """The rating that this match gave, if it was rated."""
    if seat.rating_change is None:
        return []
    return [in_order(f"{seat.rating_after:.0f} ({signed(seat.rating_change)})")]
