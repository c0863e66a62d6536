"""Files that are not class lists we can read, and what to do about each."""

import re

from django.utils.translation import gettext as _

from gameplay.classroom.people.rosters.limits import RosterError

PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|RIFF....WEBP|BM....\x00{4}"
    rb"|\x00...ftyp(hei|mif|avi)",
    re.DOTALL,
)
MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table|meta|head|body|div|style)|\{\\rtf)", re.I)
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def refuse_other_formats(data: bytes) -> None:
    if data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF"):
        raise RosterError(
            _(
                "This file is a PDF, not a CSV or Excel file. "
                "Upload the spreadsheet it was made from, or copy its rows and paste them."
            )
        )
    if PICTURE.match(data):
        raise RosterError(
            _("This file is a picture. Upload a CSV or Excel file, or type its rows.")
        )
    if data.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked()
        if "WordDocument".encode("utf-16-le") in data:
            raise document()


def refuse_markup(text: str) -> None:
    """School systems often export a web page and call it .xls."""
    if MARKUP.match(text):
        raise document()


def refuse_other_archives(names: list[str]) -> None:
    if "encrypted-package" in names:
        raise locked()
    if "content.xml" in names:
        return
    if "word/document.xml" in names:
        raise document()
    if "[Content_Types].xml" not in names or "xl/workbook.bin" in names:
        raise RosterError(
            _(
                "This file is a ZIP archive or a kind of spreadsheet that cannot be read. "
                "Open it and save the sheet as .xlsx or CSV."
            )
        )


def document() -> RosterError:
    return RosterError(
        _(
            "This file is a document or a web page, not a CSV or Excel file. "
            "Open it, copy the list and paste it."
        )
    )


def locked() -> RosterError:
    return RosterError(_("This file is protected by a password. Save a copy without one."))


def damaged() -> RosterError:
    return RosterError(
        _("The file is damaged, or is not a CSV or Excel file. Save it again as .xlsx or CSV.")
    )
