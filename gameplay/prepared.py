"""Queries that are written with the ORM, and turned into SQL only once.

Writing the SQL is most of a small query's cost, and a lecture hall makes thousands a second.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, wraps
from typing import Any, TypeVar, TypeVarTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models

Values = TypeVarTuple("Values")
Row = TypeVar("Row")
LONGEST_LIST = 4  # As many as share a phone. Each length needs its own SQL.


@dataclass(frozen=True)
class Blank:
    place: int
    item: int | None

    def filled(self, arguments: Sequence[Any], database: Any) -> object:
        value = arguments[self.place] if self.item is None else arguments[self.place][self.item]
        if isinstance(value, UUID):
            return value if database.features.has_native_uuid_field else value.hex
        if isinstance(value, datetime):
            return database.ops.adapt_datetimefield_value(value)
        return value


class Slot(models.Expression):
    """Stands for an argument while the SQL is written: one value, or a list of so many."""

    def __init__(self, place: int, length: int | None) -> None:
        super().__init__(models.Field())
        self.place, self.length = place, length

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        if self.length is None:
            return "%s", (Blank(self.place, None),)
        blanks = tuple(Blank(self.place, item) for item in range(self.length))
        return f"({', '.join(['%s'] * self.length)})", blanks


@dataclass(frozen=True)
class Statement:
    queryset: "models.QuerySet[Any, Any]"
    compiler: Any
    sql: str
    parameters: Sequence[object]

    def run(self, arguments: Sequence[object]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        bound: list[Any] = [
            each.filled(arguments, database) if isinstance(each, Blank) else each
            for each in self.parameters
        ]
        with database.cursor() as cursor:
            cursor.execute(self.sql, bound)
            if not (found := cursor.fetchall()):
                return []
        compiler = _copy(self.compiler)  # The queryset then makes its rows as it always does.
        compiler.connection = database
        compiler.execute_sql = lambda *_args, **_kwargs: [found]
        rows = _copy(self.queryset)
        rows._query = _copy(self.queryset.query)
        rows._query.get_compiler = lambda *_args, **_kwargs: compiler
        return list(rows._iterable_class(rows))


def prepared(
    query: "Callable[[*Values], models.QuerySet[Any, Row]]",
) -> Callable[[*Values], list[Row]]:
    """For a function that only passes its arguments to filters: numbers, text, ids, times and
    lists of those. None matches nothing. The time must be an argument too."""

    @cache
    def statement(lengths: tuple[int | None, ...]) -> Statement:
        slots: Any = [Slot(place, length) for place, length in enumerate(lengths)]
        queryset = query(*slots)
        compiler: Any = queryset.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_rest in compiler.select])
        compiler.get_converters = lambda _columns: converters
        return Statement(queryset, compiler, sql, parameters)

    @wraps(query)
    def run(*arguments: *Values) -> list[Row]:
        lengths = tuple(len(each) if isinstance(each, list) else None for each in arguments)
        if any(length is not None and not 0 < length <= LONGEST_LIST for length in lengths):
            return list(query(*arguments))
        return statement(lengths).run(arguments)

    return run


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def _copy(original: object) -> Any:
    """`copy.copy` would run a queryset."""
    twin = object.__new__(type(original))
    vars(twin).update(vars(original))
    return twin
