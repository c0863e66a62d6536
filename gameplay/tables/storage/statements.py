"""The two statements that every action makes. The ORM takes longer to write them than to run."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def update_if_at(version: int, row: Model, names: tuple[str, ...]) -> bool:
    """Store these fields of a row, unless its stored version is another."""
    columns, table = _columns(type(row), names), row._meta.db_table
    changes = ", ".join(f'"{column.column}" = %s' for column in columns)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        values = _values(row, (*columns, row._meta.pk), cursor.db)
        cursor.execute(
            f"UPDATE {table} SET {changes} WHERE id = %s AND version = %s", [*values, version]
        )
        return bool(cursor.rowcount)


def insert(rows: Sequence[Model]) -> None:
    """New rows of one model. They do not learn their keys."""
    if not rows:
        return
    meta = rows[0]._meta
    columns = [column for column in meta.concrete_fields if not column.primary_key]
    names = ", ".join(f'"{column.column}"' for column in columns)
    marks = ", ".join(["%s"] * len(columns))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for row in rows:
            values = _values(row, columns, cursor.db)
            cursor.execute(f"INSERT INTO {meta.db_table} ({names}) VALUES ({marks})", values)


@cache
def _columns(model: type[Model], names: tuple[str, ...]) -> "list[Field[Any, Any]]":
    return [column for column in model._meta.concrete_fields if column.name in names]


def _values(row: Model, columns: "Sequence[Field[Any, Any]]", database: Any) -> list[Any]:
    return [column.get_db_prep_save(getattr(row, column.attname), database) for column in columns]
