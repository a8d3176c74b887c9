from games.display.panels import template
from games.features.classes import panels
from games.features.classes.queries import circles, members
from games.features.classes.services import classrooms, homework
from games.features.classes.views.joining import address_for
from games.models import Card, Member
from games.services.belongings import Belonging

# A guest has neither.
BELONGINGS = [
    Belonging(Member, "user", follows_guest=False),
    Belonging(Card, "user", follows_guest=False),
]
ACQUAINTED = [members.share_a_class]
AUDIENCES = [members.audience]
CIRCLES = [circles.circles]
CODES = [address_for]
EXERCISE_TRIED = [homework.note_try]
KNOWN_NAMES = [members.real_names]
USER_DELETED = [classrooms.forget_teacher]
PANELS = [
    ("menu", template("classes/menu.html")),
    ("awaited", panels.awaited),
    ("banner", panels.way_back),
    ("before_deleting", panels.before_deleting),
    ("groups", template("classes/for_teachers.html")),
]
