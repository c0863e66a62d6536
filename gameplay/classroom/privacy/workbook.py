"""Writes an .xlsx file row by row.

A class's data can be millions of cells, and openpyxl makes several objects for each.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from html import escape
from itertools import chain, count, islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from gameplay.classroom.marks.export import CONTROLS

Sheet = tuple[str, Sequence[str], Iterable[Sequence[Any]]]
"""Its title, headings and rows."""

MAX_ROWS = 2**20  # Of an Excel worksheet.
MAX_LETTERS = 2**15 - 1  # Of a cell.
COLUMN_WIDTH = 24
DAY_ZERO = datetime(1899, 12, 30)  # noqa: DTZ001  Excel knows no time zones.
DAY = timedelta(days=1)

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
# Headings and the first three columns stay in view.
SHEET_START = (
    f'<worksheet {MAIN}><sheetViews><sheetView workbookViewId="0">'
    '<pane xSplit="3" ySplit="1" topLeftCell="D2" activePane="bottomRight" state="frozen"/>'
    f'</sheetView></sheetViews><cols><col min="3" max="{{last}}" width="{COLUMN_WIDTH}" '
    'customWidth="1"/></cols><sheetData>'
)
# Style 1 shows a time.
STYLES = (
    f'<styleSheet {MAIN}><numFmts count="1">'
    '<numFmt numFmtId="164" formatCode="yyyy-mm-dd h:mm:ss"/></numFmts>'
    '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/>'
    "</cellStyles></styleSheet>"
)


def as_workbook(sheets: Iterable[Sheet], zone: ZoneInfo) -> bytes:
    file, titles = io.BytesIO(), []
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for title, headings, rows in _within_excels_limit(sheets):
            titles.append(title)
            lines = _lines(headings, rows, zone)
            with archive.open(f"xl/worksheets/sheet{len(titles)}.xml", "w") as part:
                while batch := "".join(islice(lines, 500)):
                    part.write(batch.encode())
        for name, xml in _other_parts(titles).items():
            archive.writestr(name, xml)
    return file.getvalue()


def _within_excels_limit(sheets: Iterable[Sheet]) -> Iterator[Sheet]:
    """Each must be written before the next is asked for."""
    for title, headings, rows in sheets:
        rest = iter(rows)
        yield title, headings, islice(rest, MAX_ROWS - 1)
        for number, first in zip(count(2), rest):
            yield f"{title} {number}", headings, chain([first], islice(rest, MAX_ROWS - 2))


def _lines(headings: Sequence[str], rows: Iterable[Sequence[Any]], zone: ZoneInfo) -> Iterator[str]:
    @lru_cache(maxsize=4096, typed=True)  # Most cells repeat one of those just above.
    def ending(value: object) -> str:
        return _cell_ending(value, zone)

    starts = [f'<c r="{get_column_letter(column)}' for column in range(1, len(headings) + 1)]
    yield SHEET_START.format(last=len(headings))
    for number, row in enumerate(chain([headings], rows), 1):
        digits, pairs = str(number), zip(starts, row, strict=True)
        cells = [f"{start}{digits}{ending(value)}" for start, value in pairs if value is not None]
        yield f'<row r="{digits}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _cell_ending(value: object, zone: ZoneInfo) -> str:
    """What follows its address. A text is marked as one, so "=1+1" is no formula."""
    if isinstance(value, bool):
        value = _("Yes") if value else _("No")
    if isinstance(value, datetime):
        local = value.astimezone(zone).replace(tzinfo=None, microsecond=0)
        return f'" s="1"><v>{(local - DAY_ZERO) / DAY}</v></c>'
    if isinstance(value, int | float):
        return f'"><v>{value}</v></c>'
    text = escape(CONTROLS.sub(" ", str(value)[:MAX_LETTERS]), quote=False)
    return f'" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else '"/>'


def _other_parts(titles: Sequence[str]) -> dict[str, str]:
    parts = {f"worksheets/sheet{n}.xml": "worksheet" for n in range(1, len(titles) + 1)}
    parts["styles.xml"] = "styles"
    types = "".join(
        f'<Override PartName="/xl/{name}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for name, kind in (parts | {"workbook.xml": "sheet.main"}).items()
    )
    sheets = "".join(
        f'<sheet name="{escape(title)}" sheetId="{n}" r:id="rId{n}"/>'
        for n, title in enumerate(titles, 1)
    )
    return {
        "[Content_Types].xml": (
            f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>'
        ),
        "_rels/.rels": _links({"xl/workbook.xml": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": _links(parts),
        "xl/workbook.xml": (
            f'<workbook {MAIN} xmlns:r="{LINKS}"><bookViews><workbookView/></bookViews>'
            f"<sheets>{sheets}</sheets></workbook>"
        ),
        "xl/styles.xml": STYLES,
    }


def _links(parts: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{n}" Type="{LINKS}/{kind}" Target="{name}"/>'
        for n, (name, kind) in enumerate(parts.items(), 1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'
