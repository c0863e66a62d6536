"""Lists whose headings do not settle what they hold, and what the teacher is told about them."""

import pytest

from gameplay.classroom.people.rosters.columns import guess_layout
from gameplay.classroom.people.rosters.notes import notes_on
from gameplay.classroom.people.rosters.sheets import read_text
from gameplay.classroom.people.rosters.students import read_students
from tests.gameplay.classroom.people.rosters.reading import read

NAMES = ["Ann Lee", "Bo Chan", "Cy Ward"]
CITIZENS = ["1103700123458", "1509901234569", "1234567890121"]
SAME_CHECK = ["6907031120013", "6907031120021", "6907031120030"]


def listed(heading, ids):
    rows = [f"{each}\t{name}" for each, name in zip(ids, NAMES, strict=False)]
    return "\n".join([f"{heading}\tName", *rows] if heading else rows)


def ids_of(text):
    return [school_id for _name, school_id, _number in read(text)]


@pytest.mark.parametrize("heading", ["", "Student ID", "รหัสนักศึกษา", "เลขประจำตัว", "Reg. No"])
@pytest.mark.parametrize(
    "ids",
    [
        SAME_CHECK,
        ["69-070311-2001-4", "69-070311-2002-2"],
        ["116510001001-0", "116510001002-0"],
        ["1234567890121", "1234567890122", "1234567890123"],
    ],
)
def test_a_universitys_ids_are_kept(heading, ids):
    assert ids_of(listed(heading, ids)) == ids


@pytest.mark.parametrize(
    ("heading", "ids"),
    [
        ("", CITIZENS),
        ("Student ID", CITIZENS),
        ("รหัสนักศึกษา", CITIZENS),
        ("Student ID", [*CITIZENS[:2], "1234567890129"]),
        ("เลขประจำตัวประชาชน", ["1234567890122", "1234567890123"]),
        ("National ID", SAME_CHECK),
        ("รหัสนักศึกษา", ["6-9070-31120-01-9"]),
        ("", SAME_CHECK[:1]),
    ],
)
def test_citizen_ids_are_blanked(heading, ids):
    assert not any(map(str.isdecimal, str(read_text(listed(heading, ids)).rows)))


@pytest.mark.parametrize("others", [["0412", "0413"], ["6907031120015", "6907031120016"]])
def test_a_newcomers_citizen_id_is_blanked_among_student_ids(others):
    assert ids_of(listed("Student ID", [*others, CITIZENS[0]])) == [*others, None]


@pytest.mark.parametrize(
    "ids", [SAME_CHECK, ["690703112001", "690703112002"], ["69-070311-2001-4"]]
)
@pytest.mark.parametrize("line", ["{n} {id} {name}", "{n}. {name} {id}", "{id} {name}"])
def test_long_ids_can_be_typed_in_lines(ids, line):
    lines = [line.format(n=n + 1, id=each, name=NAMES[n]) for n, each in enumerate(ids)]
    assert ids_of("\n".join(lines)) == ids


@pytest.mark.parametrize(
    "text",
    [
        "CRN,Banner,Name\n30412,0412,Ann Lee\n30420,0413,Bo Chan",
        "Name,Phone,Campus no.\nAnn Lee,0812345678,0412\nBo Chan,0812345679,0413",
        "30412,0412,Ann Lee\n30412,0413,Bo Chan",
        "รหัสวิชา,ทะเบียน,ชื่อ\n30412,0412,Ann Lee\n30420,0413,Bo Chan",
        "canvas_user_id,user_id,full_name\n51877,0412,Ann Lee\n51902,0413,Bo Chan",
        "User ID,Student ID,Name\n51877,0412,Ann Lee\n51902,0413,Bo Chan",
        "Org Defined ID,Name,Role\n#0412,Ann Lee,Learner\n#0413,Bo Chan,Learner\n#9,Al,Instructor",
        "#0412,Ann Lee\n#0413,Bo Chan",
        "Seat,ID,Name\nA1,0412,Ann Lee\nB-12,0413,Bo Chan",
        "เลขที่,รหัส,ชื่อ\n1ก,0412,Ann Lee\n1ข,0413,Bo Chan",
        "ID,Name,Status\n0412,Ann Lee,\n0499,Al Gone,Withdrawn\n0413,Bo Chan,Enrolled",
        "# Biology\n# student_id, last_name, first_name, status, permission\n0412 ,Lee ,Ann ,C ,0\n"
        "#0498,Off,Al,C,0\n0499,Gone,Al,D,0\n0413,Chan,Bo,C,\nta1,Ray,Tim,C,5",
        "ID,Name\n0412,Ann Lee\n\nGroup 2\nStudent ID,Full name\n0413,Bo Chan",
        "ID,Name\n0412,Ann Lee\n0413,Bo Chan\n\nVisits\nName,Role\nAnn Lee,Guest",
    ],
)
def test_the_students_own_id_is_found(text):
    assert read(text) == [("Ann Lee", "0412", None), ("Bo Chan", "0413", None)]


@pytest.mark.parametrize(
    "text",
    [
        "Nickname\nAnn Lee\nBo Chan\nCy Ward",
        "Oppilas;Luokka\nAnn Lee;4/1\nBo Chan;4/1\nCy Ward;4/1",
        "Biology\nPerson,Mail\nAnn Lee,a@b.example\nBo Chan,b@b.example\nCy Ward,c@b.example",
        "Person,Sex\nAnn Lee,F\nBo Chan,M\nCy Ward,M",
        "Ann Lee,absent\nBo Chan,7\nCy Ward,9",
        "ID,Name\n30412,Ann Lee\n30412,Bo Chan\n30412,Cy Ward",
        "Name,Quiz,Born\nAnn Lee,100,2011\nBo Chan,110,2012\nCy Ward,120,2010",
        "Full Name\tUser Action\tTimestamp\nAnn Lee\tJoined\t9:01\nBo Chan\tJoined\t9:02\n"
        "Ann Lee\tLeft\t9:30\nCy Ward\tJoined\t9:31",
        "Name,Email\nAnn Lee,a@b.example\nBo Chan,\nAnn Lee,a@b.example\nCy Ward,",
        "1. Participants\nName,Role\nTim Ray,Organiser\nAnn Lee,Presenter\nBo Chan,Attendee\n"
        "Cy Ward,Attendee\n\n2. Engagement\nName,Kind\nAnn Lee,Raised hand",
    ],
)
def test_only_the_names_are_taken(text):
    assert read(text) == [(name, None, None) for name in NAMES]


def test_a_guessed_id_may_have_been_formatted_as_a_number():
    assert ids_of(listed("Perm #", ["6,410,231", "6,410,288"])) == ["6410231", "6410288"]


def test_many_accents_are_told_from_another_script():
    names = ["Þórður Ægisson", "Åse Løvnäs"]
    assert [name for name, _id, _number in read("\n".join(names).encode("cp1252"))] == names


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (listed("ID", CITIZENS), "citizen IDs were blanked (rows: 2–4)"),
        (listed("ID", ["6.90703E+12"]), "had rounded were blanked (rows: 2)"),
        (listed("ID", SAME_CHECK), "kept as student IDs (rows: 2–4)"),
        (listed("Seat", ["1", "2A", "3"]), "left empty (rows: 3)"),
        (listed("Perm #", ["0412"]), "check them: Perm # → Student ID."),
        ("Name\nAnn Lee\nTotal: 1", "left out (rows: 3)"),
        ("Nickname\nAnn", "Row 1 was taken for headings"),
    ],
)
def test_the_teacher_is_told(text, note):
    sheet = read_text(text)
    layout = guess_layout(sheet)
    [said] = notes_on(sheet, layout, read_students(sheet, layout))
    assert note in said
