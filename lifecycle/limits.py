"""What content must be like for the game to be dealt. Every way of editing asks here.

Each function takes an entry as it is about to be saved, and returns what to mend.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from typing import Self

from django.utils.translation import gettext as _

from lifecycle.models import EGG_SIZE_FIELDS, LARVAL_ROLES, Cycle, Host, Role, Status, Step

MAX_LARVAL_STEPS = 2
MAX_DEFINITIVE_ON_CARD = 3
CENTRAL_SQUARES = 9
MAX_SEATS = 4
EGGS = 3
EGGS_IN_A_HOST = 2
LAST_POSITION = 32767


class Cards:
    """The cycles that are dealt, and the hosts that they put on the central island, by key."""

    def __init__(self, keys: Iterable[str], steps: Iterable[tuple[str, str, str, bool]]) -> None:
        """A step is its cycle, its host, its role and whether it is on the card."""
        self.keys = set(keys)
        self._cycles_at: dict[str, set[str]] = defaultdict(set)
        for cycle, host, role, on_card in steps:
            if on_card and role == Role.DEFINITIVE:
                self._cycles_at[host].add(cycle)

    @classmethod
    def stored(cls) -> Self:
        cycles = Cycle.objects.dealable()
        steps = Step.objects.filter(cycle__in=cycles)
        return cls(
            cycles.values_list("key", flat=True),
            steps.values_list("cycle__key", "host__key", "role", "on_card"),
        )

    def island_without(self, cycle: Cycle) -> set[str]:
        return {host for host, cycles in self._cycles_at.items() if cycles != {cycle.key}}


def cycle_faults(cycle: Cycle, steps: Sequence[Step], cards: Cards | None = None) -> list[str]:
    """Judges the cycle together with `cards`, which are the stored ones by default."""
    faults, cards = list(egg_faults(cycle)), cards or Cards.stored()
    if cycle.status != Status.DRAFT:
        drafts = {step.host.key: step.host for step in steps if step.host.status == Status.DRAFT}
        message = _("The host “%(host)s” is still a draft. Publish it first.")
        faults += [message % {"host": host} for host in drafts.values()]
    if _is_dealt(cycle):
        card = [step for step in steps if step.on_card]
        return [*faults, *_card_faults(card), *_island_faults(cycle, card, cards)]
    if cycle.key in cards.keys:
        faults += shortage_faults(len(cards.keys), len(cards.keys) - 1)
    return faults


def still_teachable(keys: Collection[str]) -> list[Cycle]:
    """Those of these cycles that are no longer published, but could be again as they stand."""
    withdrawn = Cycle.objects.public().filter(key__in=keys).exclude(status=Status.PUBLISHED)
    teachable = []
    for cycle in withdrawn.with_steps():
        as_published = copy(cycle)
        as_published.status = Status.PUBLISHED
        if not cycle_faults(as_published, list(cycle.steps.all())):
            teachable.append(cycle)
    return teachable


def host_faults(host: Host, uses: Iterable[Step] | None = None) -> list[str]:
    """`uses` are the steps that name it: the stored ones, unless others are given."""
    if host.status == Status.PUBLISHED:
        return []
    if uses is None:
        stored = Step.objects.filter(host=host.pk).select_related("cycle")
        uses = stored.order_by("cycle__position", "cycle__key")
    if host.status == Status.DRAFT:
        cycles = [step.cycle for step in uses if step.cycle.status != Status.DRAFT]
        message = _("This host cannot be a draft while these lessons show it: %(cycles)s.")
    else:
        cycles = [step.cycle for step in uses if step.on_card and _is_dealt(step.cycle)]
        message = _("This host cannot be retired while it is on these cards: %(cycles)s.")
    names = {cycle.key: str(cycle) for cycle in cycles}
    return [message % {"cycles": ", ".join(names.values())}] if names else []


def cycle_warnings(cycle: Cycle, steps: Sequence[Step]) -> list[str]:
    """What the game allows, but the editor may not have meant."""
    hosts = {step.host.key for step in steps if step.on_card and step.role == Role.DEFINITIVE}
    if cycle.dealable and cycle.status != Status.RETIRED and 0 < len(hosts) * EGGS_IN_A_HOST < EGGS:
        return [
            _(
                "This card has room for only two of a player’s three eggs, since a definitive "
                "host takes two. It can still be played."
            )
        ]
    return []


def shortage_faults(cards_before: int, cards_after: int) -> Iterator[str]:
    if cards_after < min(cards_before, MAX_SEATS):
        yield _(
            "Four players need four different cards. "
            "Publish another cycle for the game before you take this one out."
        )


def _is_dealt(cycle: Cycle) -> bool:
    return bool(cycle.status == Status.PUBLISHED and cycle.dealable)


def egg_faults(cycle: Cycle) -> Iterator[str]:
    sizes = [getattr(cycle, name) for name in EGG_SIZE_FIELDS]
    if any(sizes) and not all(sizes):
        yield _("Give all four of the egg’s sizes, or none.")
    elif all(sizes) and (sizes[0] > sizes[1] or sizes[2] > sizes[3] or sizes[3] > sizes[1]):
        yield _("An egg’s least size cannot be over its greatest, nor its width over its length.")


def _card_faults(card: list[Step]) -> Iterator[str]:
    larval = [step for step in card if step.role in LARVAL_ROLES]
    definitive = [step for step in card if step.role == Role.DEFINITIVE]
    if not 1 <= len(larval) <= MAX_LARVAL_STEPS:
        yield _(
            "A card needs 1 or 2 intermediate hosts or waiting places. This one has %(count)d."
        ) % {"count": len(larval)}
    if not 1 <= len(definitive) <= MAX_DEFINITIVE_ON_CARD:
        yield _("A card needs 1 to 3 definitive hosts. This one has %(count)d.") % {
            "count": len(definitive)
        }
    if len({step.host.key for step in definitive}) < len(definitive):
        yield _("The definitive hosts on a card must all be different.")
    for step in card:
        names = {"host": step.host}
        if step.role == Role.DEFINITIVE and not step.points:
            yield _("Give the definitive host “%(host)s” its points, from 1 to 10.") % names
        if step.role == Role.OUTSIDE:
            yield (
                _("No card can show “%(host)s”. Untick “dealt in games” for this cycle.") % names
            )
        elif step.role not in (*LARVAL_ROLES, Role.DEFINITIVE):
            yield (
                _(
                    "“%(host)s” is a paratenic or accidental host here, which no card shows. "
                    "Untick “on the card” for it."
                )
                % names
            )
        if step.host.status == Status.RETIRED:
            yield _("The host “%(host)s” is retired, so it cannot be on a card.") % names


def _island_faults(cycle: Cycle, card: list[Step], cards: Cards) -> Iterator[str]:
    there = cards.island_without(cycle)
    hosts = {step.host.key: step.host for step in card if step.role == Role.DEFINITIVE}
    added = [host for key, host in hosts.items() if key not in there]
    if len(there) + len(added) > CENTRAL_SQUARES:
        yield _(
            "The central island has room for 9 definitive hosts. The other cards use %(count)d, "
            "and this one would add: %(hosts)s."
        ) % {"count": len(there), "hosts": ", ".join(sorted(map(str, added)))}
