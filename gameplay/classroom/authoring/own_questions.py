"""A question in a teacher's own words."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.classroom.names import clean_name
from gameplay.tables.refusals import RefusalError
from lifecycle.questions.question import AnswerFormat, Question, Text, Tile, typed
from lifecycle.questions.wording import literal, say
from lifecycle.text import without_controls

MIN_OPTIONS, MAX_OPTIONS = 2, 8
MAX_PROMPT, MAX_OPTION, MAX_EXPLANATION = 1000, 300, 1000
CHOSE = gettext_lazy("chose “%(option)s” for “%(question)s”")
MISPLACED = gettext_lazy("misplaced “%(option)s” in “%(question)s”")
# "Both A and B". Students see no letters, and each sees the options in another order.
POINTER = re.compile(
    r"(?:both |ถูก|ทั้ง|ข้อ| )+([a-hก-ซ])\.? ?(?:and|&|และ) ?(?:ข้อ)? ?[a-hก-ซ]\.?(?: ?ถูก(?:ต้อง)?)?"
    r"|([ก-ซ])\.? ?และ ?[ก-ซ]\.?(?: ?ถูก(?:ต้อง)?)?",
    re.IGNORECASE,
)


def own_question(
    prompt: str,
    kind: AnswerFormat,
    options: Sequence[str],
    right: Sequence[int],
    explanation: str = "",
    art: str = "",
) -> Question:
    """`right` holds indexes into `options`: for an order, in that order. Raises `RefusalError`."""
    prompt, explanation = tidy(prompt), tidy(explanation)
    options = [tidy(option) for option in options]
    right = list(right) if kind is AnswerFormat.ORDER else sorted(set(right))
    _check_words(prompt, options, explanation)
    _check_pointers(prompt, options)
    _check_key(kind, len(options), right)
    tiles = tuple(
        Tile(_key(option), literal(option), mistake=_mistake(kind, prompt, option, index in right))
        for index, option in enumerate(options)
    )
    places = range(1, len(right) + 1) if kind is AnswerFormat.ORDER else ()
    return Question(
        fact=f"own/{secrets.token_hex(8)}",
        form="own",
        cycle="",
        prompt=literal(prompt),
        pictures=(Tile("picture", literal(""), art),) if art else (),
        options=tiles,
        answer=tuple(tiles[index].key for index in right),
        explanation=literal(explanation),
        anchor="",
        kind=kind,
        slots=tuple(literal(str(place)) for place in places),
    )


def with_options_of(earlier: Question, edited: Question) -> Question:
    """Each option keeps the key of the one that read the same, or else of the one in its place."""
    by_text = {typed(tile.text): tile.key for tile in earlier.options}
    keys = [by_text.get(typed(tile.text)) for tile in edited.options]
    places = [tile.key for tile in in_typed_order(earlier)]
    renamed = {}
    for place, (tile, key) in enumerate(zip(edited.options, keys, strict=True)):
        is_reworded = place < len(places) and places[place] not in keys
        renamed[tile.key] = key or (places[place] if is_reworded else secrets.token_hex(6))
    return replace(
        edited,
        options=tuple(replace(tile, key=renamed[tile.key]) for tile in edited.options),
        answer=tuple(renamed[key] for key in edited.answer),
    )


def in_typed_order(question: Question) -> list[Tile]:
    """As its form lists them. An order is typed in its right order."""
    if question.kind is not AnswerFormat.ORDER:
        return list(question.options)
    return [*question.right_tiles, *(t for t in question.options if t.key not in question.answer)]


def tidy(words: str) -> str:
    """On one line, and empty if nothing of it would show."""
    text = " ".join(without_controls(words).split())
    return text if as_read(text) else ""


def as_read(text: str) -> str:
    """The same for texts that look the same. Case counts: Aa and AA are different genotypes."""
    return clean_name(text).replace("ํา", "ำ").replace("เเ", "แ")


def _check_words(prompt: str, options: Sequence[str], explanation: str) -> None:
    if not prompt:
        raise RefusalError(_("The question has no words. Write what it asks."))
    if len(prompt) > MAX_PROMPT:
        raise RefusalError(
            _("The question is longer than %(most)s characters.") % {"most": MAX_PROMPT}
        )
    if len(explanation) > MAX_EXPLANATION:
        raise RefusalError(
            _("The explanation is longer than %(most)s characters.") % {"most": MAX_EXPLANATION}
        )
    if not MIN_OPTIONS <= len(options) <= MAX_OPTIONS:
        raise RefusalError(
            _("A question needs %(least)s to %(most)s options. This one has %(count)s.")
            % {"least": MIN_OPTIONS, "most": MAX_OPTIONS, "count": len(options)}
        )
    read = [as_read(option) for option in options]
    for number, option in enumerate(options, 1):
        if not option:
            raise RefusalError(_("Option %(number)s is empty.") % {"number": number})
        if len(option) > MAX_OPTION:
            raise RefusalError(
                _("Option %(number)s is longer than %(most)s characters.")
                % {"number": number, "most": MAX_OPTION}
            )
        if read.count(as_read(option)) > 1:
            raise RefusalError(_("Two options both read “%(option)s”.") % {"option": option})


def _check_pointers(prompt: str, options: Sequence[str]) -> None:
    """A letter is fine if the question gives it a meaning, as a diagram's label or an option."""
    meant = {*re.split(r"[\s.,:;()?]+", prompt), *options}
    for option in options:
        if (found := POINTER.fullmatch(option)) and (found[1] or found[2]) not in meant:
            raise RefusalError(
                _(
                    "“%(option)s” points to other options, but options are shuffled and have "
                    "no letters. Make it a question with several right answers."
                )
                % {"option": option}
            )


def _check_key(kind: AnswerFormat, options: int, right: Sequence[int]) -> None:
    if not right:
        raise RefusalError(_("No option is marked as right."))
    if not all(0 <= index < options for index in right):
        raise RefusalError(_("The answer names an option that the question does not have."))
    if kind is AnswerFormat.ONE and len(right) > 1:
        raise RefusalError(_("Several options are marked as right, but the question takes one."))
    if kind is AnswerFormat.ORDER and not MIN_OPTIONS <= len(right) <= MAX_OPTIONS:
        raise RefusalError(
            _("An order needs %(least)s to %(most)s places. This one has %(count)s.")
            % {"least": MIN_OPTIONS, "most": MAX_OPTIONS, "count": len(right)}
        )


def _key(option: str) -> str:
    """A hash of the option's text, so it gives no answer away and survives a corrected key."""
    return hashlib.sha256(option.encode()).hexdigest()[:12]


def _mistake(kind: AnswerFormat, prompt: str, option: str, is_right: bool) -> Text | None:
    if is_right and kind is not AnswerFormat.ORDER:
        return None
    return say(MISPLACED if is_right else CHOSE, option=literal(option), question=literal(prompt))
