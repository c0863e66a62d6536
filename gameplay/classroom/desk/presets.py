"""The usual kinds of session. Each is only a way to fill in the form's options."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.forms import CheckboxInput
from django.utils.datastructures import MultiValueDict
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True)
class Preset:
    key: str
    name: str | Promise
    line: str | Promise
    options: dict[str, int | bool]

    @property
    def options_json(self) -> str:
        return json.dumps(self.options)


LESSON = Preset(
    "lesson",
    _("Lesson"),
    _("A pre-test, two games and a post-test, in 50 minutes."),
    {"games": 2, "minutes": 10, "has_pretest": True, "has_posttest": True},
)
QUIZ = Preset(
    "quiz",
    _("Quiz"),
    _("A look at the lessons, then one marked test. No game."),
    {"games": 0, "minutes": 10, "has_pretest": False, "has_posttest": True},
)
REVIEW = Preset(
    "review",
    _("Review"),
    _("Three games, then the class’s confusions. No test and no mark."),
    {"games": 3, "minutes": 10, "has_pretest": False, "has_posttest": False},
)
PRESETS = {preset.key: preset for preset in (LESSON, QUIZ, REVIEW)}


def preset_of(options: Mapping[str, object]) -> str:
    """The key of the preset that these options amount to, if any."""
    return next(
        (key for key, each in PRESETS.items() if each.options.items() <= options.items()), ""
    )


def with_preset(data: Any, initial: Mapping[str, object]) -> Any:
    """A sent form, with its preset's options filled in where no script has done so.

    `filled_from` names the preset that the options were last filled from. An option that the
    teacher has changed since then stays as they left it.
    """
    chosen, before = PRESETS.get(data.get("preset")), PRESETS.get(data.get("filled_from"))
    if chosen is None or chosen is before:
        return data
    shown, filled = before.options if before else initial, data.copy()
    for name, value in chosen.options.items():
        if isinstance(value, bool):
            is_untouched = (
                CheckboxInput().value_from_datadict(data, MultiValueDict(), name) == shown[name]
            )
        else:
            is_untouched = data.get(name, str(shown[name])) == str(shown[name])
        if is_untouched:
            filled[name] = str(value)
    filled["filled_from"] = chosen.key
    return filled
