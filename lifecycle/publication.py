"""Changing the status of several entries as one, and what keeps an entry from being deleted."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lifecycle.limits import Cards, cycle_faults, host_faults, shortage_faults
from lifecycle.models import STAGE_FIELDS, Cycle, Entry, Host, Revision, Shipment, Status, Term

NEVER_PUBLISHED = gettext_lazy("It was never published. Keep it a draft or delete it.")


def lock_content() -> None:
    """Call this in a transaction. Editors save one at a time, since limits span all cycles."""
    for model in (Term, Host, Cycle):
        list(model.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))


@transaction.atomic
def set_status(entries: Sequence[Host | Cycle], status: Status) -> None:
    """Judges the content as it would then be. Raises ValidationError, having changed nothing."""
    cards_before = Cycle.objects.dealable().count()
    faults = []
    for entry in entries:
        if status == Status.RETIRED and not entry.is_public:
            faults.append(f"{entry}: {NEVER_PUBLISHED}")
        entry.status = status
        entry.save(update_fields=["status", "was_public"])
    cards = Cards.stored()
    for entry in entries:
        faults += [f"{entry}: {fault}" for fault in _faults(entry, cards)]
    faults += shortage_faults(cards_before, len(cards.keys))
    if faults:
        raise ValidationError(faults)


def _faults(entry: Host | Cycle, cards: Cards) -> list[str]:
    if isinstance(entry, Host):
        return host_faults(entry)
    return cycle_faults(entry, list(entry.steps.all()), cards)


def why_undeletable(entry: Entry) -> str:
    """Empty if the entry may be deleted."""
    if (isinstance(entry, Cycle) and entry.is_public) or (
        isinstance(entry, Host) and entry.is_public and _was_needed(entry)
    ):
        return _("It has been published, and old games may link to it. Retire it instead.")
    if isinstance(entry, Host):
        uses = Q(steps__host=entry) | Q(traps__host=entry)
    elif isinstance(entry, Term):
        uses = Q(stages__term=entry)
        for field in STAGE_FIELDS:
            uses |= Q(**{f"steps__{field}": entry})
    else:
        return ""
    names = ", ".join(map(str, Cycle.objects.filter(uses).distinct()))
    return names and _("These cycles use it: %(cycles)s.") % {"cycles": names}


def _was_needed(host: Host) -> bool:
    """Games and questions meet a host only through a public cycle. Upgrades name shipped ones."""
    if Shipment.objects.filter(section="hosts", key=host.key).exists():
        return True
    versions = Revision.objects.filter(section="cycles", content__icontains=f'"{host.key}"')
    return any(
        row["host"] == host.key
        for cycle in versions.values_list("content", flat=True).iterator(20)
        if cycle["status"] != Status.DRAFT
        for row in (*cycle["steps"], *cycle["traps"])
    )
