"""The staff's one page: who has been reported, and what has been done."""

from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.db.models import Count, Min, Prefetch
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.features.moderation import services
from games.features.moderation.models import Action, Report, StaffAction
from games.features.moderation.queries import players_named
from games.models import User
from games.queries.paging import page_of
from games.runtime import refusals
from games.web.visitors import player

PLAYERS_SHOWN = 30
REPORTS_SHOWN = 10
LOG_PAGE = 30

staff_only = staff_member_required(login_url="login")


@staff_only
@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """The most reported first. Any player can be looked up by name too."""
    if sought := request.GET.get("name", "").strip():
        users = players_named(sought)
    else:
        users = User.objects.filter(pk__in=Report.objects.values("user"))
    latest = Report.objects.select_related("reporter").order_by("-pk")[:REPORTS_SHOWN]
    queue = users.annotate(count=Count("reports"), first=Min("reports"))
    # Many guests can share a name, and those that staff look for are mostly the banned.
    queue = queue.order_by("-count", "first", "is_guest", "is_active", "-pk")
    context = {
        "sought": sought,
        "queue": queue.prefetch_related(Prefetch("reports", latest, "latest"))[:PLAYERS_SHOWN],
        "page": page_of(StaffAction.objects.order_by("-pk"), request.GET.get("page"), LOG_PAGE),
    }
    return render(request, "moderation/queue.html", context)


@staff_only
@require_POST
def act(request: HttpRequest, user_id: int) -> HttpResponse:
    staff, user = player(request), get_object_or_404(User, pk=user_id)
    action, name = request.POST.get("action", ""), user.name
    try:
        _do(action, staff, user, request.POST)
    except refusals.Refusal as refusal:
        messages.error(request, refusal.detail)
    else:
        messages.success(request, f"{Action(action).label}: {name}")
    return redirect("staff")


def _do(action: str, staff: User, user: User, form: QueryDict) -> None:
    if user.is_staff and (user == staff or not staff.is_superuser) and action != Action.DISMISS:
        raise refusals.Forbidden(_("Only another administrator may do that to a member of staff."))
    match action:
        case Action.RENAME:
            services.rename(staff, user, form.get("name", "").strip(), form.get("seen", ""))
        case Action.BAN | Action.LIFT:
            services.set_banned(staff, user, action == Action.BAN)
        case Action.VOID:
            services.void_points(staff, user)
        case Action.DISMISS:
            services.dismiss(staff, user)
        case _unknown:
            raise refusals.Malformed
