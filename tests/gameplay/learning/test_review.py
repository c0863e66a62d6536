from datetime import UTC, datetime

import pytest

from gameplay.learning.models import Answer, Claim
from lifecycle.models import Cycle
from lifecycle.questions.bank import Bank
from tests.client import Client
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import with_card
from tests.gameplay.learning.answering import answered, places, review
from tests.gameplay.tables.scenes import guest

pytestmark = pytest.mark.usefixtures("content")


@pytest.fixture(autouse=True)
def _noon(time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 5, tzinfo=UTC))


def test_a_newcomer_reviews_and_knows_those_facts_after_a_second_day(client, wait):
    first = review(client)
    assert len({answer.fact for answer in first}) == 10
    assert sum(answer.question.kind == "one" for answer in first) >= 8
    assert "Come back on 3 March." in client.post("/review/", follow=True).text
    assert Answer.objects.count() == 10
    assert "due for review" not in client.get("/").text
    wait(days=2)
    assert "due for review" in client.get("/").text
    assert {answer.fact for answer in review(client)} == {answer.fact for answer in first}
    assert client.get("/review/").context["outlook"].known == 10


def test_the_most_overdue_come_first_and_then_more_of_the_same_cycle(client):
    learner, facts = guest(client), Bank(["fasciola"]).facts
    for fact, days_ago in zip(facts, (5, 30, 1, 10), strict=False):
        answered(learner, fact, days_ago=days_ago)
    asked = review(client, 6)
    assert [answer.fact for answer in asked[:4]] == [facts[n].key for n in (1, 3, 0, 2)]
    assert {answer.cycle for answer in asked} == {"fasciola"}


def test_it_resumes_on_another_device_but_not_on_one_with_a_claim():
    student = StudentFactory()
    phone, laptop, borrowed = with_card(student), with_card(student), Client()
    session = borrowed.session
    session["device"] = "borrowed"
    session.save()
    Claim.objects.create(learner=student.learner, device="borrowed")
    (first,) = review(phone, 1)
    url = phone.post("/review/").url
    assert laptop.post("/review/").url == url
    assert "1 / 10" in laptop.get(url).text
    back = phone.post(f"/review/{first.pk}/", places(first, right=False), follow=True)
    assert "Right!" in back.text
    assert "Choose an answer" in phone.post(url, {"place-0": "x"}).text
    assert borrowed.get(url).status_code == 404
    assert "0 / 10" in borrowed.get("/review/").text


def test_with_nothing_published_it_says_so(client):
    Cycle.objects.update(status="retired")
    assert "no cycle is published" in client.post("/review/", follow=True).text
