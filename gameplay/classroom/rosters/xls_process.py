"""Run by `xls.py`: an .xls file comes in, and its cells' values and formats go out, pickled."""

import os
import pickle
import sys
import threading
import time
import tracemalloc
from contextlib import suppress

import xlrd

LOCKED, TOO_LARGE = 3, 4
MAX_MEMORY = 150 * 1024 * 1024


def main() -> None:
    tracemalloc.start()  # Windows has no `resource` to set a limit with.
    threading.Thread(target=_watch_memory, daemon=True).start()
    data = sys.stdin.buffer.read()
    with open(os.devnull, "w", encoding="utf-8") as log:  # noqa: PTH123
        try:
            book = xlrd.open_workbook(
                file_contents=data,
                logfile=log,
                formatting_info=True,
                ragged_rows=True,
                ignore_workbook_corruption=True,  # Excel forgives this flaw of many exports.
            )
        except xlrd.biffh.XLRDError as error:
            sys.exit(LOCKED if "encrypted" in str(error) else 1)
    # xlrd's `sheet_visible` marks the sheet that was open.
    sheets = sorted(book.sheets(), key=lambda sheet: not sheet.sheet_visible)  # type: ignore[attr-defined]
    visible = [
        [[_cell(book, cell) for cell in row] for row in sheet.get_rows()]
        for sheet in sheets
        if not sheet.visibility
    ]
    pickle.dump(visible, sys.stdout.buffer)


def _cell(book: xlrd.Book, cell: xlrd.sheet.Cell) -> tuple[object, str | None] | None:
    if cell.value == "":
        return None
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(int(cell.value)), None
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value), None
    with suppress(LookupError, OverflowError):
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(cell.value), book.datemode), None
        return cell.value, book.format_map[book.xf_list[cell.xf_index or 0].format_key].format_str
    return cell.value, None


def _watch_memory() -> None:
    while tracemalloc.get_traced_memory()[1] < MAX_MEMORY:
        time.sleep(0.01)
    os._exit(TOO_LARGE)


if __name__ == "__main__":
    main()
