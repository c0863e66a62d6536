"""A teacher watching one table, or its replay."""

from uuid import UUID

from csp.constants import SELF
from csp.decorators import csp_replace
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from gameplay.classroom.access import assignment_or_404
from gameplay.tables.models import Table
from gameplay.tables.push.feeds import EventStream
from gameplay.tables.push.watching import TableFeed
from gameplay.tables.replay.page import show
from gameplay.tables.replay.steps import Replay
from gameplay.tables.screen.frame import page_context


def table_or_404(request: HttpRequest, assignment_id: int, table_id: UUID) -> Table:
    assignment = assignment_or_404(request, assignment_id)
    return get_object_or_404(Table, pk=table_id, sitting__assignment=assignment)


@login_required
@require_safe
@never_cache
@xframe_options_sameorigin  # The projector page shows it in a frame.
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
def board(request: HttpRequest, assignment_id: int, table_id: UUID) -> HttpResponse:
    context = page_context(table_or_404(request, assignment_id, table_id), []) | {
        "spectating": True,
        "stream_url": reverse("classroom:board_stream", args=[assignment_id, table_id]),
    }
    return render(request, "tables/table.html", context)


@login_required
@require_safe
def board_stream(request: HttpRequest, assignment_id: int, table_id: UUID) -> HttpResponse:
    table = table_or_404(request, assignment_id, table_id)
    return EventStream(TableFeed(table.id, table.topic, visitor=None))


@login_required
@require_safe
@never_cache
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})  # type: ignore[arg-type]
def replay(request: HttpRequest, assignment_id: int, table_id: UUID) -> HttpResponse:
    table = table_or_404(request, assignment_id, table_id)
    if not table.state.over:
        return redirect("classroom:board", assignment_id, table_id)
    return show(request, Replay.of(table), reverse("classroom:session", args=[assignment_id]))
