"""From a class list to pupils, in two steps: read it, and let the teacher check the reading.

The second step's `ticket` makes a second press harmless. It is the new class's code, or the size
that the class had.
"""

from collections import Counter
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.features.classes import limits, roster
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, pupils
from games.features.classes.views.access import as_teacher
from games.models import Classroom, Member
from games.models.match import new_code
from games.names import name_key
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.typed import whole_number
from games.web.visitors import account_required, player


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

    return _steps(request, teacher.classroom, add)


def _steps(
    request: HttpRequest, classroom: Classroom | None, enrol: Callable[[list[str]], HttpResponse]
) -> HttpResponse:
    sent, present = request.POST, pupils_of(classroom) if classroom else []
    context: dict[str, object] = {
        name: sent.get(name, "") for name in ("title", "roster", "ticket")
    }
    context["classroom"], template = classroom, "classes/list.html"
    try:
        if "names" in sent:
            template = "classes/check.html"
            names, other = sent["names"][: roster.MAX_BYTES], sent.get("swapped", "")
            context |= {"names": names, "swapped": other}
            if "swap" not in sent:
                return enrol([line for line in names.splitlines() if line.strip()])
            context |= {"names": other, "swapped": names}
        elif request.method == "POST":
            if classroom is None:
                classrooms.checked_title(sent.get("title", ""))
            context |= _checking(_read(request, may_be_empty=not classroom), present)
            context["ticket"] = len(present) if classroom else new_code()
            template = "classes/check.html"
    except refusals.Malformed as refusal:
        return render(request, template, context | {"error": refusal.detail}, status=422)
    return render(request, template, context)


def _read(request: HttpRequest, may_be_empty: bool) -> roster.Reading:
    limits.LISTS_READ.spend(request.user.pk)
    if file := request.FILES.get("file"):
        return roster.read(file.read(roster.MAX_BYTES + 1))
    pasted = request.POST.get("roster", "")
    return roster.Reading() if may_be_empty and not pasted.strip() else roster.read(pasted)


def _checking(reading: roster.Reading, present: list[Member]) -> dict[str, object]:
    roster.require_room(len(present) + len(reading.names))
    counts = Counter(map(name_key, [*reading.names, *(pupil.name for pupil in present)]))
    return {
        "names": "\n".join(reading.names),
        "swapped": "\n".join(reading.swapped) if reading.swapped != reading.names else "",
        "count": len(reading.names),
        "skipped": reading.skipped,
        "namesakes": sorted({name for name in reading.names if counts[name_key(name)] > 1}),
    }
