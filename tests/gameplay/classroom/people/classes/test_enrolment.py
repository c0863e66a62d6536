import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.django import TestCase

from gameplay.classroom.people.classes.enrolment import plan_enrolment
from gameplay.classroom.people.rosters.students import Listed
from tests.gameplay.classroom.factories import SchoolClassFactory
from tests.gameplay.classroom.lesson import leave_class

pytestmark = pytest.mark.django_db


def plan(school_class, rows):
    listed = [
        Listed(name, id_ or None, number, row) for row, (name, id_, number) in enumerate(rows)
    ]
    return plan_enrolment(school_class, listed)


def stored(school_class):
    """In the order in which they were made, so that a swap of two people shows."""
    students = school_class.students.order_by("pk")
    return list(students.values_list("learner__name", "school_id", "number"))


CASES = {
    "a new name with the same ID": ([("Ann", "1", 1)], [("Anne", "1", 1)], [("Anne", "1", 1)]),
    "a student gains an ID": ([("Ann", "", 1)], [("ann", "7", 1)], [("ann", "7", 1)]),
    "bare names blank nothing": ([("Ann", "1", 4)], [("Ann", "", None)], [("Ann", "1", 4)]),
    "Excel dropped the zeros": (
        [("Ann", "00731", 1)],
        [("Anne", "731", 1)],
        [("Anne", "00731", 1)],
    ),
    "the zeros come back": ([("Ann", "731", 1)], [("Ann", "00731", 1)], [("Ann", "00731", 1)]),
    "another case": ([("Ann", "S26", 1)], [("Ann", "s26", 1)], [("Ann", "S26", 1)]),
    "the groups are gone": (
        [("Ann", "69-070311-2001-4", 1)],
        [("Ann", "6907031120014", 1)],
        [("Ann", "69-070311-2001-4", 1)],
    ),
    "an exact ID outranks a like one": (
        [("Ann", "07", 1), ("Bee", "7", 2)],
        [("Cy", "007", 3), ("Bee", "7", 2)],
        [("Cy", "007", 3), ("Bee", "7", 2)],
    ),
    "two IDs are two people": (
        [("Ann", "1", 1)],
        [("Ann", "2", 2)],
        [("Ann", "1", 1), ("Ann", "2", 2)],
    ),
    "an ID outranks a name": (
        [("Ann", "1", None)],
        [("Ann", "", None), ("Bee", "1", None)],
        [("Bee", "1", None), ("Ann", "", None)],
    ),
    "a seat tells namesakes apart": (
        [("Ann", "", 1), ("Ann", "", 2)],
        [("Ann", "9", 2)],
        [("Ann", "", 1), ("Ann", "9", 2)],
    ),
    "namesakes move down one seat": (
        [("Ann", "", 1), ("Ann", "", 2)],
        [("Ann", "", 2), ("Ann", "", 3)],
        [("Ann", "", 2), ("Ann", "", 3)],
    ),
    "one of two namesakes gains an ID": (
        [("Ann", "", None), ("Ann", "1", None)],
        [("Ann", "", None), ("Ann", "2", None)],
        [("Ann", "2", None), ("Ann", "1", None)],
    ),
}


@pytest.mark.parametrize(("first", "second", "expected"), CASES.values(), ids=CASES)
def test_importing_again(first, second, expected):
    school_class = SchoolClassFactory()
    plan(school_class, first).save()
    plan(school_class, second).save()
    assert stored(school_class) == expected


def test_a_leaver_comes_back_with_their_card_and_results():
    school_class = SchoolClassFactory()
    plan(school_class, [("Ann", "", 1)]).save()
    before = school_class.students.get()
    before.learner.readings.create(cycle="fasciola")
    leave_class(before)
    plan(school_class, [("Ann", "", 1)]).save()
    after = school_class.students.listed().get()
    assert (after.code, after.learner.key) == (before.code, before.learner.key)
    assert after.learner.readings.count() == 1


def test_another_class_is_never_matched():
    plan(other := SchoolClassFactory(), [("Ann", "1", 1)]).save()
    plan(SchoolClassFactory(), [("Bee", "1", 1)]).save()
    assert stored(other) == [("Ann", "1", 1)]


LISTS = st.lists(
    st.tuples(
        st.sampled_from(["Ann", "Bee"]),
        st.sampled_from(["", "", "1", "2", "3"]),
        st.none() | st.integers(1, 4),
    ),
    max_size=5,
    unique_by=lambda row: row[1] or object(),
)


class TestAnyLists(TestCase):
    @settings(deadline=None, max_examples=60)
    @given(LISTS, LISTS)
    def test_a_repeat_adds_nobody_and_nobody_is_lost(self, first, second):
        school_class = SchoolClassFactory()
        plan(school_class, first).save()
        before = set(school_class.students.all())
        plan(school_class, second).save()
        assert before <= set(school_class.students.all())
        assert plan(school_class, second).new == []


def test_a_plan_is_not_saved_over_a_later_change():
    school_class = SchoolClassFactory()
    first, second = (plan(school_class, [("Ann", "1", 1)]) for _click in range(2))
    assert (first.save(), second.save()) == (True, False)
    assert stored(school_class) == [("Ann", "1", 1)]
