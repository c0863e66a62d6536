import struct

import pytest

from gameplay.sheets.limits import SheetError
from lifecycle import subprocesses
from tests.gameplay.classroom.people.rosters.reading import read
from tests.gameplay.classroom.people.rosters.test_refusals import zipped
from tests.gameplay.classroom.people.rosters.test_samples import SAMPLES

XLS = (SAMPLES / "registrar.xls").read_bytes()
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)
BILLION = 10**9
SECOND_RECORD = XLS.index(b"\x09\x08\x10\x00\x00\x06\x05\x00") + 20


def cell(text="", times=1):
    words = text and f"<text:p>{text}</text:p>"
    kind = text and 'office:value-type="string"'
    repeats = f'table:number-columns-repeated="{times}"'
    return f"<table:table-cell {kind} {repeats}>{words}</table:table-cell>"


def row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods(*rows, sheets=1, kind="spreadsheet"):
    tables = f'<table:table table:name="A">{"".join(rows)}</table:table>' * sheets
    body = f"<office:body><office:{kind}>{tables}</office:{kind}></office:body>"
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {SPACES}>{body}</office:document-content>",
        }
    )


def test_empty_margins_and_spaces_are_not_spread_out():
    name = cell(f'Ann<text:s text:c="{BILLION}"/><text:span>Lee</text:span>')
    margin = cell(times=BILLION)
    assert read(ods(row(name, margin), row(margin, times=BILLION))) == [("Ann Lee", None, None)]


REFUSED = {
    "more than 5,000 rows": lambda: ods(row(cell("Ann"), times=BILLION)),
    "5,000 rows": lambda: ods(row(times=BILLION), row(cell("Ann"))),
    "more than 500 columns": lambda: ods(row(cell("Ann", BILLION))),
    "500 columns": lambda: ods(row(cell(times=BILLION), cell("Ann"))),
    "too large": lambda: ods(row(cell("a" * 30_000, 500), times=5000)),
    "is too large": lambda: ods(row(cell("Ann", 500), times=100), sheets=1000),
    "workbook is too large": lambda: ods("<a/>" * 2_000_000),
    "a document": lambda: ods(row(cell("Ann")), kind="text"),
    "password": lambda: XLS[:SECOND_RECORD] + b"\x2f\x00" + XLS[SECOND_RECORD + 2 :],
    "damaged": lambda: XLS[:2000],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(SheetError, match=cause):
        read(REFUSED[cause]())


def endless_xls():
    """The workbook's first small sector leads back to itself."""
    data = bytearray(XLS)
    [table] = struct.unpack_from("<i", data, 60)
    [first] = struct.unpack_from("<i", data, data.index("Workbook".encode("utf-16-le")) + 116)
    struct.pack_into("<i", data, 512 * (table + 1) + 4 * first, first)
    return bytes(data)


@pytest.mark.slow
def test_an_xls_file_that_loops_is_refused():
    with pytest.raises(SheetError, match="too large"):
        read(endless_xls())


def test_an_xls_file_is_given_only_so_long(monkeypatch):
    monkeypatch.setattr(subprocesses, "SECONDS", 0.001)
    with pytest.raises(SheetError, match="too large"):
        read(XLS)
