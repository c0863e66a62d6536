"""A QR asks LINE for the phone's own browser, and its link works with that parameter."""

import pytest
import segno

from gameplay.classroom.models import Room
from tests.client import Client
from tests.gameplay.classroom.lesson import Lesson

pytestmark = pytest.mark.usefixtures("content")


@pytest.fixture
def scan(monkeypatch):
    """The link in the first QR of a page."""
    links, make = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda url, **how: links.append(url) or make(url, **how))

    def scan(client, path):
        links.clear()
        client.get(path)
        assert links[0].endswith("/?openExternalBrowser=1")
        return links[0]

    return scan


def test_a_second_scan_of_the_projector_reaches_the_lobby(scan):
    lesson, phone = Lesson(size=2), Client()
    link = scan(lesson.teacher, f"{lesson.url}projector/")
    assert "Tap your name" in phone.get(link).text
    lesson.join(lesson.students[0], phone)
    assert phone.get(link).url == lesson.lobby_url
    assert "Who else is on this phone?" in phone.get(f"{lesson.join_url}?another").text


def test_a_scanned_card_signs_in(scan):
    lesson, phone = Lesson(size=1), Client()
    link = scan(lesson.teacher, f"{lesson.school_class.get_absolute_url()}cards/")
    for _scan in range(2):
        phone.post(phone.get(link).url, {"button": f"yes:{lesson.students[0].pk}"})
        assert phone.get("/homework/").status_code == 200


def test_a_scanned_room_lets_a_friend_in_once(scan):
    host, friend = Client(), Client()
    link = scan(host, host.post("/friends/").url)
    friend.post(link, {"nickname": "Bee"})
    assert friend.get(link).context["inside"]
    assert Room.objects.get().places.count() == 2


def test_the_phone_test_has_such_a_qr(scan):
    link = scan(Lesson(size=0).teacher, "/teach/phone/")
    assert "It works!" in Client(REMOTE_ADDR="192.168.1.50").get(link).text
