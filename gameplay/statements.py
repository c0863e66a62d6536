"""The writes of every move and answer. The ORM takes longer to write them than to run."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


def update(row: Model, names: tuple[str, ...], **if_stored: int | None) -> bool:
    """Store these fields of a row, unless it is gone or a stored column is not as given."""
    columns, meta = _columns(type(row), names), row._meta
    changes = ", ".join(f'"{column.column}" = %s' for column in columns)
    conditions = "".join(
        f' AND "{name}" {"IS NULL" if value is None else "= %s"}'
        for name, value in if_stored.items()
    )
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(
            f'UPDATE {meta.db_table} SET {changes} WHERE "{meta.pk.column}" = %s{conditions}',
            _values(row, (*columns, meta.pk), cursor.db)
            + [value for value in if_stored.values() if value is not None],
        )
        return bool(cursor.rowcount)


def insert(rows: Iterable[Model], if_new: bool = False) -> int:
    """Returns how many. They do not learn their keys. `if_new` leaves out any that would clash."""
    count = 0
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for row in rows:
            meta = row._meta
            columns = [column for column in meta.concrete_fields if column is not meta.auto_field]
            names = ", ".join(f'"{column.column}"' for column in columns)
            marks = ", ".join(["%s"] * len(columns))
            cursor.execute(
                f"INSERT INTO {meta.db_table} ({names}) VALUES ({marks})"
                + " ON CONFLICT DO NOTHING" * if_new,
                _values(row, columns, cursor.db),
            )
            count += cursor.rowcount
    return count


@cache
def _columns(model: type[Model], names: tuple[str, ...]) -> "list[Field[Any, Any]]":
    return [column for column in model._meta.concrete_fields if column.name in names]


def _values(row: Model, columns: "Sequence[Field[Any, Any]]", database: Any) -> list[Any]:
    return [column.get_db_prep_save(getattr(row, column.attname), database) for column in columns]
