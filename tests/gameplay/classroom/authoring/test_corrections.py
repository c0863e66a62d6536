"""A corrected key finds every copy of its question, and a save changes only what was changed."""

import pytest

from gameplay.classroom.marks.entries import enter_paper_marks
from gameplay.classroom.models import Assignment, SavedTest
from tests.gameplay.classroom.authoring.authors import RAW_FISH, Author
from tests.gameplay.classroom.authoring.test_saved_tests import (
    NEW,
    correct_to,
    right_in,
    set_for,
    sit,
)
from tests.gameplay.classroom.factories import SchoolClassFactory, UserFactory
from tests.gameplay.classroom.lesson import signed_in

pytestmark = pytest.mark.usefixtures("content")
TAKE = "Use the corrected key"


@pytest.fixture
def lesson():
    lesson = Author()
    lesson.write_only()
    lesson.saved = lesson.save()
    return lesson


@pytest.fixture
def theirs(lesson):
    """A colleague's session, set from the same saved test."""
    school_class = SchoolClassFactory(owner=UserFactory())
    lesson.saved.co_teachers.add(school_class.owner)
    browser = signed_in(school_class.owner)
    lesson.submit(NEW, browser, school_class=school_class.pk, saved_test=lesson.saved.pk)
    session = school_class.assignments.get()
    session.browser, session.url = browser, session.get_absolute_url()
    return session


def question_of(holder):
    if isinstance(holder, SavedTest):
        return SavedTest.objects.get(pk=holder.pk).pairs[0][0]
    return holder.items.get().pair[0]


def keys_of(*holders):
    return [right_in([question_of(holder)])[0] for holder in holders]


def open_tab(browser, session, page="key/"):
    """Returns a function that sends the form as it is shown now, with some changes."""
    url = f"{session.get_absolute_url()}test/{session.items.get().pk}/{page}"
    context = browser.get(url).context
    [form] = context["forms"] if page else [context["form"]]
    shown = {field.html_name: field.value() for field in form if field.value()}
    return lambda changes: browser.post(url, shown | changes, follow=True)


def press(session, name, page=""):
    [offer] = session.browser.get(f"{session.url}{page}").context["offers"]
    data = {"button": f"{name}:{offer.correction.pk}"}
    return session.browser.post(f"{session.url}test/", data, follow=True)


def test_a_colleague_who_edits_only_an_explanation_puts_no_old_key_back(lesson, theirs):
    correct_to(lesson, "Rice")
    open_tab(theirs.browser, theirs)({"A-explanation": "It is not cooked."})
    assert keys_of(lesson.saved, lesson.assignment, theirs) == ["Rice", "Rice", "Raw fish"]
    assert (question_of(lesson.saved).why, question_of(theirs).why) == ("", "It is not cooked.")
    assert TAKE not in lesson.teacher.get(lesson.url).text


@pytest.mark.parametrize(("page", "field"), [("key/", "A-explanation"), ("", "explanation")])
def test_an_older_tab_puts_no_old_key_back(lesson, page, field):
    send = open_tab(lesson.teacher, lesson.assignment, page)
    correct_to(lesson, "Rice")
    send({field: "Why not?"})
    assert keys_of(lesson.saved, lesson.assignment) == ["Rice"] * 2
    assert question_of(lesson.assignment).why == "Why not?"


def test_a_new_key_leaves_each_copy_its_own_explanation(lesson, theirs):
    open_tab(lesson.teacher, lesson.assignment)({"A-explanation": "See page 4."})
    rice = question_of(theirs).options[1].key
    open_tab(theirs.browser, theirs)({"A-right0": rice})
    assert (keys_of(lesson.saved), question_of(lesson.saved).why) == (["Rice"], "See page 4.")
    assert TAKE in lesson.teacher.get(lesson.url).text


def test_a_colleague_is_told_and_takes_the_key_with_one_tap(lesson, theirs):
    student = sit(theirs, "Rice", "Rice")
    assert TAKE not in theirs.browser.get(theirs.url).text
    correct_to(lesson, "Rice")
    assert not student.learner.answers.filter(is_right=True)
    assert TAKE in theirs.browser.get(theirs.url).text
    assert "Answers marked anew: 2" in press(theirs, "take", "results/").text
    assert student.learner.answers.filter(is_right=True).count() == 2
    assert TAKE not in theirs.browser.get(theirs.url).text


def test_a_colleague_may_keep_their_key_until_the_next_correction(lesson, theirs):
    correct_to(lesson, "Rice")
    assert TAKE not in press(theirs, "keep").text
    assert keys_of(theirs, lesson.saved) == ["Raw fish", "Rice"]
    correct_to(lesson, "Mango")
    assert TAKE in theirs.browser.get(theirs.url).text


def test_an_offer_that_has_been_overtaken_changes_nothing(lesson, theirs):
    correct_to(lesson, "Rice")
    [offer] = theirs.browser.get(theirs.url).context["offers"]
    correct_to(lesson, "Mango")
    theirs.browser.post(f"{theirs.url}test/", {"button": f"take:{offer.correction.pk}"})
    assert keys_of(theirs, lesson.saved) == ["Raw fish", "Mango"]


@pytest.mark.parametrize("is_own", [True, False])
def test_a_correction_reaches_copies_of_a_test_that_was_never_saved(is_own):
    lesson = Author(test_length=1)
    if is_own:
        lesson.write_only()
    lesson.submit(f"{lesson.url}copy/")
    before = question_of(lesson.assignment)
    other = next(tile.key for tile in before.options if tile.key != before.answer[0])
    url = f"{lesson.test_url}{lesson.items[0].pk}/key/"
    shown = {
        f.html_name: f.value() or "" for x in lesson.teacher.get(url).context["forms"] for f in x
    }
    lesson.teacher.post(url, shown | {"A-right0": other, "A-right": other})
    assert [question_of(each).answer[0] for each in Assignment.objects.all()] == [other] * 2


def test_a_question_is_the_same_after_its_words_are_edited(lesson, theirs):
    [own] = set_for(lesson, lesson.saved, 1)
    open_tab(lesson.teacher, lesson.assignment, "")({"prompt": "Which?", "option1": "Raw carp"})
    correct_to(lesson, "Rice")
    assert keys_of(lesson.saved, own) == ["Rice"] * 2
    assert question_of(lesson.saved).wording == question_of(own).wording == "What carries it?"
    assert TAKE in theirs.browser.get(theirs.url).text


def test_a_key_is_only_offered_where_its_option_read_otherwise(lesson):
    [own] = set_for(lesson, lesson.saved, 1)
    open_tab(lesson.teacher, lesson.assignment, "")({"option3": "Raw crab"})
    correct_to(lesson, "Raw crab")
    assert keys_of(lesson.saved, own) == ["Raw crab", "Raw fish"]
    assert TAKE in lesson.teacher.get(own.get_absolute_url()).text


def test_an_edit_of_only_the_key_is_a_correction(lesson):
    lesson.write(page=f"{lesson.items[0].pk}/", **RAW_FISH | {"right1": "", "right2": "on"})
    assert keys_of(lesson.saved, lesson.assignment) == ["Rice"] * 2


def test_new_words_with_a_new_key_are_another_question_and_nothing_is_promised(lesson):
    promise = "“Flukes” is corrected too"
    assert promise in lesson.teacher.get(f"{lesson.test_url}{lesson.items[0].pk}/key/").text
    send = open_tab(lesson.teacher, lesson.assignment, "")
    send({"prompt": "What is safe?", "right1": "", "right2": "on"})
    assert promise not in lesson.teacher.get(f"{lesson.test_url}{lesson.items[0].pk}/key/").text
    correct_to(lesson, "Mango")
    assert keys_of(lesson.saved, lesson.assignment) == ["Raw fish", "Mango"]


def test_a_question_that_is_written_over_is_another_question(lesson):
    words = {"prompt": "Which hops?", "option1": "Frog", "option2": "Cat", "option3": "Dog"}
    open_tab(lesson.teacher, lesson.assignment, "")(words)
    correct_to(lesson, "Cat")
    assert keys_of(lesson.saved, lesson.assignment) == ["Raw fish", "Cat"]


def test_papers_need_a_new_mark_only_when_their_key_has_changed(lesson, theirs):
    enter_paper_marks(lesson.assignment, {lesson.students[0].pk: 1}, 1)
    enter_paper_marks(theirs, {sit(theirs, "Rice", "Rice").pk: 1}, 1)

    def stale():
        return [each.entered_marks.get().is_paper_stale for each in (lesson.assignment, theirs)]

    open_tab(lesson.teacher, lesson.assignment)({"A-explanation": "See page 4."})
    assert stale() == [False, False]
    assert "Papers that need a new mark: 1" in str(*correct_to(lesson, "Rice").context["messages"])
    assert stale() == [True, False]
    press(theirs, "take")
    assert stale() == [True, True]
