"""A prepared query gives what the ORM gives, and a plain write stores what the ORM would."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from gameplay.learning.models import Find, Learner
from gameplay.prepared import prepared
from gameplay.statements import insert, update

pytestmark = pytest.mark.django_db
NAMES = ["น้ำฝน", "100%", "a_b", "axb", "'; --", "%s"]


def found(game, since, learners):
    theirs = Find.objects.filter(game=game, at__gte=since, learner__in=learners)
    return theirs.select_related("learner").order_by("pk")


def named(part):
    return Learner.objects.filter(name__icontains=part).order_by("pk").values_list("name")


@pytest.mark.parametrize("count", range(7))
def test_ids_times_and_lists_of_any_length(count):
    game, now, quick = uuid4(), timezone.now(), prepared(found)
    learners = [Learner.objects.create(name=name) for name in NAMES]
    for learner in learners:
        for other, age in ((game, 0), (game, 1), (uuid4(), 0)):
            learner.finds.create(game=other, at=now - timedelta(microseconds=age))
    for chosen in (learners[:count], learners[::-1][:count]):
        rows = quick(game, now, [each.pk for each in chosen])
        assert [(row.game, row.at, row.learner.name) for row in rows] == [
            (game, now, each.name) for each in learners if each in chosen
        ]


def test_text_stays_text():
    Learner.objects.bulk_create(Learner(name=name) for name in NAMES)
    quick = prepared(named)
    assert [quick(name) for name in NAMES] == [[(name,)] for name in NAMES]
    assert quick("%") == list(named("%")) == [("100%",), ("%s",)]


def test_a_write_is_skipped_when_its_condition_fails():
    assert insert([Learner(key="k", name="first"), Learner(key="k")], if_new=True) == 1
    learner = Learner.objects.get()
    learner.seen_at = first = timezone.now()
    assert update(learner, ("seen_at",), seen_at=None)
    learner.seen_at = timezone.now()
    assert not update(learner, ("seen_at",), seen_at=None)
    assert Learner.objects.values_list("name", "seen_at").get() == ("first", first)
