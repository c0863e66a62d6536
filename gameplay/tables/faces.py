"""What a game copies from the content when it is dealt, so that later edits leave it alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import translation

from lifecycle.markdown import render_inline
from lifecycle.models import Cycle, Role, Step, Trap, art_url
from lifecycle.pack.items import stage_art
from lifecycle.questions.knowledge import Parasite

Json = dict[str, Any]


@dataclass(frozen=True, eq=False)
class HostFace:
    key: str
    name: str
    picture: str
    url: str


@dataclass(frozen=True, eq=False)
class StepFace:
    key: str
    host: HostFace
    role: Role
    animal: str
    headline: str
    stage: str
    stage_picture: str
    url: str


@dataclass(frozen=True, eq=False)
class OtherHosts:
    """What the content knows of hosts that are off a card, by key. Of the rest it says nothing."""

    real: Sequence[str] = ()
    no_larvae: Sequence[str] = ()
    no_adults: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class CycleFace:
    key: str
    name: str
    species: str
    picture: str
    egg_picture: str
    url: str
    larval: tuple[StepFace, ...]
    definitive: Mapping[str, StepFace]
    """By host."""
    others: OtherHosts = field(default_factory=OtherHosts)

    def step(self, key: str) -> StepFace:
        return next(step for step in (*self.larval, *self.definitive.values()) if step.key == key)


@dataclass(frozen=True, eq=False)
class Faces:
    """The printed side of the cards and tiles, in one language."""

    hosts: Mapping[str, HostFace]
    cycles: Mapping[str, CycleFace]


def copy_faces(cycles: Sequence[Cycle]) -> Json:
    """The faces of cycles fetched `with_steps`, as JSON, by language."""
    traps = list(Trap.objects.filter(cycle__in=cycles).select_related("host"))
    others = {cycle.key: _copy_others(cycle, traps) for cycle in cycles}
    copy = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            hosts = {step.host for cycle in cycles for step in cycle.steps.all()}
            copy[language] = {
                "hosts": {host.key: {"name": host.name, "art": host.art} for host in hosts},
                "cycles": {
                    cycle.key: _copy_cycle(cycle) | {"others": others[cycle.key]}
                    for cycle in cycles
                },
            }
    return copy


def read_faces(copy: Json, language: str) -> Faces:
    texts = copy.get(language) or copy[settings.LANGUAGE_CODE]
    hosts = {
        key: HostFace(
            key, host["name"], art_url(host["art"]), reverse("lifecycle:host", args=[key])
        )
        for key, host in texts["hosts"].items()
    }
    cycles = {key: _read_cycle(key, cycle, hosts) for key, cycle in texts["cycles"].items()}
    return Faces(hosts, cycles)


def _copy_cycle(cycle: Cycle) -> Json:
    return {
        "name": cycle.name,
        "species": cycle.species,
        "art": cycle.art,
        "egg_art": cycle.egg_art,
        "larval": [_copy_step(step) for step in cycle.larval_steps],
        "definitive": [_copy_step(step) for step in cycle.definitive_steps],
    }


def _copy_others(cycle: Cycle, traps: Sequence[Trap]) -> Json:
    own = [trap for trap in traps if trap.cycle_id == cycle.pk]
    parasite = Parasite(cycle, list(cycle.steps.all()), own, ())
    return {
        "real": [step.host.key for step in cycle.other_steps if step.role != Role.WAITING_PLACE],
        "no_larvae": [host.key for host in parasite.wrong_intermediate],
        "no_adults": [host.key for host in parasite.wrong_definitive],
    }


def _copy_step(step: Step) -> Json:
    return {
        "key": step.key,
        "host": step.host.key,
        "role": step.role,
        "animal": step.animal or "",
        "headline": step.headline or "",
        "stage": step.becomes.name if step.becomes else "",
        "stage_art": step.cycle.art_of(step.becomes) if step.becomes else "",
    }


def _read_cycle(key: str, cycle: Json, hosts: Mapping[str, HostFace]) -> CycleFace:
    url = reverse("lifecycle:cycle", args=[key])

    def art(stage: str) -> str:
        """Release 0.1.0 copied each stage's usual picture, and no egg."""
        return art_url(stage if "egg_art" in cycle else stage_art(stage, cycle["art"]))

    def face(step: Json) -> StepFace:
        return StepFace(
            key=step["key"],
            host=hosts[step["host"]],
            role=Role(step["role"]),
            animal=render_inline(step["animal"]),
            headline=render_inline(step["headline"]),
            stage=step["stage"],
            stage_picture=art(step["stage_art"]),
            url=f"{url}#{step['key']}",
        )

    return CycleFace(
        key=key,
        name=cycle["name"],
        species=cycle["species"],
        picture=art_url(cycle["art"]),
        egg_picture=art(cycle.get("egg_art", "egg")),
        url=url,
        larval=tuple(map(face, cycle["larval"])),
        definitive={step["host"]: face(step) for step in cycle["definitive"]},
        others=OtherHosts(**cycle.get("others", {})),  # Release 0.1.0 copied none.
    )
