"""Values of positions and of lines. Importing this module compiles or loads the kernel."""

from random import Random

from games.engine.answers import Answer, LineValue
from games.engine.chains import find_chains
from games.engine.checks import check_drawn, check_playable
from games.engine.clock import Clock
from games.engine.club import club_line, counted_value
from games.engine.offer import find_offer
from games.engine.proof import Proof
from games.engine.root import Root, fits
from games.engine.workspace import lock, workspace
from games.rules import Board


def warm() -> None:
    with lock:
        workspace()
    evaluate(Board(2, 2), 0, 100)


def solve(board: Board, drawn: int, milliseconds: float) -> Answer | None:
    check_playable(board, drawn)
    with lock:
        workspace()
        clock = Clock(milliseconds)
        offer = find_offer(board, drawn)
        chains = find_chains(board, offer.rest)
        if not fits(chains):
            return None
        proof = Proof(Root(chains))
        if not proof.complete(clock):
            return None
    if offer.boxes:
        return Answer(offer.line(proof.lower), offer.value(proof.lower), True)
    chain = min(chains) if proof.move is None else proof.root.chains[proof.move]
    return Answer(chain.line, proof.lower, True)


def evaluate(board: Board, drawn: int, milliseconds: float) -> Answer:
    if answer := solve(board, drawn, milliseconds):
        return answer
    offer = find_offer(board, drawn)
    value = offer.value(counted_value(find_chains(board, offer.rest)))
    return Answer(club_line(board, drawn, Random(0)), value, False)


def line_values(board: Board, drawn: int, milliseconds: float) -> dict[int, LineValue]:
    check_drawn(board, drawn)
    clock, values = Clock(milliseconds), {}
    for line in board.undrawn(drawn):
        closed, after = len(board.closed_by(drawn, line)), drawn | 1 << line
        if after == board.full:
            values[line] = LineValue(closed, True)
            continue
        reply = evaluate(board, after, 1000 * clock.seconds_left)
        values[line] = LineValue(closed + reply.value if closed else -reply.value, reply.exact)
    return values
