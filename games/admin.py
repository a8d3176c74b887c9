"""The operator's view. Matches are read-only here: their writes belong to the services."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Match, Round, Seat, User
from games.services import accounts

admin.site.site_header = admin.site.site_title = "Doublecross"
admin.site.unregister(Group)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


@admin.register(User)
class PlayerAdmin(UserAdmin):
    list_display = ["name", "email", "is_guest", "is_bot", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_active", "is_staff"]
    search_fields = ["username", "display_name", "email"]
    ordering = ["-pk"]
    readonly_fields = ["is_active", "is_guest", "is_bot", "rating", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "display_name", "email", "password"]}),
        (None, {"fields": ["is_staff", "is_superuser", *readonly_fields]}),
    ]
    actions = ["ban", "lift_ban"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return [*self.readonly_fields, "username" if obj and obj.is_guest else "display_name"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        accounts.refresh_open_matches(obj)

    @admin.action(description="Ban the selected users", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.exclude(pk__in=[request.user.pk]):
            accounts.set_banned(user, True)

    @admin.action(description="Lift the ban on the selected users", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            accounts.set_banned(user, False)


class SeatInline(ReadOnly, admin.TabularInline):
    model = Seat


class RoundInline(ReadOnly, admin.TabularInline):
    model = Round
    fields = ["number", "winner", "ending", "assisted", "counts", "drawn"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin):
    list_display = ["code", "players", "mode", "status", "round_number", "created_at"]
    list_filter = ["mode", "status", "rated"]
    search_fields = ["=code", "=seats__user__username"]
    inlines = [SeatInline, RoundInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats__user")

    def players(self, match: Match) -> str:
        return " v ".join(seat.label for seat in match.seats.all())
