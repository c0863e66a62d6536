from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.faults.players import inside, seat

pytestmark = pytest.mark.slow
COPIES = 20


def test_twenty_racing_copies_of_one_action_apply_once(server):
    player, _other = seat(server, server)
    form, start = player.choice(), Barrier(COPIES)

    def send(_copy):
        start.wait()
        return player.send(form).raise_for_status()

    with ThreadPoolExecutor(COPIES) as threads:
        replies = list(threads.map(send, range(COPIES)))
    assert not [reply for reply in replies if "HX-Trigger" in reply.headers]  # No notice.
    assert all(int(reply.headers["Frame-Version"]) > form["version"] for reply in replies)
    assert inside(server, "audit")["actions"][player.game][form["version"] + 1][0] == "learner"
    assert server.errors == ""
