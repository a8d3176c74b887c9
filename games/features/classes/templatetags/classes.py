"""What classes show on other pages. Someone who is in none sees none of it."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.features.classes.models import Card, Homework
from games.features.classes.queries.members import memberships
from games.features.classes.queries.progress import outstanding
from games.models import User
from games.web.typed import whole_number

register = template.Library()

ON_THE_HOME_PAGE = 3


@register.inclusion_tag("classes/awaited.html")
def awaited_homework(user: User) -> dict[str, Any]:
    if not getattr(user, "has_profile", False):
        return {}
    places = list(memberships(user.pk)[:ON_THE_HOME_PAGE])
    as_pupil = (place for place in places if not place.is_organiser)
    return {
        "places": places,
        "due": [it for place in as_pupil for it in outstanding(place, ON_THE_HOME_PAGE)],
        "may_claim": user.is_private and Card.objects.filter(user=user, released=True).exists(),
    }


@register.inclusion_tag("classes/way_back.html")
def way_back_to_homework(request: HttpRequest) -> dict[str, Any]:
    """Above a lesson or a puzzle that was opened from homework."""
    if (pk := whole_number(request.GET, "homework", None)) and request.user.pk:
        own = Homework.objects.filter(pk=pk, classroom__members__user=request.user.pk)
        return {"homework": own.first()}
    return {}
