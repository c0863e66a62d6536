import pytest

from gameplay.classroom.models import Attendance
from gameplay.classroom.steps.game.seating import plan_tables
from gameplay.learning.models import Claim


def people(devices):
    return [Attendance(pk=n + 1, claim=Claim(device=device)) for n, device in enumerate(devices)]


def sizes(plan):
    return [len(table) for table in plan.values()]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_any_class_is_seated_evenly_with_nobody_alone(size):
    for count in range(2, 60):
        tables = sizes(plan_tables(people(map(str, range(count))), size, largest=4))
        assert sum(tables) == count
        assert 2 <= min(tables) <= max(tables) <= min(min(tables) + 1, max(size, 3))


def test_a_shared_phone_is_at_one_table():
    plan = plan_tables(people("aabbbcde"), 4, largest=4)
    assert sorted("".join(p.claim.device for p in table) for table in plan.values()) == [
        "aace",
        "bbbd",
    ]


def test_a_phone_that_fits_no_table_gets_its_own():
    assert sizes(plan_tables(people("aaabbbcccddd"), 4, largest=4)) == [3, 3, 3, 3]


def test_those_with_a_table_keep_it():
    everyone = people("abcde")
    everyone[0].table_number = everyone[4].table_number = 7
    plan = plan_tables(everyone, 4, largest=4)
    assert {everyone[0], everyone[4]} <= set(plan[7])
    assert sorted(sizes(plan)) == [2, 3]
