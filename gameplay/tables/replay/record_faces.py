"""A record names cycles and hosts only by key, so it borrows this site's faces where it can."""

from collections.abc import Mapping
from dataclasses import replace

from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import get_language

from gameplay.rules.cards import Card
from gameplay.rules.setup import Setup
from gameplay.tables.faces import CycleFace, Faces, HostFace, StepFace, copy_faces, read_faces
from lifecycle.models import Cycle, Host, Role, art_url

LONGEST_NAME = 50


def borrow_faces(setup: Setup) -> Faces:
    """What the site lacks is shown by its key. A step that has no lesson here has no `key`."""
    cards = [player.card for player in setup.players]
    cycles = Cycle.objects.public().filter(key__in=[card.cycle for card in cards]).with_steps()
    ours = read_faces(copy_faces(list(cycles)), get_language() or settings.LANGUAGE_CODE).cycles
    keys = {*setup.hosts.values(), *(host for card in cards for host in card.intermediate)}
    hosts = {key: _unknown_host(key) for key in keys} | {
        host.key: HostFace(host.key, host.name, art_url(host.art), host.get_absolute_url())
        for host in Host.objects.public().filter(key__in=keys)
    }
    return Faces(hosts, {card.cycle: _cycle(card, ours.get(card.cycle), hosts) for card in cards})


def _unknown_host(key: str) -> HostFace:
    name = Truncator(key).chars(LONGEST_NAME)
    return HostFace(key, name, art_url(""), reverse("lifecycle:hosts"))


def _unknown_cycle(key: str) -> CycleFace:
    name = Truncator(key).chars(LONGEST_NAME)
    return CycleFace(
        key, name, name, art_url(""), art_url("egg"), reverse("lifecycle:cycles"), (), {}
    )


def _cycle(card: Card, ours: CycleFace | None, hosts: Mapping[str, HostFace]) -> CycleFace:
    """The record's card decides the steps: our cycle of that key may have been edited since."""
    cycle = ours or _unknown_cycle(card.cycle)
    larval = {(nth, step.host.key): step for nth, step in enumerate(cycle.larval)}

    def bare(key: str, role: Role) -> StepFace:
        host = hosts[key]
        return StepFace("", host, role, "", "", "", host.picture, host.url)

    return replace(
        cycle,
        larval=tuple(
            larval.get((nth, host)) or bare(host, Role.INTERMEDIATE)
            for nth, host in enumerate(card.intermediate)
        ),
        definitive={
            host: cycle.definitive.get(host) or bare(host, Role.DEFINITIVE) for host in card.points
        },
    )
