"""Sentences that say how a match stands, for one viewer."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.display.board import size
from games.display.reader import in_order
from games.labels import CLOCK_NAMES, START_NAMES
from games.models import Due, Ending, Match, Mode, Round, Status
from games.queries.state import MatchState
from games.rules import Board, Start
from games.rules.rating import Rating
from games.services.options import Options

# By how it ended: for the winner, and for everyone else.
ROUND_WON: dict[str, tuple[object, object]] = {
    Ending.PLAYED: (
        gettext_lazy("You win the round %(score)s"),
        gettext_lazy("%(name)s wins the round %(score)s"),
    ),
    Ending.RESIGNED: (
        gettext_lazy("You win the round by resignation"),
        gettext_lazy("%(name)s wins the round by resignation"),
    ),
    Ending.CLAIMED: (
        gettext_lazy("You win the round on timeouts"),
        gettext_lazy("%(name)s wins the round on timeouts"),
    ),
    Ending.TIME: (
        gettext_lazy("You win the round on time"),
        gettext_lazy("%(name)s wins the round on time"),
    ),
    Ending.NO_SHOW: (
        gettext_lazy("You win the round by default"),
        gettext_lazy("%(name)s wins the round by default"),
    ),
}
MATCH_WON: dict[str, tuple[object, object]] = {
    Ending.PLAYED: (
        gettext_lazy("You win the match %(score)s"),
        gettext_lazy("%(name)s wins the match %(score)s"),
    ),
    Ending.RESIGNED: (
        gettext_lazy("You win the match by resignation"),
        gettext_lazy("%(name)s wins the match by resignation"),
    ),
    Ending.CLAIMED: (
        gettext_lazy("You win the match on timeouts"),
        gettext_lazy("%(name)s wins the match on timeouts"),
    ),
    Ending.TIME: (
        gettext_lazy("You win the match on time"),
        gettext_lazy("%(name)s wins the match on time"),
    ),
    Ending.NO_SHOW: (
        gettext_lazy("You win the match by default"),
        gettext_lazy("%(name)s wins the match by default"),
    ),
}
LEFT: dict[str, object] = {
    Ending.RESIGNED: gettext_lazy("%s resigned"),
    Ending.CLAIMED: gettext_lazy("%s timed out three times"),
    Ending.TIME: gettext_lazy("%s ran out of time"),
    Ending.NO_SHOW: gettext_lazy("%s did not come to the board"),
}
RESULT: dict[str, object] = {
    Ending.RESIGNED: gettext_lazy("%s, by resignation"),
    Ending.CLAIMED: gettext_lazy("%s, on timeouts"),
    Ending.TIME: gettext_lazy("%s, on time"),
    Ending.NO_SHOW: gettext_lazy("%s, by default"),
}


def turn_sentences(state: MatchState, you: int | None) -> dict[str, str]:
    """Every sentence that a round in play can need. The page picks one after each line."""
    sentences: dict[str, str] = {}
    for seat, name in enumerate(state.names):
        if seat == you:
            turn, again = _("Your turn"), _("Box! Draw again")
        elif state.match.due_for == Due.ARRIVAL and state.round and seat == state.round.turn:
            turn = again = _("Waiting for %s to open the board") % name
        elif state.match.awaits_engine and state.seat(seat).level:
            turn = again = _("The engine is warming up")
        elif state.match.allows.one_owner:
            turn, again = _("%s’s turn") % name, _("Box! %s draws again") % name
        else:
            turn, again = _("%s’s turn") % name, _("%s draws again") % name
        sentences |= {f"turn{seat}": turn, f"again{seat}": again}
    return sentences


def status_sentence(state: MatchState, you: int | None, invited: bool = False) -> str:
    """`you` is None for a spectator, and on one device, where players go by name."""
    match, round_ = state.match, state.round
    if match.status == Status.WAITING:
        return _waiting(state, you, invited)
    if match.status == Status.CANCELLED:
        return _cancellation(state, you)
    if match.status == Status.ABANDONED or round_ is None:
        return _("Match abandoned: no winner")
    if match.status == Status.FINISHED:
        return _match_result(state, you)
    if not round_.is_over:
        kind = "again" if round_.draws_again else "turn"
        return turn_sentences(state, you)[f"{kind}{round_.turn}"]
    if round_.winner is None:
        is_pair = match.seat_count == 2
        return _("%s: no point") % score(round_.boxes) if is_pair else _("A shared lead: no point")
    mine, theirs = ROUND_WON[round_.ending]
    if round_.ending == Ending.PLAYED and match.seat_count > 2:
        mine, theirs = _("You win the round"), _("%(name)s wins the round")
    return _to_winner(state, round_.winner, round_.boxes, mine if round_.winner == you else theirs)


def round_result(round_: Round, names: Sequence[str]) -> str:
    if not round_.is_over:
        return _("In play")
    if round_.ending == Ending.STOPPED:
        return _("Unfinished")
    if round_.winner is None:
        return _("Tie, %s") % score(round_.boxes) if len(names) == 2 else _("A shared lead")
    if round_.ending != Ending.PLAYED:
        return str(RESULT[round_.ending]) % names[round_.winner]
    if len(names) > 2:
        return f"{names[round_.winner]} · {boxes_words(round_.boxes[round_.winner])}"
    return f"{names[round_.winner]} {score(round_.boxes, round_.winner)}"


def score(pair: Sequence[int], first: int = 0) -> str:
    """Two seats' figures, beginning with this seat's. More seats have places instead."""
    one, other = pair
    return in_order(f"{other}–{one}" if first else f"{one}–{other}")


def boxes_words(boxes: int) -> str:
    return ngettext("%(boxes)s box", "%(boxes)s boxes", boxes) % {"boxes": boxes}


def rating(glicko: Rating) -> str:
    """A provisional one ends in a question mark."""
    return in_order(f"{glicko.value:.0f}{'?' * glicko.is_provisional}")


def departure(name: str, ending: str) -> str:
    return str(LEFT.get(ending, LEFT[Ending.RESIGNED])) % name


def terms(options: Match | Options, is_rated: bool = True) -> list[str]:
    """The size and the length, then the clock, then whatever else is not standard.

    With `is_rated` false they do not say "Rated", whatever the options ask for.
    """
    points, seats = options.rounds_to_win, options.seat_count
    length = _("first to %d") % points
    players = ngettext("%(players)s player", "%(players)s players", seats) % {"players": seats}
    others = {
        time_control(options): True,
        players: seats > 2,
        str(START_NAMES[options.start]): options.start != Start.STANDARD,
        _("Starts alternate"): options.alternate,
        _("Rated"): options.rated and is_rated,
        _("Public"): options.listed,
    }
    board = Board(options.rows, options.cols)
    return [size(board), length if points > 1 else _("one round"), *filter(others.get, others)]


def _to_winner(state: MatchState, winner: int, figures: Sequence[int], wording: object) -> str:
    words = {"name": state.names[winner], "score": len(figures) == 2 and score(figures, winner)}
    return str(wording) % words


def clock_words(turn_seconds: int | None) -> str:
    if name := CLOCK_NAMES.get(turn_seconds):
        return str(name)
    return ngettext("%d second a line", "%d seconds a line", turn_seconds or 0) % turn_seconds


def time_control(match: Match | Options) -> str:
    """Either kind of clock. A game clock reads as minutes + increment, as in "3+2"."""
    if not match.clock_seconds:
        return clock_words(match.turn_seconds)
    minutes, seconds = divmod(match.clock_seconds, 60)
    bank = f"{minutes}:{seconds:02}" if seconds else minutes
    return _("Game clock %s") % in_order(f"{bank}+{match.clock_increment}")


def _waiting(state: MatchState, you: int | None, invited: bool) -> str:
    match, host = state.match, state.host.label
    if you is None:
        if state.invited_ids and not invited:
            return _("%s is waiting for an opponent") % host
        return (
            _("%s wants a rematch") if match.rematch_of_id else _("%s invites you to play")
        ) % host
    if (empty := state.seats.count(None)) and match.seat_count > 2:
        waiting = ngettext("Waiting for %d more player", "Waiting for %d more players", empty)
        return waiting % empty
    if match.invited:
        return _("Waiting for %s to accept") % match.invited.name
    return (
        _("Looking for an opponent…") if match.mode == Mode.QUICK else _("Waiting for your friend")
    )


def _cancellation(state: MatchState, you: int | None) -> str:
    match = state.match
    if match.ending == Ending.DECLINED and match.invited:
        return _("%s declined") % match.invited.name
    if match.ending == Ending.DECLINED:
        return _("The others declined")
    if match.ending == Ending.NO_SHOW and state.round:
        if state.round.turn == you:
            return _("Match cancelled: you did not begin in time")
        return _("Match cancelled: %s did not begin in time") % state.names[state.round.turn]
    return _("Match cancelled")


def _match_result(state: MatchState, you: int | None) -> str:
    match, winner = state.match, state.match.winner
    if winner is None:
        return _("Match over: no winner")
    # A single round that was not played out says more by how it ended than by "1–0".
    ending = match.ending
    if ending == Ending.PLAYED and match.round_number == 1 and state.round:
        ending = state.round.ending
    mine, theirs = MATCH_WON.get(ending, MATCH_WON[Ending.PLAYED])
    if ending == Ending.PLAYED and match.seat_count > 2:
        mine, theirs = _("You win the match"), _("%(name)s wins the match")
    # One round says more by its boxes.
    figures = state.round.boxes if match.round_number == 1 and state.round else state.points
    return _to_winner(state, winner, figures, mine if winner == you else theirs)
