"""A cycle's card, lesson and questions as its page stands: saved, drawn, and then rolled back."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.forms import BaseForm, BaseInlineFormSet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.text import capfirst

from lifecycle.admin.advice import warnings_for, with_lesson_only_hint
from lifecycle.admin.forms import PREVIEW, EntryForm
from lifecycle.admin.uploads import shown_at
from lifecycle.diagram import draw
from lifecycle.limits import cycle_faults
from lifecycle.models import Cycle, Status, art_url
from lifecycle.pictures import UPLOAD_PREFIX
from lifecycle.questions.bank import Bank, Level
from lifecycle.questions.question import Question

UPLOAD_KEY = re.compile(rf"{UPLOAD_PREFIX}[0-9a-f]+")
FormSets = Sequence[BaseInlineFormSet[Any, Any, Any]]


def preview(request: HttpRequest, form: EntryForm, formsets: FormSets) -> HttpResponse:
    if problems := list(_problems(form, formsets)):
        return render(request, "admin/lifecycle/cycle/no_preview.html", {"problems": problems})
    page = _drawn(request, form, formsets)
    for key in {key for name, key in request.POST.items() if name.rpartition("-")[2] == "art"}:
        if UPLOAD_KEY.fullmatch(str(key)):
            page = page.replace(f'"{art_url(str(key))}"', f'"{shown_at(str(key))}"')
    # The preview replaced the cached bank. Rebuild it now, so that no student waits for it.
    transaction.on_commit(Bank)
    return HttpResponse(page)


@transaction.atomic
def _drawn(request: HttpRequest, form: EntryForm, formsets: FormSets) -> str:
    saved = form.save()
    for formset in formsets:
        formset.save()
    cycle = Cycle.objects.with_steps().get(pk=saved.pk)
    # A draft is shown, and judged, as it would be once published.
    if cycle.status == Status.DRAFT:
        cycle.status = Status.PUBLISHED
    steps = list(cycle.steps.all())
    asked = request.POST[PREVIEW]
    with translation.override(asked if asked in dict(settings.LANGUAGES) else "en"):
        context = {
            "cycle": cycle,
            "diagram": draw(cycle),
            "is_preview": True,
            "questions": _questions(cycle),
            "notes": [
                *with_lesson_only_hint(cycle_faults(cycle, steps), (cycle, steps)),
                *warnings_for(cycle, steps),
            ],
        }
        page: str = render_to_string("admin/lifecycle/cycle/preview.html", context, request)
    transaction.set_rollback(True)
    # The lesson's own address does not hold what is shown here.
    return page.replace(f'href="{cycle.get_absolute_url()}#', 'href="#')


def _questions(cycle: Cycle) -> dict[str, list[Question]]:
    """Every wording of every fact, with one draw of its options."""
    Cycle.objects.filter(pk=cycle.pk).update(status=Status.PUBLISHED)  # The bank reads no others.
    bank, rng = Bank([cycle.key], Level.UNIVERSITY), Random(0)
    return {
        "marked": [bank.ask(fact, rng, form) for fact in bank.facts for form in fact.forms],
        "easy": [bank.ask(fact, rng, form) for fact in bank.facts for form in fact.easy_forms],
    }


def _problems(form: BaseForm, formsets: FormSets) -> Iterator[str]:
    yield from _errors(form)
    for formset in formsets:
        yield from map(str, formset.non_form_errors())
        kind = capfirst(formset.empty_form.instance._meta.verbose_name)
        for number, row in enumerate(formset.forms, 1):
            if not row.cleaned_data.get("DELETE"):
                yield from (f"{kind} {number} · {error}" for error in _errors(row))


def _errors(form: BaseForm) -> Iterator[str]:
    for name, errors in form.errors.items():
        label = f"{form[name].label}: " if name in form.fields else ""
        yield from (f"{label}{error}" for error in errors)
