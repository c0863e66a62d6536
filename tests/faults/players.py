"""People who play through the real routes, and remember what the server told them was done."""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from random import Random

import httpx

from gameplay.rules.actions import Draw, Move, Play
from gameplay.rules.bots import easy
from gameplay.rules.record import read_record
from tests.client import with_token

PATIENCE = 60  # Only so that a broken server fails a test instead of hanging it.
CSRF = "x" * 32


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def inside(server, function, *arguments):
    call = f"inside.{function}(*{arguments!r})"
    code = f"import json; from tests.faults import inside; print(json.dumps({call}))"
    return json.loads(server.shell(code))


def seat(*servers, bots=0, **options):
    """A new table, with one person on each of these servers."""
    game, sessions = inside(servers[0], "lay_table", len(servers), bots, options)
    return [
        Player(server.url, game, number, sessionid=session)
        for number, (server, session) in enumerate(zip(servers, sessions, strict=True))
    ]


def fields_of(action):
    match action:
        case Move(egg=egg, path=path):
            return {"piece": egg, "square": path[-1]}
        case Play(card=card, square=square):
            return {"piece": card.value, "square": square} if square else {"button": card.value}
    return {"button": type(action).__name__.lower()}


class Player:
    def __init__(self, url, game, number, sessionid):
        self.game, self.number = game, number
        self.moves, self.answers = [], []
        self.rng = Random()  # Seeded here, before the players' threads begin to race.
        self.browser = httpx.Client(
            base_url=url,
            cookies={"csrftoken": CSRF, "sessionid": sessionid},
            headers={"X-CSRFToken": CSRF},
            timeout=PATIENCE,
            trust_env=False,
        )

    def get(self, path):
        return self.browser.get(path).raise_for_status().text

    def version(self):
        return int(re.search(r'data-version="(\d+)"', self.get(self.game))[1])

    def state(self):
        return read_record(self.get(f"{self.game}record.json")).state

    def choice(self):
        """The form of a legal action, or None if it is not for this player to act."""
        version, state = self.version(), self.state()
        if state.over or state.turn != self.number:
            return None
        action = easy.choose(state, self.rng)
        return None if isinstance(action, Draw) else {"version": version, **fields_of(action)}

    def send(self, form, **headers):
        headers["HX-Request"] = "true"
        return self.browser.post(f"{self.game}act", data=form, headers=headers)

    def move(self):
        """The version that the move made, or None."""
        if not (form := self.choice()):
            return None
        sent = time.time()
        if "HX-Trigger" in self.send(form).raise_for_status().headers:
            return None
        self.moves.append((self.game, form["version"] + 1, sent, time.time()))
        return form["version"] + 1

    def answer(self):
        if page := self._post("/practice/"):
            places = set(re.findall(r'name="place-(\d+)"', self.get(page)))
            if self._post(page, {f"place-{place}": place for place in places}) == page:
                self.answers.append(page)

    def play_again(self):
        if game := self._post("/play/", {"game": "classic", "seat2": "easy"}):
            self.game = game

    def _post(self, path, form=None):
        return self.browser.post(path, data=with_token(form)).headers.get("location")

    def find_seat(self):
        """In a game dealt at random, one's own turn is the one that the bot leaves alone."""
        self.number = self.state().turn

    @contextmanager
    def screen(self):
        """The versions that arrive on this player's stream. The first is there already."""
        with self.browser.stream("GET", f"{self.game}stream") as stream:
            lines = stream.raise_for_status().iter_lines()
            yield Screen(lines)


class Screen:
    def __init__(self, lines):
        self._lines = lines
        self.versions = []
        self.reaches(0)

    def reaches(self, version):
        deadline = time.monotonic() + PATIENCE
        while not self.versions or self.versions[-1] < version:
            assert time.monotonic() < deadline, f"The screen stopped at {self.versions[-1:]}."
            if (line := next(self._lines)).startswith("id: "):
                self.versions.append(int(line[4:]))
        return True


@contextmanager
def playing(players):
    """Each plays against a bot and answers questions, trying again whatever fails."""
    stopped = threading.Event()

    def play(player):
        first_game = player.game
        while not stopped.wait(0.02):
            with suppress(httpx.HTTPError):
                if player.game != first_game:
                    player.find_seat()
                if player.move():
                    player.answer()
                elif player.state().over:
                    player.play_again()

    threads = [threading.Thread(target=play, args=[player]) for player in players]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopped.set()
        for thread in threads:
            thread.join()


def all_get_further(players, steps=2):
    goals = [(p, len(p.moves) + steps, len(p.answers) + 1) for p in players]
    return until(lambda: all(len(p.moves) >= m and len(p.answers) >= a for p, m, a in goals))


def assert_nothing_lost(server, players):
    stored = inside(server, "audit")
    for player in players:
        assert set(player.answers) <= set(stored["answers"])
        for game, version, sent, acknowledged in player.moves:
            actor, at = stored["actions"][game][version]
            # The time tells this very move from a later one that took a lost one's place.
            assert (actor, sent <= at <= acknowledged) == ("learner", True)
    return stored
