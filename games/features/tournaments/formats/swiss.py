"""Swiss: equal scores meet. A round is the cheapest perfect matching of those who may meet."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.features.tournaments.formats.base import Format
from games.features.tournaments.formats.story import Merit, Pair, Story

MOST_EXTRA_STARTS = 2
# Each cost outweighs everything below it, added up over a hundred boards.
BLOCKED, TOO_MANY_STARTS, SCORE_GAP, SAME_SIDE = 10**17, 10**14, 10**8, 10**5
# Every matched edge is worth this, less its costs.
WORTH = 10**18
# The matching holds the GIL, so a big field first tries only opponents this near the ideal.
NEAR = 12

Edge = tuple[int, int, int]


class Swiss(Format):
    key, name = "swiss", _("Swiss")
    note = _("Everyone plays every round, against someone on the same score.")
    settings = ("rounds",)
    takes_latecomers = True
    tie_breaks = ((_("Buchholz"), 1),)

    def pairs(self, story: Story) -> list[Pair]:
        """The next round, leaders first. Empty if it would need a repeat or a second bye."""
        present = [player for player in story.seeds if player not in story.absent]
        field = sorted(present, key=lambda player: -story.scores[player])
        if len(field) < 2:
            return []
        nodes = len(field) + len(field) % 2  # whoever meets the extra node has the bye
        for reach in (NEAR, nodes) if nodes > 6 * NEAR else (nodes,):
            matched = _match(nodes, [*_matches(story, field, reach), *_byes(story, field)])
            if 2 * len(matched) == nodes:
                games = [(field[one], field[other]) for one, other in matched if other < len(field)]
                # Boards alternate, so that the stronger half does not have every start.
                seated = [story.seated(*game[:: (-1) ** board]) for board, game in enumerate(games)]
                return seated + [
                    (field[one], None) for one, other in matched if other == len(field)
                ]
        return []

    def merits(self, story: Story) -> dict[int, Merit]:
        """Score, Buchholz, boxes."""
        buchholz = _buchholz(story)
        return {it: (story.scores[it], buchholz[it], story.boxes[it]) for it in story.seeds}


def _buchholz(story: Story) -> Counter[int]:
    """The opponents' scores. In a bye or a walkover, the player's own stands in."""
    sums: Counter[int] = Counter()
    for meeting in story.meetings:
        players = [it for it in (meeting.first, meeting.second) if it is not None]
        opponents = players if meeting.is_walkover else players[::-1]
        for player, opponent in zip(players, opponents, strict=True):
            sums[player] += story.scores[opponent]
    return sums


def _matches(story: Story, field: list[int], reach: int) -> Iterator[Edge]:
    """Within a score, the top half meets the bottom half."""
    sizes = Counter(story.scores[player] for player in field)
    for one, player in enumerate(field):
        met, half = {side.opponent for side in story.of(player)}, sizes[story.scores[player]] // 2
        near = {*range(one + 1, one + reach), *range(one + half - reach // 2, one + half + reach)}
        for other in sorted(near):
            if one < other < len(field) and field[other] not in met:
                yield one, other, _cost(story, player, field[other]) + abs(other - one - half)


def _cost(story: Story, one: int, other: int) -> int:
    starts = story.extra_starts[one], story.extra_starts[other]
    same_side = min(map(abs, starts)) if starts[0] * starts[1] > 0 else 0
    return (
        BLOCKED * (bool(story.barred) and frozenset((one, other)) in story.barred)
        + TOO_MANY_STARTS * (same_side >= MOST_EXTRA_STARTS)
        + SCORE_GAP * (story.scores[one] - story.scores[other]) ** 2
        + SAME_SIDE * same_side
    )


def _byes(story: Story, field: list[int]) -> Iterator[Edge]:
    """The bye costs what an opponent just below the lowest score would."""
    if len(field) % 2:
        had_one = {meeting.first for meeting in story.meetings if meeting.second is None}
        for place, player in enumerate(field):
            if player not in had_one:
                gap = story.scores[player] - story.scores[field[-1]] + 1
                yield place, len(field), SCORE_GAP * gap**2 + 3 * (len(field) - place)


def _match(nodes: int, edges: list[Edge]) -> list[tuple[int, int]]:
    import rustworkx  # late: most sites never hold a Swiss

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    matched = rustworkx.max_weight_matching(graph, True, weight_fn=lambda cost: WORTH - cost)
    return sorted((min(pair), max(pair)) for pair in matched)
