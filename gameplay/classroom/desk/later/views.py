"""A teacher asks a finished session's test again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from gameplay.classroom.access import assignment_or_404, teacher_of
from gameplay.classroom.desk.later.forms import AgainForm
from gameplay.classroom.desk.later.setting import check_may_ask_again, set_later_test
from gameplay.classroom.people.joining.addresses import is_local
from gameplay.tables.refusals import RefusalError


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
