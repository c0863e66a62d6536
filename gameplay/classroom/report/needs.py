"""Who needs help? The lowest final marks, and those who have none."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from gameplay.classroom.marks.results import Results
from gameplay.classroom.marks.standing import Standing

LOWEST = 5
NAMED = 3
PASS_MARK = 50
SECURE = 75
"""Nobody with this mark needs help, even if it is the lowest in the class."""


@dataclass(frozen=True)
class Group:
    label: str
    students: list[Standing]

    @property
    def named(self) -> list[Standing]:
        return self.students[:NAMED]

    @property
    def unnamed(self) -> int:
        return len(self.students[NAMED:])


@dataclass(frozen=True)
class Needs:
    lowest: list[Standing]
    failing: list[Standing]
    """All who are under the pass mark, whether or not there is room to name them."""
    groups: list[Group]
    is_anyone_missing: bool = False
    pass_mark: int = PASS_MARK
    secure: int = SECURE


def needs(results: Results) -> Needs:
    """With no marked test, it is those who have not played."""
    students = results.students
    if not results.marks.has_marks:
        has_games = results.marks.assignment.games > 0
        idle = [each for each in students if not (each.row.cycles or each.came_later)]
        return Needs([], [], [Group(_("Has not played"), idle)] if has_games and idle else [])
    finals = [(each.final_mark, each) for each in students if each.final_mark is not None]
    finals.sort(key=lambda pair: pair[0])
    lowest = [each for mark, each in finals if mark < SECURE][:LOWEST]
    listed = {each.row.learner.pk for each in lowest}
    others = [each for each in students if each.row.learner.pk not in listed]
    states = (
        [each for each in others if each.state == state]
        for state in ("missing", "unfinished", "waiting")
    )
    return Needs(
        lowest,
        failing=[each for mark, each in finals if mark < PASS_MARK],
        groups=[Group(found[0].remark, found) for found in states if found],
        is_anyone_missing=any(each.is_missing for each in students),
    )
