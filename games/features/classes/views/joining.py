"""Joining a class with an account of one's own, as a pupil or as another teacher."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.features.classes.models import SECRET, Card, Classroom
from games.features.classes.services import classrooms
from games.runtime import limits, refusals
from games.runtime.addresses import address_of
from games.web.typed import code_in
from games.web.visitors import account_required, player


def address_for(request: HttpRequest, typed: str) -> str | None:
    """For the home page's box: a card's code, or a class's."""
    code = code_in(typed, "/card/" if "/card/" in typed.lower() else "/join/")
    if SECRET.fullmatch(code) and (card := Card.objects.filter(secret=code).first()):
        return card.get_absolute_url()
    return reverse("class-join", args=[code]) if _opened_by(request, code) else None


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    classroom, user = _opened_by(request, secret), player(request)
    if classroom is None:
        limits.UNKNOWN_CODES.spend(address_of(request))
        raise refusals.NotFound(_("That code no longer works. Ask the teacher for a new one."))
    name, error = request.POST.get("name", ""), None
    if request.method == "POST":
        try:
            classrooms.join(classroom, secret, user, name)
            return redirect(classroom)
        except refusals.Malformed as refusal:
            error = refusal.detail
    teaches = secret == classroom.teacher_code
    context = {"classroom": classroom, "teaches": teaches, "name": name, "name_error": error}
    return render(request, "classes/join.html", context, status=422 if error else 200)


def _opened_by(request: HttpRequest, code: str) -> Classroom | None:
    if not SECRET.fullmatch(code):
        return None
    taught = Classroom.objects.filter(members__is_organiser=True)
    if classroom := taught.filter(Q(pupil_code=code) | Q(teacher_code=code)).first():
        limits.UNKNOWN_CODES.check(address_of(request))
    return classroom
