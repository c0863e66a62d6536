"""The same form, sent twice, acts once and gets the same success."""

import copy
import re

import pytest
from django.apps import apps
from django.test import Client

from gameplay.classroom.models import Receipt, SchoolClass
from gameplay.site import idempotency as once
from gameplay.tables.models import Table
from tests.gameplay.classroom.factories import PASSWORD, UserFactory
from tests.gameplay.classroom.lesson import signed_in
from tests.releases.forms import FORMS, send, students
from tests.server import ROOT

pytestmark = pytest.mark.usefixtures("content")
TOKEN = {"once": "drawn-with-the-form"}
GAME = {"seat2": "easy"} | TOKEN


def row_counts():
    return {model: model._base_manager.count() for model in apps.get_models()}


def notices(reply):
    return {message.level_tag for message in reply.wsgi_request._messages._queued_messages}


# Opening a lesson is no form, and nobody taps it: its page posts it once, on loading.
@pytest.mark.parametrize(
    "form", [f for f in FORMS if f is not students.lesson_opened], ids=lambda form: form.__name__
)
def test_every_form_sent_twice(form):
    steps = form()
    client, url, data = next(steps)
    cookies = copy.deepcopy(client.cookies)
    first = send(client, url, data | TOKEN)
    after_one = row_counts()
    client.cookies = cookies  # A browser drops the first reply, with its cookies.
    second = send(client, url, data | TOKEN)
    assert second.status_code == first.status_code < 400
    assert second.get("Location") == first.get("Location")
    assert not notices(second) & {"warning", "error"}
    assert row_counts() == after_one
    with pytest.raises(StopIteration):
        steps.send(second)


def test_every_form_that_posts_draws_a_token():
    for template in (ROOT / "templates").rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post".*?</form>', template.read_text(), re.S):
            assert "{% csrf_token %}" in form, template


@pytest.mark.parametrize("page", ["/play/", "/admin/lifecycle/host/add/"])
def test_each_drawing_of_a_form_has_its_own_token(admin_client, page):
    tokens = [re.findall(r'name="once" value="(.+?)"', admin_client.get(page).text) for _ in "12"]
    assert tokens[0]
    assert not set(tokens[0]) & set(tokens[1])


def test_a_form_with_no_token_acts_each_time(client):
    assert (
        client.post("/play/", {"seat2": "easy"}).url != client.post("/play/", {"seat2": "easy"}).url
    )


def test_other_fields_make_another_form(client):
    assert client.post("/play/", GAME).url != client.post("/play/", GAME | {"seat3": "easy"}).url


def test_a_form_that_met_the_sign_in_page_can_be_sent_again():
    url, data = "/teach/classes/new/", {"name": "M.4/1"} | TOKEN
    assert "sign-in" in Client().post(url, data).url
    teacher = signed_in(UserFactory())
    assert teacher.post(url, data).url == SchoolClass.objects.get().get_absolute_url()


def test_a_second_request_waits_for_the_first(client, monkeypatch):
    first = client.post("/play/", GAME).url
    Receipt.objects.update(location="")  # As it is while the first is being acted on.
    monkeypatch.setattr(once.time, "sleep", lambda _: Receipt.objects.update(location=first))
    assert client.post("/play/", GAME).url == first
    assert Table.objects.count() == 1


def test_a_first_request_that_died_holds_nothing_up_for_long(client, wait):
    first = client.post("/play/", GAME).url
    Receipt.objects.update(location="")
    wait(seconds=31)
    assert client.post("/play/", GAME).url != first


def test_a_receipt_holds_no_field_and_is_soon_dropped(client, wait):
    teacher = UserFactory()
    client.post("/teach/sign-in/", {"username": teacher.username, "password": PASSWORD} | TOKEN)
    assert PASSWORD not in str(Receipt.objects.values().get())
    wait(minutes=11)
    client.post("/play/", GAME)
    assert Receipt.objects.get().location.startswith("/games/")
