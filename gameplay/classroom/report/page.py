"""All that the report page shows."""

from gameplay.classroom.marks.confusions import confusions, game_confusions
from gameplay.classroom.marks.results import results_of
from gameplay.classroom.marks.rows import add_play
from gameplay.classroom.models import Assignment
from gameplay.classroom.people.demo import is_demo
from gameplay.classroom.report.heat import heat_map
from gameplay.classroom.report.later import comparisons
from gameplay.classroom.report.questions import tallies
from gameplay.classroom.report.replays import finished_games

CONFUSIONS = 5


def report(assignment: Assignment) -> dict[str, object]:
    results = results_of(assignment)
    rows, exams, students = results.rows, results.exams, results.students
    add_play(assignment, rows)
    return {
        "assignment": assignment,
        "is_demo": is_demo(assignment),
        "rows": rows,
        "exams": exams,
        "has_marks": any(each.before or each.source for each in students),
        "students": students,
        "uncounted": results.uncounted,
        "figures": results.figures,
        "comparisons": comparisons(assignment),
        "confusions": confusions(exams.latest, CONFUSIONS),
        "game_confusions": game_confusions(assignment, CONFUSIONS),
        "heat": heat_map(exams.latest, rows),
        "tallies": tallies(exams) if exams.held else [],
        "has_games": assignment.games > 0 or any(row.cycles for row in rows),
        "finished_games": finished_games(assignment),
        "has_hints": assignment.recall or any(row.hints for row in rows),
    }
