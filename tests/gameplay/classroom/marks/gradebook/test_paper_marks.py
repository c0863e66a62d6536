import pytest

from gameplay.classroom.models import EnteredMark
from tests.gameplay.classroom.marks.gradebook.term import Term


@pytest.fixture
def term(content):
    return Term(size=3)


class Tab:
    """The grid as one browser tab holds it."""

    def __init__(self, term):
        self.term, self.page = term, term.teacher.get(term.grid_url)

    def save(self, marks, **more):
        form = self.page.context["form"]
        data = {field.name: "" if field.value() is None else field.value() for field in form}
        data |= {f"right-{self.term.students[n].pk}": mark for n, mark in marks.items()}
        data |= {"seen": form.seen, **more}
        self.page = self.term.teacher.post(self.term.grid_url, data, follow=True)
        return self.page.text


def column(term):
    return [row[0] for row in term.marks()]


def test_paper_marks_join_the_book_over_a_screen_mark_which_is_kept(term):
    term.sit(0, after="rsss")
    tab = Tab(term)
    tab.save({0: " ๓ ", 1: "0"})
    assert term.marks() == [
        ["75.0", "75.0", "1: on paper"],
        ["0.0", "0.0", "1: on paper"],
        ["", "0.0", "1: missing"],
    ]
    tab.save({}, questions="6")
    assert column(term) == ["50.0", "0.0", ""]
    tab.save({0: "", 1: ""})
    assert column(term) == ["25.0", "", ""]
    assert not EnteredMark.objects.exists()


def test_a_test_sat_only_on_paper_is_over_when_the_marks_are_all_in(term):
    term.next_session(stage="lobby")
    assert term.marks()[1][-1].endswith("2: not yet")
    Tab(term).save({0: "3.5"})
    assert term.marks()[0][1] == "87.5"
    assert term.marks()[1][-1].endswith("2: not yet")
    Tab(term).save({}, button="all_in")
    assert term.marks()[1][-1].endswith("2: missing")


@pytest.mark.parametrize("bad", ["5", "-1", "2.3", "ขาด", "NaN"])
def test_a_bad_cell_is_named_and_nothing_is_saved(term, bad):
    tab = Tab(term)
    page = tab.save({0: "3", 1: bad})
    assert f"{term.students[1]}</a> “{bad}”: Enter a number from 0 to 4." in page
    assert not EnteredMark.objects.exists()
    tab.save({1: "2"})
    assert column(term) == ["75.0", "50.0", ""]


def test_fewer_questions_than_a_saved_mark_are_refused(term):
    stale = Tab(term)
    Tab(term).save({0: "4"})
    assert "from 0 to 3" in stale.save({}, questions="3")
    assert column(term)[0] == "100.0"


def test_a_stale_tab_keeps_others_marks_and_asks_before_replacing_one(term):
    first, second, third = Tab(term), Tab(term), Tab(term)
    first.save({0: "1"}, questions="5")
    second.save({1: "5"})
    assert column(term) == ["20.0", "100.0", ""]
    assert "saved elsewhere as 1" in third.save({0: "2", 2: "3"})
    assert column(term) == ["20.0", "100.0", ""]
    third.save({})
    assert column(term) == ["40.0", "100.0", "60.0"]
