"""An ENGINE is one of our levels, or a quoted command that speaks the engine protocol."""

import argparse
from collections.abc import Iterable

from benchmarks.engine.answers import known_answers
from benchmarks.engine.calibration import calibration
from benchmarks.engine.duel import duel
from benchmarks.engine.ladder import ladder
from benchmarks.engine.player import EngineError
from benchmarks.engine.results import results_proved
from benchmarks.engine.solving import race
from benchmarks.engine.targets import targets
from games.engine.levels import LEVELS
from games.rules import Board


def size(text: str) -> Board:
    rows, cols = text.lower().replace("×", "x").split("x")
    return Board(int(rows), int(cols))


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    everything = commands.add_parser("targets", help="every figure in the docs")
    everything.add_argument("--peer", metavar="ENGINE", help="the engine to compare with")
    checking = commands.add_parser("answers", help="check positions whose values are known")
    checking.add_argument("engine", metavar="ENGINE")
    duelling = commands.add_parser("duel", help="play rounds between two engines")
    duelling.add_argument("engines", nargs=2, metavar="ENGINE")
    racing = commands.add_parser("solve", help="time exact proofs")
    racing.add_argument("engines", nargs="+", metavar="ENGINE")
    deciding = commands.add_parser("result", help="count proofs of who wins")
    for command in (racing, deciding):
        command.add_argument("--undrawn", type=positive, default=52)
    forecasting = commands.add_parser("chance", help="check the chance to win against results")
    forecasting.add_argument("--ms", type=positive, default=10, help="time for a position")
    forecasting.add_argument("--count", type=positive, default=500, help="rounds")
    rating = commands.add_parser("ladder", help="rate each level against the one below")
    rating.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, metavar="KEY")
    for command, milliseconds, count in (
        (duelling, 100, 100),
        (racing, 1000, 20),
        (deciding, 1000, 20),
        (rating, 100, 400),
    ):
        command.add_argument("--size", type=size, default=Board(6, 6), help="in boxes, as 6x6")
        command.add_argument("--ms", type=positive, default=milliseconds, help="time for a line")
        command.add_argument("--count", type=positive, default=count, help="rounds or positions")
    for command in (everything, duelling, racing, deciding, forecasting, rating):
        command.add_argument("--seed", type=int, default=1)
    return parser


def reports(given: argparse.Namespace) -> Iterable[str]:
    if given.command == "targets":
        return targets(given.peer, given.seed)
    if given.command == "answers":
        return [known_answers(given.engine)]
    if given.command == "chance":
        return calibration(given.count, given.ms, given.seed)
    if given.command == "result":
        return [results_proved(given.size, given.undrawn, given.ms, given.count, given.seed)]
    if given.command == "ladder":
        return ladder(given.size, given.ms, given.count, given.seed, given.levels)
    if given.command == "duel":
        one, other = given.engines
        return [duel(one, other, given.size, given.ms, given.count, given.seed)]
    return race(given.engines, given.size, given.undrawn, given.ms, given.count, given.seed)


def main() -> None:
    parser = build_parser()
    try:
        for report in reports(parser.parse_args()):
            print(report, flush=True)
    except (EngineError, ValueError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
