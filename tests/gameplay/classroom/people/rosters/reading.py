import io

import openpyxl

from gameplay.classroom.people.rosters.columns import guess_layout
from gameplay.classroom.people.rosters.sheets import read_file, read_text
from gameplay.classroom.people.rosters.students import read_students


def read(source):
    """Bytes as an upload, text as a paste."""
    sheet = read_file(source) if isinstance(source, bytes) else read_text(source)
    return [(each.name, each.id, each.number) for each in read_students(sheet, guess_layout(sheet))]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
