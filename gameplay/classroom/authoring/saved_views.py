"""A saved test: its questions, its classes' results, and who else may use it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from gameplay.classroom.access import saved_test_or_404, teacher_of
from gameplay.classroom.authoring.comparing import compare
from gameplay.classroom.authoring.forms import ShareTestForm
from gameplay.tables.buttons import posted, pressed
from lifecycle.questions.identity import distinct_forms


@never_cache
@login_required
def saved_test(request: HttpRequest, test_id: int) -> HttpResponse:
    saved, teacher = saved_test_or_404(request, test_id), teacher_of(request)
    button, form = pressed(request), ShareTestForm(saved, posted(request, "share"))
    if request.method == "POST" and saved.owner_id != teacher.pk:
        raise Http404
    if button.name == "delete":
        saved.delete()
        messages.success(request, _("The saved test is deleted. Its sessions keep their marks."))
        return redirect("classroom:desk")
    if button.name == "unshare":
        saved.co_teachers.remove(button.number or 0)
        return redirect(saved)
    if form.is_valid():
        saved.co_teachers.add(form.cleaned_data["teacher"])
        messages.success(request, _("The test is shared."))
        return redirect(saved)
    context = {
        "saved": saved,
        "questions": [distinct_forms(pair) for pair in saved.pairs],
        "comparison": compare(saved, teacher),
        "form": form,
    }
    return render(request, "classroom/authoring/saved.html", context)
