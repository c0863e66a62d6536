"""From a code to a name: a session's code, or the code on a student's own card."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from gameplay.classroom.assignments.results import Row, class_rows
from gameplay.classroom.codes import CARD_LENGTH, read_code
from gameplay.classroom.joining.claims import claim_name, walk_in
from gameplay.classroom.joining.forms import NicknameForm
from gameplay.classroom.joining.throttle import note_wrong_guess, seconds_to_wait
from gameplay.classroom.live.locking import changing
from gameplay.classroom.models import Assignment, Stage, Student
from gameplay.learning.visitors import Visitor, require_device, sign_in
from gameplay.tables.refusals import RefusalError

CodeView = Callable[[HttpRequest, str], HttpResponse | None]


def throttled(view: CodeView) -> Callable[..., HttpResponse]:
    """For a view that is opened by a code, and returns None if the code is wrong."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        if wait := seconds_to_wait(request):
            response = render(request, "classroom/joining/wait.html", {"wait": wait}, status=429)
            response["Retry-After"] = wait
            return response
        if found := view(request, read_code(code)):
            return found
        note_wrong_guess(request)
        return render(request, "classroom/joining/join.html", {"wrong": code[:20]}, status=404)

    return guarded


def join(request: HttpRequest) -> HttpResponse:
    require_device(request)
    if code := read_code(request.GET.get("code", ""))[:20]:
        return redirect(
            "classroom:card" if len(code) == CARD_LENGTH else "classroom:pick_name", code
        )
    return render(request, "classroom/joining/join.html")


@throttled
def card(request: HttpRequest, code: str) -> HttpResponse | None:
    student = Student.objects.listed().filter(code=code).first()
    if student is None:
        return None
    if request.method == "POST":
        sign_in(request, student.learner)
        return redirect("classroom:homework")
    return render(request, "classroom/joining/confirm.html", {"name": student, "student": student})


@throttled
def pick_name(request: HttpRequest, code: str) -> HttpResponse | None:
    assignment = Assignment.objects.live().filter(code=code).first()
    if assignment is None:
        return None
    held = list(assignment.attendances.held_by(Visitor.of(request)))
    if held and request.method != "POST" and not request.GET:
        return redirect("classroom:lobby", assignment.pk)

    name = request.GET.get("name", "")[:15]
    chosen = next(iter(_names_on_offer(assignment, int(name))), None) if name.isdecimal() else None
    takes_nicknames = not assignment.school_class_id and not chosen
    form = NicknameForm(request.POST if request.method == "POST" and takes_nicknames else None)
    if request.method == "POST" and (chosen or form.is_valid()):
        try:
            with changing(assignment, tell_students=False) as fresh:
                if chosen:
                    claim_name(fresh, chosen.learner, require_device(request))
                else:
                    walk_in(fresh, form.cleaned_data["nickname"], require_device(request))
            return redirect("classroom:lobby", assignment.pk)
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    elif chosen:
        context = {"name": chosen.learner, "student": chosen.student, "assignment": assignment}
        return render(request, "classroom/joining/confirm.html", context)
    page = {
        "assignment": assignment,
        "rows": _names_on_offer(assignment),
        "form": form,
        "held": held,
    }
    return render(request, "classroom/joining/pick_name.html", page)


def _names_on_offer(assignment: Assignment, only: int | None = None) -> list[Row]:
    """The class list while joining is open; otherwise only the names that the teacher has freed."""
    if assignment.stage == Stage.ENDED:
        return []
    whole_list = assignment.is_joinable and assignment.school_class_id
    return [
        row
        for row in class_rows(assignment, only).values()
        if whole_list or (row.attendance and not row.attendance.claim_id)
    ]
