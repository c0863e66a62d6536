import re

import pytest

from lifecycle.models import Cycle
from tests.client import Client
from tests.gameplay.classroom.lesson import Lesson

pytestmark = pytest.mark.usefixtures("content")
TOKENS = re.compile(r'(?<=value=")[\w-]{16,}(?=")|(?<="X-CSRFToken": ")\w+')


@pytest.fixture
def path():
    return Cycle.objects.first().get_absolute_url()


@pytest.mark.parametrize("language", ["en", "th"])
def test_it_is_the_page_that_would_be_drawn_for_that_student(path, language):
    lesson = Lesson()
    for phone in (lesson.join(lesson.students[0]), Client()):
        kept, drawn = (
            phone.get(address, headers={"Accept-Language": language}).text
            for address in (path, f"{path}?afresh")
        )
        assert TOKENS.sub("", kept) == TOKENS.sub("", drawn.replace("?afresh", ""))


def test_each_browser_gets_a_token_of_its_own(path):
    phones = [Client(enforce_csrf_checks=True) for _ in range(2)]
    tokens = [TOKENS.search(phone.get(path).text)[0] for phone in phones]
    form = {"language": "th", "csrfmiddlewaretoken": tokens[1]}
    assert [phone.post("/language/", form).status_code for phone in phones] == [403, 302]


def test_a_teacher_keeps_their_link_after_a_student_has_read_it(path):
    assert "<b>Teach</b>" not in Client().get(path).text
    assert "<b>Teach</b>" in Lesson().teacher.get(path).text
