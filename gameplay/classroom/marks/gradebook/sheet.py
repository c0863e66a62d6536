"""A grade book as a spreadsheet. As in a session's export, a missing mark is an empty cell."""

from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from gameplay.classroom.dates import write_moment
from gameplay.classroom.marks.export import Sheet, plain, student_cells, student_headings
from gameplay.classroom.marks.gradebook.book import Book
from gameplay.classroom.marks.shares import rounded


def book_sheet(book: Book, time_zone: str) -> Sheet:
    heading = _("%(number)s. %(title)s, %(date)s (out of 100, weight %(weight)s)")
    sessions = [
        heading
        % {
            "number": number,
            "title": plain(column.title),
            "date": write_moment(column.assignment.opens_at, ZoneInfo(time_zone)).split()[0],
            "weight": column.assignment.weight,
        }
        for number, column in enumerate(book.columns, start=1)
    ]
    total = _("Total (out of %(full)s)") % {"full": book.school_class.full_marks}
    sheet: Sheet = [[*student_headings(), *sessions, total, _("Remarks")]]
    for line in book.lines:
        remarks = [f"{n}: {cell.remark}" for n, cell in enumerate(line.cells, 1) if cell.remark]
        sheet.append(
            [
                *student_cells(line.student.learner, line.student),
                *(rounded(cell.mark) for cell in line.cells),
                rounded(line.total),
                "; ".join(remarks) or None,
            ]
        )
    return sheet
