from games.display.panels import template
from games.features.moderation.views import renamed
from games.models import Renaming, Report
from games.services.belongings import Belonging

BELONGINGS = [
    Belonging(Report, "reporter"),
    Belonging(Report, "user"),
    Belonging(Renaming, "user", follows_guest=False, keeps_guest=False),
]
PANELS = [
    ("banner", renamed.banner),
    ("profile", template("moderation/profile.html")),
    ("afterwards", template("moderation/after_match.html")),
    ("footer", template("moderation/footer.html")),
    ("menu", template("moderation/menu.html")),
]
