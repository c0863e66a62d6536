import io

import pytest
from django.core.management import CommandError, call_command

from gameplay.classroom.demo import simulation
from gameplay.classroom.models import SchoolClass, User
from gameplay.classroom.people.staff.admins import first_admin_path
from gameplay.learning.models import Answer, Learner
from gameplay.learning.review import days_reviewed
from gameplay.tables.models import Table
from lifecycle.models import Cycle
from tests.client import Client
from tests.gameplay.classroom.factories import PASSWORD, StudentFactory, UserFactory
from tests.gameplay.classroom.lesson import signed_in


@pytest.fixture
def demo(content, monkeypatch):
    monkeypatch.setattr(simulation, "ACTIONS_BEFORE_BELL", 60)

    def demo(language="en_GB"):
        monkeypatch.setenv("LC_ALL", language)
        call_command("demo", stdout=(printed := io.StringIO()))
        return dict(line.split(": ") for line in printed.getvalue().splitlines() if ": " in line)

    return demo


def test_the_printed_sign_in_opens_a_marked_report(demo):
    setup_link = first_admin_path()
    printed, browser = demo(), Client()
    browser.post(
        printed["Sign in at"], {"username": printed["User name"], "password": printed["Password"]}
    )
    page = browser.get(printed["The report"])
    assert "This is a demonstration" in page.text
    figures, rows = page.context["figures"], page.context["rows"]
    assert (len(rows), figures.after.students, figures.gain.students) == (17, 15, 14)
    assert [row.games_finished for row in rows] == [1] * 16 + [0]
    assert sum(row.hosts for row in rows) > 0
    assert page.context["confusions"]
    assert not page.context["user"].is_staff
    assert first_admin_path() == setup_link is not None


def test_it_shows_a_term(demo):
    printed = demo()
    teacher = signed_in(User.objects.get())
    book = teacher.get(printed["The term's grade book"]).context["book"]
    states = {cell.state for line in book.lines for cell in line.cells}
    assert (len(book.columns), states >= {"excused", "corrected", "paper", "missing"}) == (4, True)
    assert "to later test:" in teacher.get(printed["The report"]).text
    assert len(days_reviewed([line.student.pk for line in book.lines])) == 6


def test_running_it_again_replaces_it_and_nothing_else(demo, marked):
    namesake = UserFactory(username="Demo")
    first = demo()
    teacher = User.objects.get(username=first["User name"])
    own = StudentFactory(school_class__owner=teacher)
    models = (User, SchoolClass, Learner, Answer, Table)
    counts = [model.objects.count() for model in models]
    second = demo("th_TH")
    assert [model.objects.count() for model in models] == counts
    for kept in (teacher, namesake, own):
        kept.refresh_from_db()
    assert second["รหัสผ่าน"] != first["Password"]
    assert teacher.check_password(second["รหัสผ่าน"])
    assert namesake.check_password(PASSWORD)


def test_with_no_cycles_it_says_so_and_leaves_nothing(demo):
    Cycle.objects.update(status="draft")
    with pytest.raises(CommandError, match="Too few"):
        demo()
    assert not User.objects.exists()
