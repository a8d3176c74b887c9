"""Who met whom: a cross-table, or a bracket."""

from collections import defaultdict
from typing import NamedTuple

from games.features.tournaments.formats.story import Story
from games.features.tournaments.models import Tournament
from games.features.tournaments.standings import Game, Line


class Result(NamedTuple):
    """`mark` is 1 or 0, or an ellipsis while in play. A bye has no opponent."""

    mark: str
    opponent: int | None
    code: str


class Tie(NamedTuple):
    """A place in the bracket. A side is None until it is known, and the second of a bye."""

    sides: tuple[int | None, int | None]
    goes_on: int | None = None
    code: str = ""


def cross_table(
    tournament: Tournament, lines: list[Line], games: list[Game]
) -> list[list[list[Result]]]:
    """A row for each line. Its cells are the opponents or the rounds, as the format says."""
    by_opponent = tournament.rules.chart == "opponents"
    cells: dict[tuple[int, int | None], list[Result]] = defaultdict(list)
    for game in games:
        for player, opponent in ((game.first, game.second), (game.second, game.first)):
            if player is not None and not game.is_cancelled:
                mark = str(int(game.victor == player)) if game.is_decided else "…"
                column = opponent if by_opponent else game.round
                cells[player, column].append(Result(mark, opponent, game.code))
    players = [line.entrant.pk for line in lines]
    columns = players if by_opponent else range(1, tournament.round + 1)
    return [[cells[player, column] for column in columns] for player in players]


def bracket(tournament: Tournament, games: list[Game], story: Story) -> list[list[Tie]]:
    """Every round, those to come too."""
    rounds: list[list[Tie]] = []
    for number in range(1, tournament.rounds + 1):
        paired = [game for game in games if game.round == number]
        if rounds:
            left = [tie.goes_on for tie in rounds[-1]]
            ties = [Tie(sides) for sides in zip(left[::2], left[1::2], strict=True)]
        else:
            ties = [Tie((game.first, game.second)) for game in paired]
        for index, game in enumerate(paired):
            if game.is_cancelled:
                continue
            goes_on = game.victor or min(game.players, key=story.seeds.index)
            ties[index] = Tie(ties[index].sides, goes_on if game.is_decided else None, game.code)
        rounds.append(ties)
    return rounds
