from games.display.panels import template
from games.features.study.display import progress
from games.models import PuzzleDay, PuzzleTry, Solved, SolverRating
from games.services.belongings import Belonging

BELONGINGS = [Belonging(it, "user") for it in (Solved, SolverRating, PuzzleTry, PuzzleDay)]
PANELS = [
    ("menu", template("study/menu.html")),
    ("profile", progress.profile),
]
