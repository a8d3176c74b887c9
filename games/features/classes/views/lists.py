"""From a class list to pupils, in two steps: read it, and let the teacher check the reading.

The second step's `ticket` makes a second press harmless. It is the new class's code, or the size
that the class had.
"""

from collections import Counter
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.features.classes import limits, roster
from games.features.classes.models import Classroom
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, pupils
from games.features.classes.views import checking
from games.features.classes.views.access import as_teacher
from games.features.groups.models import Member
from games.models.match import new_code
from games.names import name_key
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.typed import whole_number
from games.web.visitors import account_required, from_htmx, player

DOUBTS_SHOWN = 3

Context = dict[str, object]
Enrol = Callable[[list[str]], HttpResponse]


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
@never_cache
def new_class(request: HttpRequest) -> HttpResponse:
    classrooms.require_own_account(teacher := player(request))

    def create(names: list[str]) -> HttpResponse:
        title, code = request.POST.get("title", ""), request.POST.get("ticket", "")
        made = classrooms.create(teacher, address_of(request), title, names, code)
        return redirect("class-cards" if names else "class", made.code)

    return _steps(request, None, create)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def add_pupils(request: HttpRequest, code: str) -> HttpResponse:
    teacher = as_teacher(request, code)

    def add(names: list[str]) -> HttpResponse:
        before = whole_number(request.POST, "ticket", None)
        pupils.add(teacher, address_of(request), names, before)
        return redirect(reverse("class-cards", args=[code], query={"skip": before or 0}))

    return _steps(request, teacher.group.classroom, add)


def _steps(request: HttpRequest, classroom: Classroom | None, enrol: Enrol) -> HttpResponse:
    sent, present = request.POST, pupils_of(classroom) if classroom else []
    context: Context = {name: sent.get(name, "") for name in ("title", "roster", "ticket")}
    context["classroom"] = classroom
    if "names" in sent:
        return _check(request, context, present, enrol)
    if request.method != "POST":
        return render(request, "classes/list.html", context)
    try:
        if classroom is None:
            classrooms.checked_title(sent.get("title", ""))
        reading = _read(request, may_be_empty=not classroom)
        roster.require_room(len(present) + len(reading.names))
    except (refusals.Malformed, refusals.TooFast) as refusal:
        context["error"] = refusal.detail
        return render(request, "classes/list.html", context, status=refusal.status)
    context["ticket"] = len(present) if classroom else new_code()
    context["doubts"] = [doubt.render(_) for doubt in reading.doubts[:DOUBTS_SHOWN]]
    return render(request, "classes/check.html", context | _shown(reading, reading.names, present))


def _check(
    request: HttpRequest, context: Context, present: list[Member], enrol: Enrol
) -> HttpResponse:
    """A tick asks for the names alone, and Swap for the page again."""
    sent, is_tick = request.POST, from_htmx(request)
    limits.LISTS_CHECKED.spend(request.user.pk)
    reading, names = checking.as_shown(sent), sent.get("names", "").splitlines()
    try:
        reading, names = checking.as_ticked(reading, sent)
        if not is_tick and "swap" not in sent:
            return enrol(names)
    except refusals.Malformed as refusal:
        context["error"] = refusal.detail
    template = "classes/checked.html" if is_tick else "classes/check.html"
    status = 422 if "error" in context and not is_tick else 200
    return render(request, template, context | _shown(reading, names, present), status=status)


def _read(request: HttpRequest, may_be_empty: bool) -> roster.Reading:
    limits.LISTS_READ.spend(request.user.pk)
    file, pasted = request.FILES.get("file"), request.POST.get("roster", "")
    lists: list[bytes | str] = [file.read(roster.MAX_BYTES + 1)] if file else []
    if pasted.strip():
        lists.append(pasted)
    return roster.Reading() if may_be_empty and not lists else roster.read(*lists)


def _shown(reading: roster.Reading, names: list[str], present: list[Member]) -> Context:
    listed = names[: roster.MAX_PUPILS]
    counts = Counter(map(name_key, [*listed, *(pupil.name for pupil in present)]))
    return {
        "reading": reading,
        "tables": checking.carried(reading),
        "names": "\n".join(names),
        "count": len(names),
        "namesakes": sorted({name for name in listed if counts[name_key(name)] > 1}),
    }
