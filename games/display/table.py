"""The whole of a match as one viewer sees it: `templates/match/table.html` and its state."""

import time
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.display import wording
from games.display.board import board_html
from games.models import Ending, Match, Mode, Status
from games.queries.people import may_meet
from games.queries.state import MatchState, Progress


def viewer_id(state: MatchState, user_id: int | None) -> int | None:
    """None for everyone who only watches: they all see the same table."""
    involved = state.seat_of(user_id) is not None or user_id == state.match.invited_id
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
    invited = user_id is not None and user_id == match.invited_id
    context: dict[str, Any] = {
        "match": match,
        "seated": seat is not None,
        "plays": _plays(state, seat),
        "invited": invited,
        "sentence": wording.status_sentence(state, you, invited),
        "between_people": match.allows.between_people,
    }
    if round_ is None:
        open_to_all = match.mode == Mode.PRIVATE and not match.invited_id
        may_join = match.status == Status.WAITING and seat is None and (invited or open_to_all)
        return context | {
            "may_join": may_join,
            "may_fill": match.status == Status.WAITING
            and match.seat_count > 2
            and seat == state.host.number,
            "seats": state.seats,
        }
    position = round_.position
    rounds = match.rounds.order_by("number") if match.round_number > 1 else [round_]
    rematch = Match.objects.filter(rematch_of=match).first() if match.is_over else None
    forfeited = match.ending in (Ending.RESIGNED, Ending.CLAIMED) and match.winner is not None
    asking = set(rematch.seats.values_list("user", flat=True)) if rematch else set()
    # Both scores in one sentence begin with the same player.
    leading = next((it for it in (match.winner, round_.winner) if it is not None), 0)
    return context | {
        "round": round_,
        "live": not round_.is_over,
        "position": position,
        "boxes_to_win": match.board.box_count // 2 + 1,
        "board": board_html(
            position,
            state.marks,
            playable=True,
            automatic=round_.automatic_plies,
            coordinates=match.taken_over_at is not None,
        ),
        "players": [
            {
                "seat": player,
                "mark": state.marks[player.number],
                "boxes": round_.boxes[player.number],
                "pips": "●" * player.points + "○" * (match.rounds_to_win - player.points),
                "is_you": player.number == you,
                "is_out": bool(player.left) or player.number in position.out,
                # A bot has no page to be on, and whoever offers a rematch waits in its room.
                "shows_presence": match.allows.between_people
                and player.user is not None
                and not (player.user.is_bot or player.user_id in asking),
            }
            for player in state.taken
        ],
        "boxes_score": wording.score(round_.boxes, leading),
        "sentences": wording.turn_sentences(state, you),
        "results": [(r, wording.round_result(r, state.names)) for r in rounds if r.is_over],
        "may_claim": seat is not None and state.may_claim(seat),
        "forfeiter": _forfeiter(state) if forfeited else "",
        "may_rematch": seat is not None and match.is_over and _can_meet_again(state),
        "rematch": rematch,
        "rematch_offered": rematch is not None
        and seat is not None
        and rematch.status == Status.WAITING
        and user_id not in asking,
    }


def _plays(state: MatchState, seat: int | None) -> str:
    """The seats that this viewer draws for."""
    if seat is None:
        return ""
    if state.match.allows.one_owner:
        return "".join(str(it.number) for it in state.taken if not it.level)
    return str(seat)


def _forfeiter(state: MatchState) -> str:
    """The last to leave."""
    return next(seat.label for seat in state.still_in if seat.number != state.match.winner)


def _can_meet_again(state: MatchState) -> bool:
    allows = state.match.allows
    all_exist = not allows.between_people or all(it.level or it.user_id for it in state.taken)
    return allows.rematch and all_exist and may_meet(*state.people)
