"""Round robin: everyone meets everyone, by the circle method."""

from django.utils.translation import gettext_lazy as _

from games.features.tournaments.formats.base import Format
from games.features.tournaments.formats.story import Merit, Pair, Story


class RoundRobin(Format):
    key, name = "round_robin", _("Round robin")
    note = _("Everyone meets everyone. For up to 16 players.")
    capacity = 16
    settings = ("cycles",)
    chart = "opponents"
    tie_breaks = ((_("Head to head"), 1), (_("Sonneborn–Berger"), 2))

    def round_count(self, players: int, asked: int, cycles: int) -> int:
        return _circle(players) * cycles

    def pairs(self, story: Story) -> list[Pair]:
        """The absent keep their place, and lose when their board is due."""
        return schedule(story.seeds, story.round)

    def merits(self, story: Story) -> dict[int, Merit]:
        """Score, wins in all meetings between the tied, Sonneborn–Berger, boxes."""

        def merit(player: int) -> Merit:
            score = story.scores[player]
            beaten = [story.scores[side.opponent] for side in story.of(player) if side.won]
            return score, beaten.count(score), sum(beaten), story.boxes[player]

        return {player: merit(player) for player in story.seeds}

    def coming(self, story: Story) -> dict[int, list[int]]:
        games = schedule(story.seeds, story.latest_round)
        return {
            one: [other] for game in games for one, other in (game, game[::-1]) if one and other
        }


def schedule(seeds: tuple[int, ...], rounds_before: int) -> list[Pair]:
    """A second cycle repeats the first with the starts swapped."""
    circle = _circle(len(seeds))
    cycle, step = divmod(rounds_before, circle)
    games = []
    for distance in range(1, circle // 2 + 1):
        ahead, behind = seeds[(step + distance) % circle], seeds[(step - distance) % circle]
        games.append((ahead, behind) if distance % 2 else (behind, ahead))
    byes: list[Pair] = []
    if len(seeds) % 2:
        byes.append((seeds[step], None))
    else:  # the last seed stands outside the circle
        games.insert(0, (seeds[-1], seeds[step]) if step % 2 else (seeds[step], seeds[-1]))
    return [*((two, one) if cycle % 2 else (one, two) for one, two in games), *byes]


def _circle(players: int) -> int:
    return players - 1 + players % 2
