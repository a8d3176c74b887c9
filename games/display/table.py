"""The whole of a match as one viewer sees it: `templates/match/table.html` and its state."""

import time
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.display import players, wording
from games.display.board import board_html
from games.display.players import Player
from games.labels import FIRST_PHRASES, LAST_PHRASES, PHRASES
from games.models import Ending, Match, Round, Status, User
from games.queries.people import may_meet
from games.queries.results import sitting_wins
from games.queries.state import MatchState, Progress, load
from games.rules import Position
from games.services.options import Options
from games.services.phrases import may_speak


class Outcome(NamedTuple):
    kind: str
    winner: int | None


def viewer_id(state: MatchState, user_id: int | None) -> int | None:
    """None for everyone who only watches: they all see the same table."""
    involved = state.seat_of(user_id) is not None or user_id in state.invited_ids
    return user_id if involved else None


def table_html(state: MatchState, user_id: int | None) -> SafeString:
    return render_to_string("match/table.html", _context(state.with_users(), user_id))


def state_html(version: int, progress: Progress | None) -> SafeString:
    """The clock goes as time left, since a device's own time may be wrong."""
    data = f'data-version="{version}"'
    if progress:
        # Through Redis it comes as a list.
        round_, ply, turn, again, ends, allowed, banks, out, is_opening = Progress(*progress)
        data += f' data-round="{round_}" data-ply="{ply}" data-turn="{turn}"{" data-again" * again}'
        if ends:
            data += f' data-left="{max(0, round((ends - time.time()) * 1000))}" data-of="{allowed}"'
        if banks:
            data += f' data-banks="{banks}"{" data-opening" * is_opening}'
        if out:
            data += f' data-out="{out}"'
    return mark_safe(f'<div id="state" hidden {data}></div>')


def _context(state: MatchState, user_id: int | None) -> dict[str, Any]:
    match, round_ = state.match, state.round
    seat = state.seat_of(user_id)
    you = seat if match.allows.scored else None
    invited = user_id in state.invited_ids
    context: dict[str, Any] = {
        "match": match,
        "seated": seat is not None,
        "plays": _plays(state, seat),
        "invited": invited,
        "sentence": wording.status_sentence(state, you, invited),
        "others": [it for it in state.taken if it.user and it.user_id != user_id],
    }
    if round_ is None:
        return context | _before_it_begins(state, user_id, invited)
    played = list(match.rounds.order_by("number")) if match.round_number > 1 else [round_]
    is_in = seat is not None and not state.has_left(seat)
    phrases = LAST_PHRASES if match.is_over else FIRST_PHRASES
    may_react = match.allows.between_people and may_speak(state, user_id)
    context |= {
        "round": round_,
        "live": not round_.is_over,
        "is_in": is_in,
        "outcome": _outcome(match, round_, context["plays"]),
        "board": board_html(
            round_.position,
            state.marks,
            playable=True,
            automatic=round_.automatic_plies,
            coordinates=match.taken_over_at is not None,
        ),
        "players": players.at_the_table(state, played),
        "facts": _facts(state, round_, seat),
        "sentences": wording.turn_sentences(state, you),
        "results": [(it, wording.round_result(it, state.names)) for it in played if it.is_over],
        "reactions": [(key, PHRASES[key]) for key in phrases] if may_react else [],
        "may_claim": seat is not None and state.may_claim(seat),
    }
    if match.is_over:
        return context | _afterwards(state, user_id, context["players"])
    return context | (_taking_back(state, round_, seat) if is_in and seat is not None else {})


def _before_it_begins(state: MatchState, user_id: int | None, invited: bool) -> dict[str, Any]:
    match, seat = state.match, state.seat_of(user_id)
    is_waiting = match.status == Status.WAITING
    return {
        "may_join": is_waiting and seat is None and (invited or match.is_open_room),
        "may_fill": is_waiting and match.seat_count > 2 and seat == state.host.number,
        "may_invite": is_waiting and seat is not None and match.is_open_room,
        "players": players.expected(state),
        "facts": wording.terms(match, is_rated=False)[2:] if is_waiting else [],
        "board": board_html(Position.opening(match.board)),
    }


def is_rated_for(state: MatchState, viewer: User | None) -> bool:
    """Of a match that waits. A guest makes any match unrated."""
    people = [viewer, *state.people]
    return state.match.rated and all(user and not user.is_guest for user in people)


def terms_offered(state: MatchState) -> list[str]:
    """On a narrow screen their end is cut off, and "Rated" must not be."""
    rated = [_("Rated")] * is_rated_for(state, state.host.user)
    return rated + wording.terms(state.match, is_rated=False)


def _afterwards(state: MatchState, user_id: int | None, shown: list[Player]) -> dict[str, Any]:
    match, is_seated = state.match, state.seat_of(user_id) is not None
    rematch = Match.objects.filter(rematch_of=match).first()
    asking = set(rematch.seats.values_list("user", flat=True)) if rematch else set()
    for player in shown:  # whoever offers a rematch waits in its room
        player.shows_presence &= player.seat is not None and player.seat.user_id not in asking
    context: dict[str, Any] = {
        "may_rematch": is_seated and _can_meet_again(state),
        "rematch": rematch,
        "sitting": list(zip(state.names, sitting_wins(state), strict=False)),
    }
    if rematch and is_seated and rematch.status == Status.WAITING and user_id not in asking:
        offered = load(rematch.code)
        asker = state.seat_of(offered.host.user_id)
        name = offered.host.label if asker is None else state.names[asker]
        context["offer"] = [_("%s wants a rematch") % name]
        if Options.of(rematch) != Options.of(match):
            context["offer"] += terms_offered(offered)
            context["has_other_terms"] = True
    return context


def _taking_back(state: MatchState, round_: Round, seat: int) -> dict[str, Any]:
    has_bot = any(user.is_bot for user in state.people)
    if not state.match.allows_asking_back or has_bot or round_.is_over:
        return {}
    asked, context = round_.take_back, {"may_ask_back": seat not in round_.position.out}
    if asked is None or not context["may_ask_back"]:
        return context
    if asked.is_refused:
        return context | {"asked_back": _("The take-back was declined.")}
    if seat in asked.agree:
        return context | {"asked_back": _("Waiting for an answer about the take-back…")}
    words = _("%s asks for a take-back. The round would give no leaderboard point.")
    return context | {"asked_back": words % state.names[asked.agree[0]], "may_answer": True}


def _facts(state: MatchState, round_: Round, seat: int | None) -> list[str]:
    """The line beneath the sentence. What was last to change comes first."""
    match, facts = state.match, []
    for player in state.taken if match.winner is None else ():  # the places say it at the end
        if player.left and player.number == seat and state.has_left(seat):
            facts.append(_("You have left this match."))
        elif player.left:
            facts.append(_("%s has left the match") % player.label)
        elif player.number in round_.position.out and not round_.is_over:
            facts.append(_("%s is out of this round") % player.label)
    if match.seat_count > 2 and match.winner is not None and match.ending in wording.LEFT:
        last = next(it for it in state.still_in if it.number != match.winner)
        facts.insert(0, wording.departure(last.label, match.ending))
    if match.rated and match.status == Status.PLAYING:
        facts.append(_("Rated"))
    if round_.assisted:
        facts.append(_("Assisted: no leaderboard point"))
    if not match.is_over and (match.rounds_to_win > 1 or round_.number > 1):
        facts.append(_("Round %(number)s") % {"number": round_.number})
    if not round_.is_over and match.seat_count == 2 and not round_.assisted:
        boxes = match.board.box_count // 2 + 1
        facts.append(_("%(boxes_to_win)s boxes win") % {"boxes_to_win": boxes})
    return [_("You are watching"), *facts] if seat is None else facts


def _outcome(match: Match, round_: Round, plays: str) -> Outcome | None:
    """Of the match, or else its latest round. Watchers, and one device, see the winner's side."""
    if match.status == Status.FINISHED:
        winner = match.winner
    elif match.status == Status.PLAYING and round_.ending not in ("", Ending.STOPPED):
        winner = round_.winner
    else:
        return None
    if winner is None:
        return Outcome("tied", None)
    return Outcome("lost" if plays and str(winner) not in plays else "won", winner)


def _plays(state: MatchState, seat: int | None) -> str:
    """The seats that this viewer draws for."""
    if seat is None:
        return ""
    if state.match.allows.one_owner:
        return "".join(str(it.number) for it in state.taken if not it.level)
    return str(seat)


def _can_meet_again(state: MatchState) -> bool:
    """Not once one of them has been deleted or banned."""
    allows = state.match.allows
    are_here = all(it.level or (it.user and it.user.is_active) for it in state.taken)
    return allows.rematch and (are_here or not allows.between_people) and may_meet(*state.people)
