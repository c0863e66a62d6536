import pytest

from tests.gameplay.classroom.people.rosters.reading import read, saved, workbook

LIST = [["Student ID", "Name"], [412, "Ann Lee"]]


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [
        ("General", "412"),
        ("00000", "00412"),
        ("[$-D07041E]00000", "00412"),
        ('"S"00\\-000', "S00-412"),
        ("#,##0.00", "412"),
        ("@", "412"),
    ],
)
def test_an_id_is_read_as_it_is_shown(number_format, shown):
    book = workbook(LIST)
    book.active["A2"].number_format = number_format
    assert read(saved(book)) == [("Ann Lee", shown, None)]


def test_empty_hidden_and_cover_sheets_are_passed_over():
    book = workbook([], [["Read me"], ["Biology"]], [LIST[0], [9, "Old Pupil"]], [LIST[0]], LIST)
    book.worksheets[2].sheet_state = "hidden"
    assert read(saved(book)) == [("Ann Lee", "412", None)]


def test_of_two_classes_the_open_one_is_read():
    book = workbook([LIST[0], [900, "Other Class"]], LIST)
    book.active = 1
    assert read(saved(book)) == [("Ann Lee", "412", None)]


def test_merged_headings_over_two_rows():
    book = workbook(
        [
            ["เลขที่", "เลขประจำตัว", "ชื่อ-สกุล"],
            [None, None, "คำนำหน้า", "ชื่อ", "นามสกุล"],
            [1, 10234, "นาย", "นายก", "ใจดี"],
        ]
    )
    for cells in ("A1:A2", "B1:B2", "C1:E1"):
        book.active.merge_cells(cells)
    assert read(saved(book)) == [("นายก ใจดี", "10234", 1)]


def test_formatting_far_below_the_list_is_not_a_row():
    book = workbook(LIST)
    book.active["A60000"].number_format = "00000"
    assert read(saved(book)) == [("Ann Lee", "412", None)]
