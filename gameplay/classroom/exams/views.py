"""A student taking a test, one question at a time."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from gameplay.classroom.exams.taking import Candidates
from gameplay.classroom.models import Assignment
from gameplay.learning.asking import NoChoiceError, give
from gameplay.learning.models import Purpose
from gameplay.learning.visitors import Visitor


@never_cache
def exam(request: HttpRequest, assignment_id: int, purpose: Purpose) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    candidates = Candidates.admit(Visitor.of(request), assignment, purpose)
    if candidates is None:
        raise Http404
    context = {"assignment": assignment, "purpose": purpose, "candidates": candidates}
    if candidates.may_review:
        return render(request, "classroom/exams/review.html", context)
    if (learner := candidates.writer) is None:
        return redirect(candidates.way_back)

    answer = candidates.next_answer(learner)
    # The form names its question, so that a double tap cannot answer the next one unseen.
    is_current = request.POST.get("answer") == str(answer.pk)
    if is_current:
        with suppress(NoChoiceError):
            give(answer, [request.POST.get(name, "") for name in answer.field_names])
    if request.method == "POST" and (answer.answered_at or not is_current):
        return redirect(request.path)
    page = {"paper": candidates.paper(learner), "answer": answer, "incomplete": is_current}
    return render(request, "classroom/exams/exam.html", context | page)
