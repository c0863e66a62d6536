import pytest

from gameplay.classroom.models import Room, Student
from tests.client import Client
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import leave_class, with_card


def test_friends_are_invited_to_practise_by_link(content, client):
    room = client.post("/friends/").url
    friends = [Client() for _ in range(4)]
    replies = [friend.post(room, {"nickname": f"Friend {n}"}) for n, friend in enumerate(friends)]
    assert "That table is full" in replies[-1].text
    client.post(room, {"button": "start", "game": "classic"})
    assert "Friend 2" in friends[0].get(room, follow=True).text
    assert "started already" in friends[-1].get(room).text


def test_a_nickname_never_replaces_the_name_of_a_student_who_has_left(content, client):
    student = StudentFactory(name="Piti")
    phone, room = with_card(student), client.post("/friends/").url
    leave_class(student)
    phone.post(room, {"nickname": "Shark"})
    assert str(Student.objects.get()) == "Piti"


def test_whoever_invites_can_give_a_nickname_even_as_they_start(content, client):
    room = client.post("/friends/").url
    assert "Shark" in client.post(room, {"nickname": "Shark"}, follow=True).text
    game = client.post(
        room, {"nickname": "ฉลาม", "button": "start", "game": "classic"}, follow=True
    )
    assert "ฉลาม" in [str(seat) for seat in game.context["table"].players]


@pytest.mark.parametrize("game", ["challenge", "classic"])
def test_friends_choose_their_game_and_a_rematch_keeps_it(content, client, game):
    room = client.post("/friends/").url
    assert client.get(room).context["choice"]["game"].value() == "challenge"
    client.post(room, {"button": "start", "game": game})
    again = client.post(room, {"button": "rematch"}).url
    assert client.get(again).context["choice"]["game"].value() == game
    client.post(again, {"button": "start", "game": game})
    played = [room.table.variant.is_challenge for room in Room.objects.all()]
    assert played == [game == "challenge"] * 2
