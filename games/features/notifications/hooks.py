from django.contrib.auth.signals import user_logged_out

from games.display.panels import template
from games.features.notifications import browsers, display, services
from games.models import PushSubscription
from games.services.belongings import Belonging

BELONGINGS = [Belonging(PushSubscription, "user", keeps_guest=False)]
INVITED = [services.announce_challenge]
MATCH_BEGAN = [services.announce_match]
TURN_BEGAN = [services.announce_turn]
PANELS = [
    ("head", template("notifications/head.html")),
    ("menu", template("notifications/menu.html")),
    ("masthead", display.waiting_count),
    ("match", display.beneath_board),
]

user_logged_out.connect(browsers.forget)
