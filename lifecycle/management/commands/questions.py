import json
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from random import Random
from string import ascii_lowercase
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import translation
from django.utils.translation import gettext as _

from lifecycle.questions.bank import Bank
from lifecycle.questions.papers import DEFAULT_LENGTH, Pair, make_test
from lifecycle.questions.question import AnswerFormat, Question, said
from lifecycle.terminal import terminal_language
from lifecycle.text import escape_controls, text_from_html

MOST_TESTS = 10_000


class Command(BaseCommand):
    help = "Make default tests as a session would, save nothing, and print them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--tests", type=_count, default=1, metavar="N", help="1 by default")
        parser.add_argument(
            "--seed", type=int, metavar="S", help="the same seed gives the same tests"
        )
        parser.add_argument("--json", action="store_true", help="print JSON, in English")

    def handle(self, *, tests: int, seed: int | None, **options: Any) -> None:
        with translation.override(terminal_language()):
            bank, rng = Bank(), Random(seed)
            if not bank.puzzles:
                raise CommandError(_("No published cycle has a question that can give marks."))
            made = (make_test(bank, DEFAULT_LENGTH, rng) for _test in range(tests))
            if options["json"]:
                with translation.override("en"):
                    listed = [
                        {
                            "before": [_as_data(a) for a, _b in pairs],
                            "after": [_as_data(b) for _a, b in pairs],
                        }
                        for pairs in made
                    ]
                self.stdout.write(json.dumps({"tests": listed}))
                return
            with suppress(BrokenPipeError):  # The reader has left their pager.
                for number, pairs in enumerate(made, start=1):
                    self._print_test(number, pairs)

    def _print_test(self, number: int, pairs: list[Pair]) -> None:
        self.stdout.write(_("Test %(number)d (* marks what is right)") % {"number": number})
        for place, pair in enumerate(pairs, start=1):
            for form, question in zip("AB", pair, strict=True):
                self._proof(f"{place}{form}", question)
        self.stdout.write("")

    def _proof(self, label: str, question: Question) -> None:
        lines = ["", f"{label}. {question.wording} [{question.fact}]"]
        if question.kind is AnswerFormat.ALL:
            lines.append(f"    {_('Tick all that apply.')}")
        for letter, tile in zip(ascii_lowercase, question.options, strict=False):
            is_right = tile.key in question.answer
            reason = f" ({said(tile.reason)})" if tile.reason and not is_right else ""
            lines.append(f"  {'*' if is_right else ' '} {letter}) {tile.label}{reason}")
        for slot, tile in zip(question.slot_labels, question.right_tiles, strict=False):
            lines.append(f"    {slot}: {tile.label}")
        for line in [*lines, f"    {question.why}"]:
            self.stdout.write(escape_controls(text_from_html(line)))


def _count(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) < 10 and 1 <= int(typed) <= MOST_TESTS):
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST_TESTS}, not {typed!r}")
    return int(typed)


def _as_data(question: Question) -> dict[str, Any]:
    keys = [option.key for option in question.options]
    answer = [keys.index(key) for key in question.answer]
    return {
        "fact": question.fact,
        "form": question.form,
        "cycle": question.cycle,
        "prompt": text_from_html(question.wording),
        "pictures": [tile.plain_label for tile in question.pictures],
        "options": [
            {"text": text_from_html(tile.label), "art": tile.art} for tile in question.options
        ],
        "kind": question.kind.value,
        "answer": sorted(answer) if question.kind is AnswerFormat.ALL else answer,
    }
