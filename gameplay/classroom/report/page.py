"""All that the report page shows."""

from gameplay.classroom.marks.confusions import confusions, game_confusions
from gameplay.classroom.marks.papers import exams_of
from gameplay.classroom.marks.progress import Progress, class_figures, progress_of
from gameplay.classroom.marks.rows import Row, results
from gameplay.classroom.models import Assignment
from gameplay.classroom.people.demo import is_demo
from gameplay.classroom.report.heat import heat_map
from gameplay.classroom.report.later import comparisons
from gameplay.classroom.report.questions import tallies
from gameplay.classroom.report.replays import finished_games

CONFUSIONS = 5


def report(assignment: Assignment) -> dict[str, object]:
    everyone = results(assignment)
    rows = [row for row in everyone if row.is_counted]
    exams = exams_of(assignment, {row.learner.pk for row in rows})
    students = progress_of(exams, rows)
    return {
        "assignment": assignment,
        "is_demo": is_demo(assignment),
        "rows": rows,
        "exams": exams,
        "has_marks": any(student.before or student.after for student in students),
        "students": students,
        "uncounted": _marks_apart(assignment, [row for row in everyone if not row.is_counted]),
        "figures": class_figures(students),
        "comparisons": comparisons(assignment),
        "confusions": confusions(exams.latest, CONFUSIONS),
        "game_confusions": game_confusions(assignment, CONFUSIONS),
        "heat": heat_map(exams.latest, rows),
        "tallies": tallies(exams) if exams.held else [],
        "has_games": assignment.games > 0 or any(row.cycles for row in rows),
        "finished_games": finished_games(assignment),
        "has_hints": assignment.recall or any(row.hints for row in rows),
    }


def _marks_apart(assignment: Assignment, rows: list[Row]) -> list[Progress]:
    """Their papers are read by themselves, so that no figure of the class can include one."""
    if not rows:
        return []
    return progress_of(exams_of(assignment, {row.learner.pk for row in rows}), rows)
