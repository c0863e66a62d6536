"""What can be done to the ticked rows of a list: to all of them, or to none."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import actions
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from lifecycle.admin.advice import warnings_for, with_lesson_only_hint
from lifecycle.history import record_all
from lifecycle.models import Cycle, Entry, Status
from lifecycle.publication import lock_content, set_status, why_undeletable

Page = admin.ModelAdmin[Any]
COMMENTS = {Status.PUBLISHED: gettext_noop("Published"), Status.RETIRED: gettext_noop("Retired")}


@admin.action(description=gettext_lazy("Publish"), permissions=["publish"])
def publish(page: Page, request: HttpRequest, ticked: QuerySet[Any]) -> None:
    _change_status(request, ticked, Status.PUBLISHED)


@admin.action(description=gettext_lazy("Retire"), permissions=["publish"])
def retire(page: Page, request: HttpRequest, ticked: QuerySet[Any]) -> None:
    _change_status(request, ticked, Status.RETIRED)


@admin.action(description=gettext_lazy("Delete, if never used"), permissions=["delete"])
@transaction.atomic
def delete_selected(page: Page, request: HttpRequest, ticked: QuerySet[Any]) -> HttpResponse | None:
    lock_content()
    if reasons := [f"{entry}: {reason}" for entry in ticked if (reason := why_undeletable(entry))]:
        _refuse(request, reasons)
        return None
    return actions.delete_selected(page, request, ticked)


def warn_about(request: HttpRequest, entry: Entry) -> None:
    if isinstance(entry, Cycle):
        for warning in warnings_for(entry, list(entry.steps.all())):
            messages.warning(request, f"{entry}: {warning}")


@transaction.atomic
def _change_status(request: HttpRequest, ticked: QuerySet[Any], status: Status) -> None:
    lock_content()
    due = ticked.exclude(status=status)
    entries = list(_with_rows(due) if due.model is Cycle else due)
    try:
        set_status(entries, status)
    except ValidationError as refusal:
        cycles = [
            each for each in entries if isinstance(each, Cycle) and status == Status.PUBLISHED
        ]
        with_steps = ((cycle, list(cycle.steps.all())) for cycle in cycles)
        _refuse(request, with_lesson_only_hint(refusal.messages, *with_steps))
        return
    if not entries:
        messages.info(request, gettext("Nothing was changed."))
        return
    messages.success(request, f"{status.label}: {', '.join(map(str, entries))}")
    record_all(entries, request.user, COMMENTS[status])
    for entry in entries:
        warn_about(request, entry)


def _with_rows(cycles: Any) -> Any:
    """Prefetches all that the limits and warnings read, to hold the lock for less time."""
    return cycles.with_steps().prefetch_related("micrographs")


def _refuse(request: HttpRequest, reasons: Iterable[str]) -> None:
    for reason in (gettext("Nothing was changed."), *reasons):
        messages.error(request, reason)
