"""Who plays whom, and who ranks where: a file for each format. Players are numbers here."""

from games.features.tournaments.formats.base import Format
from games.features.tournaments.formats.club import Club
from games.features.tournaments.formats.knockout import Knockout
from games.features.tournaments.formats.round_robin import RoundRobin
from games.features.tournaments.formats.swiss import Swiss

# By the key that a tournament stores.
FORMATS: dict[str, Format] = {it.key: it for it in (Swiss(), Knockout(), RoundRobin(), Club())}
# Those that are planned in full beforehand, on the form or through the API.
PLANNED = {key: it for key, it in FORMATS.items() if not it.is_timed}
