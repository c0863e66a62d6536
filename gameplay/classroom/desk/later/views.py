"""A teacher asks a finished session's test again."""

from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from gameplay.classroom.access import assignment_or_404, teacher_of
from gameplay.classroom.activities import LATER_TEST, Place
from gameplay.classroom.desk.later.later_test import check_may_ask_again, set_later_test
from gameplay.classroom.fields import MomentField, PlaceField, check_deadline, usual_deadline
from gameplay.classroom.models import User
from gameplay.classroom.people.joining.addresses import is_local
from gameplay.tables.refusals import RefusalError


class AgainForm(forms.Form):
    place = PlaceField(LATER_TEST)

    def __init__(self, teacher: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["closes_at"] = MomentField(
            teacher.time_zone, True, label=_("Closes"), initial=usual_deadline(teacher)
        )

    def clean_closes_at(self) -> datetime | None:
        is_homework = self.cleaned_data.get("place") == Place.HOMEWORK
        return check_deadline(self.cleaned_data["closes_at"]) if is_homework else None

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("place") != Place.HOMEWORK:  # The field is hidden.
            self.errors.pop("closes_at", None)
        return self.cleaned_data


@never_cache
@login_required
def ask_again(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """Every later test is compared with the lesson itself, and not with another later test."""
    assignment, teacher = assignment_or_404(request, assignment_id), teacher_of(request)
    earlier = assignment.asks_again or assignment
    form = AgainForm(teacher, request.POST if request.method == "POST" else None)
    try:
        check_may_ask_again(earlier)
        if form.is_valid():
            return redirect(set_later_test(earlier, teacher, **form.cleaned_data))
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
        return redirect(earlier)
    context = {"assignment": earlier, "form": form, "local": is_local(request)}
    return render(request, "classroom/desk/later/again.html", context)
