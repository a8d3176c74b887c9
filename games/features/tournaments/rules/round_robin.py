"""Round robin: everyone meets everyone, by the circle method."""

from games.features.tournaments.rules.story import Merit, Pair, Story

MAX_PLAYERS = 16


def round_count(players: int, asked: int, cycles: int) -> int:
    return (players - 1 + players % 2) * cycles


def pairs(story: Story) -> list[Pair]:
    """The absent keep their place, and lose when their board is due."""
    return schedule(story.seeds, story.round)


def schedule(seeds: tuple[int, ...], rounds_before: int) -> list[Pair]:
    """A second cycle repeats the first with the starts swapped."""
    circle = round_count(len(seeds), 0, 1)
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


def merits(story: Story) -> dict[int, Merit]:
    """Score, wins in all meetings between the tied, Sonneborn–Berger, boxes."""

    def merit(player: int) -> Merit:
        score = story.scores[player]
        beaten = [story.scores[side.opponent] for side in story.of(player) if side.won]
        return score, beaten.count(score), sum(beaten), story.boxes[player]

    return {player: merit(player) for player in story.seeds}
