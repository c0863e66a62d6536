"""A page that was open before an upgrade, or a script written for a release, still works."""

import re
from uuid import uuid4

import pytest
from django.db import transaction
from django.urls import resolve

from tests.gameplay.classroom.factories import UserFactory
from tests.gameplay.classroom.lesson import Lesson, signed_in
from tests.releases.forms import FORMS, send
from tests.releases.surface import routes

pytestmark = pytest.mark.usefixtures("content")
SAMPLES = {"int": "1", "uuid": str(uuid4())}
# These do not refuse a POST, but read nothing from one.
ONLY_SHOW = {
    "",
    "healthz",
    "favicon.ico",
    "admin/lifecycle/cycle/translations/",
    "admin/lifecycle/pendingpack/export/",
    *(f"admin/lifecycle/{kind}/<path:object_id>/history/" for kind in ("term", "host", "cycle")),
}


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.__name__)
def test_a_released_form_has_its_effect(form):
    steps = form()
    reply = send(*next(steps))
    assert reply.status_code < 400
    with pytest.raises(StopIteration):
        steps.send(reply)


def test_every_route_that_takes_a_post_has_a_form():
    covered = set()
    for form in FORMS:
        with transaction.atomic():
            _client, url, _data = next(form())
            covered.add(resolve(url.partition("?")[0]).route)
            transaction.set_rollback(True)
    admin = signed_in(UserFactory(admin=True))
    uncovered = [
        route
        for route, view in routes()
        if route not in covered | ONLY_SHOW
        and not (route.startswith("admin/") and view.__module__.startswith("django."))
        and admin.post(_sample_url(route)).status_code != 405
    ]
    assert uncovered == []


def test_a_typed_code_leads_to_its_session_or_its_card(client):
    lesson = Lesson(size=1)
    session, card = lesson.assignment.code, lesson.students[0].code
    assert client.get(f"/join/?code={session}").url == f"/join/{session}/"
    assert client.get(f"/join/?code={card}").url == "/card/"
    assert lesson.students[0].learner.name in client.get("/card/").text


def _sample_url(route):
    return "/" + re.sub(r"<(\w+)[:\w]*>", lambda found: SAMPLES.get(found[1], "x"), route)
