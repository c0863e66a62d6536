"""On New session, choosing an activity fills in its defaults, which can then be changed."""

from collections.abc import Mapping
from typing import Any

from django.forms import CheckboxInput
from django.utils.datastructures import MultiValueDict

from gameplay.classroom.activities import OFFERED


def preset_of(options: Mapping[str, object]) -> str:
    """The key of the activity whose defaults these options are, if any."""
    return next(
        (key for key, each in OFFERED.items() if each.defaults.items() <= options.items()), ""
    )


def with_preset(data: Any, initial: Mapping[str, object]) -> Any:
    """A sent form, with its preset's options filled in where no script has done so.

    `filled_from` names the preset that the options were last filled from. An option that the
    teacher has changed since then stays as they left it.
    """
    chosen, before = OFFERED.get(data.get("preset")), OFFERED.get(data.get("filled_from"))
    if chosen is None or chosen is before:
        return data
    shown, filled = before.defaults if before else initial, data.copy()
    for name, value in chosen.defaults.items():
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
