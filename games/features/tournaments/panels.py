"""What tournaments add to other pages. Each stays away from those whom it does not concern."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from games.features.tournaments.queries import is_host, public_tournaments
from games.models import Attendance, Entrant, Format, Mode, Tournament

IN_THE_LOBBY = 5
ON_A_PROFILE = 12


def way_back(context: dict[str, Any]) -> str:
    """On a board. Its link alone does not let a stranger into a tournament that is not public."""
    match, user_id = context["match"], context["user"].pk
    if match.mode not in (Mode.CLUB, Mode.TOURNAMENT):
        return ""
    night = Tournament.objects.filter(pairings__match=match).first()
    if night is None:
        return ""
    plays = user_id is not None and night.entrants.filter(user=user_id).exists()
    hosts = is_host(night, user_id)
    if not (night.listed or plays or hosts):
        return ""
    url = night.get_host_url() if hosts and not plays else night.get_absolute_url()
    return render_to_string("tournaments/way_back.html", {"night": night, "url": url})


def awaited(context: dict[str, Any]) -> str:
    if (user_id := context["user"].pk) is None:
        return ""
    entered = Entrant.objects.filter(user=user_id, attendance=Attendance.IN).values("night")
    own = Q(pk__in=entered) | Q(host=user_id, round__gt=0)
    # A club night that was never started is not worth a month on the home page.
    stale = Q(format=Format.CLUB, created_at__lt=timezone.now() - timedelta(days=1))
    nights = Tournament.objects.filter(own, ~stale, finished=False).order_by("-pk")[:3]
    return render_to_string("tournaments/rows.html", {"nights": nights, "user": context["user"]})


def in_the_lobby(context: dict[str, Any]) -> str:
    nights = public_tournaments(IN_THE_LOBBY)
    return render_to_string("tournaments/lobby.html", {"nights": nights, "user": context["user"]})


def places_won(context: dict[str, Any]) -> str:
    """Others see the title only of a public tournament."""
    account = context["account"]
    entries = account.entries.exclude(place=None).select_related("night").order_by("-night")
    shown = {"entries": entries[:ON_A_PROFILE], "is_own": account.pk == context["user"].pk}
    return render_to_string("tournaments/places.html", shown)
