"""A class's own page, and what its teachers do to the whole of it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.features.classes.queries import members, progress
from games.features.classes.services import classrooms, contests
from games.features.classes.views.access import as_member, as_teacher
from games.features.classes.views.forms import ContestForm
from games.features.groups.models import Member
from games.models.standing import periods
from games.queries.presence import online_among
from games.runtime import refusals
from games.web.choices import choices
from games.web.leaderboard import PERIODS
from games.web.visitors import shareable_url

TOURNAMENTS_SHOWN = 10
# A pupil's page counts what they have done only in this many, the latest due.
HOMEWORK_TALLIED = 12


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, as_member(request, code), ContestForm({}))


@require_POST
def start_tournament(request: HttpRequest, code: str) -> HttpResponse:
    teacher, form = as_teacher(request, code), ContestForm(request.POST)
    absent = [int(pk) for pk in request.POST.getlist("absent") if pk.isdecimal() and len(pk) < 19]
    if form.is_valid():
        try:
            return redirect(contests.start(teacher, form.plan(), absent).get_host_url())
        except refusals.Malformed as refusal:
            form.add_error(None, str(refusal.detail))
    return _page(request, teacher, form, absent, 422)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings(request: HttpRequest, code: str) -> HttpResponse:
    teacher, sent, error = as_teacher(request, code), request.POST, None
    classroom = teacher.group.classroom
    if request.method == "POST":
        try:
            if "title" in sent:
                classrooms.retitle(teacher, sent["title"])
                messages.success(request, _("Saved."))
            if "joining" in sent:
                classrooms.set_joining(teacher, sent["joining"] == "open")
            if "inviting" in sent:
                classrooms.set_inviting(teacher, sent["inviting"] == "open")
            if "opponents" in sent:
                classrooms.set_plays_anyone(teacher, sent["opponents"] == "anyone")
            return redirect("class-settings", code)
        except refusals.Malformed as refusal:
            error = refusal.detail
    secrets = {"pupil_link": classroom.pupil_code, "teacher_link": classroom.teacher_code}
    context = {
        name: secret and shareable_url(request, reverse("class-join", args=[secret]))
        for name, secret in secrets.items()
    } | {
        "classroom": classroom,
        "member": teacher,
        "teachers": classroom.members.organisers().select_related("user").order_by("pk"),
        "title": sent.get("title", classroom.title),
        "title_error": error,
    }
    return render(request, "classes/settings.html", context, status=422 if error else 200)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    classrooms.delete(as_teacher(request, code))
    messages.success(request, _("The class is deleted."))
    return redirect("groups")


def _page(
    request: HttpRequest,
    member: Member,
    form: ContestForm,
    absent: list[int] | None = None,
    status: int = 200,
) -> HttpResponse:
    classroom, keys = member.group.classroom, periods(timezone.now())
    period = request.GET.get("period", "") if request.GET.get("period") in keys else "all"
    pupils = members.pupils_of(classroom)
    tournaments = list(classroom.tournaments.order_by("-pk")[:TOURNAMENTS_SHOWN])
    context = {
        "classroom": classroom,
        "member": member,
        "pupils": pupils,
        "period": period,
        "leaderboard": members.leaderboard(pupils, keys[period]),
        "homework": [
            (
                it,
                progress.tally(it, member)
                if at < HOMEWORK_TALLIED and not member.is_organiser
                else (),
            )
            for at, it in enumerate(classroom.homework.order_by("-due_at"))
        ],
        "tournaments": tournaments,
        "is_playing": any(tournament.ends_at is None for tournament in tournaments),
        "form": form,
        "absent": absent or [],
        "periods": choices("period", PERIODS, {"period": period}),
        "online": online_among(pupil.user for pupil in pupils),
        "page_address": classroom.get_absolute_url(),
    }
    return render(request, "classes/class.html", context, status=status)
