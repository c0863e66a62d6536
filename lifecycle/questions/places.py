"""Questions on where something happens, whose answer may be an organ or no host at all."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from lifecycle.models import Host, Role, Route, Step
from lifecycle.questions.kinship import SEXUAL
from lifecycle.questions.knowledge import Parasite, stages_in
from lifecycle.questions.menus import Sheet
from lifecycle.questions.puzzles import Puzzle, Topic
from lifecycle.questions.question import Text, Tile
from lifecycle.questions.reasons import not_larval
from lifecycle.questions.wording import host_tile, noun, say, sentences, species

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

RIPENS = {
    "ripens": _("Where does %(species)s become infective to people?"),
    "gets-ready": _("Where does %(species)s reach the stage that can infect a person?"),
}
FERTILISED = {
    "fertilised": _("Where does the fertilisation of %(species)s happen?"),
    "cells-join": _("Where do the male and female cells of %(species)s join?"),
}


def place_puzzles(parasite: Parasite) -> Iterator[Puzzle]:
    # A card already asks this, as its last larval host.
    if not parasite.cycle.dealable:
        yield from _ripens(parasite)
    if not parasite.is_worm:
        yield from _fertilised(parasite)


def _ripens(parasite: Parasite) -> Iterator[Puzzle]:
    steps = [
        step
        for step in parasite.sources
        if step.enters_as and step.leaves_as and step.enters_as != step.leaves_as
        if parasite.may_ask(step)
    ]
    # What a definitive host passes may need a while outside, even if no step says so.
    steps = [s for s in steps if s.role != Role.DEFINITIVE or parasite.cycle.route == Route.BITE]
    if not steps:
        return
    own = {step.host for step in parasite.steps}
    wrong = [host for host in parasite.wrong_intermediate if host not in own]
    is_outside = any(step.role == Role.OUTSIDE for step in parasite.steps)
    if not is_outside and parasite.cycle.routes in ([Route.FOOD], [Route.BITE]):
        wrong += parasite.pool.infective_places
    hosts = {host.key: host for host in (*own, *wrong)}

    def explain(step: Step) -> Text:
        message = _("%(species)s becomes infective to people here: %(place)s.")
        return say(message, species=species(parasite.cycle), place=noun(step.host))

    def tile(key: str) -> Tile:
        host, worm = hosts[key], species(parasite.cycle)
        mistake = _("thought that %(species)s becomes infective here: %(place)s")
        if host in parasite.wrong_intermediate:
            reason = not_larval(parasite, host)
        else:
            message = _("%(species)s does not become infective to people outside a host.")
            reason = say(message, species=worm)
        return host_tile(host, say(mistake, species=worm, place=noun(host)), reason)

    yield Puzzle(
        parasite,
        "infective-place",
        Topic.HOSTS,
        RIPENS,
        Sheet([(step.host.key,) for step in steps], [host.key for host in wrong]),
        tile,
        lambda: sentences(*map(explain, steps)),
        steps[0].key,
    )


def _fertilised(parasite: Parasite) -> Iterator[Puzzle]:
    """Books differ on which host of a protozoan is definitive, and many protozoa have no sex."""
    sexual = [s for s in parasite.definitive if SEXUAL & {term.key for term in stages_in([s])}]
    if not sexual:
        return
    step = sexual[0]
    others = [
        s.host
        for s in parasite.steps
        if s.role == Role.INTERMEDIATE and s.host not in parasite.adult_hosts
    ]
    wrong = list(dict.fromkeys(host.key for host in (*others, *parasite.wrong_definitive)))

    def where(message: "StrOrPromise", host: Host) -> Text:
        return say(message, species=species(parasite.cycle), host=noun(host))

    def tile(key: str) -> Tile:
        host = parasite.hosts[key]
        if host in others:
            reason = _("In the %(host)s, %(species)s multiplies without fertilisation.")
        else:
            reason = _("%(species)s is not fertilised in the %(host)s.")
        mistake = _("thought that %(species)s is fertilised in the %(host)s")
        return host_tile(host, where(mistake, host), where(reason, host))

    yield Puzzle(
        parasite,
        "definitive",
        Topic.HOSTS,
        FERTILISED,
        Sheet([(step.host.key,)], wrong, always=tuple(host.key for host in others[:1])),
        tile,
        lambda: where(
            _("%(species)s is fertilised in the %(host)s, so that counts as its definitive host."),
            step.host,
        ),
        step.key,
    )
