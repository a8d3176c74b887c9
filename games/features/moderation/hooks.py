from games.display.panels import template
from games.models import Report
from games.services.belongings import Belonging

BELONGINGS = [Belonging(Report, "reporter"), Belonging(Report, "user")]
PANELS = [
    ("profile", template("moderation/profile.html")),
    ("afterwards", template("moderation/after_match.html")),
    ("footer", template("moderation/footer.html")),
    ("menu", template("moderation/menu.html")),
]
