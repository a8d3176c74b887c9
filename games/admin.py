"""The operator's view. Matches are read-only here: their writes belong to the services."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.features.moderation import services as moderation
from games.models import Match, RemovedName, Round, Seat, User
from games.names import name_key, tidy_name
from games.names.looks import shows_nothing
from games.runtime.refusals import Malformed
from games.services import names
from games.web.typed import MAX_TYPED, code_in
from games.web.visitors import player

admin.site.site_header = admin.site.site_title = settings.SITE_NAME
admin.site.unregister(Group)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class ChecksNames(forms.ModelForm):
    """Staff may give a reserved name, but not an empty one or another account's."""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        try:
            if name != self.instance.username:
                names.require_untaken(name, self.instance if self.instance.pk else None)
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None
        return name

    def clean_display_name(self) -> str:
        name = tidy_name(self.cleaned_data["display_name"])
        if shows_nothing(name):
            raise forms.ValidationError("A guest needs a name.")
        return name


class NewPlayerForm(ChecksNames, AdminUserCreationForm):
    pass


class PlayerForm(ChecksNames, UserChangeForm):
    pass


@admin.register(User)
class PlayerAdmin(UserAdmin):
    form, add_form = PlayerForm, NewPlayerForm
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
        old = User.objects.get(pk=obj.pk).name if change else obj.name
        super().save_model(request, obj, form, change)
        if old != obj.name:
            moderation.note_rename(player(request), obj, old, removed={old})

    @admin.action(description="Ban the selected users", permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if users.filter(pk__in=[request.user.pk]).exists():
            self.message_user(request, "You cannot ban yourself.", messages.WARNING)
        for user in users.exclude(pk__in=[request.user.pk]):
            moderation.set_banned(player(request), user, True)
            self.log_change(request, user, "Banned.")
            self.message_user(request, f"{user.name} is banned.", messages.SUCCESS)

    @admin.action(description="Lift the ban on the selected users", permissions=["change"])
    def lift_ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            moderation.set_banned(player(request), user, False)
            self.log_change(request, user, "Lifted the ban.")
            self.message_user(request, f"{user.name} is no longer banned.", messages.SUCCESS)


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
