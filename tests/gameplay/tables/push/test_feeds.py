from gameplay.tables.push.feeds import Frame
from gameplay.tables.push.hub import Watcher

FIRST = Frame({"a": "same", "b": "old"}, 1)


def test_the_next_version_sends_only_what_changed():
    event = Frame({"a": "same", "b": "new"}, 2).event(since=FIRST)
    assert event == b'id: 2\ndata: <div id="b">new</div>\n\n'


def test_after_a_skipped_version_everything_is_sent():
    assert b"same" in Frame({"a": "same", "b": "new"}, 3).event(since=FIRST)


def test_text_cannot_end_an_event_early():
    assert len(Frame({"a": "x\r\n\r\nevent: gone"}, 1).event().splitlines()) == 3


def test_a_slow_reader_is_kept_no_backlog():
    watcher = Watcher()
    watcher.tell("one")
    assert watcher.take() == "one"
    watcher.tell("two")
    watcher.tell("three")
    assert watcher.changed.is_set()
    assert watcher.take() is None
