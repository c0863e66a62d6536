"""The text in a file that does not say how it is encoded.

A class list is too short for letter statistics, so the likely encodings are tested by spelling.
"""

import codecs

import charset_normalizer
import regex
from django.utils.translation import gettext as _

from gameplay.classroom.people.rosters.limits import RosterError
from gameplay.classroom.people.rosters.other_formats import damaged

MARKS = {  # The mark of UTF-32 LE begins with that of UTF-16 LE, so it comes first.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
SAMPLE = 50_000
CONTROLS = regex.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
TERMINAL_COLOUR = regex.compile(r"\x1b\[[\d;]*m")
THAI = regex.compile(r"\p{Thai}")
MISSPELT_THAI = regex.compile(
    r"(?<=[A-Za-z])\p{Thai}|\p{Thai}(?=[A-Za-z])|[เ-ไ](?![ก-ฮเ])"
    r"|(?<!\p{Thai})[ะ-ฺ็-๎]|(?<=[ก-๎])[๏-๛]|[ฃฅฺ๎๏๚๛]"
)
MISSPELT_LATIN = regex.compile(
    r"\p{Ll}[\p{Lu}--\p{ASCII}]|[^\p{ASCII}\p{L}\xa0‘’“”–—…•´·°]|[ƒˆªºµ]|\b[‘’“”–—…•´·°](?=\p{Ll}{2})",
    regex.V1,
)
FOREIGN_WORD = regex.compile(rb"[\x80-\xff]{4,}")
ACCENTED_WORD = regex.compile(rb"[A-Za-z]{2}[\x80-\xff]|[\x80-\xff][a-z]{2}")


def decode(data: bytes) -> str:
    encoding = _marked(data) or _wide(data[:SAMPLE]) or _narrow(data)
    # DOS-era exports end in Ctrl-Z, and some pad their last block.
    text = TERMINAL_COLOUR.sub("", data.decode(encoding, "replace").rstrip("\x1a\x00"))
    if len(CONTROLS.findall(text[:SAMPLE])) * 50 > len(text[:SAMPLE]):  # More than a stray one.
        raise damaged()
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        row = len((data[: error.start].decode(encoding, "replace") + ".").splitlines())
        raise lost_letters(row) from error
    return text


def lost_letters(row: int) -> RosterError:
    return RosterError(
        _(
            "Row %(row)s has letters that were lost when the file was saved. "
            "Save the original again as .xlsx or CSV UTF-8."
        )
        % {"row": row}
    )


def _marked(data: bytes) -> str | None:
    return next((encoding for mark, encoding in MARKS.items() if data.startswith(mark)), None)


def _wide(data: bytes) -> str | None:
    """In UTF-16, every other byte of English is 0x00 and of Thai 0x0E."""
    for encoding, high in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if high.count(0x00) + high.count(0x0E) > len(high) * 0.6:
            return encoding
    return None


def _narrow(data: bytes) -> str:
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd") - data.count("\ufffd".encode())
    # Other encodings are seldom valid UTF-8 by chance, so this is UTF-8, perhaps with a flaw.
    if broken * 3 <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        return "utf-8"
    sample = data[:SAMPLE]
    as_thai = sample.decode("cp874", "replace")
    faults = len(MISSPELT_THAI.findall(as_thai)) + as_thai.count("\ufffd")
    if faults * 12 < len(THAI.findall(as_thai)):
        return "cp874"
    foreign = len(FOREIGN_WORD.findall(sample)) > len(ACCENTED_WORD.findall(sample))
    if foreign and (best := charset_normalizer.from_bytes(sample).best()):
        return best.encoding
    return min(
        ("cp1252", "cp1250", "mac_roman"),
        key=lambda encoding: len(MISSPELT_LATIN.findall(sample.decode(encoding, "replace"))),
    )
