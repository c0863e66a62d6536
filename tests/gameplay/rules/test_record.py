import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameplay.rules.ending import result
from gameplay.rules.errors import Violation
from gameplay.rules.fields import Damage, RecordError
from gameplay.rules.record import (
    IllegalEventError,
    read_record,
    record_from_json,
    record_to_json,
    write_record,
)

RECORDS = Path(__file__).parent / "records"
TEXT = (RECORDS / "two-players.json").read_text()
CHALLENGE_TEXT = (RECORDS / "challenge-two-players.json").read_text()


@pytest.fixture
def record():
    return json.loads(TEXT)


def refusal(record):
    with pytest.raises(RecordError) as caught:
        record_from_json(record)
    return caught.value


def put(record, keys, value):
    for key in keys[:-1]:
        record = record[key]
    record[keys[-1]] = value


def places(value, keys=()):
    if keys:
        yield keys
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 6)):
            yield from places(value[key], (*keys, key))


@pytest.mark.parametrize(
    ("name", "victory", "ending"),
    [
        ("two-players", "most_points", "final_rounds"),
        ("four-players-every-card", "most_points", "final_rounds"),
        ("challenge-two-players", "most_points", "all_out"),
        ("challenge-swim-then-stop-and-swim-out", "most_points", "final_rounds"),
        ("halted", "most_points", "halt"),
        ("out-for-lack-of-room", "most_points", "all_out"),
        ("shared-win-at-the-bell", "shared", "bell"),
        ("tie-goes-to-first-finisher", "first_to_finish", "final_rounds"),
    ],
)
def test_an_example_replays_to_its_result_and_is_written_back_the_same(name, victory, ending):
    original = json.loads((RECORDS / f"{name}.json").read_bytes())
    game = record_from_json({**original, "result": None})
    outcome = result(game.state)
    assert (outcome.victory, outcome.ending) == (victory, ending)
    assert json.loads(write_record(game)) == original


def test_an_illegal_event_is_refused_by_number_and_rule(record):
    index = next(i for i, event in enumerate(record["events"]) if event["type"] == "move")
    record["events"][index]["path"] = ["e5"]
    error = refusal(record)
    assert isinstance(error, IllegalEventError)
    assert (error.index, error.number) == (index, index + 1)
    assert (error.code, error.broken.code) == (Damage.ILLEGAL_EVENT, Violation.NOT_A_STEP)
    assert f"Event {index + 1} " in str(error)
    assert "Rule 4.4" in str(error)


@pytest.mark.parametrize(
    ("keys", "value", "code"),
    [
        (["format"], 3, Damage.UNKNOWN_FORMAT),
        (["format"], 2, Damage.BAD_FIELD),
        (["format"], True, Damage.BAD_FIELD),
        (["settings"], {}, Damage.BAD_FIELD),
        (["settings", "max_rounds"], 0, Damage.BAD_FIELD),
        (["board"], [], Damage.BAD_FIELD),
        (["board", 1], "...", Damage.BAD_FIELD),
        (["board", 1], "....x....", Damage.BAD_FIELD),
        (["tiles", "b1"], "snail", Damage.BAD_SETUP),
        (["tiles", "e5"], "cat", Damage.BAD_SETUP),
        (["tiles", "d5"], "bear", Damage.BAD_SETUP),
        (["players"], [], Damage.BAD_SETUP),
        (["players", 1, "home"], "a1", Damage.BAD_SETUP),
        (["players", 1, "home"], "b2", Damage.BAD_SETUP),
        (["players", 1, "intermediate"], [], Damage.BAD_SETUP),
        (["players", 1, "definitive", "cat"], "10", Damage.BAD_FIELD),
        (["events", 0, "type"], "jump", Damage.BAD_FIELD),
        (["events", 0, "card"], "joker", Damage.BAD_FIELD),
        (["result", "scores"], [22, 11], Damage.WRONG_RESULT),
        (["result", "winners"], [1], Damage.WRONG_RESULT),
        (["events"], [], Damage.WRONG_RESULT),
    ],
)
def test_damage_is_named(record, keys, value, code):
    put(record, keys, value)
    assert refusal(record).code is code


@pytest.mark.parametrize(
    ("keys", "value", "words"),
    [
        (["format"], 1, "Event 1 (events[0], swim) is illegal. Rule 8.2"),
        (["settings", "challenge"], 1, "record.settings.challenge must be true."),
        (["events", 0, "strokes"], 4, "Rule 8.1"),
        (["events", 0, "strokes"], 0, "one square for each stroke"),
        (["events", 0, "strokes"], True, "record.events[0].strokes must be a whole number."),
        (["events", 0, "egg"], "0", "record.events[0].egg must be a whole number."),
        (["events", 0, "path"], None, "record.events[0].path must be a list."),
        (["events", 0, "path"], ["e5"], "Rule 4.4"),
        (["events", 0], {"type": "draw", "player": 0, "card": "dice"}, "opens with the swim"),
    ],
)
def test_damage_to_a_challenge_record_is_named(keys, value, words):
    record = json.loads(CHALLENGE_TEXT)
    put(record, keys, value)
    assert words in str(refusal(record))


def test_format_1_is_classic_whatever_its_settings_add(record):
    record["settings"]["challenge"] = True
    assert record_from_json(record) == read_record(TEXT)


def test_a_bad_field_is_located(record):
    record["events"][3]["player"] = "me"
    assert str(refusal(record)) == "record.events[3].player must be a whole number."


@pytest.mark.parametrize(
    "content", ["", TEXT[:500], b"\xff\xfe\xfd", b"%PDF-1.7", "[" * 100_000], ids=range(5)
)
def test_a_file_that_is_not_json_is_refused(content):
    with pytest.raises(RecordError) as caught:
        read_record(content)
    assert caught.value.code is Damage.NOT_JSON


@pytest.mark.parametrize(
    "content", ["\ufeff" + TEXT, TEXT.encode("utf-8-sig"), TEXT.encode("utf-16")], ids=range(3)
)
def test_a_byte_order_mark_is_tolerated(content):
    assert read_record(content) == read_record(TEXT)


def test_further_keys_are_ignored(record):
    parts = [record, record["settings"], record["tiles"], record["result"]]
    for part in parts + record["players"] + record["events"]:
        part["note"] = {"by": "ครู"}
    assert record_from_json(record) == read_record(TEXT)


def test_an_unfinished_game_has_no_result(record):
    del record["result"], record["events"][10:]
    assert record_to_json(record_from_json(record)) == record


JSON_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=3)
    | st.sampled_from(["c1", "e5", "z99", "stop", "dice", "move", "halt", "snail", "1oD.2"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("text", [TEXT, CHALLENGE_TEXT], ids=["classic", "challenge"])
@settings(max_examples=400, derandomize=True, database=None, deadline=None)
@given(st.data(), JSON_VALUES)
def test_a_damaged_record_is_either_a_sound_game_or_a_named_error(text, data, value):
    record = json.loads(text)
    put(record, data.draw(st.sampled_from(list(places(record)))), value)
    try:
        outcome = read_record(json.dumps(record))
    except RecordError as error:
        outcome = error
    if isinstance(outcome, RecordError):
        assert outcome.code in Damage
    else:
        assert read_record(write_record(outcome)) == outcome
