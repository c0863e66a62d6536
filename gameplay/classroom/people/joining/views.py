"""From a code to a name: a session's code, or the code on a student's own card."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from gameplay.classroom.access import student_of
from gameplay.classroom.codes import CARD_LENGTH, read_code
from gameplay.classroom.live.names.claims import claim_name, walk_in
from gameplay.classroom.live.names.offers import names_offered, offered_name
from gameplay.classroom.locking import changing
from gameplay.classroom.models import Assignment, Student
from gameplay.classroom.people.joining.forms import NicknameForm
from gameplay.classroom.people.joining.signing_in import (
    after_signing_in,
    offer,
    offered,
    sign_in_by_card,
    sign_out,
    withdraw_offer,
)
from gameplay.classroom.people.joining.throttle import note_wrong_guess, seconds_to_wait
from gameplay.classroom.people.whereabouts import learners_held, note_session
from gameplay.learning.visitors import Visitor, require_device
from gameplay.prepared import first, prepared
from gameplay.tables.buttons import pressed, repeatable
from gameplay.tables.refusals import RefusalError

PICKING = "classroom/live/names/pick_name.html"
# Any other query is only what came with a scan.
PICKING_QUERIES = {"another", "find", "name"}
CodeView = Callable[[HttpRequest, str], HttpResponse | None]


def throttled(view: CodeView) -> Callable[..., HttpResponse]:
    """For a view that is opened by a code, and returns None if the code is wrong."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        if wait := seconds_to_wait(request):
            response = render(
                request, "classroom/people/joining/wait.html", {"wait": wait}, status=429
            )
            response["Retry-After"] = wait
            return response
        if found := view(request, read_code(code)):
            return found
        note_wrong_guess(request)
        return render(
            request, "classroom/people/joining/join.html", {"wrong": code[:20]}, status=404
        )

    return guarded


@repeatable
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """The form posts, so that a card's code is never part of an address."""
    code = read_code(request.POST.get("code") or request.GET.get("code", ""))[:20]
    if len(code) == CARD_LENGTH:
        return _offer_card(request, code)
    if code:
        return redirect("classroom:pick_name", code)
    require_device(request)
    withdraw_offer(request)
    return render(request, "classroom/people/joining/join.html")


@throttled
def _offer_card(request: HttpRequest, code: str) -> HttpResponse | None:
    if not Student.objects.listed().filter(code=code).exists():
        return None
    offer(request, code)
    return redirect("classroom:confirm_card")


@throttled
def _sign_in_at_once(request: HttpRequest, code: str) -> HttpResponse | None:
    if (student := Student.objects.listed().filter(code=code).first()) is None:
        return None
    sign_in_by_card(request, student)
    return redirect(after_signing_in(request))


def card(request: HttpRequest, code: str) -> HttpResponse:
    """What a card's QR opens. It only redirects, and so leaves no page for Back to find."""
    return (_sign_in_at_once if request.method == "POST" else _offer_card)(request, code)


@never_cache
def confirm_card(request: HttpRequest) -> HttpResponse:
    student = offered(request)
    if student and request.method != "POST":
        context = {"name": student, "student": student}
        return render(request, "classroom/people/joining/confirm.html", context)
    if student and pressed(request).number == student.pk:
        sign_in_by_card(request, student)
    elif not student_of(request):
        messages.info(request, _("To sign in, scan your card or type its code."))
        return redirect("classroom:join")
    return redirect(after_signing_in(request))


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    sign_out(request)
    return redirect("home")


@throttled
def pick_name(request: HttpRequest, code: str) -> HttpResponse | None:
    assignment = first(_live_session(code))
    if assignment is None:
        return None
    if "find" in request.GET and HtmxDetails(request):
        found = names_offered(assignment, request.GET["find"])
        return render(request, f"{PICKING}#names", {"offer": found})
    held = bool(learners_held(Visitor.of(request).device, assignment.pk))
    if held and request.method != "POST" and PICKING_QUERIES.isdisjoint(request.GET):
        return redirect("classroom:lobby", assignment.pk)

    name = request.GET.get("name", "")[:15]
    chosen = offered_name(assignment, int(name)) if name.isdecimal() else None
    takes_nicknames = not assignment.school_class_id and not chosen
    form = NicknameForm(request.POST if request.method == "POST" and takes_nicknames else None)
    if request.method == "POST" and (chosen or form.is_valid()):
        try:
            with changing(assignment, tell_students=False) as fresh:
                if chosen:
                    claim_name(fresh, chosen.learner, require_device(request))
                else:
                    nickname, is_another = form.cleaned_data["nickname"], "another" in request.POST
                    walk_in(fresh, nickname, require_device(request), is_another)
            note_session(request, assignment)
            return redirect("classroom:lobby", assignment.pk)
        except RefusalError as refusal:
            messages.warning(request, str(refusal))
    elif chosen:
        context = {"name": chosen.learner, "student": chosen.student, "assignment": assignment}
        return render(request, "classroom/people/joining/confirm.html", context)
    page = {
        "assignment": assignment,
        "offer": names_offered(assignment, request.GET.get("find", "")),
        "form": form,
        "held": held,
    }
    return render(request, PICKING, page)


@prepared
def _live_session(code: str) -> QuerySet[Assignment]:
    return Assignment.objects.live().filter(code=code).select_related("school_class")
