"""Format 1 of the content pack. Every later release must read it, so it names each field."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import models

from lifecycle.models import Cycle, Entry, Host, Source, Step, Term, Trap

FORMAT = 1
LANGUAGES = ("en", "th")
MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ITEMS = 1000

Item = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    """The fields of one kind of item, in the order in which they are written."""

    model: type[Any]
    names: tuple[str, ...]
    required: tuple[str, ...] = ()
    identity: str | None = "key"
    lists: dict[str, "Shape"] = field(default_factory=dict)

    def column(self, name: str) -> "models.Field[Any, Any]":
        column: models.Field[Any, Any] = self.model._meta.get_field(name)
        return column

    @cached_property
    def translated(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if hasattr(self.model, f"{name}_{LANGUAGES[0]}"))

    @cached_property
    def references(self) -> dict[str, str]:
        """The fields that hold an entry's key, each with that entry's section."""
        return {
            name: section
            for name in self.names
            for section, shape in SECTIONS.items()
            if self.column(name).related_model is shape.model
        }


STEP = Shape(
    Step,
    (
        *("key", "host", "role", "on_card", "points", "animal", "enters_as", "becomes"),
        *("leaves_as", "infects_people", "headline", "way_in", "inside", "way_out"),
    ),
    required=("key", "host", "role"),
)
TRAP = Shape(Trap, ("host", "as_definitive", "as_intermediate"), ("host",), identity="host")
SOURCE = Shape(Source, ("title", "url"), ("title",), identity=None)

# In the order of loading: a cycle refers to terms and hosts.
SECTIONS = {
    "terms": Shape(
        Term,
        ("key", "name", "art", "is_stage", "also_called", "meaning"),
        required=("key", "name", "meaning"),
    ),
    "hosts": Shape(
        Host, ("key", "name", "art", "status", "about", "is_water_food"), required=("key", "name")
    ),
    "cycles": Shape(
        Cycle,
        (
            *("key", "name", "art", "status", "dealable", "species", "group", "disease_name"),
            *("summary", "infection", "disease", "care", "prevention", "in_thailand", "myth"),
            *("truth", "route", "never_by_skin", "never_by_eggs"),
        ),
        required=("key", "name", "species"),
        lists={"steps": STEP, "traps": TRAP, "sources": SOURCE},
    ),
}


@dataclass(frozen=True)
class Pack:
    items: dict[str, list[Item]]
    pictures: dict[str, bytes] = field(default_factory=dict)


def section_of(entry: Entry) -> str:
    return next(name for name, shape in SECTIONS.items() if isinstance(entry, shape.model))


def with_unix_lines(text: str) -> str:
    """Browsers post line ends as CRLF, which must not count as an edit."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
