"""While a student's test is open in class, all that shows a cycle leads back to the test.

Only on that browser: a second one gets round it.
"""

from collections.abc import Callable
from datetime import datetime

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from gameplay.classroom.live.lobby.lobby import Lobby
from gameplay.classroom.models import Attendance, Stage
from gameplay.learning.visitors import HtmxRequest, Visitor
from gameplay.prepared import first, prepared

BOOKS = {"lifecycle", "learning", "tables"}
# The test's own pictures; and the moves and stream of a game, which ends when a test begins.
LEFT_OPEN = {"picture", "stream", "act", "back"}


def open_test(visitor: Visitor) -> str | None:
    """The address of a test that this browser should be on."""
    if not visitor.device:
        return None
    assignment_id = first(_in_a_test(visitor.device, timezone.now()))
    lobby = Lobby.find(visitor, assignment_id) if assignment_id else None
    return lobby.open_test if lobby and not lobby.is_playing else None


@prepared
def _in_a_test(device: str, now: datetime) -> QuerySet[Attendance, int]:
    in_a_test = Q(assignment__stage__in=[Stage.PRETEST, Stage.POSTTEST]) | ~Q(resits=[])
    held = Attendance.objects.filter(in_a_test, claim__device=device, claim__until__gt=now)
    return held.order_by("-pk").values_list("assignment", flat=True)


class ClosedBooksMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HtmxRequest, *_view: object) -> HttpResponse | None:
        route = request.resolver_match
        is_a_book = route and route.namespace in BOOKS and route.url_name not in LEFT_OPEN
        if not (is_a_book and (test := open_test(Visitor.of(request)))):
            return None
        if request.htmx:
            return HttpResponseClientRedirect(test)
        messages.info(request, _("Finish your test first. The lessons open again afterwards."))
        return redirect(test)
