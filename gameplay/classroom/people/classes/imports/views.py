"""Importing a class list: choose it, check the preview, save."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from gameplay.classroom.access import class_or_404
from gameplay.classroom.models import SchoolClass
from gameplay.classroom.people.classes.enrolment import plan_enrolment
from gameplay.classroom.people.classes.imports.forms import ColumnsForm, SourceForm, unpack
from gameplay.tables.buttons import posted


@never_cache
@login_required
def import_students(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = class_or_404(request, class_id)
    if "sheet" in request.POST:
        return _correct_or_save(request, school_class)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        return _preview(request, school_class, ColumnsForm.guessed(form.sheet, form.packed))
    return _ask_for_list(request, school_class, form)


def _correct_or_save(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    if (sheet := unpack(request.POST["sheet"])) is None:
        messages.error(request, _("That preview could not be read. Choose the list again."))
        return redirect("classroom:import_students", school_class.pk)
    if posted(request, "edit"):
        return _ask_for_list(request, school_class, SourceForm.showing(sheet))
    form = ColumnsForm(sheet, request.POST)
    if posted(request, "save") and form.is_valid():
        if _save(school_class, form, request.POST.get("seen")):
            messages.success(request, _("The class list is saved."))
            return redirect(school_class)
        messages.warning(
            request, _("Not saved yet: the class or the columns changed. Check this new preview.")
        )
    return _preview(request, school_class, form)


def _save(school_class: SchoolClass, form: ColumnsForm, seen: str | None) -> bool:
    # After a double click nothing is left to change, which is a success too.
    while (enrolment := plan_enrolment(school_class, form.students)).has_changes:
        if enrolment.fingerprint != seen:
            return False
        if enrolment.save():
            break
    return True


def _ask_for_list(
    request: HttpRequest, school_class: SchoolClass, form: SourceForm
) -> HttpResponse:
    context = {"school_class": school_class, "form": form}
    return render(request, "classroom/people/classes/imports/import.html", context)


def _preview(request: HttpRequest, school_class: SchoolClass, form: ColumnsForm) -> HttpResponse:
    context = {
        "school_class": school_class,
        "form": form,
        "enrolment": plan_enrolment(school_class, form.students) if form.is_valid() else None,
    }
    return render(request, "classroom/people/classes/imports/preview.html", context)
