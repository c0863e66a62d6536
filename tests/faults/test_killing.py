import os
import random
import signal
import time

import pytest

from tests.faults.players import (
    all_get_further,
    assert_nothing_lost,
    inside,
    playing,
    seat,
    until,
)

pytestmark = pytest.mark.slow
KILLS = int(os.environ.get("TEST_KILLS", "5"))


def test_a_killed_server_loses_nothing_that_it_acknowledged(server):
    crowd = [seat(server, bots=1)[0] for _ in range(2)]
    [late] = seat(server, bots=1, turn_seconds=3600, is_live=True)
    with playing(crowd):
        for kill in range(1, KILLS + 1):
            all_get_further(crowd)
            time.sleep(random.random() / 20)  # So as to land anywhere in a request.
            server.stop(signal.SIGKILL)
            if kill == KILLS:
                assert inside(server, "run_out_the_timers") == 1
            server.start()
        assert all_get_further(crowd, steps=5)
    until(lambda: late.state().round > 1)
    actions = assert_nothing_lost(server, crowd)["actions"]
    assert {"stand-in", "bot"} <= {actor for actor, _at in actions[late.game][1:]}
