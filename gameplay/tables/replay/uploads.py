"""An uploaded record: checking it, and storing it compressed in its browser's session."""

import base64
import hashlib
import re
import zlib

from django import forms
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from gameplay.rules.board import BOARD, Board, Terrain
from gameplay.rules.fields import Damage, RecordError
from gameplay.rules.record import Game, IllegalEventError, read_record, write_record
from gameplay.tables.refusals import REFUSALS

# The session is read at every request, and anyone may upload. A full game packs into about 4 KB.
MAX_PACKED = 16 * 2**10
MAX_KB = 256
MAX_BYTES = MAX_KB * 2**10

TOO_LARGE = _("That file is too large to be a game record.")
TOO_LONG = _("That game is too long to replay here.")
OTHER_BOARD = _("That game was played on another board, which this site cannot draw.")
ILLEGAL = _("Event %(number)s of the record breaks rule %(rule)s: %(sentence)s")
DAMAGED_EVENT = _("Event %(number)s of the record is damaged: a part is missing or unreadable.")
DAMAGES = {
    Damage.NOT_JSON: _("That file is not a game record, or it was cut short."),
    Damage.UNKNOWN_FORMAT: _("This site reads only records of formats 1 and 2."),
    Damage.BAD_FIELD: _("The record is damaged: a part is missing or unreadable."),
    Damage.BAD_SETUP: _("The record's board, tiles and cards do not make a legal game."),
    Damage.WRONG_RESULT: _("The record's result is not the one that its events lead to."),
}
EVENT_PLACE = re.compile(r"record\.events\[(\d+)\]")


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


class RecordForm(forms.Form):
    record = forms.FileField(
        label=_("Game record"),
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
    detail = ""
    """The reader's own words for the damage, in English, for whoever wrote the file."""

    def clean_record(self) -> str:
        """The game, packed for keeping."""
        content = self.cleaned_data["record"].read()
        if len(content) > MAX_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        try:
            game = read_record(content)
        except RecordError as error:
            if error.code in (Damage.BAD_FIELD, Damage.BAD_SETUP):
                self.detail = Truncator(str(error)).chars(200)
            raise forms.ValidationError(_explain(error)) from error
        if not _can_draw(game.setup.board):
            raise forms.ValidationError(OTHER_BOARD)
        packed = pack(game)
        if len(packed) > MAX_PACKED:
            raise forms.ValidationError(TOO_LONG)
        return packed


def _explain(error: RecordError) -> str:
    if isinstance(error, IllegalEventError):
        broken = error.broken
        return ILLEGAL % {
            "number": error.number,
            "rule": broken.rule,
            "sentence": REFUSALS[broken.code],
        }
    if place := EVENT_PLACE.match(str(error)):
        return DAMAGED_EVENT % {"number": int(place[1]) + 1}
    return str(DAMAGES[error.code])


def _can_draw(board: Board) -> bool:
    """The drawing fixes the board's size and its central island. All else follows the record."""
    island = board.squares(Terrain.DEFINITIVE)
    return board.marks.keys() == BOARD.marks.keys() and island == BOARD.squares(Terrain.DEFINITIVE)
