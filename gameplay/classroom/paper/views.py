from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.classroom.access import assignment_or_404, saved_test_or_404
from gameplay.classroom.models import Assignment, Form, SavedTest
from gameplay.classroom.paper.handouts import lay_out, version_of
from gameplay.classroom.paper.marks import PaperMarksForm, take_marks
from gameplay.classroom.paper.plan import IndicatorsForm, plan_of
from gameplay.classroom.steps.exam.items import set_items
from gameplay.downloads import download
from gameplay.tables.buttons import pressed
from lifecycle.questions.papers import Pair

STUDENTS_AT_ONCE = 900  # Django refuses a form of more than a thousand fields.
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


@login_required
@require_safe
@never_cache
def print_session_test(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_or_404(request, assignment_id)
    pairs = [item.pair for item in set_items(assignment) if not item.is_left_out]
    return _printed(request, assignment, pairs)


@login_required
@require_safe
@never_cache
def print_saved_test(request: HttpRequest, test_id: int) -> HttpResponse:
    saved = saved_test_or_404(request, test_id)
    return _printed(request, saved, saved.pairs)


def _printed(
    request: HttpRequest, source: Assignment | SavedTest, pairs: Sequence[Pair]
) -> HttpResponse:
    """One part at a time, so that the key cannot come out on the back of a handout."""
    forms = lay_out(pairs)
    part = request.GET.get("part", "")
    part = part if part in (*forms, "key") else Form.A.value
    context = {"source": source, "part": part, "count": len(pairs), "version": version_of(forms)}
    if part == "key":
        rows = list(zip(*forms.values(), strict=True))
        return render(request, "classroom/paper/key.html", context | {"rows": rows})
    return render(request, "classroom/paper/handout.html", context | {"questions": forms[part]})


@login_required
@require_safe
def lesson_plan(request: HttpRequest, assignment_id: int) -> HttpResponse:
    return _plan_page(request, assignment_or_404(request, assignment_id), IndicatorsForm())


@login_required
@require_safe
@never_cache
def lesson_plan_file(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment, form = assignment_or_404(request, assignment_id), IndicatorsForm(request.GET)
    if not form.is_valid():
        return _plan_page(request, assignment, form)
    plan = plan_of(assignment, form.cleaned_data["indicators"])
    return download(plan, DOCX, f"lesson-plan-{assignment.pk}.docx")


def _plan_page(request: HttpRequest, assignment: Assignment, form: IndicatorsForm) -> HttpResponse:
    return render(request, "classroom/paper/plan.html", {"assignment": assignment, "form": form})


@never_cache
@login_required
def paper_marks(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_or_404(request, assignment_id)
    school_class = assignment.school_class
    if not (school_class and assignment.is_marked):
        raise Http404
    pages = Paginator(school_class.students.listed(), STUDENTS_AT_ONCE)
    page = pages.get_page(request.GET.get("page"))
    if request.method != "POST":
        form = PaperMarksForm(assignment, list(page), None)
    elif (
        form := take_marks(assignment, list(page), request.POST, pressed(request).name)
    ).is_valid():
        messages.success(request, _("The paper marks are saved, and are in the grade book."))
        return redirect(request.get_full_path())
    context = {"school_class": school_class, "assignment": assignment, "form": form, "page": page}
    return render(request, "classroom/paper/marks.html", context)
