"""Each kind of session that 0.2.0 could store opens as what it was."""

import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.releases.folders import RELEASES
from tests.server import Server

NO_TESTS, ONE_TEST = "has_pretest = 0, has_posttest = 0", "games = 0, has_pretest = 0"
STORED = {
    "kind = 'homework'": "lesson homework",
    ONE_TEST: "quiz live",
    NO_TESTS: "games live",
    f"{NO_TESTS}, is_for_teams = 1": "teams live",
    f"{ONE_TEST}, is_later_test = 1, kind = 'homework'": "later-test homework",
    f"{NO_TESTS}, games = 0, is_review = 1, kind = 'homework'": "daily-review homework",
}


def copy_session(old, pk, change):
    old.execute("CREATE TEMP TABLE c AS SELECT * FROM classroom_assignment WHERE id < 100")
    old.execute(f"UPDATE c SET id = {pk}, code = 'C{pk}', {change}")
    old.execute("INSERT INTO classroom_assignment SELECT * FROM c")
    old.execute("DROP TABLE c")


@pytest.mark.slow
def test_each_stored_session_keeps_what_it_was_and_its_page_opens(tmp_path):
    [release] = [folder for folder in RELEASES if folder.name == "0.2.0"]
    with zipfile.ZipFile(release / "backup.zip") as backup:
        path = backup.extract("db.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        for pk, change in enumerate(STORED, 100):
            copy_session(old, pk, change)
    Server(tmp_path, DATABASE_URL="").shell(
        "from gameplay.classroom.models import Assignment\n"
        "from tests.gameplay.classroom.lesson import signed_in\n"
        "sessions = Assignment.objects.order_by('pk')\n"
        "found = [f'{each.activity.key} {each.place}' for each in sessions]\n"
        f"assert found == {['lesson live', *STORED.values()]}, found\n"
        "for each in sessions:\n"
        "    assert signed_in(each.teacher).get(each.get_absolute_url()).status_code < 400\n"
    )


@pytest.mark.slow
def test_stored_sessions_end_and_hide_their_answers_by_the_new_rules(tmp_path):
    [release] = [folder for folder in RELEASES if folder.name == "0.2.0"]
    with zipfile.ZipFile(release / "backup.zip") as backup:
        path = backup.extract("db.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        students = [row[0] for row in old.execute("SELECT learner_id FROM classroom_student")]
        for pk, (stage, marked) in enumerate([("posttest", 0), ("lobby", 1), ("lobby", 3)], 100):
            long_ago = "closes_at = NULL, bell_at = NULL, opens_at = '2025-06-01 02:00:00'"
            copy_session(old, pk, f"stage = '{stage}', {long_ago}")
            old.executemany(
                "INSERT INTO classroom_enteredmark"
                " (assignment_id, learner_id, paper_right, paper_questions, is_excused)"
                " VALUES (?, ?, 3, 4, 0)",
                [(pk, student) for student in students[:marked]],
            )
    found = Server(tmp_path, DATABASE_URL="").shell(
        "from gameplay.classroom.marks.results import results_of\n"
        "from gameplay.classroom.models import Assignment\n"
        "for each in Assignment.objects.filter(pk__gte=100).order_by('pk'):\n"
        "    print(each.is_finished, each.shows_answers, results_of(each).students[0].percent)"
    )
    assert found.splitlines() == ["True at-close None", "False at-close 75", "True at-close 75"]
