"""The whole of a match as one viewer sees it: `templates/match/table.html` and its state."""

import time
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.display import wording
from games.display.board import board_html
from games.models import Ending, Match, Mode, Status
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
        round_, ply, turn, again, ends, allowed = progress
        data += f' data-round="{round_}" data-ply="{ply}" data-turn="{turn}"{" data-again" * again}'
        if ends:
            data += f' data-left="{max(0, round((ends - time.time()) * 1000))}" data-of="{allowed}"'
    return mark_safe(f'<div id="state" hidden {data}></div>')


def _context(state: MatchState, user_id: int | None) -> dict[str, Any]:
    match, round_ = state.match, state.round
    seat = state.seat_of(user_id)
    you = seat if match.is_scored else None
    invited = user_id is not None and user_id == match.invited_id
    context: dict[str, Any] = {
        "match": match,
        "seated": seat is not None,
        "plays": "" if seat is None else "01" if match.allows.one_owner else str(seat),
        "invited": invited,
        "sentence": wording.status_sentence(state, you, invited),
        "between_people": match.allows.between_people,
    }
    if round_ is None:
        open_to_all = match.mode == Mode.PRIVATE and not match.invited_id
        may_join = match.status == Status.WAITING and seat is None and (invited or open_to_all)
        return context | {"may_join": may_join}
    position = round_.position
    rounds = match.rounds.order_by("number") if match.round_number > 1 else [round_]
    rematch = Match.objects.filter(rematch_of=match).first() if match.is_over else None
    forfeited = match.ending in (Ending.RESIGNED, Ending.CLAIMED) and match.winner is not None
    return context | {
        "round": round_,
        "live": not round_.is_over,
        "position": position,
        "boxes_to_win": match.board.box_count // 2 + 1,
        "board": board_html(position, state.marks, playable=True, automatic=round_.automatic_plies),
        "players": [
            {
                "seat": player,
                "mark": state.marks[player.number],
                "boxes": round_.boxes[player.number],
                "pips": "●" * player.points + "○" * (match.rounds_to_win - player.points),
                "is_you": player.number == you,
            }
            for player in state.taken
        ],
        "sentences": wording.turn_sentences(state, you),
        "results": [(r, wording.round_result(r, state.names)) for r in rounds if r.is_over],
        "may_claim": seat is not None and state.may_claim(seat),
        "forfeiter": state.names[1 - (match.winner or 0)] if forfeited else "",
        "may_rematch": seat is not None and match.allows.rematch,
        "rematch": rematch,
        "rematch_offered": rematch is not None
        and user_id is not None
        and rematch.invited_id == user_id,
    }
