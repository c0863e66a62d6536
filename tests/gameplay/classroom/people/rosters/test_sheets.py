import pytest

from gameplay.classroom.people.rosters.columns import (
    Layout,
    describe_columns,
    guess_layout,
)
from gameplay.classroom.people.rosters.headings import Meaning
from gameplay.classroom.people.rosters.sheets import Sheet, read_file, read_text
from gameplay.classroom.people.rosters.students import Listed, read_students
from gameplay.sheets.limits import SheetError
from tests.gameplay.classroom.people.rosters.reading import saved, workbook


@pytest.mark.parametrize(
    "citizen_id",
    [1234567890123, "1-2345-67890-12-3", "1 2345 67890 12 3", "๑๒๓๔๕๖๗๘๙๐๑๒๓", "123 456 789 0123"],
)
def test_a_citizen_id_never_reaches_a_sheet(citizen_id):
    rows = (("Ann Lee", "", "0412"),)
    assert read_file(saved(workbook([["Ann Lee", citizen_id, "0412"]]))).rows == rows
    assert read_text(f"Ann Lee\t{citizen_id}\t0412").rows == rows


def test_a_sheet_survives_a_form():
    sheet = read_text("Title\n\nชื่อ,ID\nน้ำฝน,01,1234567890121")
    assert sheet.blanked == (4,)
    assert Sheet.from_json(sheet.to_json()) == sheet


@pytest.mark.parametrize("text", ["", "{}", "[[1]]", '{"rows":[[1]]}', "[" * 100_000], ids=len)
def test_a_spoilt_form_is_refused(text):
    with pytest.raises(SheetError):
        Sheet.from_json(text)


def test_columns_are_described_and_can_be_corrected():
    sheet = read_text("Title\nName,Code\nAnn,a1\nBo,\nCy,c3\nDi,d4")
    assert describe_columns(sheet, guess_layout(sheet)) == [
        ("Name", ["Ann", "Bo", "Cy"]),
        ("Code", ["a1", "c3", "d4"]),
    ]
    corrected = Layout(1, (Meaning.NAME, Meaning.ID))
    assert read_students(sheet, corrected)[0] == Listed("Ann", "a1", None, row=3)


def test_a_lost_guess_ignores_every_column():
    assert guess_layout(read_text("1,2\n3,4")) == Layout(None, (Meaning.IGNORE,) * 2)
