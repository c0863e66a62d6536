"""Events to and from the objects of a record."""

from __future__ import annotations

from gameplay.rules.cards import DriveCard
from gameplay.rules.events import Bell, Drew, Ended, Event, Halt, Moved, Played, Rolled, Swam
from gameplay.rules.fields import Field, Json


def event_to_json(event: Event) -> Json:
    match event:
        case Swam(player, strokes, egg, path):
            return {
                "type": "swim",
                "player": player,
                "strokes": strokes,
                "egg": egg,
                "path": list(path),
            }
        case Drew(player, card):
            return {"type": "draw", "player": player, "card": card.value if card else None}
        case Played(player, card, square):
            target = {} if square is None else {"square": square}
            return {"type": "play", "player": player, "card": card.value, **target}
        case Rolled(player, value):
            return {"type": "roll", "player": player, "value": value}
        case Moved(player, egg, path):
            return {"type": "move", "player": player, "egg": egg, "path": list(path)}
        case Ended(player):
            return {"type": "end", "player": player}
        case Bell():
            return {"type": "bell"}
        case Halt():
            return {"type": "halt"}


def event_from_json(data: object, where: str = "event") -> Event:
    """Read an event's shape, or raise `RecordError`. Whether it is legal is for `apply`."""
    event = Field(data, where)
    match event["type"].value:
        case "swim":
            egg = None if event["egg"].is_null else event["egg"].integer()
            path = tuple(square.text() for square in event["path"].elements())
            return Swam(event["player"].integer(), event["strokes"].integer(), egg, path)
        case "draw":
            card = None if event["card"].is_null else event["card"].choice(DriveCard)
            return Drew(event["player"].integer(), card)
        case "play":
            square = None if event.get("square").is_null else event["square"].text()
            return Played(event["player"].integer(), event["card"].choice(DriveCard), square)
        case "roll":
            return Rolled(event["player"].integer(), event["value"].integer())
        case "move":
            path = tuple(square.text() for square in event["path"].elements())
            return Moved(event["player"].integer(), event["egg"].integer(), path)
        case "end":
            return Ended(event["player"].integer())
        case "bell":
            return Bell()
        case "halt":
            return Halt()
        case _:
            event["type"].refuse("one of swim, draw, play, roll, move, end, bell, halt")
