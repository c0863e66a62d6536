"""A student taking a test, one question at a time."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from gameplay.classroom.access import student_of
from gameplay.classroom.exams.setting import Paper
from gameplay.classroom.homework.tasks import task_of
from gameplay.classroom.live.lobby.waiting import Lobby
from gameplay.classroom.models import Assignment
from gameplay.learning.asking import NoChoiceError, give
from gameplay.learning.models import Learner, Purpose
from gameplay.learning.visitors import Visitor


@never_cache
def exam(request: HttpRequest, assignment_id: int, purpose: Purpose) -> HttpResponse:
    assignment = get_object_or_404(Assignment, pk=assignment_id)
    learners, is_open, way_back = _sitters(request, assignment, purpose)
    is_set = is_open or assignment.items.exists()
    papers = [Paper.of(assignment, learner, purpose) for learner in learners if is_set]
    paper = next((paper for paper in papers if not paper.is_finished), None)
    context = {"assignment": assignment, "purpose": purpose, "way_back": way_back}
    if papers and paper is None and purpose == Purpose.POSTTEST:
        return render(request, "classroom/exams/review.html", context | {"papers": papers})
    if paper is None or not is_open:
        return redirect(way_back)

    answer = paper.next_answer()
    # The form names its question, so that a double tap cannot answer the next one unseen.
    is_current = request.POST.get("answer") == str(answer.pk)
    if is_current:
        with suppress(NoChoiceError):
            give(answer, [request.POST.get(name, "") for name in answer.field_names])
    if request.method == "POST" and (answer.answered_at or not is_current):
        return redirect(request.path)
    page = {"paper": paper, "answer": answer, "incomplete": is_current}
    return render(request, "classroom/exams/exam.html", context | page)


def _sitters(
    request: HttpRequest, assignment: Assignment, purpose: Purpose
) -> tuple[list[Learner], bool, str]:
    """Who takes the test on this browser, whether they may now, and the page they came from."""
    if lobby := Lobby.find(Visitor.of(request), assignment.pk):
        learners = [person.learner for person in lobby.people]
        return (
            learners,
            assignment.stage == purpose,
            reverse("classroom:lobby", args=[assignment.pk]),
        )
    student = student_of(request)
    if assignment.is_live or not student or student.school_class_id != assignment.school_class_id:
        raise Http404
    task = task_of(assignment, student.learner)
    is_open = task.is_open and task.test_due == purpose
    if is_open:
        assignment.attendances.get_or_create(learner=student.learner)
    return [student.learner], is_open, reverse("classroom:homework")
