"""What the projector shows at the end: the class as a whole, and no one student."""

from gameplay.classroom.assignments.results import counted_rows
from gameplay.classroom.exams.marks import class_figures, progress_of
from gameplay.classroom.exams.papers import exams_of
from gameplay.classroom.models import Assignment
from gameplay.classroom.report.confusions import confusions

CONFUSIONS = 3


def debrief(assignment: Assignment) -> dict[str, object]:
    rows = counted_rows(assignment)
    exams = exams_of(assignment, rows)
    figures = class_figures(progress_of(exams, rows.values()))
    # The average of one student is that student's mark.
    counts = [average.students for average in (figures.before, figures.after) if average]
    return {
        "figures": figures if min(counts, default=0) > 1 else None,
        "confusions": confusions(exams.latest, CONFUSIONS) if len(exams.latest.marked) > 1 else [],
    }
