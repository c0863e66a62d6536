"""What an editor is told about a cycle, beyond the game's limits."""

import re
from collections.abc import Iterator, Sequence
from copy import copy

from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from lifecycle.limits import cycle_faults, cycle_warnings
from lifecycle.loop import PEOPLE
from lifecycle.models import (
    EGG,
    STAGE_FIELDS,
    Cycle,
    Host,
    Micrograph,
    Picture,
    Role,
    Route,
    Step,
)
from lifecycle.pack.format import MAX_BYTES, MAX_MEGABYTES

ADULT = "adult"  # The glossary's term, and also its drawing, which is of a fluke.
ROOM_IN_A_PACK = MAX_BYTES * 2 // 3  # Base64 adds a third, and the texts need some.
# Nothing stored says what kind of animal a host is, but its name may.
NO_FOOD = re.compile(
    r"\b(fleas?|mosquito(es)?|anopheles|aedes|culex|(sand|black)?fl(y|ies)|midges?|ticks?|mites?"
    r"|louse|lice)\b|หมัด|ยุง|เห็บ|ริ้น|แมลงวัน",
    re.IGNORECASE,
)


def warnings_for(cycle: Cycle, steps: Sequence[Step]) -> list[str]:
    return [
        *cycle_warnings(cycle, steps),
        *_misleading(cycle, steps),
        *_mistaken_for_another_kind(cycle, steps),
        *_too_heavy(cycle),
    ]


def with_lesson_only_hint(faults: list[str], *cycles: tuple[Cycle, Sequence[Step]]) -> list[str]:
    """Adds a hint to make these cycles lessons only, if that would mend a fault."""
    left = 0
    for cycle, steps in cycles:
        lesson = copy(cycle)
        lesson.dealable = False
        left += len(cycle_faults(lesson, steps))
    if not cycles or left >= len(faults):
        return faults
    way_out = _(
        "A cycle need not be a card. To publish it as a lesson only, "
        "untick “dealt in games” at the top of its page."
    )
    return [*faults, way_out]


def _misleading(cycle: Cycle, steps: Sequence[Step]) -> Iterator[str]:
    routes, sources = set(cycle.routes), [step.host for step in steps if step.infects_people]
    if routes and steps and not sources:
        yield _(
            "It has a way into people, but no step infects them. Under a step’s "
            "“Stages and texts”, tick “the stage that leaves infects people”."
        )
    if Route.FOOD in routes and sources and all(map(_is_no_food, sources)):
        yield _(
            "Its way into people is food, so students will be told to cook “%(host)s”. "
            "Did you mean a bite, or a small host swallowed by accident?"
        ) % {"host": sources[-1]}
    if cycle.never_by_skin and routes & {Route.SKIN, Route.SOIL}:
        yield _("It enters through the skin, yet “never enters people through the skin” is ticked.")
    if cycle.never_by_eggs and Route.EGGS in routes:
        yield _("Its eggs infect people, yet “swallowed eggs never infect people” is ticked.")
    if cycle.diagnostic_stage and not any(stage.is_diagnostic for stage in cycle.stages.all()):
        yield _(
            "The diagram marks no diagnostic stage. Under “Pictures of stages”, "
            "add that stage and tick “is a diagnostic stage”."
        )


def _mistaken_for_another_kind(cycle: Cycle, steps: Sequence[Step]) -> Iterator[str]:
    stages = {term.key: term for s in steps for name in STAGE_FIELDS if (term := getattr(s, name))}
    is_passed_on = any(step.role == Role.DEFINITIVE and step.leaves_as for step in steps)
    if is_passed_on and not (cycle.is_protozoan or stages.keys() & {EGG, ADULT}):
        yield _(
            "No step has an egg or an adult, yet the lesson will speak of larvae and adults. "
            "If it is not a worm, tick “is a protozoan” at the top of its page."
        )
    if ADULT in stages and not cycle.art and cycle.art_of(stages[ADULT]) == ADULT:
        yield _("It has no picture, so its adult is drawn as a fluke. Choose one under “Picture”.")
    if any(s.host.key == PEOPLE and s.role == Role.ACCIDENTAL and s.leaves_as for s in steps):
        yield _(
            "As accidental hosts, people are drawn as a dead end, yet a stage leaves them. "
            "If it grows up in people, make them a definitive host."
        )


def _too_heavy(cycle: Cycle) -> Iterator[str]:
    if not cycle.micrographs.exists():
        return
    used = Picture.objects.filter(key__in=Micrograph.objects.values("art"))
    if used.aggregate(all=Sum(Length("data"), default=0))["all"] > ROOM_IN_A_PACK:
        yield _(
            "This site’s micrographs nearly fill, or overfill, the %(limit)d MB that an imported "
            "pack may have. A backup still holds them all."
        ) % {"limit": MAX_MEGABYTES}


def _is_no_food(host: Host) -> bool:
    return bool(NO_FOOD.search(f"{host.key} {host.name_en} {host.name_th}"))  # type: ignore[attr-defined]
