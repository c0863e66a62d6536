"""What a stream carries: frames of HTML fragments, which htmx swaps in by id."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language


@dataclass(frozen=True)
class Frame:
    """A screen's changing parts: the HTML inside each element, by the element's id."""

    fragments: Mapping[str, str]
    version: int | None = None

    def html(self, since: "Frame | None" = None) -> str:
        """Each fragment in a div of its name, less those that `since` has already shown."""
        shown = since.fragments if since and self._follows(since) else {}
        return "".join(
            f'<div id="{name}">{html}</div>'
            for name, html in self.fragments.items()
            if shown.get(name) != html
        )

    def event(self, since: "Frame | None" = None) -> bytes:
        html = self.html(since)
        if not html and since and since.version == self.version:
            return b""
        # A line break would end the event, and means no more than a space in this HTML.
        data = html.replace("\r", " ").replace("\n", " ")
        return f"id: {'' if self.version is None else self.version}\ndata: {data}\n\n".encode()

    def _follows(self, earlier: "Frame") -> bool:
        # A screen may have had a skipped version in the reply to its own action.
        return earlier.version is None or self.version == earlier.version + 1


class Feed(Protocol):
    """One viewer's view of something that changes."""

    @property
    def topics(self) -> Collection[str]: ...

    @property
    def load(self) -> Callable[[], Any]:
        """Fetch the subject from the database; None if it is gone."""

    def frame(self, subject: Any) -> Frame | None:
        """Render the subject with no query; None if the viewer may no longer see it."""


@dataclass(frozen=True)
class QueryFeed:
    """A feed for one viewer, drawn off the event loop by a function that may make queries."""

    topics: Collection[str]
    load: Callable[[], Frame | None]

    def frame(self, subject: Frame) -> Frame:
        return subject


class EventStream(HttpResponse):
    """A view returns this to allow a stream. The ASGI entry then holds the connection open."""

    def __init__(
        self, feed: Feed, learners: Collection[int] = (), every: float | None = None
    ) -> None:
        """`learners` are online while it is open. It also reloads its feed `every` few seconds."""
        super().__init__(content_type="text/event-stream; charset=utf-8")
        self.feed, self.learners, self.every = feed, learners, every
        self.language = get_language()
        self.browser_topic = ""
        self.is_for_staff = False


def partials_stream(
    topics: Collection[str],
    template: str,
    partials: Collection[str],
    context: Callable[[], Mapping[str, object] | None],
    learners: Collection[int] = (),
    every: float | None = None,
) -> EventStream:
    """Each partial fills the element of its name. With no context, the viewer is sent away."""

    def draw() -> Frame | None:
        if (values := context()) is None:
            return None
        return Frame({name: render_to_string(f"{template}#{name}", values) for name in partials})

    return EventStream(QueryFeed(topics, draw), learners, every)
