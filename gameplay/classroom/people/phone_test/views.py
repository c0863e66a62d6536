from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from gameplay.classroom.access import teacher_of
from gameplay.classroom.people.joining.addresses import (
    chosen_address,
    forget_address,
    has_fixed_address,
    phone_urls,
)
from gameplay.classroom.people.phone_test import arrivals
from gameplay.classroom.people.phone_test.choices import choices, choose
from gameplay.tables.buttons import pressed
from gameplay.tables.refusals import RefusalError


@login_required
@never_cache
def test_phone(request: HttpRequest) -> HttpResponse:
    teacher_of(request)
    if request.method == "POST":
        return _change_address(request)
    token = request.GET.get("test", "")
    if HtmxDetails(request):
        return _news(request, token)
    if not arrivals.is_current(token):
        token = arrivals.begin_test(request)
    link = phone_urls(request, reverse("classroom:phone_arrives", args=[token]))[0]
    context = {
        "link": link,
        "address": urlsplit(link),
        "has_arrived": arrivals.has_arrived(token),
        "asking": {"test": token, "shown": _origins(request)},
        "is_fixed": has_fixed_address(request),
        "choices": choices(request),
        "chosen": chosen_address(),
    }
    return render(request, "classroom/people/phone_test/test.html", context)


@require_safe
@never_cache
def phone_arrives(request: HttpRequest, token: str) -> HttpResponse:
    visitor = arrivals.receive_visit(request, token)
    return render(request, "classroom/people/phone_test/arrived.html", {"who": visitor})


def _news(request: HttpRequest, token: str) -> HttpResponse:
    """The waiting page is drawn again for a phone, a change of network, or a token grown old."""
    if not arrivals.is_current(token):
        return HttpResponseClientRedirect(request.path)
    if arrivals.has_arrived(token) or request.GET.get("shown") != _origins(request):
        return HttpResponseClientRedirect(f"{request.path}?test={token}")
    return HttpResponse(status=204)


def _origins(request: HttpRequest) -> str:
    return " ".join(phone_urls(request, "/"))


def _change_address(request: HttpRequest) -> HttpResponse:
    button = pressed(request)
    try:
        if button.name == "automatic":
            forget_address()
        elif button.name == "use":
            choose(request, button.subject)
            done = _("Every QR and link now uses %(address)s. Scan again.")
            messages.success(request, done % {"address": button.subject})
    except RefusalError as refusal:
        messages.warning(request, str(refusal))
    return redirect("classroom:test_phone")
