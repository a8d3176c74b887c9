from games.display.panels import template
from games.features.tournaments.services import nights
from games.models import ClubNight, Entrant
from games.services.belongings import Belonging

BELONGINGS = [Belonging(ClubNight, "host"), Belonging(Entrant, "user")]
USER_WITHDRAWS = [nights.leave_all]
USER_DELETED = [nights.forget_user]
PANELS = [
    ("home", template("tournaments/home_panel.html")),
    ("after_match", template("tournaments/after_match.html")),
]
