from xml.etree import ElementTree as ET

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.classroom.models import Assignment, SavedTest
from gameplay.classroom.steps.exam.counterbalancing import answer_to
from gameplay.learning.answers import give
from gameplay.learning.models import Answer
from tests.gameplay.classroom.authoring.authors import Author
from tests.gameplay.classroom.factories import SchoolClassFactory, StudentFactory, UserFactory
from tests.gameplay.classroom.lesson import leave_class, signed_in, with_card

pytestmark = pytest.mark.usefixtures("content")
NEW = "/teach/sessions/new/"


def set_for(lesson, saved, count, **data):
    first, *more = SchoolClassFactory.create_batch(count, owner=saved.owner)
    others = [each.pk for each in (first, *more)]
    lesson.submit(NEW, saved_test=saved.pk, school_class=first.pk, more_classes=others, **data)
    return [each.assignments.get() for each in (first, *more)]


def sit(session, before, after, student=None):
    student = student or StudentFactory(school_class=session.school_class)
    session.attendances.create(learner=student.learner)
    for purpose, label in (("pretest", before), ("posttest", after)):
        answer = answer_to(session.items.get(), student.pk, purpose)
        give(answer, [str([tile.label for tile in answer.question.options].index(label))])
    return student


def correct_to(lesson, label, teacher=None):
    [item] = lesson.items
    key = next(tile.key for tile in item.pair[0].options if tile.label == label)
    url = f"{lesson.test_url}{item.pk}/key/"
    return (teacher or lesson.teacher).post(url, {"A-right0": key}, follow=True)


def right_in(pair):
    return [tile.label for question in pair for tile in question.right_tiles]


def test_a_saved_test_is_listed_and_set_for_five_classes_at_once():
    lesson = Author()
    lesson.write()
    saved = lesson.save()
    assert saved.get_absolute_url() in lesson.teacher.get("/teach/").text
    without_it = SchoolClassFactory(owner=saved.owner, name="Z")
    form = lesson.teacher.get(f"{NEW}?test={saved.pk}").context["form"]
    assert (form["saved_test"].value(), form["school_class"].value()) == (saved.pk, without_it.pk)
    sessions = set_for(lesson, saved, 5, game="challenge")
    assert all(each.is_challenge for each in sessions)
    assert all([item.pair for item in each.items.all()] == lesson.pairs for each in sessions)
    assert all(each.saved_test == saved and each.cycles.exists() for each in sessions)
    assert "already have a test" in lesson.change("save", name="Flukes").text


def test_the_form_keeps_the_default_or_the_sessions_own_test():
    lesson = Author()
    saved, before = lesson.save(), lesson.pairs
    lesson.submit(NEW)
    assert lesson.newest().saved_test is None
    assert "keeps its questions" in lesson.submit(f"{lesson.url}edit/", test_length=9).text
    lesson.assignment.refresh_from_db()
    assert (lesson.assignment.saved_test, lesson.pairs) == (saved, before)


def test_sharing_opens_the_test_but_no_class_and_no_deleting():
    lesson, colleague = Author(), UserFactory()
    saved, theirs = lesson.save(), signed_in(colleague)
    url = saved.get_absolute_url()
    assert theirs.get(f"{NEW}?test={saved.pk}").status_code == 404
    refused = lesson.submit(NEW, theirs, school_class="", saved_test=saved.pk)
    assert list(refused.context["form"].errors) == ["saved_test"]
    lesson.teacher.post(url, {"button": "share", "teacher": colleague.pk})
    assert theirs.get(url).context["comparison"].columns == []
    assert theirs.post(url, {"button": "delete"}).status_code == 404
    lesson.submit(NEW, theirs, school_class="", saved_test=saved.pk)
    assert [item.pair for item in colleague.assignments.get().items.all()] == lesson.pairs
    lesson.teacher.post(url, {"button": f"unshare:{colleague.pk}"})
    assert theirs.get(url).status_code == 404


def test_classes_are_compared_without_those_who_went_in_as_many_queries():
    lesson = Author()
    lesson.write_only()
    saved = lesson.save()
    first, second = set_for(lesson, saved, 2)
    sit(first, "Rice", "Raw fish")
    sit(first, "Rice", "Rice")
    sit(second, "Raw fish", "Raw fish")
    leave_class(sit(second, "Rice", "Rice"))
    second.attendances.filter(learner=sit(second, "Rice", "Rice").pk).update(is_removed=True)
    with CaptureQueriesContext(connection) as few:
        page = lesson.teacher.get(saved.get_absolute_url())
    queries = len(few)
    seen = {
        each.session: (
            each.figures.gain.percent,
            str(each.cells[0].before),
            str(each.cells[0].after),
        )
        for each in page.context["comparison"].columns
        if each.figures.gain
    }
    assert (seen[first], seen[second]) == ((50, "0/2", "1/2"), (0, "1/1", "1/1"))
    assert "keys differ" not in page.text
    for session in set_for(lesson, saved, 4):
        sit(session, "Rice", "Rice")
    with CaptureQueriesContext(connection) as many:
        lesson.teacher.get(saved.get_absolute_url())
    assert len(many) == queries


def test_a_corrected_key_marks_everyone_again_and_reaches_open_questions():
    lesson = Author(size=3, has_pretest=False)
    lesson.write_only()
    fish, rice, slow = lesson.start()
    lesson.press("next")
    lesson.choose(fish, "Raw fish")
    lesson.choose(rice, "Rice")
    still_open = slow.get(lesson.exam_url).context["answer"]
    given = list(Answer.objects.values_list("pk", "chosen", "answered_at"))
    assert "Answers marked anew: 2" in correct_to(lesson, "Rice").text
    assert list(Answer.objects.values_list("pk", "chosen", "answered_at")) == given
    lesson.choose(slow, "Rice", answer=still_open)
    lesson.press("next")
    reviews = [phone.get(lesson.exam_url).text for phone in (fish, rice, slow)]
    assert ["1 of 1 right" in review for review in reviews] == [False, True, True]
    assert all("<strong>Rice</strong>" in review for review in reviews)
    [confusion] = lesson.teacher.get(f"{lesson.url}results/").context["confusions"]
    assert "Raw fish" in confusion.words


def test_a_correction_reaches_the_saved_test_and_only_the_teachers_own_sessions():
    lesson, colleague = Author(), UserFactory()
    lesson.write_only()
    saved = lesson.save()
    saved.co_teachers.add(colleague)
    [own] = set_for(lesson, saved, 1)
    student = sit(own, "Raw fish", "Rice")
    lesson.submit(NEW, signed_in(colleague), school_class="", saved_test=saved.pk)
    assert "Sessions: 2." in correct_to(lesson, "Rice").text
    assert right_in(SavedTest.objects.get().pairs[0]) == ["Rice"] * 2
    assert list(student.learner.answers.values_list("is_right", flat=True)) == [False, True]
    assert right_in(colleague.assignments.get().items.get().pair) == ["Raw fish"] * 2
    assert "keys differ" in signed_in(colleague).get(saved.get_absolute_url()).text


def test_every_ready_made_question_can_have_its_key_corrected():
    lesson = Author(test_length=40)
    for item in lesson.items:
        url = f"{lesson.test_url}{item.pk}/key/"
        forms = lesson.teacher.get(url).context["forms"]
        data = {field.html_name: field.value() or "" for form in forms for field in form}
        question = item.pair[0]
        other = next(tile.key for tile in question.options if (tile.key,) != question.answer[:1])
        assert lesson.teacher.post(url, data | {"A-right0": other, "A-right": other}).url
        a, b = lesson.assignment.items.get(pk=item.pk).pair
        assert (a.answer[0], a.why) == (other, "")
        assert len(forms) == 1 or b == item.pair[1]


def test_own_questions_break_no_page_and_outlast_the_saved_test():
    lesson = Author(size=2)
    lesson.write_only()
    saved = lesson.save()
    for student in lesson.students:
        sit(lesson.assignment, "Raw fish", "Rice", student)
    Assignment.objects.update(stage="ended")
    for url in (f"{lesson.test_url}moodle.xml", f"{saved.get_absolute_url()}moodle.xml"):
        assert "What carries it?" in "".join(ET.XML(lesson.teacher.get(url).content).itertext())
    lesson.teacher.post(saved.get_absolute_url(), {"button": "delete"})
    assert not SavedTest.objects.exists()
    report = lesson.teacher.get(f"{lesson.url}results/")
    assert report.context["figures"].gain.percent == -100
    assert "Your own questions" in report.context["heat"].cycles
    assert "chose “Rice”" in lesson.teacher.get(f"{lesson.url}projector/").text
    data = f"{lesson.school_class.get_absolute_url()}students/{student.pk}/data.xlsx"
    assert lesson.teacher.get(data).status_code == 200
    phone = with_card(student)
    assert phone.get("/notebook/").status_code == 200
    assert phone.post("/practice/", follow=True).status_code == 200
