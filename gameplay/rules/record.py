"""The game record: a whole game in one JSON file. Format 1 is classic, and 2 the challenge."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from gameplay.rules.ending import result
from gameplay.rules.errors import RuleError
from gameplay.rules.event_json import event_from_json, event_to_json
from gameplay.rules.events import Event
from gameplay.rules.fields import Damage, Field, Json, RecordError
from gameplay.rules.setup import Setup
from gameplay.rules.setup_json import setup_from_json, setup_to_json
from gameplay.rules.state import State, start
from gameplay.rules.turn import apply

FORMAT = 1
CHALLENGE_FORMAT = 2


@dataclass(frozen=True)
class Game:
    """A game's events, and the state that they lead to."""

    events: tuple[Event, ...]
    state: State

    @property
    def setup(self) -> Setup:
        return self.state.setup


class IllegalEventError(RecordError):
    """`index` is the event's place in `events`, from 0; `number` counts from 1, as people do."""

    def __init__(self, index: int, event: Event, broken: RuleError) -> None:
        self.index = index
        self.number = index + 1
        self.event = event
        self.broken = broken
        kind = event_to_json(event)["type"]
        super().__init__(
            Damage.ILLEGAL_EVENT,
            f"Event {self.number} (events[{index}], {kind}) is illegal. {broken}",
        )


def positions(setup: Setup, events: Iterable[Event]) -> Iterator[State]:
    """The opening state, and then the state after each event."""
    state = start(setup)
    yield state
    for index, event in enumerate(events):
        try:
            state = apply(state, event)
        except RuleError as broken:
            raise IllegalEventError(index, event, broken) from broken
        yield state


def replay(setup: Setup, events: Iterable[Event]) -> Game:
    events = tuple(events)
    *_, state = positions(setup, events)
    return Game(events, state)


def record_to_json(game: Game) -> Json:
    record = {
        "format": CHALLENGE_FORMAT if game.setup.settings.challenge else FORMAT,
        **setup_to_json(game.setup),
        "events": [event_to_json(event) for event in game.events],
    }
    if outcome := result(game.state):
        record["result"] = {"scores": list(outcome.scores), "winners": list(outcome.winners)}
    return record


def write_record(game: Game) -> str:
    """The text of a record file, with one event on each line."""
    record = record_to_json(game)
    texts = {key: json.dumps(value) for key, value in record.items()}
    for key in ("players", "events"):
        texts[key] = "[" + ",".join(f"\n  {json.dumps(item)}" for item in record[key]) + "]"
    return "{" + ",\n ".join(f'"{key}": {text}' for key, text in texts.items()) + "}\n"


def read_record(content: str | bytes) -> Game:
    """Replay the content of a record file. Anything wrong with it raises `RecordError`."""
    try:
        data = json.loads(content.removeprefix("\ufeff") if isinstance(content, str) else content)
    except (ValueError, RecursionError) as error:
        raise RecordError(Damage.NOT_JSON, "The file is not JSON.") from error
    return record_from_json(data)


def record_from_json(data: object) -> Game:
    record = Field(data, "record")
    if (number := record["format"].integer()) not in (FORMAT, CHALLENGE_FORMAT):
        raise RecordError(Damage.UNKNOWN_FORMAT, "Only records of formats 1 and 2 can be read.")
    setup = setup_from_json(data, record.where)
    if number == FORMAT:  # It has no such setting, and ignores keys that it does not know.
        setup = replace(setup, settings=replace(setup.settings, challenge=False))
    elif not setup.settings.challenge:
        record["settings"].get("challenge").refuse("true")
    game = replay(
        setup,
        (event_from_json(event.value, event.where) for event in record["events"].elements()),
    )
    if not record.get("result").is_null:
        _check_result(record["result"], game.state)
    return game


def _check_result(claimed: Field, state: State) -> None:
    scores = [score.integer() for score in claimed["scores"].elements()]
    winners = sorted(winner.integer() for winner in claimed["winners"].elements())
    outcome = result(state)
    if outcome is None:
        raise RecordError(Damage.WRONG_RESULT, "The record has a result, but the game is not over.")
    if (tuple(scores), tuple(winners)) != (outcome.scores, outcome.winners):
        raise RecordError(
            Damage.WRONG_RESULT,
            f"The events give scores {list(outcome.scores)} and winners {list(outcome.winners)}, "
            "which is not the record's result.",
        )
