from games.display.panels import template
from games.features.tournaments import audit, panels
from games.features.tournaments.services import boards, lost_time, nights
from games.features.tournaments.views.front import address_for
from games.models import Entrant, Tournament
from games.services.belongings import Belonging

AUDITS = [audit.differences]
BELONGINGS = [Belonging(Tournament, "host"), Belonging(Entrant, "user")]
CODES = [address_for]
MATCH_ENDED = [boards.note_ending]
TIME_LOST = [lost_time.give_back]
USER_WITHDRAWS = [nights.leave_all]
USER_DELETED = [nights.forget_user]
PANELS = [
    ("home", template("tournaments/home_panel.html")),
    ("menu", template("tournaments/menu.html")),
    ("awaited", panels.awaited),
    ("lobby", panels.in_the_lobby),
    ("profile", panels.places_won),
    ("match", panels.way_back),
    ("after_match", template("tournaments/after_match.html")),
]
