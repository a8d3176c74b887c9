from dataclasses import replace

from games.models import Match, Mode, Status, User
from games.queries import duels
from games.services import new_matches
from games.services.options import Options

# A rung is a single round, so that the ladder soon finds a player's level.
ONE_ROUND = Options(rounds_to_win=1)


def play(user: User, level: str, options: Options) -> Match:
    """A second press finds the match that the first one made, while no line is drawn in it."""
    for duel in duels.latest_duels(user.pk, 1, status=Status.PLAYING, round_number=1):
        is_same = duel.level == level and Options.of(duel.match) == _as_stored(options)
        if is_same and duel.match.rounds.filter(movers="").exists():
            return duel.match
    return new_matches.play_computer(user, options, level).match


def _as_stored(options: Options) -> Options:
    return replace(options, listed=True).within(Mode.COMPUTER)
