"""A class: its list, its settings, one student on it, and their sign-in cards."""

from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from gameplay.classroom.access import class_or_404, teacher_of
from gameplay.classroom.models import SchoolClass
from gameplay.classroom.people.classes.cards import renew_cards
from gameplay.classroom.people.classes.forms import ClassForm, ShareForm, StudentForm
from gameplay.classroom.people.erasure import erase_class
from gameplay.classroom.people.joining.addresses import is_local, phone_urls
from gameplay.tables.buttons import posted, pressed


@login_required
@transaction.atomic
def new_class(request: HttpRequest) -> HttpResponse:
    teacher = teacher_of(request)
    form = ClassForm(request.POST or None, instance=SchoolClass(owner=teacher))
    if form.is_valid():
        return redirect(form.save())
    # The second half of a double click leads to the class that the first half made.
    if form.namesake and not form.namesake.students.exists():
        return redirect(form.namesake)
    return render(request, "classroom/people/classes/new.html", {"form": form})


@never_cache
@login_required
@require_safe
def class_page(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = class_or_404(request, class_id)
    everyone = school_class.students.select_related("learner")
    context = {
        "school_class": school_class,
        "students": [student for student in everyone if not student.has_left],
        "leavers": [student for student in everyone if student.has_left],
        "is_owner": school_class.owner_id == teacher_of(request).pk,
        "assignments": school_class.assignments.select_related("school_class"),
    }
    return render(request, "classroom/people/classes/class.html", context)


@never_cache
@login_required
def class_settings(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = class_or_404(request, class_id)
    is_owner = school_class.owner_id == teacher_of(request).pk
    if request.method == "POST" and not (is_owner or posted(request, "rename")):
        raise Http404
    # A copy of its own, or a refused name would show in the page's heading.
    name_form = ClassForm(posted(request, "rename"), instance=copy(school_class))
    share_form = ShareForm(school_class, posted(request, "share"))
    if name_form.is_valid():
        name_form.save()
        messages.success(request, _("The class is renamed."))
    elif share_form.is_valid():
        school_class.co_teachers.add(teacher := share_form.cleaned_data["teacher"])
        messages.success(request, _("%(name)s now teaches this class too.") % {"name": teacher})
    elif posted(request, "unshare"):
        school_class.co_teachers.remove(pressed(request).number or 0)
        messages.success(request, _("That teacher no longer sees this class."))
    elif posted(request, "archive"):
        SchoolClass.objects.filter(pk=class_id).update(is_archived=True)
        messages.success(request, _("%(name)s is archived.") % {"name": school_class})
        return redirect("classroom:desk")
    elif posted(request, "unarchive"):
        SchoolClass.objects.filter(pk=class_id).update(is_archived=False)
        messages.success(request, _("%(name)s is back on your desk.") % {"name": school_class})
        return redirect(school_class)
    elif posted(request, "delete"):
        erase_class(school_class)
        messages.success(request, _("%(name)s is deleted.") % {"name": school_class})
        return redirect("classroom:desk")
    else:
        context = {
            "school_class": school_class,
            "is_owner": is_owner,
            "name_form": name_form,
            "share_form": share_form,
        }
        return render(request, "classroom/people/classes/settings.html", context)
    return redirect("classroom:class_settings", class_id)


@never_cache
@login_required
def new_student(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = class_or_404(request, class_id)
    form = StudentForm(school_class, request.POST or None)
    if request.method == "POST" and (student := form.save_if_valid()):
        messages.success(request, _("%(name)s is added.") % {"name": student})
        return redirect(request.path if posted(request, "another") else school_class)
    context = {"school_class": school_class, "form": form}
    return render(request, "classroom/people/classes/student.html", context)


@never_cache
@login_required
def student_page(request: HttpRequest, class_id: int, student_id: int) -> HttpResponse:
    school_class = class_or_404(request, class_id)
    student = get_object_or_404(school_class.students.select_related("learner"), pk=student_id)
    form = StudentForm(school_class, posted(request, "save"), student)
    destination = school_class.get_absolute_url()
    if form.is_bound and form.save_if_valid():
        done = _("%(name)s is saved.")
    elif posted(request, "leave"):
        school_class.students.filter(pk=student.pk).update(has_left=True)
        done = _("%(name)s has left the class. Their results are kept.")
    elif posted(request, "return"):
        school_class.students.filter(pk=student.pk).update(has_left=False)
        done = _("%(name)s is back in the class.")
    elif posted(request, "renew"):
        student.renew_card()
        done = _("%(name)s has a new card. The old one no longer works.")
        destination = reverse("classroom:cards", args=[class_id], query={"student": student.pk})
    else:
        context = {"school_class": school_class, "student": student, "form": form}
        return render(request, "classroom/people/classes/student.html", context)
    messages.success(request, done % {"name": student})
    return redirect(destination)


# Twenty sheets of paper. Drawing thousands of QR codes at once would take a minute.
CARDS_AT_ONCE = 200


@never_cache
@login_required
def cards(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = class_or_404(request, class_id)
    if posted(request, "renew"):
        renew_cards(school_class)
        messages.success(request, _("Every card is new. Print them and hand them out."))
        return redirect("classroom:cards", class_id)
    students = list(school_class.students.listed())
    if only := request.GET.get("student"):
        students = [student for student in students if str(student.pk) == only]
    context = {
        "school_class": school_class,
        "page": Paginator(students, CARDS_AT_ONCE).get_page(request.GET.get("page")),
        "only": only,
        "origin": phone_urls(request, "/")[0].removesuffix("/"),
        "is_local": is_local(request),
    }
    return render(request, "classroom/people/classes/cards.html", context)
