import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gameplay.classroom.people.erasure import erase_student
from gameplay.classroom.people.wiping import wipe_if_due
from gameplay.learning.models import Learner


def rewrites(job):
    with CaptureQueriesContext(connection) as queries:
        job()
    return sum(query["sql"] == "VACUUM" for query in queries)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's file is rewritten.")
def test_the_file_is_rewritten_once_nobody_is_playing(transactional_db, wait):
    erased, playing = Learner.objects.create(), Learner.objects.create(seen_at=timezone.now())
    assert rewrites(lambda: erase_student(erased.pk)) == rewrites(wipe_if_due) == 0
    assert list(Learner.objects.all()) == [playing]
    wait(minutes=1)
    assert (rewrites(wipe_if_due), rewrites(wipe_if_due)) == (1, 0)
