"""Noticing that an entry changed while its page was open, however it was changed."""

from django.core.signing import BadSignature
from django.http import QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from lifecycle.admin.merge import Merge, opened_with
from lifecycle.models import Entry, Revision
from lifecycle.pack.format import section_of
from lifecycle.pack.stored import stored_item

# Added to a page's data: the labels of what both editors changed.
CLASHES = "_clashes"


def with_others_changes(entry: Entry, posted: QueryDict) -> QueryDict:
    """The merged data. After a clash it stays marked as stale, so that the form refuses it."""
    now = opened_with(entry)
    if posted.get("seen") == now:
        return posted
    try:
        merge = Merge(entry, posted)
    except BadSignature:
        return posted
    merge.data.setlist(CLASHES, merge.clashes)
    # An editor who signs the lesson must first see the merged text.
    if not merge.clashes and not posted.get("checked_by"):
        merge.data["seen"] = now
    return merge.data


def conflict_message(entry: Entry, clashes: list[str]) -> str:
    last = Revision.objects.filter(section=section_of(entry), key=entry.key).first()
    if last and last.author and last.content == stored_item(entry):
        news = _("%(name)s saved this page at %(time)s, while you were editing it.") % {
            "name": last.author,
            "time": date_format(timezone.localtime(last.made_at), "H:i, j M Y"),
        }
    else:
        news = _("This page was changed while you were editing it.")
    if clashes:
        both = _("You both changed: %(fields)s. Their other changes are now on this page.")
        news += " " + both % {"fields": "; ".join(clashes)}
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
