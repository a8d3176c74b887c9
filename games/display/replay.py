"""One round laid out for stepping through: `templates/match/replay.html` and `stepper.js`."""

from itertools import groupby
from typing import Any

from games.display.board import board_html
from games.display.players import Player, rating_notes, seated
from games.display.wording import round_result, status_sentence
from games.models import Round
from games.queries.state import MatchState
from games.queries.takeovers import drawers


def replay_context(
    state: MatchState, rounds: list[Round], round_: Round, ply: int
) -> dict[str, Any]:
    final, automatic, names = round_.position, round_.automatic_plies, state.names
    shown = final.at(min(ply, final.ply))
    drawn_by = drawers(state, round_)
    turns = [
        {
            "seat": seat,
            "name": name,
            "lines": [
                {
                    "ply": n + 1,
                    "name": final.board.name(final.lines[n]),
                    "automatic": n in automatic,
                }
                for n in plies
            ],
        }
        for (seat, name), plies in groupby(
            range(final.ply), lambda n: (final.movers[n], drawn_by[n])
        )
    ]
    return {
        "match": state.match,
        "names": names,
        "round": round_,
        "result": status_sentence(state, None) if state.match.is_over else "",
        "rounds": [(other, round_result(other, names)) for other in rounds],
        "players": _players(state, round_, shown.boxes),
        "board": board_html(shown, state.marks, automatic=automatic, coordinates=True),
        "ply": shown.ply,
        "turns": turns,
        "record": {
            "lines": final.lines,
            "first": round_.first,
            "automatic": automatic,
            "names": names,
            "drawers": drawn_by[: state.match.taken_over_at or 0],
            "movers": final.movers,
            "clock": _clock(round_),
        },
    }


def _players(state: MatchState, round_: Round, boxes: tuple[int, ...]) -> list[Player]:
    players, clock = seated(state, boxes), round_.clock
    for player, seat in zip(players, state.taken, strict=True):
        player.bank = clock.banks[player.number] if clock else None
        player.notes = rating_notes(seat)
    return players


def _clock(round_: Round) -> dict[str, Any] | None:
    """In milliseconds: each bank at the start, and the mover's after each line."""
    if not (round_.banks and round_.match.clock_seconds):
        return None
    after = round_.lines.order_by("ply").values_list("time_left", flat=True)
    return {"bank": round_.match.clock_seconds * 1000, "after": list(after)}
