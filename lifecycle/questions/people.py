"""Questions on how a person is infected, and on what prevents it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from lifecycle.models import Route
from lifecycle.questions.knowledge import Parasite
from lifecycle.questions.menus import Sheet
from lifecycle.questions.puzzles import Puzzle, Topic
from lifecycle.questions.question import Text, Tile
from lifecycle.questions.reasons import not_larval
from lifecycle.questions.wording import noun, say, sentences, species

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Words:
    """Infection and prevention are the same questions in other words."""

    topic: Topic
    prompts: Mapping[str, "StrOrPromise"]
    food: "StrOrPromise"
    drink: "StrOrPromise"
    skin: "StrOrPromise"
    eggs: "StrOrPromise"
    mistake: "StrOrPromise"
    explanation: "StrOrPromise"


INFECTION = Words(
    Topic.INFECTION,
    {
        "how": _("How can a person be infected with %(species)s?"),
        "patient": _("A patient has %(species)s. Which of these could be the cause?"),
    },
    food=_("eating raw or undercooked %(host)s"),
    drink=_("drinking water with a %(host)s in it"),
    skin=_("wading in water, with bare skin"),
    eggs=_("swallowing the parasite’s eggs"),
    mistake=_("thought that people get %(species)s by %(act)s"),
    explanation=_("People can get %(species)s by %(act)s."),
)
PREVENTION = Words(
    Topic.PREVENTION,
    {
        "how": _("Which of these protects you from %(species)s?"),
        "advice": _("A friend wants to avoid %(species)s. Which advice helps?"),
    },
    food=_("cooking %(host)s right through"),
    drink=_("filtering every %(host)s out of drinking water"),
    skin=_("not wading in fresh water"),
    # Not hygiene, which also keeps eggs out of water and so is never a wrong answer.
    eggs=_("not stroking cats and dogs"),
    mistake=_("thought that %(act)s guards against %(species)s"),
    explanation=_("By %(act)s, you help to stop the larvae of %(species)s from getting in."),
)
SKIN, EGGS = "by:skin", "by:eggs"  # With a colon, which no host's key can hold.


def people_puzzles(parasite: Parasite) -> Iterator[Puzzle]:
    if parasite.cycle.route and parasite.infective and parasite.may_ask(parasite.infective[-1]):
        yield _puzzle(INFECTION, parasite)
        yield _puzzle(PREVENTION, parasite)


def _puzzle(words: Words, parasite: Parasite) -> Puzzle:
    cycle, worm = parasite.cycle, species(parasite.cycle)
    *earlier, last = parasite.infective
    drunk = [s.host.key for s in earlier if parasite.may_ask(s) and not s.host.is_water_food]
    right = [SKIN] if cycle.route == Route.SKIN else [last.host.key, *drunk]
    wrong = [host.key for host in parasite.wrong_foods]
    wrong += [SKIN] * parasite.skin_is_wrong + [EGGS] * cycle.never_by_eggs

    def act(way: str) -> Text:
        if way in (SKIN, EGGS):
            return say(words.skin if way == SKIN else words.eggs)
        return say(words.drink if way in drunk else words.food, host=noun(parasite.hosts[way]))

    def tile(way: str) -> Tile:
        text = {code: said[:1].upper() + said[1:] for code, said in act(way).items()}
        art = {SKIN: "human", EGGS: "egg"}.get(way) or parasite.hosts[way].art or "unknown"
        mistake = say(words.mistake, species=worm, act=act(way))
        return Tile(way, text, art, mistake, _reason(parasite, way))

    return Puzzle(
        parasite,
        words.topic.value,
        words.topic,
        words.prompts,
        Sheet([(way,) for way in right], wrong),
        tile,
        lambda: sentences(*(say(words.explanation, species=worm, act=act(way)) for way in right)),
        # A lesson has no section for a text that was left empty.
        f"lesson:{words.topic}" if getattr(cycle, words.topic) else last.key,
        asks_each_answer=True,
    )


def _reason(parasite: Parasite, way: str) -> Text:
    worm = species(parasite.cycle)
    if way == SKIN:
        message = _("The larvae of %(species)s do not bore into people: they must be swallowed.")
        return say(message, species=worm)
    if way == EGGS:
        message = _(
            "Eggs of %(species)s, from a pet or anywhere else, cannot infect a person. "
            "The larvae must first develop in the %(host)s."
        )
        return say(message, species=worm, host=noun(parasite.larval[0].host))
    return not_larval(parasite, parasite.hosts[way])
