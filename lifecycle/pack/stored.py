"""The stored content, read as plain rows and turned into items."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from lifecycle.models import Entry
from lifecycle.pack.format import LANGUAGES, SECTIONS, Item, Shape, section_of, with_unix_lines

Row = dict[str, Any]


class Section:
    """The terms, hosts or cycles that a filter selects. Reading them builds no model."""

    def __init__(self, name: str, **only: object) -> None:
        self._shape = shape = SECTIONS[name]
        extras = ["position", *(["was_public"] if "status" in shape.names else [])]
        self.rows = {row["key"]: row for row in _rows(shape, extras, only)}
        theirs = {f"cycle__{lookup}": value for lookup, value in only.items()}
        self._lists = {
            name: _rows(inner, ["cycle__key"], theirs) for name, inner in shape.lists.items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Section) and (self.rows, self._lists) == (other.rows, other._lists)

    @cached_property
    def items(self) -> dict[str, Item]:
        # Sorted here, since databases disagree on the order of keys.
        keys = sorted(self.rows, key=lambda key: (self.rows[key]["position"], key))
        items = {key: _item(self._shape, self.rows[key]) for key in keys}
        for name, inner in self._shape.lists.items():
            lists = defaultdict(list)
            for row in self._lists[name]:
                lists[row["cycle__key"]].append(_item(inner, row))
            for key, item in items.items():
                item[name] = lists[key]
        return items


Content = dict[str, Section]


def stored_content() -> Content:
    with _snapshot():
        return {name: Section(name) for name in SECTIONS}


def stored_items(section: str) -> dict[str, Item]:
    return Section(section).items


def stored_item(entry: Entry) -> Item:
    """As the database has it, whatever this instance has cached."""
    [item] = Section(section_of(entry), pk=entry.pk).items.values()
    return item


def digest(content: Content) -> str:
    whole = sha256()
    for section in content.values():
        for item in section.items.values():
            whole.update(repr(item).encode())
    return whole.hexdigest()


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _rows(shape: Shape, extras: list[str], only: dict[str, object]) -> list[Row]:
    names = list(extras)
    for name in shape.names:
        if name in shape.translated:
            names += [f"{name}_{code}" for code in LANGUAGES]
        else:
            names.append(f"{name}__key" if name in shape.references else name)
    # Not the model's manager, which would rewrite the names by the active language.
    rows: QuerySet[Any, Any] = QuerySet(shape.model)
    return list(rows.filter(**only).values(*names))


def _item(shape: Shape, row: Row) -> Item:
    item: Item = {}
    for name in shape.names:
        if name in shape.translated:
            item[name] = {code: with_unix_lines(row[f"{name}_{code}"] or "") for code in LANGUAGES}
        else:
            value = row[f"{name}__key" if name in shape.references else name]
            item[name] = with_unix_lines(value) if isinstance(value, str) else value
    return item
