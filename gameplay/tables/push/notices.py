"""What one server process tells the others about a change, through PostgreSQL's NOTIFY."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from django.db import connection

CHANNEL = "parasite_islands"
THIS_PROCESS = secrets.token_hex(8)  # Process ids repeat from one machine to the next.


class Notice(NamedTuple):
    sender: str
    has_subject: bool
    """Whether one subject serves every stream on the topic."""
    topic: str

    @classmethod
    def read(cls, payload: str) -> "Notice":
        sender, has_subject, topic = payload.split(" ", 2)
        return cls(sender, has_subject == "1", topic)


def send_notices(topics: Collection[str], has_subject: bool) -> None:
    """PostgreSQL delivers them if and when the transaction commits, even if we die just then."""
    payloads = [f"{THIS_PROCESS} {has_subject:d} {topic}" for topic in topics]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_notify(%s, each) FROM unnest(%s::text[]) each", [CHANNEL, payloads]
        )
