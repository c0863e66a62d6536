import contextlib
import io
import zipfile
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameplay.sheets import workbooks
from gameplay.sheets.limits import MAX_BYTES, MAX_UNZIPPED_BYTES, SheetError
from lifecycle.subprocesses import call_in_subprocess
from tests.gameplay.classroom.people.rosters.reading import read
from tests.gameplay.classroom.people.rosters.test_samples import EXPECTED, SAMPLES

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
XLSX = (SAMPLES / "thai-class-list.xlsx").read_bytes()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def pupils(count):
    return "ID,Name\n" + "".join(f"{10000 + n},Pupil {n}\n" for n in range(count))


REFUSED = {
    "is damaged": OLD_OFFICE,
    "password": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "by a password": zipped({"content.xml": "", "META-INF/manifest.xml": "<encryption-data/>"}),
    "same ID, 731": "ID,Name\n00731,Ann\n731,Bo",
    "document": zipped({"word/document.xml": ""}),
    "web page": b"<html><table></table></html>",
    "ZIP archive": zipped({"users.csv": "Ann"}),
    "picture": b"\x89PNG\r\n",
    "damaged": XLSX[:3000],
    "5 MB": b"a" * (MAX_BYTES + 1),
    "25 MB unzipped": zipped({"[Content_Types].xml": b" " * (MAX_UNZIPPED_BYTES + 1)}),
    "5,000 rows": pupils(5001),
    "more than 5,000": "Ann\n" * 100_000,
    "Row 1 has more than 500 columns": "a," * 501,
    "empty": " \n,,\n,,",
    "No students": "ID,Name",
    "No column of names": "1,2\n3,4",
    "column of names was": "ID,Last name\n0412,Lee",
    "names was found": "SIS User ID,SIS Login ID\n0412,ann.lee",
    "names was": "ลำดับ,รหัส,กลุ่ม\n1,0412,BIO-A",
    "Row 3 has no name": "ID,Name\n0412,Ann\n0413,",
    "Row 2 has a quotation mark": 'ID,Name\n0412,"Ann\n0413,Bo',
    "Row 2 has letters that were lost": "ID,Name\n0412,???? ????",
    "is not a CSV": "ชื่อ\nปิติ".encode("utf-16-le"),
    "letters in this file cannot be read": "ชื่อ\nปิติ\nน้ำฝน".encode()[:-1],
    "name in row 2 is longer": "Name\n" + "a" * 151,
    "ID in row 2 is longer": "Name,ID\nAnn," + "1" * 65,
    "spoilt the ID in row 2": "Name,ID\nAnn,6.5E+10",
    "row 3 is not a whole number": "Seat,Name\n1,Ann\n2.5,Bo",
    "row 4 is too large": "Seat,Name\n1,Ann\n2,Bo\n2147483648,Cy",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(SheetError, match=cause):
        read(REFUSED[cause])


def test_the_largest_list_is_read():
    assert len(read(pupils(5000))) == 5000


EDITS = st.lists(
    st.tuples(
        st.integers(0, 10_000),
        st.integers(0, 40),
        st.binary(max_size=4) | st.text('",;\t\r\n 019.-²๑ชื่อ<>', max_size=6).map(str.encode),
    ),
    min_size=1,
    max_size=4,
)


def spoilt(data, edits):
    for place, length, new in edits:
        place %= len(data) + 1
        data = data[:place] + new + data[place + length :]
    return data


def assert_read_or_refused(data):
    # A process for each example would take minutes. Only a damaged .xls file can loop without one.
    call = (
        call_in_subprocess if data.startswith(OLD_OFFICE) else lambda read, data, _cap: read(data)
    )
    with mock.patch.object(workbooks, "call_in_subprocess", call), contextlib.suppress(SheetError):
        students = read(data)
        assert students
        assert all(0 < len(name) <= 150 for name, _, _ in students)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.sampled_from(list(EXPECTED)), EDITS)
def test_a_damaged_file_never_crashes_the_reader(name, edits):
    assert_read_or_refused(spoilt((SAMPLES / name).read_bytes(), edits))


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.data(), EDITS)
def test_damage_inside_a_workbook_never_crashes_the_reader(data, edits):
    with zipfile.ZipFile(io.BytesIO(XLSX)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = data.draw(st.sampled_from(list(parts)))
    assert_read_or_refused(zipped(parts | {name: spoilt(parts[name], edits)}))
