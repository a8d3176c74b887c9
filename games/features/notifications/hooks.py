from games.display.panels import template
from games.features.notifications import display, services
from games.models import PushSubscription
from games.services.belongings import Belonging

BELONGINGS = [Belonging(PushSubscription, "user", keeps_guest=False)]
INVITED = [services.announce_challenge]
MATCH_BEGAN = [services.announce_match]
TURN_BEGAN = [services.announce_turn]
ROUND_ENDED = MATCH_ENDED = [services.announce_result]
PANELS = [
    ("head", template("notifications/head.html")),
    ("menu", display.menu),
    ("masthead", display.waiting_count),
    ("match", display.beneath_board),
]
