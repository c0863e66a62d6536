import pytest

from gameplay.rules.actions import Move, Swim
from gameplay.rules.events import Bell, Halt
from gameplay.tables.models import Actor
from gameplay.tables.play import take_action
from gameplay.tables.replay.steps import Replay
from lifecycle.models import Host
from tests.client import Client
from tests.gameplay.classroom.lesson import Lesson
from tests.gameplay.tables.scenes import against_bot


def step_of(client, url, step):
    return client.get(url, {"step": step}, headers={"Accept": "application/json"}).json()


@pytest.fixture
def url(me):
    """Draw and roll, collect the snail, the bell, and a halt."""
    table = take_action(against_bot(me, recall=True), Move(0, ("b1", "c1")), Actor.LEARNER)
    table = take_action(take_action(table, Bell(), Actor.TEACHER), Halt(), Actor.TEACHER)
    assert Replay.of(table).table_at(Replay.of(table).last).state == table.state
    return f"/games/{table.pk}/replay/"


def test_each_step_is_told_in_words(client, url):
    words = [step_of(client, url, step)["parts"]["words"] for step in range(5)]
    assert words[0].startswith("The cards are dealt.")
    assert words[1] == "Mango: drew Antidrug, rolled 2"
    assert words[2].lower() == f"mango: collected {Host.objects.get(key='snail').name.lower()}"
    assert words[3].startswith("The bell rang")
    assert words[4].startswith("The teacher stopped the game.")


def test_a_collection_links_to_its_lesson(client, url):
    before, at = step_of(client, url, 1), step_of(client, url, 2)
    assert (before["collects"], at["collects"]) == (False, True)
    assert "href" not in before["parts"]["found"]
    assert 'href="/cycles/opisthorchis/#' in at["parts"]["found"]


def test_plain_links_step_and_jump(client, url):
    page = client.get(url, {"step": 2}).text
    assert 'id="to-previous" class="button" href="?step=1"' in page
    assert 'id="to-next" class="button" href="?step=3"' in page
    assert '<a href="?step=2" aria-current="step">' in page


@pytest.mark.parametrize(("asked", "shown"), [("-1", 0), ("x", 0), ("๒", 2), ("9" * 5000, 4)])
def test_an_odd_step_gives_the_nearest(client, url, asked, shown):
    assert step_of(client, url, asked)["parts"]["count"] == f"Step {shown} of 4"


def test_a_game_keeps_the_faces_that_it_was_dealt(client, url):
    Host.objects.filter(key="snail").update(name_en="Renamed")
    page = client.get(url, {"step": 2})
    assert page.status_code == 200
    assert "Renamed" not in page.text


def test_only_a_player_sees_it_and_only_once_it_is_over(client, me, url):
    assert Client().get(url).status_code == 404
    table = against_bot(me)
    assert client.get(f"/games/{table.pk}/replay/").url == table.get_absolute_url()


def test_a_teacher_finds_it_in_the_results_and_projects_it(content):
    lesson, other = Lesson(size=2), Lesson(size=2)
    lesson.start()
    table = lesson.tables[0]
    replay = f"{lesson.url}boards/{table.pk}/replay/"
    assert lesson.teacher.get(replay).url == f"{lesson.url}boards/{table.pk}/"
    assert replay not in lesson.teacher.get(f"{lesson.url}results/").text
    lesson.press("halt")
    assert replay in lesson.teacher.get(f"{lesson.url}results/").text
    button = {"button": f"replay:{table.sitting.pk}"}
    projector = lesson.teacher.post(f"{lesson.url}project", button, follow=True)
    assert f'<iframe src="{replay}"' in projector.text
    assert lesson.teacher.get(replay)["X-Frame-Options"] == "SAMEORIGIN"
    assert other.teacher.post(f"{other.url}project", button).status_code == 404


def test_a_challenge_game_replays_with_its_swims(client, me):
    table = against_bot(me, challenge=True)
    table = take_action(table, Swim(2, 0, ("b1", "c1")), Actor.LEARNER)
    take_action(table, Halt(), Actor.TEACHER)
    url = f"/games/{table.pk}/replay/"
    assert step_of(client, url, 1)["collects"]
    assert "drew" in step_of(client, url, 2)["parts"]["words"]
