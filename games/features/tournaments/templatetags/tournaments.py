"""What tournaments show on other pages. Each stays away from those whom it does not concern."""

from typing import Any

from django import template

from games.features.tournaments.models import Tournament
from games.features.tournaments.queries import is_host
from games.models import Match, Mode, User

register = template.Library()

ON_THE_HOME_PAGE = 3
ON_A_PROFILE = 12
OWN = 20
PUBLIC = 30


@register.inclusion_tag("tournaments/way_back.html")
def way_back_to_tournament(match: Match, user: User) -> dict[str, Any]:
    """A board's link alone does not let a stranger into a tournament that is not public."""
    if match.mode not in (Mode.CLUB, Mode.TOURNAMENT):
        return {}
    if (tournament := Tournament.objects.filter(pairings__match=match).first()) is None:
        return {}
    plays = user.pk is not None and tournament.entrants.filter(user=user.pk).exists()
    hosts = is_host(tournament, user.pk)
    url = tournament.get_host_url() if hosts and not plays else tournament.get_absolute_url()
    return {"tournament": tournament, "url": url} if tournament.listed or plays or hosts else {}


@register.inclusion_tag("tournaments/rows.html")
def awaited_tournaments(user: User) -> dict[str, Any]:
    own = Tournament.objects.awaiting(user.pk)[:ON_THE_HOME_PAGE] if user.pk else []
    return {"tournaments": own, "user": user}


@register.inclusion_tag("tournaments/rows.html")
def own_tournaments(user: User) -> dict[str, Any]:
    return {"tournaments": Tournament.objects.of(user.pk)[:OWN] if user.pk else [], "user": user}


@register.inclusion_tag("tournaments/public.html")
def public_tournaments(user: User) -> dict[str, Any]:
    return {"tournaments": Tournament.objects.public()[:PUBLIC], "user": user}


@register.inclusion_tag("tournaments/places.html")
def places_won(account: User, user: User) -> dict[str, Any]:
    """Others see the title only of a public tournament."""
    placed = account.entries.exclude(place=None).select_related("tournament")
    return {"entries": placed.order_by("-tournament")[:ON_A_PROFILE], "is_own": account == user}
