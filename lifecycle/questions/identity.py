"""Knowing a question again: in another copy, or as its teacher typed it."""

import json

from lifecycle.questions.papers import Pair
from lifecycle.questions.question import Question, Text, said
from lifecycle.text import text_from_html


def identity(question: Question) -> str:
    """The same for copies that differ only in their key, or in the order of their options."""
    options = {tile.key: tile.text for tile in question.options}
    pictures = [tile.key for tile in question.pictures]
    asked = [question.fact, question.form, question.prompt, pictures, options]
    return json.dumps(asked, sort_keys=True)


def distinct_forms(pair: Pair) -> list[Question]:
    """One, if A and B are the same question."""
    return list(pair[:1] if identity(pair[0]) == identity(pair[1]) else pair)


def typed(text: Text) -> str:
    return text_from_html(said(text))
