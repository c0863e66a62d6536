from collections.abc import Sequence
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.classroom.access import class_or_404, teacher_of
from gameplay.classroom.models import Student
from gameplay.classroom.people import erasure
from gameplay.classroom.privacy.personal_data import personal_workbook
from gameplay.downloads import XLSX_TYPE, download


@never_cache
@login_required
@require_safe
def export_class(request: HttpRequest, class_id: int) -> HttpResponse:
    students = class_or_404(request, class_id).students.select_related("learner")
    return _download(request, list(students), f"class-{class_id}.xlsx")


@never_cache
@login_required
@require_safe
def export_student(request: HttpRequest, class_id: int, student_id: int) -> HttpResponse:
    student = _student_or_404(request, class_id, student_id)
    return _download(request, [student], f"student-{student_id}.xlsx")


@never_cache
@login_required
def erase_student(request: HttpRequest, class_id: int, student_id: int) -> HttpResponse:
    student = _student_or_404(request, class_id, student_id)
    if request.method != "POST":
        context = {"school_class": student.school_class, "student": student}
        return render(request, "classroom/privacy/erase_student.html", context)
    erasure.erase_student(student.pk)
    # No name here: a message can be stored with the teacher's browser session.
    messages.success(request, _("The student is erased."))
    return redirect(student.school_class)


def _student_or_404(request: HttpRequest, class_id: int, student_id: int) -> Student:
    students = class_or_404(request, class_id).students.select_related("learner")
    return get_object_or_404(students, pk=student_id)


def _download(request: HttpRequest, students: Sequence[Student], name: str) -> HttpResponse:
    workbook = personal_workbook(students, ZoneInfo(teacher_of(request).time_zone))
    return download(workbook, XLSX_TYPE, name)
