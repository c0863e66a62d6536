"""Which of a page's submit buttons was pressed.

Each is `<button name="button" value="save">`, or `value="withdraw:12"` to name its subject too.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.http import HttpRequest, QueryDict

# Release 0.1.0 posted `action=save`, or a field of the button's own name: `withdraw=12`.
RELEASED_NAMES = (
    *("withdraw", "unshare", "start", "classmates", "skip", "leave_out", "hints"),
    *("table", "replay", "cycle"),
)
View = TypeVar("View", bound=Callable[..., object])


class Button(NamedTuple):
    name: str = ""
    subject: str = ""

    @property
    def number(self) -> int | None:
        return int(self.subject) if self.subject.isdecimal() and len(self.subject) < 19 else None


def pressed(request: HttpRequest) -> Button:
    data = request.POST
    if value := data.get("button") or data.get("action"):
        return Button(*value.split(":", 1))
    released = [Button(name, data.get(name, "")) for name in RELEASED_NAMES if name in data]
    return max(released, key=lambda button: bool(button.subject), default=Button())


def posted(request: HttpRequest, name: str) -> QueryDict | None:
    """The form's data, if that button sent it."""
    return request.POST if pressed(request).name == name else None


def repeatable(view: View) -> View:
    """For a view that by itself acts once however often it is sent, and so needs no receipt."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view
