"""What a teacher can do about one member."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.features.classes.services import classrooms, pupils
from games.features.classes.views.access import as_member, as_teacher, pupil_in
from games.features.classes.views.cards import printed
from games.runtime import refusals


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def pupil(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    teacher, error = as_teacher(request, code), None
    member = pupil_in(teacher, member_id)
    name = request.POST.get("name", member.name)
    if request.method == "POST":
        try:
            pupils.rename(teacher, member, name)
            return redirect("pupil", code, member_id)
        except refusals.Malformed as refusal:
            error = refusal.detail
    context = {
        "classroom": teacher.group.classroom,
        "pupil": member,
        "cards": printed(request, [member]),
        "is_managed": pupils.is_managed(member),
        "name": name,
        "name_error": error,
    }
    return render(request, "classes/pupil.html", context, status=422 if error else 200)


@require_POST
def replace_card(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    teacher = as_teacher(request, code)
    pupils.replace_card(teacher, pupil_in(teacher, member_id), request.POST.get("old"))
    messages.success(request, _("Here is the new card. The old one is signed out, and is void."))
    return redirect("pupil", code, member_id)


@require_POST
def release(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    teacher = as_teacher(request, code)
    pupils.release(teacher, pupil_in(teacher, member_id))
    return redirect("pupil", code, member_id)


@require_POST
def remove(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    asker = as_member(request, code)
    if member := asker.group.classroom.members.filter(
        pk=member_id
    ).first():  # or it is a second press
        classrooms.dismiss(asker, member)
    return redirect("classes" if member_id == asker.pk else asker.group.classroom)
