"""Questions on stages: the one that infects people, and those that do some other job."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from lifecycle.loop import PEOPLE
from lifecycle.models import Role, Route, Step, Term
from lifecycle.questions.kinship import EGGS, surely_not
from lifecycle.questions.knowledge import Parasite, by_key
from lifecycle.questions.menus import Sheet
from lifecycle.questions.puzzles import Puzzle, Topic
from lifecycle.questions.question import Text, Tile
from lifecycle.questions.ways import right_ways
from lifecycle.questions.wording import joined, name, noun, say, sentences, species, written

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Never the first host: several stages follow each other there, and sources differ on Gnathostoma.
INSIDE = {
    "becomes": _("What does %(species)s become inside its second intermediate host?"),
    "grows-into": _("Which stage of %(species)s forms inside its second intermediate host?"),
}
INFECTIVE = {
    "infects": _("Which stage of %(species)s infects people?"),
    "gets-in": _("As which stage does %(species)s get into a person?"),
}
ONWARD = {
    "goes-on": _(
        "Which stage of %(species)s passes from a person to its vector, to develop there?"
    ),
    "infects-next": _("Which stage of %(species)s infects its vector?"),
}
AGAIN = {
    "again": _("Which stage of %(species)s can infect its host again, without ever leaving it?"),
    "autoinfects": _("Which stage of %(species)s causes autoinfection?"),
}
BORERS: Mapping[str, str] = {Route.SKIN: "cercaria", Route.SOIL: "filariform"}
"""What a route implies, even if no step says so yet."""
Terms = dict[str, Term]


def stage_puzzles(parasite: Parasite) -> Iterator[Puzzle]:
    if len(parasite.intermediate) > 1 and parasite.is_worm and not parasite.has_gap:
        yield from _inside(parasite, parasite.pool.larval_stages)
    if parasite.is_worm:
        offered = parasite.pool.infective_stages
    elif parasite.cycle.routes == [Route.BITE]:
        offered = by_key([*parasite.stages, *(row.term for row in parasite.cycle.stages.all())])
    else:
        return  # Several of a swallowed protozoan's stages may infect, and it borrows no worm's.
    yield from _infective(parasite, offered)
    yield from _onward(parasite, offered)
    yield from _again(parasite, offered)


def _inside(parasite: Parasite, offered: Terms) -> Iterator[Puzzle]:
    first, second = parasite.intermediate[:2]
    stay = parasite.stay(second)
    if not (right := stay[-1].becomes):
        return
    later = by_key(s.becomes for s in parasite.steps if s not in parasite.stay(first))
    yield _puzzle(
        parasite,
        f"stage/{second.key}",
        INSIDE,
        [(stay[-1], right)],
        _wrong(parasite, offered, by_key(s.becomes for s in stay), later),
        _("thought that %(species)s becomes this in its second host: %(stage)s"),
        _("In the %(host)s, %(species)s becomes this stage: %(stage)s."),
        told="inside",
    )


def _infective(parasite: Parasite, offered: Terms) -> Iterator[Puzzle]:
    cycle = parasite.cycle
    if not (right := [(s, s.leaves_as) for s in parasite.last_sources if s.leaves_as]):
        return
    in_people = [step for step in parasite.steps if step.host.key == PEOPLE]
    may_be = [step.leaves_as for step in parasite.steps if step.infects_people]
    may_be += [stage for step in in_people for stage in (step.enters_as, step.repeats_as)]
    if not parasite.is_worm:  # What multiplies in a person is passed on in blood and organs too.
        may_be += [step.becomes for step in in_people]
    keys = [*by_key(may_be), *(BORERS[route] for route in cycle.routes if route in BORERS)]
    doubtful = () if cycle.never_by_eggs and Route.EGGS not in cycle.routes else EGGS
    yield _puzzle(
        parasite,
        "infective-stage",
        INFECTIVE,
        right,
        _wrong(parasite, offered, keys, doubtful),
        _("thought that this stage of %(species)s infects people: %(stage)s"),
        _("%(species)s reaches people from the %(host)s, as this stage: %(stage)s."),
    )


def _onward(parasite: Parasite, offered: Terms) -> Iterator[Puzzle]:
    vectors = {way.host for way in right_ways(parasite) if way.route == Route.BITE}
    step = next((step for step in parasite.steps if step.host in vectors), None)
    passed = [s.leaves_as for s in parasite.steps if s.host.key == PEOPLE]
    if step and step.enters_as and step.enters_as in passed:
        yield _puzzle(
            parasite,
            "vector-stage",
            ONWARD,
            [(step, step.enters_as)],
            _wrong(parasite, offered, [step.enters_as.key], EGGS),
            _("thought that this stage of %(species)s infects its vector: %(stage)s"),
            _("%(species)s infects the %(host)s as this stage: %(stage)s."),
        )


def _again(parasite: Parasite, offered: Terms) -> Iterator[Puzzle]:
    step = next((s for s in parasite.steps if s.role == Role.DEFINITIVE and s.repeats_as), None)
    if parasite.is_worm and step and step.repeats_as:
        # Whatever else it is in that host is a part of the same round.
        same_round = by_key([step.repeats_as, step.leaves_as, step.enters_as])
        yield _puzzle(
            parasite,
            "autoinfection",
            AGAIN,
            [(step, step.repeats_as)],
            _wrong(parasite, offered, same_round, EGGS),
            _("thought that this stage of %(species)s causes autoinfection: %(stage)s"),
            _(
                "In autoinfection, %(species)s goes round again inside the same %(host)s, "
                "as this stage: %(stage)s."
            ),
        )


def _wrong(
    parasite: Parasite, offered: Terms, may_be: Iterable[str], doubtful: Iterable[str]
) -> Terms:
    """Without anything like those that may be right, and without the doubtful ones themselves."""
    safe = surely_not(set(may_be), offered, parasite.kind)
    return {key: offered[key] for key in safe if key not in set(doubtful)}


def _puzzle(
    parasite: Parasite,
    fact: str,
    prompts: Mapping[str, "StrOrPromise"],
    right: Sequence[tuple[Step, Term]],
    wrong: Terms,
    mistake: "StrOrPromise",
    explanation: "StrOrPromise",
    told: str = "",
) -> Puzzle:
    """`told` is the field of the step that the explanation ends with."""
    answers = by_key(term for _step, term in right)

    def tile(key: str) -> Tile:
        """With no picture: a stage's drawing shows what kind of worm it belongs to."""
        term = (answers | wrong)[key]
        meaning = joined([name(term), written(term, "meaning")], ": ")
        thought = say(mistake, species=species(parasite.cycle), stage=name(term))
        return Tile(key, name(term), mistake=thought, reason=meaning)

    def explain(step: Step, term: Term) -> Text:
        message = explanation
        if prompts is INFECTIVE and step.host.key == PEOPLE:
            message = _(
                "A person passes %(species)s as this stage, which infects people: %(stage)s."
            )
        said = say(message, host=noun(step.host), species=species(parasite.cycle), stage=name(term))
        return sentences(said, written(step, told)) if told else said

    return Puzzle(
        parasite,
        fact,
        Topic.STAGE,
        prompts,
        Sheet([(key,) for key in answers], list(wrong)),
        tile,
        lambda: sentences(*(explain(step, term) for step, term in right)),
        right[0][0].key,
        asks_each_answer=True,
    )
