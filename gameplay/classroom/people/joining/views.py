"""Typing or scanning a code: a session's leads to its names, and a card's signs its holder in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from gameplay.classroom.access import student_of
from gameplay.classroom.codes import CARD_LENGTH, read_code
from gameplay.classroom.models import Student
from gameplay.classroom.people.joining.sign_in import (
    after_signing_in,
    offer,
    offered,
    sign_in_by_card,
    sign_out,
    withdraw_offer,
)
from gameplay.classroom.people.joining.throttle import throttled
from gameplay.learning.visitors import require_device
from gameplay.tables.buttons import pressed, repeatable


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


def card(request: HttpRequest, code: str) -> HttpResponse:
    """What a card's QR opens. It only redirects, and so leaves no page for Back to find."""
    return _offer_card(request, code)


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
