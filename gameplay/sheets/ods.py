"""The visible worksheets of an OpenDocument spreadsheet.

The file says "this cell, a million times" for its empty margins, so repeats are counted here, and
not spread out by odfdo.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat

from odfdo import Document, Element, XmlPart
from odfdo.security import SecurityError

from gameplay.sheets.limits import LAST_ROW, MAX_COLUMNS, document, workbook_too_large
from gameplay.sheets.number_formats import shown

MAX_NODES = 1_000_000  # Tags and attributes, all of which are held in memory at once.
HIDDEN_STYLES = "//style:style[style:table-properties/@table:display='false']/@style:name"
OPEN_SHEET = "//config:config-item[@config:name='ActiveTable']/text()"
AS_AN_ID = re.compile(r"[^\W\d]*\d[\d -]*")


def ods_sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        xml = {name: parts.read(name) for name in parts.namelist() if name.endswith(".xml")}
    if sum(part.count(b"<") + part.count(b"=") for part in xml.values()) > MAX_NODES:
        raise workbook_too_large()
    try:
        book = Document(io.BytesIO(data))
    except SecurityError as error:  # It swells more than odfdo allows.
        raise workbook_too_large() from error
    if book.body.tag != "office:spreadsheet":
        raise document()
    hidden = set(book.body.xpath(HIDDEN_STYLES))
    settings = book.get_part("settings.xml") if "settings.xml" in xml else None
    opened = settings.xpath(OPEN_SHEET) if isinstance(settings, XmlPart) else []
    tables = book.body.get_elements("table:table")
    for table in sorted(
        tables, key=lambda each: each.get_attribute_string("table:name") not in opened
    ):
        if table.get_attribute_string("table:style-name") not in hidden:
            yield _rows(table)


def _rows(table: Element) -> Iterator[list[str]]:
    gap = 0
    for row in table.get_elements("descendant::table:table-row[not(ancestor::table:table-cell)]"):
        times = _repeats(row, "rows")
        if cells := _cells(row):
            yield from repeat([], min(gap, LAST_ROW))
            yield from repeat(cells, times)
            gap = 0
        else:
            gap += times


def _cells(row: Element) -> list[str]:
    """A cell past the last column allowed stays past it, which is enough to have it refused."""
    cells: list[str] = []
    gap = 0
    for cell in row.children:
        times = _repeats(cell, "columns")
        if text := _text(cell):
            cells += [""] * min(gap, MAX_COLUMNS) + [text] * min(times, MAX_COLUMNS + 1)
            gap = 0
        else:
            gap += times
        if len(cells) > MAX_COLUMNS:
            break
    return cells


def _repeats(element: Element, what: str) -> int:
    return max(int(element.get_attribute_string(f"table:number-{what}-repeated") or 1), 1)


def _text(cell: Element) -> str:
    text = " ".join(_words(part) for part in cell.children if part.tag == "text:p")
    kind = cell.get_attribute_string("office:value-type")
    if kind == "date":
        return cell.get_attribute_string("office:date-value") or text
    # What is shown keeps an ID's zeros, but may be rounded, as 6.9E+12 is.
    if kind == "float" and not AS_AN_ID.fullmatch(text):
        with suppress(ValueError):
            return shown(float(cell.get_attribute_string("office:value") or ""), None)
    return text or cell.get_attribute_string("office:string-value") or ""


def _words(element: Element) -> str:
    if element.tag in ("text:s", "text:tab", "text:line-break"):
        return " "
    return element.text + "".join(_words(part) + (part.tail or "") for part in element.children)
