"""Which of a page's submit buttons was pressed.

Each is `<button name="button" value="save">`, or `value="withdraw:12"` to name its subject too.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from django.http import HttpRequest, QueryDict

View = TypeVar("View", bound=Callable[..., object])


class Button(NamedTuple):
    name: str = ""
    subject: str = ""

    @property
    def number(self) -> int | None:
        return int(self.subject) if self.subject.isdecimal() and len(self.subject) < 19 else None


def pressed(request: HttpRequest) -> Button:
    return Button(*request.POST.get("button", "").split(":", 1))


def posted(request: HttpRequest, name: str) -> QueryDict | None:
    """The form's data, if that button sent it."""
    return request.POST if pressed(request).name == name else None


def repeatable(view: View) -> View:
    """For a view that is harmless to repeat, and so needs no idempotency token or receipt."""
    view.is_repeatable = True  # type: ignore[attr-defined]
    return view
