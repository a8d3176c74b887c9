"""Sentences that say how a match stands, for one viewer."""

from django.utils.translation import gettext as _

from games.labels import CLOCK_NAMES
from games.models import Ending, Mode, Round, Status
from games.queries.state import MatchState


def turn_sentences(state: MatchState, you: int | None) -> dict[str, str]:
    """Every sentence that a round in play can need. The page picks one after each line."""
    sentences: dict[str, str] = {}
    for seat, name in enumerate(state.names):
        if seat == you:
            turn, again = _("Your turn"), _("Box! Draw again")
        elif state.match.awaits_engine and state.seat(seat).level:
            turn = again = _("Waiting for the engine to warm up…")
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
        return _("Match cancelled")
    if match.status == Status.ABANDONED or round_ is None:
        return _("Match abandoned: no winner")
    if match.status == Status.FINISHED:
        return _match_result(state, you)
    if not round_.is_over:
        kind = "again" if round_.draws_again else "turn"
        return turn_sentences(state, you)[f"{kind}{round_.turn}"]
    if round_.winner is None:
        return _("%s: no point") % score(round_.boxes)
    words = {"name": state.names[round_.winner], "score": score(round_.boxes, round_.winner)}
    if round_.ending != Ending.PLAYED:
        mine, theirs = (
            _("You win the round by resignation"),
            _("%(name)s wins the round by resignation"),
        )
    else:
        mine, theirs = _("You win the round %(score)s"), _("%(name)s wins the round %(score)s")
    return (mine if round_.winner == you else theirs) % words


def round_result(round_: Round, names: tuple[str, str]) -> str:
    if not round_.is_over:
        return _("In play")
    if round_.ending == Ending.STOPPED:
        return _("Unfinished")
    if round_.winner is None:
        return _("Tie, %s") % score(round_.boxes)
    if round_.ending != Ending.PLAYED:
        return _("%s, by resignation") % names[round_.winner]
    return f"{names[round_.winner]} {score(round_.boxes, round_.winner)}"


def score(pair: tuple[int, int], first: int = 0) -> str:
    return f"{pair[first]}–{pair[1 - first]}"


def clock_words(turn_seconds: int | None) -> str:
    return str(CLOCK_NAMES.get(turn_seconds) or _("%s seconds a line") % turn_seconds)


def _waiting(state: MatchState, you: int | None, invited: bool) -> str:
    match, host = state.match, state.taken[0].label
    if you is None:
        if match.invited_id and not invited:
            return _("%s is waiting for an opponent") % host
        return (
            _("%s wants a rematch") if match.rematch_of_id else _("%s invites you to play")
        ) % host
    if match.invited:
        return _("Waiting for %s to accept") % match.invited.name
    return (
        _("Looking for an opponent…") if match.mode == Mode.QUICK else _("Waiting for your friend")
    )


def _match_result(state: MatchState, you: int | None) -> str:
    winner = state.match.winner
    if winner is None:
        return _("Match over: no winner")
    words = {"name": state.names[winner], "score": score(state.points, winner)}
    if winner == you:
        return _("You win the match %(score)s") % words
    return _("%(name)s wins the match %(score)s") % words
