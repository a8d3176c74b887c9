from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, UsernameField
from django.utils.translation import gettext_lazy as _

from games.models import User
from games.names import MAX_NAME
from games.runtime.refusals import Malformed
from games.services import names


class SignUpForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["username", "email"]
        field_classes = {"username": UsernameField}
        labels = {"username": _("Username"), "email": _("E-mail (optional)")}
        help_texts = {"email": _("Only for resetting your password, and reminders you ask for.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.order_fields(["username", "password1", "password2", "email"])
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        try:
            names.check_username(name)
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None
        return name


class SignInForm(forms.Form):
    username = UsernameField(label=_("Username"), max_length=MAX_NAME * 4)
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        max_length=4096,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class RenameForm(forms.Form):
    username = UsernameField(label=_("New name"), max_length=MAX_NAME)
    password = SignInForm.base_fields["password"]


class MailForm(forms.ModelForm):
    password = forms.CharField(
        label=_("Password"),
        help_text=_("Needed only to change the address."),
        required=False,
        strip=False,
        max_length=4096,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    field_order = ["email", "password", "email_on_turn"]

    class Meta:
        model = User
        fields = ["email", "email_on_turn"]
        labels = {
            "email": _("E-mail"),
            "email_on_turn": _("E-mail me when it is my turn on the one-day clock"),
        }

    def clean_email_on_turn(self) -> bool:
        wanted = bool(self.cleaned_data["email_on_turn"])
        if wanted and self.cleaned_data.get("email") == "":
            raise forms.ValidationError(_("Give an address to send it to."))
        return wanted
