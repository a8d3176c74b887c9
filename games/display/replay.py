"""One round laid out for stepping through: `templates/match/replay.html` and `stepper.js`."""

from itertools import groupby
from typing import Any

from games.display.board import board_html
from games.display.wording import round_result
from games.models import Round
from games.queries.state import MatchState


def replay_context(
    state: MatchState, rounds: list[Round], round_: Round, ply: int
) -> dict[str, Any]:
    final, automatic, names = round_.position, round_.automatic_plies, state.names
    shown = final.at(min(ply, final.ply))
    turns = [
        {
            "seat": seat,
            "name": names[seat],
            "lines": [
                {
                    "ply": n + 1,
                    "name": final.board.name(final.lines[n]),
                    "automatic": n in automatic,
                }
                for n in plies
            ],
        }
        for seat, plies in groupby(range(final.ply), final.movers.__getitem__)
    ]
    return {
        "match": state.match,
        "names": names,
        "round": round_,
        "rounds": [(other, round_result(other, names)) for other in rounds],
        "players": [
            {"seat": seat, "mark": state.marks[seat.number], "boxes": shown.boxes[seat.number]}
            for seat in state.taken
        ],
        "board": board_html(shown, state.marks, automatic=automatic, coordinates=True),
        "ply": shown.ply,
        "turns": turns,
        "record": {
            "lines": final.lines,
            "first": round_.first,
            "automatic": automatic,
            "names": names,
        },
    }
