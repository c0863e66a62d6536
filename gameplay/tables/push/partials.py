"""Pages that keep themselves up to date: each is a template whose partials are pushed."""

from collections.abc import Callable, Collection, Mapping

from django.template.loader import render_to_string

from gameplay.tables.push.feeds import EventStream, Frame, QueryFeed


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
