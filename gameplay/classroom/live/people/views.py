from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from gameplay.classroom.access import assignment_or_404, teacher_of
from gameplay.classroom.assignments.dealing import lengthen_turns
from gameplay.classroom.homework import tasks
from gameplay.classroom.homework.forms import ExtensionForm
from gameplay.classroom.joining import claims
from gameplay.classroom.live.locking import changing
from gameplay.classroom.live.people.forms import MoveForm, RenameForm, TurnTimeForm
from gameplay.classroom.live.tables import seating_plan
from gameplay.classroom.models import Assignment, Attendance, Student
from gameplay.tables.buttons import posted, pressed
from gameplay.tables.refusals import RefusalError

BUTTONS = {"free": claims.free_name, "remove": claims.remove, "let_back": claims.let_back}


@login_required
def person(request: HttpRequest, assignment_id: int, learner_id: int) -> HttpResponse:
    assignment = assignment_or_404(request, assignment_id)
    return (_in_class if assignment.is_live else _at_home)(request, assignment, learner_id)


def _in_class(request: HttpRequest, assignment: Assignment, learner_id: int) -> HttpResponse:
    person = get_object_or_404(assignment.attendances, learner=learner_id)
    plan, button = seating_plan(assignment), pressed(request).name
    number = next((number for number, table in plan.items() if person in table), None)
    rename = RenameForm(posted(request, "rename"), initial=vars(person.learner))
    move = MoveForm(posted(request, "move"), initial={"number": number})
    if (turn_time := _turn_time(request, assignment, person)).is_valid():
        return redirect(assignment)
    if button in BUTTONS or rename.is_valid() or move.is_valid():
        try:
            with changing(assignment) as fresh:
                person.refresh_from_db()
                if button in BUTTONS:
                    BUTTONS[button](fresh, person)
                elif button == "rename":
                    claims.rename(fresh, person, rename.cleaned_data["name"])
                else:
                    claims.move(fresh, person, move.cleaned_data["number"])
            return redirect(assignment)
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    context = {"assignment": assignment, "person": person, "plan": plan, "turn_time": turn_time}
    return render(
        request, "classroom/live/people/person.html", context | {"rename": rename, "move": move}
    )


def _at_home(request: HttpRequest, assignment: Assignment, learner_id: int) -> HttpResponse:
    student = get_object_or_404(Student, pk=learner_id, school_class=assignment.school_class)
    person = tasks.task_of(assignment, student.learner).person
    if (turn_time := _turn_time(request, assignment, person)).is_valid():
        return redirect(assignment)
    initial, data = {"until": person.extended_to}, None if turn_time.is_bound else request.POST
    form = ExtensionForm(teacher_of(request), assignment, data or None, initial=initial)
    if form.is_valid():
        tasks.extend(assignment, student.learner, form.cleaned_data["until"])
        return redirect(assignment)
    context = {"assignment": assignment, "student": student, "form": form, "turn_time": turn_time}
    return render(request, "classroom/homework/extension.html", context)


def _turn_time(request: HttpRequest, assignment: Assignment, person: Attendance) -> TurnTimeForm:
    """The form that both pages have, saved if it was posted and is valid."""
    initial = {"turn_seconds": person.turn_seconds}
    form = TurnTimeForm(assignment, posted(request, "turn_time"), initial=initial)
    if form.is_valid():
        lengthen_turns(assignment, person.learner, form.cleaned_data["turn_seconds"])
    return form
