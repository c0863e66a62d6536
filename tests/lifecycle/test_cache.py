"""Every way of writing to the content empties the cache."""

import pytest
from django.db import connection, transaction

from lifecycle.cache import cached
from lifecycle.models import Cycle, Host, Source, Stamp, Step, Term, Trap
from lifecycle.pack.import_export import export_pack, import_pack, preview_import
from lifecycle.pack.reader import read_pack
from lifecycle.questions.bank import Bank

pytestmark = pytest.mark.usefixtures("content")
LESSON = "/cycles/fasciola/"


def import_renamed():
    pack = read_pack(export_pack().replace(b"Giant liver fluke", b"Big liver fluke"))
    import_pack(pack, None, preview_import(pack).basis)


WRITES = {
    "save": lambda: Term.objects.first().save(),
    "update": lambda: Host.objects.update(position=1),
    "bulk_update": lambda: Step.objects.bulk_update(Step.objects.all()[:1], ["position"]),
    "bulk_create": lambda: Source.objects.bulk_create([Source(cycle=Cycle.objects.first())]),
    "delete": lambda: Trap.objects.first().delete(),
    "delete many": lambda: Cycle.objects.first().sources.all().delete(),
    "pack": import_renamed,
}


@pytest.mark.parametrize("write", WRITES)
def test_it_is_made_again_only_after_a_write(write):
    make = cached(object)
    before = make()
    assert make() is before
    WRITES[write]()
    assert make() is not before


def test_what_was_made_from_an_edit_that_was_rolled_back_is_not_used():
    with transaction.atomic():
        Cycle.objects.filter(key="fasciola").update(status="retired")
        assert Bank(["fasciola"]).facts == []
        transaction.set_rollback(True)
    assert Bank(["fasciola"]).facts


def test_another_processs_edit_shows_at_once_in_each_language(client):
    assert "Giant liver fluke" in client.get(LESSON).text
    assert "Where the larva grows" not in client.get(LESSON, headers={"Accept-Language": "th"}).text
    with connection.cursor() as cursor:  # All that this process sees of it.
        cursor.execute("UPDATE lifecycle_cycle SET name_en = 'Big fluke'")
        cursor.execute(f"UPDATE {Stamp._meta.db_table} SET value = 'elsewhere'")
    assert "<h1>Big fluke</h1>" in client.get(LESSON).text


def test_a_second_bank_and_lesson_ask_only_for_the_stamp(client, django_assert_num_queries):
    Bank(), client.get(LESSON)
    with django_assert_num_queries(2):
        Bank(["fasciola"]), client.get(LESSON)
