from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.cluster import two_servers
from tests.faults.players import (
    all_get_further,
    assert_nothing_lost,
    inside,
    playing,
    seat,
    until,
)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def database(postgres):
    return postgres.new_database()


@pytest.fixture(scope="module")
def servers(database, tmp_path_factory):
    with two_servers(tmp_path_factory.mktemp("servers"), database) as servers:
        yield servers


def sql(database, query):
    import psycopg

    with psycopg.connect(database, autocommit=True) as connection:
        return connection.execute(query).fetchall()


def test_starting_at_once_sets_an_empty_database_up_once(servers, database):
    repeated = "SELECT app, name FROM django_migrations GROUP BY 1, 2 HAVING count(*) > 1"
    assert sql(database, repeated) == []
    assert [server.errors for server in servers] == ["", ""]


def test_each_player_sees_the_moves_made_on_the_other_server(servers):
    players = seat(*servers, bots=1)
    with players[0].screen() as one, players[1].screen() as two:
        while min(len(player.moves) for player in players) < 3:
            version = until(lambda: players[0].move() or players[1].move())
            assert one.reaches(version)
            assert two.reaches(version)
    assert one.versions == sorted(set(one.versions))
    assert_nothing_lost(servers[0], players)


def test_bots_and_turn_timers_act_once_though_both_servers_see_them_due(servers):
    first, second = seat(*servers, bots=2, turn_seconds=600, max_rounds=6, is_live=True)
    with second.screen() as screen:
        assert inside(servers[0], "run_out_the_timers") == 1
        until(lambda: second.choice())
        assert inside(servers[1], "run_out_the_timers") == 1
        until(lambda: first.state().over)
        assert screen.reaches(first.version())
    # The audit replays the game, which an action stored twice would break.
    actions = inside(servers[0], "audit")["actions"][first.game][1:]
    assert {actor for actor, _at in actions} == {"learner", "stand-in", "bot"}
    assert all("could not move" not in server.errors for server in servers)


def test_copies_of_one_action_racing_through_both_servers_apply_once(servers):
    player, _other = seat(*servers)
    form = player.choice()

    def send(server):
        url, headers = f"{server.url}{player.game}act", {"HX-Request": "true"}
        return player.browser.post(url, data=form, headers=headers).raise_for_status()

    with ThreadPoolExecutor(20) as threads:
        replies = list(threads.map(send, servers * 10))
    assert not [reply for reply in replies if "HX-Trigger" in reply.headers]  # No notice.
    actions = inside(servers[0], "audit")["actions"][player.game]
    assert actions[form["version"] + 1][0] == "learner"


def test_a_change_that_no_listener_heard_still_reaches_the_screens(servers, database):
    player, other = seat(*servers)
    with other.screen() as screen:
        cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN %'"
        assert len(sql(database, f"{cut} AND datname = current_database()")) == 2
        assert screen.reaches(player.move())


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_the_site_and_its_streams_outlive_a_restart_of_postgresql(servers, postgres, mode):
    crowd = [seat(server, bots=1)[0] for server in servers]
    mover, watcher = seat(*servers)
    with watcher.screen() as screen, playing(crowd):
        all_get_further(crowd)
        postgres.stop(mode)
        assert mover.browser.get("/healthz").status_code == 503
        postgres.start()
        assert all_get_further(crowd, steps=5)
        assert screen.reaches(until(mover.move))
    assert_nothing_lost(servers[1], [*crowd, mover])
