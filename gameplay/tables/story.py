"""What has lately happened at a table: the little history that its screens show."""

from dataclasses import dataclass, field
from typing import Any, Self

from gameplay.rules.board import Square
from gameplay.rules.event_json import event_to_json
from gameplay.rules.events import Drew, Event, Moved, Played, Rolled, Swam
from gameplay.rules.landing import Collects, Misses, Settles, Why, landing
from gameplay.rules.state import State, opening_phase

Note = dict[str, Any]
"""An event as a record has it, with its `version`. A move or a swim also has its `start` square,
and `step` (an index on the card) or `settled` (a host) if it collected, or `miss` if it did not."""


@dataclass
class Story:
    turns: dict[int, list[Note]] = field(default_factory=dict)
    """Each player's latest turn."""
    finds: dict[int, Note] = field(default_factory=dict)
    """Each player's latest move that collected a host."""

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            {turn[0]["player"]: list(turn) for turn in data.get("turns", ())},
            {note["player"]: note for note in data.get("finds", ())},
        )

    def to_json(self) -> dict[str, Any]:
        return {"turns": list(self.turns.values()), "finds": list(self.finds.values())}

    def add(self, before: State, event: Event, version: int) -> None:
        if not isinstance(event, Swam | Drew | Played | Rolled | Moved):
            return
        note = event_to_json(event) | {"version": version}
        if before.phase is opening_phase(before.setup):
            self.turns[event.player] = []
        if isinstance(event, Moved | Swam) and event.egg is not None:
            note |= _outcome(before, event.egg, event.path[-1])
        self.turns[event.player].append(note)
        if is_find(note):
            self.finds[event.player] = note

    def last(self, player: int, kind: str) -> Note | None:
        """The last event of one type in a player's latest turn."""
        notes = reversed(self.turns.get(player, ()))
        return next((note for note in notes if note["type"] == kind), None)

    def moves(self, player: int) -> list[Note]:
        """Those of a player's latest turn, with its swim."""
        return [note for note in self.turns.get(player, ()) if "start" in note]

    def at(self, version: int) -> list[Note]:
        return [note for turn in self.turns.values() for note in turn if note["version"] == version]

    def last_active(self, player: int) -> int:
        return self.turns[player][-1]["version"] if player in self.turns else 0


def is_find(note: Note) -> bool:
    return "step" in note or "settled" in note


def _outcome(before: State, egg: int, square: Square) -> Note:
    note: Note = {"start": before.eggs[before.turn][egg].square}
    match landing(before, egg, square):
        case Collects(_, step):
            note["step"] = step
        case Settles(host):
            note["settled"] = host
        case Misses(why, host, needs) if why is not Why.NO_HOST:
            note["miss"] = {"why": why.value, "host": host, "needs": needs}
    return note
