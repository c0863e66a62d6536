from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from gameplay.classroom.access import class_or_404, teacher_of
from gameplay.classroom.activities import DAILY_REVIEW
from gameplay.classroom.homework.review.forgetting import fading
from gameplay.classroom.homework.review.forms import ReviewForm
from gameplay.classroom.models import Assignment
from gameplay.classroom.steps.review.reviewers import for_homework, how_many, reviewers


@never_cache
@login_required
def class_review(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, teacher = class_or_404(request, class_id), teacher_of(request)
    unsaved = Assignment.of(DAILY_REVIEW, teacher=teacher, school_class=school_class)
    form = ReviewForm(teacher, request.POST or None, instance=unsaved)
    if form.is_bound and school_class.is_archived:
        form.add_error(None, _("This class is archived. Bring it back to set it a review."))
    if form.is_valid():
        return redirect(form.save())
    everyone = reviewers(school_class)
    homework = school_class.assignments.filter(activity_key=DAILY_REVIEW.key).prefetch_related(
        "attendances"
    )
    context = {
        "school_class": school_class,
        "form": form,
        "reviewers": everyone,
        "homework": [(each, how_many(for_homework(each, everyone))) for each in homework],
        "fading": fading([each.student.pk for each in everyone]),
    }
    return render(request, "classroom/homework/review/class.html", context)


def homework(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    """A review's session page, which is also where it is changed."""
    assert assignment.school_class
    everyone = for_homework(assignment, reviewers(assignment.school_class))
    draft = Assignment.objects.get(pk=assignment.pk)  # A form writes into it, even if refused.
    form = ReviewForm(teacher_of(request), request.POST or None, instance=draft)
    if form.is_valid():
        draft.save(update_fields=ReviewForm.Meta.fields)
        messages.success(request, _("The session is saved."))
        return redirect(assignment)
    context = {"assignment": assignment, "form": form, "reviewers": everyone}
    return render(
        request, "classroom/homework/review/homework.html", context | {"done": how_many(everyone)}
    )
