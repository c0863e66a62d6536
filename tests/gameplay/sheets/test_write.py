import io
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from openpyxl import load_workbook

from gameplay.sheets import write


def written(*sheets):
    tables = [(title, [headings, *rows]) for title, headings, rows in sheets]
    book = load_workbook(io.BytesIO(write.as_workbook(tables, [9], ZoneInfo("Asia/Bangkok"))))
    return {page.title: list(page.values) for page in book}


def test_each_kind_of_value_is_read_back():
    at = datetime(2025, 12, 31, 23, 59, 58, 999, UTC)
    row = ["007", " <a> & น้ำ\x00", None, "", 1, True, False, 66.67, at]
    [(_headings, back)] = written(("R&D", "ABCDEFGHI", [row])).values()
    assert back[:-1] == ("007", " <a> & น้ำ ", None, None, 1, "Yes", "No", 66.67)
    assert back[-1].isoformat() == "2026-01-01T06:59:58"


@pytest.mark.parametrize("text", ["{=1+1}", "<r><t>a</r>", "https://example.org", "007"])
def test_text_that_xlsxwriter_could_take_for_something_else_stays_text(text):
    assert written(("A", [text], [[text]])) == {"A": [(text,), (text,)]}


def test_rows_beyond_excels_last_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(write, "EXCEL_ROWS", 3)
    assert written(("Moves", "N", [[n] for n in range(5)]), ("Marks", "N", [[7], [8]])) == {
        "Moves": [("N",), (0,), (1,)],
        "Moves 2": [("N",), (2,), (3,)],
        "Moves 3": [("N",), (4,)],
        "Marks": [("N",), (7,), (8,)],
    }
