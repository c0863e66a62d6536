"""Forms for a first meeting with a fact. They can be guessed, and so give no marks."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext_lazy as _

from lifecycle.models import Role, Step
from lifecycle.questions.knowledge import Parasite
from lifecycle.questions.menus import MAX_OPTIONS, MIN_OPTIONS, some, with_one_of
from lifecycle.questions.paths import path_tile, whole_path
from lifecycle.questions.question import AnswerFormat, Draft, Form, Text, Tile
from lifecycle.questions.reasons import (
    explained,
    not_definitive_tile,
    not_intermediate_tile,
    role_of,
    took_for,
)
from lifecycle.questions.wording import (
    GAP,
    egg_tile,
    full_name,
    host_tile,
    literal,
    noun,
    parasite_tile,
    say,
    species,
)

ROLE_OPTIONS = {
    "first": _("First (or only) intermediate host"),
    "second": _("Second intermediate host"),
    "definitive": Role.DEFINITIVE.label,
    "waiting-place": Role.WAITING_PLACE.label,
}
ROLE_MEANINGS = {
    "first": _("The first intermediate host is the one that the larvae reach first."),
    "second": _("A second intermediate host takes in larvae that have developed in a first one."),
    "definitive": _("A definitive host is one in which the worm is an adult and breeds."),
    "waiting-place": _("Larvae only sit on a waiting place. They do not live inside it."),
}


def easy_forms(parasite: Parasite) -> Iterator[tuple[str, dict[str, Form | None]]]:
    """By the fact's key, after the cycle's. None where the content makes a form unsafe."""
    if not parasite.is_worm:  # These forms all speak of larvae, adults or roles.
        return
    for step in filter(parasite.may_ask, [] if parasite.has_gap else parasite.larval):
        yield f"step/{step.key}", {"next": _next(parasite, step), "role": _role(parasite, [step])}
    role = _role(parasite, parasite.definitive)
    yield "definitive", {"which": _definitive(parasite), "role": role}
    yield "path", {"order": _order(parasite)}


def _name(parasite: Parasite) -> Text:
    return (species if parasite.is_named_for_a_host else full_name)(parasite.cycle)


def _next(parasite: Parasite, step: Step) -> Form | None:
    before = parasite.larval[: parasite.larval.index(step)]
    pool = parasite.wrong_intermediate
    if before and before[-1].host == step.host:
        # The larvae may stay in the first such host, and then a definitive host does come next.
        may_be_next = parasite.adult_hosts | parasite.avoid_definitive
        pool = [host for host in pool if host not in may_be_next]
    # Among mammals, the one water animal would stand out as the answer.
    tempting = {host for host in pool if host.is_water_food}
    start = egg_tile if parasite.passes_eggs else parasite_tile

    def form(rng: Random) -> Draft:
        prompt = _("Where do the larvae of %(species)s go next, on the way to a definitive host?")
        return Draft(
            say(prompt, species=_name(parasite)),
            [start(parasite.cycle), *(host_tile(earlier.host) for earlier in before), GAP],
            [host_tile(step.host)],
            [not_intermediate_tile(parasite, host) for host in with_one_of(rng, pool, tempting)],
            explained(parasite, step),
            step.key,
        )

    if any(each.role == Role.OUTSIDE for each in parasite.steps):  # A place may come next.
        return None
    return form if len(pool) + 1 >= MIN_OPTIONS and all(map(parasite.may_ask, before)) else None


def _definitive(parasite: Parasite) -> Form | None:
    pool = parasite.wrong_definitive

    def form(rng: Random) -> Draft:
        step = rng.choice(parasite.definitive)
        prompt = _("Which of these is a definitive host of %(species)s?")
        wrong = with_one_of(rng, pool, parasite.larva_hosts)
        return Draft(
            say(prompt, species=_name(parasite)),
            [parasite_tile(parasite.cycle)],
            [host_tile(step.host)],
            [not_definitive_tile(parasite, host) for host in wrong],
            explained(parasite, step),
            step.key,
        )

    return form if parasite.definitive and len(pool) + 1 >= MIN_OPTIONS else None


def _role(parasite: Parasite, steps: Sequence[Step]) -> Form | None:
    fair = [step for step in steps if _wrong_roles(parasite, step)]

    def form(rng: Random) -> Draft:
        step = rng.choice(fair)
        prompt = _("What is the role of the %(host)s in the life cycle of %(species)s?")
        right = role_of(parasite, step)
        return Draft(
            say(prompt, host=noun(step.host), species=_name(parasite)),
            [host_tile(step.host)],
            [Tile(right, say(ROLE_OPTIONS[right]))],
            [
                Tile(
                    role,
                    say(ROLE_OPTIONS[role]),
                    mistake=took_for(parasite, step.host, role),
                    reason=say(ROLE_MEANINGS[role]),
                )
                for role in _wrong_roles(parasite, step)
            ],
            explained(parasite, step),
            step.key,
        )

    return form if fair else None


def _wrong_roles(parasite: Parasite, step: Step) -> list[str]:
    """Empty where "which role" has two answers, or would be a toss of a coin."""
    right = role_of(parasite, step)
    if right not in ROLE_OPTIONS or sum(s.host == step.host for s in parasite.steps) > 1:
        return []
    unsafe = {right}
    if step.host in parasite.avoid_intermediate:
        unsafe |= {"first", "second"}
    if step.host in parasite.avoid_definitive:
        unsafe.add("definitive")
    wrong = [role for role in ROLE_OPTIONS if role not in unsafe]
    return wrong if len(wrong) + 1 >= MIN_OPTIONS else []


def _order(parasite: Parasite) -> Form | None:
    """The card's own steps, as they were played."""
    larval = {step.host for step in parasite.larval}
    # Spirometra's larvae can live in any mammal, so it has no better end than a doubtful one.
    sure = [step for step in parasite.ends if step.host not in parasite.avoid_intermediate]
    spare = [host for host in parasite.wrong_intermediate if host in parasite.wrong_definitive]

    def form(rng: Random) -> Draft:
        path = [*parasite.larval, rng.choice(sure or parasite.ends)]
        prompt = _("Put the path of %(species)s in order. A tile may be used twice, or not at all.")
        # Numbered, since a label such as "waiting place" would point at its tile.
        slots = [
            say(_("Larvae, stop %(number)s"), number=literal(str(number)))
            for number in range(1, len(path))
        ]
        return Draft(
            say(prompt, species=_name(parasite)),
            [parasite_tile(parasite.cycle)],
            [path_tile(parasite, step.host) for step in path],
            [path_tile(parasite, h) for h in some(rng, spare, MAX_OPTIONS - len(larval) - 1)],
            whole_path(parasite),
            path[0].key,
            AnswerFormat.ORDER,
            [*slots, say(_("Definitive host"))],
        )

    return form if parasite.has_one_order and parasite.ends else None
