"""Questions on hosts: the first, the second, every intermediate one, and the definitive ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from django.utils.translation import gettext_lazy as _

from lifecycle.loop import PEOPLE
from lifecycle.models import Host, Role, Route, Step
from lifecycle.questions.knowledge import Parasite
from lifecycle.questions.menus import Keys, Sheet
from lifecycle.questions.places import place_puzzles
from lifecycle.questions.puzzles import Puzzle, Topic
from lifecycle.questions.question import AnswerFormat, Tile
from lifecycle.questions.reasons import (
    NO_HOST,
    NO_SECOND,
    explained,
    first_stop,
    no_host_tile,
    no_second_tile,
    not_definitive_tile,
    not_intermediate_tile,
    part_played,
    second_stop,
)
from lifecycle.questions.wording import noun, say, sentences, species, written

FIRST = {
    "first-host": _("Which is the first intermediate host of %(species)s?"),
    "after-egg": _("Which intermediate host does %(species)s need first?"),
}
SECOND = {
    "second-stop": _("Which is the second intermediate host, or waiting place, of %(species)s?"),
    "after-first": _("After their first host, where do the larvae of %(species)s stop next?"),
}
INTERMEDIATE = {
    "all-intermediate": _("Which of these are intermediate hosts of %(species)s?"),
    "all-larval": _("Which of these hosts do the larvae of %(species)s need on their way?"),
}
DEFINITIVE = {
    "all-definitive": _("Which of these are definitive hosts of %(species)s?"),
    "all-adult": _("In which of these does %(species)s become an adult and breed?"),
}
BOTH = {
    "both-roles": _("Which can be both a definitive and an intermediate host of %(species)s?"),
    "both-stages": _("Which of these can hold both the adults and the larvae of %(species)s?"),
}
TICK_BOXES = 5


def host_puzzles(parasite: Parasite) -> Iterator[Puzzle]:
    yield from place_puzzles(parasite)
    if parasite.is_direct:
        yield _first(parasite, None)
    if not parasite.is_worm:  # Which of a protozoan's hosts has which role can be argued.
        return
    if parasite.definitive:
        yield _definitive(parasite)
        yield from _both(parasite)
    larval = parasite.larval
    if not (larval and larval[0] in parasite.intermediate and parasite.may_ask(larval[0])):
        return
    if not parasite.has_gap:
        yield _first(parasite, larval[0])
    if all(map(parasite.may_ask, larval)):
        if not parasite.has_gap and (len(larval) > 1 or parasite.has_one_stop):
            yield _second(parasite)
        yield _intermediate(parasite)


def _first(parasite: Parasite, step: Step | None) -> Puzzle:
    """`step` is None for a direct cycle. The wording is the same, so that it gives no clue."""
    wrong = _keys(parasite.wrong_intermediate)
    if not step:
        sheet = Sheet([(NO_HOST,)], wrong)
    elif parasite.cycle.dealable or _may_skip_hosts(parasite):
        # Every card has such a host, so a player could rule out "none" without knowing the cycle.
        sheet = Sheet([(step.host.key,)], wrong)
    else:
        sheet = Sheet([(step.host.key,)], [*wrong, NO_HOST], always=(NO_HOST,))

    def tile(key: str) -> Tile:
        if key == NO_HOST:
            return no_host_tile(parasite)
        return not_intermediate_tile(parasite, parasite.hosts[key])

    return Puzzle(
        parasite,
        f"step/{step.key}" if step else "no-intermediate-host",
        Topic.HOSTS,
        FIRST,
        sheet,
        tile,
        lambda: explained(parasite, step) if step else first_stop(parasite),
        (step or (parasite.sources or parasite.definitive)[0]).key,
    )


def _may_skip_hosts(parasite: Parasite) -> bool:
    """As the dwarf tapeworm does, unless its eggs only ever give a person the larvae."""
    gives_larvae = any(s.host.key == PEOPLE and s.role != Role.DEFINITIVE for s in parasite.steps)
    return not (gives_larvae or {Route.EGGS, Route.SOIL}.isdisjoint(parasite.cycle.routes))


def _second(parasite: Parasite) -> Puzzle:
    step = parasite.larval[1] if len(parasite.larval) > 1 else None
    # A definitive host does come next where there is no second stop.
    may_be_next = parasite.adult_hosts | parasite.avoid_definitive
    wrong = _keys(host for host in parasite.wrong_intermediate if host not in may_be_next)
    if step:
        sheet = Sheet([(step.host.key,)], [*wrong, NO_SECOND], always=(NO_SECOND,))
    else:
        sheet = Sheet([(NO_SECOND,)], [k for k in wrong if parasite.hosts[k].is_water_food])

    def tile(key: str) -> Tile:
        if key == NO_SECOND:
            return no_second_tile(parasite)
        return not_intermediate_tile(parasite, parasite.hosts[key])

    return Puzzle(
        parasite,
        f"step/{step.key}" if step else "no-second-host",
        Topic.HOSTS,
        SECOND,
        sheet,
        tile,
        lambda: explained(parasite, step) if step else second_stop(parasite),
        (step or parasite.larval[0]).key,
    )


def _intermediate(parasite: Parasite) -> Puzzle:
    steps = parasite.intermediate
    # In a fixed order, so that two parasites with the same hosts have the same answer.
    right = tuple(sorted({step.host.key for step in steps}))
    return Puzzle(
        parasite,
        "intermediate",
        Topic.HOSTS,
        INTERMEDIATE,
        Sheet([right], _keys(parasite.wrong_intermediate)),
        lambda key: not_intermediate_tile(parasite, parasite.hosts[key]),
        lambda: sentences(*(part_played(parasite, step) for step in parasite.larval)),
        steps[0].key,
        kind=AnswerFormat.ALL,
    )


def _definitive(parasite: Parasite) -> Puzzle:
    step = parasite.definitive[0]
    right = sorted({step.host.key for step in parasite.definitive})
    wrong = parasite.wrong_definitive
    # Where one is safe, a wrong mammal is shown, or "tick the mammals" would always do.
    mammals = [host for host in wrong if host in parasite.usual_adult_hosts]
    return Puzzle(
        parasite,
        "definitive",
        Topic.HOSTS,
        DEFINITIVE,
        Sheet(_some_of(right) if wrong else [], _keys(wrong), TICK_BOXES, _keys(mammals[:1])),
        lambda key: not_definitive_tile(parasite, parasite.hosts[key]),
        lambda: explained(parasite, step),
        step.key,
        kind=AnswerFormat.ALL,
        is_always_latin=True,  # Fasciola's Thai name means "liver fluke of cattle".
    )


def _both(parasite: Parasite) -> Iterator[Puzzle]:
    adults = {step.host for step in parasite.definitive}
    steps = [s for s in parasite.steps if s.role == Role.INTERMEDIATE and s.host in adults]
    if not (step := next(filter(parasite.may_ask, steps), None)):
        return
    # Not a definitive host that is merely no intermediate one: its adults grew from larvae.
    wrong = parasite.wrong_definitive
    tempting = [s.host for s in parasite.intermediate if s.host in wrong]
    message = _("The %(host)s can be both a definitive and an intermediate host of %(species)s.")
    yield Puzzle(
        parasite,
        "both-roles",
        Topic.HOSTS,
        BOTH,
        Sheet([(step.host.key,)], _keys(wrong), always=_keys(tempting[:1])),
        lambda key: not_definitive_tile(parasite, parasite.hosts[key]),
        lambda: sentences(
            say(message, host=noun(step.host), species=species(parasite.cycle)),
            written(step, "way_in"),
        ),
        step.key,
    )


def _keys(hosts: Iterable[Host]) -> Keys:
    return tuple(host.key for host in hosts)


def _some_of(keys: Sequence[str]) -> list[Keys]:
    return [some for count in (1, 2, 3) for some in combinations(keys, count)]
