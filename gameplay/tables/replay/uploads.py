"""An uploaded record is kept, compressed, in its browser's session: one at a time."""

import base64
import hashlib
import zlib

from django.http import HttpRequest

from gameplay.rules.record import Game, read_record, write_record

# The session is read at every request, and anyone may upload. A full game packs into about 4 KB.
MAX_PACKED = 16 * 2**10


def pack(game: Game) -> str:
    return base64.b64encode(zlib.compress(write_record(game).encode())).decode()


def keep(request: HttpRequest, packed: str) -> str:
    """Returns a name for the record, so that an older tab never steps into a newer upload."""
    request.session["record"] = packed
    return _name(packed)


def kept(request: HttpRequest, name: str) -> Game | None:
    packed = request.session.get("record")
    if packed is None or _name(packed) != name:
        return None
    return read_record(zlib.decompress(base64.b64decode(packed)))


def _name(packed: str) -> str:
    return hashlib.sha256(packed.encode()).hexdigest()[:12]
