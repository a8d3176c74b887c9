"""What classes add to other pages. Someone who is in none sees none of it."""

from typing import Any

from django.template.loader import render_to_string

from games.features.classes.queries.members import memberships
from games.features.classes.queries.progress import outstanding
from games.models import Card, Homework
from games.web.typed import whole_number

ON_THE_HOME_PAGE = 3


def awaited(context: dict[str, Any]) -> str:
    user = context["user"]
    if not getattr(user, "has_profile", False):
        return ""
    places = list(memberships(user.pk)[:ON_THE_HOME_PAGE])
    shown = {
        "places": places,
        "due": [it for at in places if not at.teaches for it in outstanding(at, ON_THE_HOME_PAGE)],
        "may_claim": user.is_private and Card.objects.filter(user=user, released=True).exists(),
    }
    return render_to_string("classes/awaited.html", shown)


def way_back(context: dict[str, Any]) -> str:
    """Above a lesson or a puzzle that was opened from homework."""
    request = context.get("request")
    if request and (pk := whole_number(request.GET, "homework", None)) and request.user.pk:
        own = Homework.objects.filter(pk=pk, classroom__members__user=request.user.pk)
        return render_to_string("classes/way_back.html", {"homework": own.first()})
    return ""


def before_deleting(context: dict[str, Any]) -> str:
    taught = memberships(context["user"].pk).filter(teaches=True)
    return render_to_string("classes/before_deleting.html", {"teaches": taught.exists()})
