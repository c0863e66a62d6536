import pytest
from django.utils import translation

from gameplay.classroom.authoring.spreadsheets import read_questions
from gameplay.classroom.rosters import workbooks
from gameplay.classroom.rosters.archives import unzipped
from gameplay.classroom.rosters.limits import RosterError
from gameplay.tables.refusals import RefusalError
from tests.benchmark.staff.files import SHEET, one_long_row, workbook_with
from tests.gameplay.classroom.rosters.reading import read, saved, workbook

pytestmark = pytest.mark.slow


def test_six_million_empty_cells_are_refused_before_they_are_parsed():
    data = one_long_row(6_000_000)
    with pytest.raises(RosterError, match="too many cells"):
        unzipped(data)
    with pytest.raises(RosterError, match="too many cells"):
        read(data)
    with pytest.raises(RefusalError, match="too many cells"):
        read_questions(data)


@pytest.mark.parametrize(
    "make",
    [
        lambda: one_long_row(1_400_000),
        lambda: workbook_with("xl/styles.xml", "</cellXfs>", "<xf/>" * 1_400_000),
        lambda: workbook_with(SHEET, "</sheetData>", "<row/>" * 3_000_000),
    ],
    ids=["cells", "styles", "rows"],
)
def test_whatever_part_is_swollen_the_file_is_refused(make, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_MEGABYTES", 130)  # Sooner reached.
    with pytest.raises(RosterError, match="too large"):
        read(make())


def test_a_refusal_from_the_other_process_is_in_the_teachers_language():
    with translation.override("th"), pytest.raises(RosterError, match=r"แถว.*500"):
        read(saved(workbook([["Ann"] * 501])))
