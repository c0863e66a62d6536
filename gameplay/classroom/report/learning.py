"""Did they learn? One figure for each test, and the changes between the tests."""

from dataclasses import dataclass

from gameplay.classroom.marks.results import Average, Results
from gameplay.classroom.models import Assignment
from gameplay.classroom.report.later import Comparison


@dataclass(frozen=True)
class Column:
    kind: str
    """Before, after or later."""
    name: str
    session: Assignment
    average: Average | None
    """None until someone has a final mark."""


@dataclass(frozen=True)
class Change:
    start: str
    end: str
    average: Average
    """Of those who took both tests."""

    @property
    def points(self) -> str:
        percent = self.average.percent
        return f"{percent:+d}".replace("-", "\N{MINUS SIGN}") if percent else "0"


def columns(results: Results, comparisons: list[Comparison]) -> list[Column]:
    """In the order in which the tests were held. Only a test that is to come may be empty."""
    sessions = [comparisons[0].earlier, *(c.later for c in comparisons)] if comparisons else []
    found = []
    for each in sessions or [results]:
        session, exams, figures = each.marks.assignment, each.exams, each.figures
        is_open = not session.is_finished
        if figures.before or (exams.before.is_set and is_open and not figures.after):
            found.append(Column("before", exams.before.name, session, figures.before))
        if figures.after or (exams.after.is_set and is_open):
            kind = "later" if session.activity.is_retest else "after"
            found.append(Column(kind, exams.after.name, session, figures.after))
    return found


def changes(results: Results, comparisons: list[Comparison]) -> list[Change]:
    """The session's own, then those to the newest later test that has any."""
    exams, gain = results.exams, results.figures.gain
    found = [Change(exams.before.name, exams.after.name, gain)] if gain else []
    if newest := next((each for each in reversed(comparisons) if each.changes), None):
        found += [Change(name, newest.later.exams.after.name, by) for name, by in newest.changes]
    return found
