"""Who changed which entry, and when. A revision is the entry's item, as a pack would hold it."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db.models import Max

from lifecycle.models import Entry, Revision
from lifecycle.pack.format import Item, section_of
from lifecycle.pack.stored import Section

Author = AbstractBaseUser | AnonymousUser | None


def record(entry: Entry, user: Author, comment: str) -> None:
    """Keep the entry as now stored, unless its last revision is the same.

    A comment marked with `gettext_noop` is shown in the language of whoever reads it.
    """
    record_all([entry], user, comment)


def record_all(entries: Sequence[Entry], user: Author, comment: str) -> None:
    """They are of one kind."""
    section = section_of(entries[0])
    items = Section(section, pk__in=[entry.pk for entry in entries]).items.values()
    Revision.objects.bulk_create(revisions(section, items, user, comment))


def revisions(section: str, items: Collection[Item], user: Author, comment: str) -> list[Revision]:
    """Not yet saved: one for each item that differs from its last revision."""
    news = {item["key"]: item for item in items}
    earlier = Revision.objects.filter(section=section, key__in=list(news))
    last = Revision.objects.filter(pk__in=earlier.values("key").annotate(n=Max("pk")).values("n"))
    for key, content in last.order_by().values_list("key", "content").iterator(20):
        if content == news[key]:
            del news[key]
    return [
        Revision(section=section, key=key, content=item, author=str(user or ""), comment=comment)
        for key, item in news.items()
    ]
