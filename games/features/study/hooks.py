from games.display.panels import template
from games.models import Solved
from games.services.belongings import Belonging

BELONGINGS = [Belonging(Solved, "user")]
PANELS = [("menu", template("study/menu.html"))]
