"""What classes show on other pages. Someone who is in none sees none of it."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.features.classes.models import Card, Homework
from games.features.classes.queries.members import memberships
from games.features.classes.queries.progress import marks, outstanding
from games.features.classes.queries.tasks import subject_of
from games.features.groups.models import Member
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


@register.inclusion_tag("classes/rows.html")
def own_classes(user: User) -> dict[str, Any]:
    return {"places": memberships(user.pk)}


@register.simple_tag
def homework_step(request: HttpRequest) -> dict[str, Any]:
    """For a lesson or a puzzle that was opened from homework: that, and where to go on."""
    if not ((pk := whole_number(request.GET, "homework", None)) and request.user.pk):
        return {}
    member = Member.objects.filter(user=request.user.pk, group__classroom__homework=pk).first()
    if member is None or (homework := Homework.objects.filter(pk=pk).first()) is None:
        return {}
    tasks = list(homework.tasks.order_by("pk"))
    (row,) = marks(homework, tasks, [member])
    pages = [(subject_of(task).url, mark.done_at) for task, mark in zip(tasks, row, strict=True)]
    here = next((at for at, (url, _done) in enumerate(pages) if url == request.path), -1)
    later = [url for url, done in pages[here + 1 :] + pages[: max(here, 0)] if url and not done]
    return {"homework": homework, "onward": f"{later[0]}?homework={pk}" if later else ""}
