import re

import pytest
from django.db import OperationalError, connection

from gameplay.tables import deck
from tests.client import Client
from tests.gameplay.classroom.factories import UserFactory
from tests.gameplay.classroom.lesson import signed_in
from tests.security.test_limits import GAME

HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/teach/classes/1/"}


def provoke(problem, language):
    client = signed_in(UserFactory()) if problem == "403" else Client(problem == "403 CSRF")
    client.cookies["django_language"] = language
    return {
        "400": lambda: client.get("/?a=%00"),
        "403": lambda: client.get("/balance/"),
        "403 CSRF": lambda: client.post("/play/"),
        "404": lambda: client.get("/nothing"),
        "405": lambda: client.get("/leave"),
        "413": lambda: client.post("/play/", {"a": "a" * 20_000}),
        "429": lambda: client.post("/play/", GAME),
    }[problem]()


def is_thai(response):
    """For the heading and for the advice."""
    lines = re.search(r"<h1>(.+?)</h1>\s*<p>(.+?)</p>", response.text).groups()
    return [bool(re.search("[ก-ฮ]", line)) for line in lines]


@pytest.mark.parametrize("language", ["en", "th"])
@pytest.mark.parametrize("problem", ["400", "403", "403 CSRF", "404", "405", "413", "429"])
def test_a_problem_is_explained_in_the_readers_language(content, monkeypatch, problem, language):
    monkeypatch.setattr(deck, "UNFINISHED_GAMES", 0)
    response = provoke(problem, language)
    assert response.status_code == int(problem[:3])
    assert is_thai(response) == [language == "th"] * 2
    assert 'name="csrfmiddlewaretoken"' in response.text


@pytest.mark.parametrize("language", ["en", "th"])
def test_the_page_for_a_crash_needs_no_database(db, language):
    def fail(*query):
        raise OperationalError("The database is gone.")

    client = signed_in(UserFactory())
    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = client.get("/", headers={"Accept-Language": language})
    assert response.status_code == 500
    assert is_thai(response) == [language == "th"] * 2
    assert "<form" not in response.text


def test_a_wrong_method_is_told_the_right_ones(client, db):
    assert client.get("/leave")["Allow"] == "POST"


@pytest.mark.parametrize("url", ["/teach/classes/1/import/", "/admin/", "/balance/"])
def test_htmx_is_sent_to_sign_in_as_a_whole_page(client, db, url):
    response = client.get(url, headers=HTMX)
    assert (response.status_code, response.text) == (200, "")
    assert response["HX-Redirect"] == "/teach/sign-in/?next=/teach/classes/1/"
