"""Questions on stages: the one inside the second host, and the one that infects people."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from lifecycle.models import Step, Term
from lifecycle.questions.knowledge import Parasite
from lifecycle.questions.menus import Sheet
from lifecycle.questions.puzzles import Puzzle, Topic
from lifecycle.questions.question import Text, Tile
from lifecycle.questions.wording import joined, name, noun, say, sentences, species, written

# Never the first host: several stages follow each other there, and sources differ on Gnathostoma.
INSIDE = {
    "becomes": _("What does %(species)s become inside its second intermediate host?"),
    "grows-into": _("Which stage of %(species)s forms inside its second intermediate host?"),
}
INFECTIVE = {
    "infects": _("Which stage of %(species)s infects people?"),
    "gets-in": _("As which stage does %(species)s get into a person?"),
}


def stage_puzzles(parasite: Parasite, everyone: Sequence[Parasite]) -> Iterator[Puzzle]:
    if len(parasite.intermediate) > 1 and (inside := parasite.intermediate[1]).becomes:
        yield _inside(parasite, inside, inside.becomes, everyone)
    if parasite.infective and (last := parasite.infective[-1]).leaves_as:
        yield _infective(parasite, last, last.leaves_as, everyone)


def _inside(parasite: Parasite, step: Step, right: Term, everyone: Sequence[Parasite]) -> Puzzle:
    terms = _by_key(s.becomes for other in everyone for s in other.larval)
    may_be = _by_key(s.becomes for s in parasite.steps if s != parasite.intermediate[0])
    worm = species(parasite.cycle)
    mistake = _("thought that %(species)s becomes this in its second host: %(stage)s")
    message = _("In the %(host)s, %(species)s becomes this stage: %(stage)s.")
    return Puzzle(
        parasite,
        f"stage/{step.key}",
        Topic.STAGE,
        INSIDE,
        Sheet([(right.key,)], [key for key in terms if key not in may_be]),
        lambda key: _tile(terms[key], say(mistake, species=worm, stage=name(terms[key]))),
        lambda: sentences(
            say(message, host=noun(step.host), species=worm, stage=name(right)),
            written(step, "inside"),
        ),
        step.key,
    )


def _infective(parasite: Parasite, step: Step, right: Term, everyone: Sequence[Parasite]) -> Puzzle:
    terms = _by_key(other.infective[-1].leaves_as for other in everyone if other.infective)
    may_be = _by_key(s.leaves_as for s in parasite.steps if s.infects_people)
    worm = species(parasite.cycle)
    mistake = _("thought that this stage of %(species)s infects people: %(stage)s")
    message = _("%(species)s reaches people from the %(host)s, as this stage: %(stage)s.")
    return Puzzle(
        parasite,
        "infective-stage",
        Topic.STAGE,
        INFECTIVE,
        Sheet([(right.key,)], [key for key in terms if key not in may_be]),
        lambda key: _tile(terms[key], say(mistake, species=worm, stage=name(terms[key]))),
        lambda: say(message, host=noun(step.host), species=worm, stage=name(right)),
        step.key,
    )


def _by_key(terms: Iterable[Term | None]) -> dict[str, Term]:
    return {term.key: term for term in terms if term}


def _tile(term: Term, mistake: Text) -> Tile:
    """With no picture: a stage's drawing shows what kind of worm it belongs to."""
    meaning = joined([name(term), written(term, "meaning")], ": ")
    return Tile(term.key, name(term), mistake=mistake, reason=meaning)
