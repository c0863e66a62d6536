"""Noticing that an entry changed while its page was open, however it was changed."""

from hashlib import sha256
from typing import Any

from django.db.models import Model
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from lifecycle.models import Cycle, Entry, Revision
from lifecycle.pack.format import section_of
from lifecycle.pack.stored import stored_item
from lifecycle.untranslated import translated_fields


def fingerprint(entry: Entry) -> str:
    rows: list[Model] = [entry]
    if isinstance(entry, Cycle):
        rows += [*entry.steps.all(), *entry.traps.all(), *entry.sources.all()]
    return sha256(repr([_values(row) for row in rows]).encode()).hexdigest()


def _values(row: Model) -> list[Any]:
    # `name` only echoes `name_en` or `name_th`, by the language of whoever asks.
    echoes = translated_fields(row)
    return [field.value_from_object(row) for field in row._meta.fields if field.name not in echoes]


def conflict_message(entry: Entry) -> str:
    last = Revision.objects.filter(section=section_of(entry), key=entry.key).first()
    if last and last.author and last.content == stored_item(entry):
        news = _("%(name)s saved this page at %(time)s, while you were editing it.") % {
            "name": last.author,
            "time": date_format(timezone.localtime(last.made_at), "H:i, j M Y"),
        }
    else:
        news = _("This page was changed while you were editing it.")
    return format_html(
        '{} {} <a href="{}" target="_blank">{}</a>',
        news,
        _(
            "Nothing of yours is saved yet, and all that you typed is still below. "
            "Save again to replace that version with this one."
        ),
        reverse(f"admin:lifecycle_{entry._meta.model_name}_history", args=[entry.pk]),
        _("See what was changed"),
    )
