"""The operator's view. Matches are read-only here: their writes belong to the services."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.models import Match, RemovedName, Round, Seat
from games.names import name_key, tidy_name
from games.web.typed import MAX_TYPED, code_in

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.unregister(Group)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


admin.site.register(RemovedName, search_fields=["name"])


class SeatInline(ReadOnly, admin.TabularInline):
    model = Seat


class RoundInline(ReadOnly, admin.TabularInline):
    model = Round
    fields = ["number", "winner", "ending", "assisted", "counts", "drawn"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["code", "players", "mode", "status", "round_number", "created_at"]
    list_filter = ["mode", "status", "rated"]
    search_fields = ["code"]
    search_help_text = "A code, a pasted link, or a player’s name."
    inlines = [SeatInline, RoundInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        if not (typed := tidy_name(search_term[:MAX_TYPED])):
            return queryset, False
        # SQLite knows the case of ASCII letters only.
        shown = Q()
        for spelling in {typed, typed.title(), typed.lower()}:
            shown |= Q(name__icontains=spelling) | Q(user__display_name__icontains=spelling)
        seats = Seat.objects.filter(shown | Q(user__name_key=name_key(typed)))
        code = code_in(typed.partition("?")[0], "/m/")
        return queryset.filter(Q(code=code) | Q(pk__in=seats.values("match"))), False

    def players(self, match: Match) -> str:
        return " v ".join(seat.label for seat in match.seats.all())
