from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.models import User
from gameplay.classroom.staff.forms import AdminChangeForm, AdminCreationForm, AdminSignInForm

admin.site.login_form = AdminSignInForm
admin.site.site_header = admin.site.site_title = _("Parasite Islands")


@admin.register(User)
class StaffAdmin(UserAdmin[User]):
    form = AdminChangeForm
    add_form = AdminCreationForm
    fieldsets = [*(UserAdmin.fieldsets or ()), (None, {"fields": ["is_teacher"]})]
