"""Players in Django's admin. Renames and bans made there are logged like any other."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest

from games.features.moderation import services as moderation
from games.models import User
from games.names import tidy_name
from games.names.looks import shows_nothing
from games.runtime.refusals import Malformed
from games.services import names
from games.web.visitors import player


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
