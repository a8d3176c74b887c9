"""Whose lines are whose, in a match that took over a position from another."""

from django.utils.translation import gettext as _

from games.models import Round
from games.queries import history
from games.queries.state import MatchState

# Trying again can begin from a match that was itself tried again.
MOST_GENERATIONS = 8


def drawers(state: MatchState, round_: Round) -> list[str]:
    """For each line, the name of whoever drew it. One from the analysis board has a colour's."""
    movers = list(map(int, round_.movers))
    names = [state.names[seat] for seat in movers]
    match, inherited = state.match, len(movers) if round_.number == 1 else 0
    for _generation in range(MOST_GENERATIONS):
        inherited = min(inherited, match.taken_over_at or 0)
        if not inherited:
            break
        source = match.tried_from_id
        found = history.states([source]).get(source) if source else None
        earlier = found[0].names if found else (_("Blue"), _("Orange"))
        names[:inherited] = [earlier[seat] for seat in movers[:inherited]]
        if not found:
            break
        match = found[0].match
    return names
