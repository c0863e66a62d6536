"""Staff sign-up and sign-in. Django's UsernameField applies NFKC, so these do without it."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import forms as auth
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.models import Invitation, User
from gameplay.classroom.names import NameField
from gameplay.classroom.people.staff.admins import ADMIN_RIGHTS, is_only_admin

PASSWORD_ADVICE = _("At least 8 characters, and not a common password.")


class UserNameField(NameField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone would otherwise capitalize the name, and make it someone else's.
        return super().widget_attrs(widget) | {"autocapitalize": "none", "autocomplete": "username"}


class PlainPasswordForm(forms.BaseForm):
    """Shorter advice than Django's, and no autofocus, as these forms share their pages."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("autofocus", None)
            field.help_text = PASSWORD_ADVICE if name.endswith("password1") else ""


class SignUpForm(PlainPasswordForm, auth.UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UserNameField}
        error_messages = {"username": {"unique": _("That user name is taken. Choose another.")}}


class ChangePasswordForm(PlainPasswordForm, auth.PasswordChangeForm):
    pass


class ResetPasswordForm(PlainPasswordForm, auth.SetPasswordForm):  # type: ignore[type-arg]
    """SetPasswordForm is generic only in the stubs, so it takes no type argument."""


class SignInForm(auth.AuthenticationForm):
    username = UserNameField(label=_("User name"), widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That user name and password do not match. Capital letters matter."),
    }


@cache
def time_zones() -> list[tuple[str, str]]:
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in [*sorted(places), "UTC"]]


class TimeZoneForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Homework opens and closes by the clock in this place."),
        choices=time_zones,
    )

    class Meta:
        model = User
        fields = ["time_zone"]


class RoleForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Role"),
        choices=[
            ("teacher", _("Teacher")),
            ("both", _("Teacher and editor")),
            ("editor", _("Editor only, with no classes or sessions")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, member: User, data: QueryDict | None) -> None:
        role = "editor" if not member.is_teacher else "both" if member.is_editor else "teacher"
        super().__init__(data, initial={"role": role})
        self.member = member

    def save(self) -> None:
        role = self.cleaned_data["role"]
        self.member.set_roles(is_teacher=role != "editor", is_editor=role != "teacher")


class InvitationForm(forms.ModelForm[Invitation]):
    note = NameField(label=_("Who is it for? (optional)"), max_length=100, required=False)

    class Meta:
        model = Invitation
        fields = ["note"]


class AdminSignInForm(AdminAuthenticationForm):
    username = UserNameField(label=_("User name"))


class AdminCreationForm(auth.AdminUserCreationForm[User]):
    Meta = SignUpForm.Meta


class AdminChangeForm(auth.UserChangeForm[User]):
    Meta = SignUpForm.Meta

    def clean(self) -> None:
        super().clean()
        if is_only_admin(self.instance):
            advice = _("This is the only admin. Make someone else an admin first.")
            for right in ADMIN_RIGHTS:
                if self.cleaned_data.get(right) is False:
                    self.add_error(right, advice)
