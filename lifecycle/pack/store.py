"""Saves items, all or nothing, holding the lock only while it writes."""

from django.db import connection, transaction

from lifecycle.history import Author
from lifecycle.models import Stamp
from lifecycle.pack.format import Pack
from lifecycle.pack.planning import Plan, plan
from lifecycle.pack.statements import statements
from lifecycle.pack.stored import stored_content
from lifecycle.publishing import lock_content


def store(pack: Pack, user: Author, comment: str) -> None:
    """Raises `PackError` if the content that results would be beyond the limits."""
    while not carry_out(plan(pack, stored_content()), user, comment):
        pass  # Someone else saved first, so it is judged again.


def carry_out(planned: Plan, user: Author, comment: str) -> bool:
    """False, with nothing saved, if the content has been edited since the plan was made."""
    due = statements(planned, user, comment)
    with transaction.atomic(), connection.cursor() as cursor:
        lock_content()
        if stored_content() != planned.basis:
            return False
        for sql, rows in due:
            cursor.executemany(sql, rows)
        Stamp.renew()
    return True
