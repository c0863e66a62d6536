"""What the staff upload."""

import io
import json
import zipfile

import openpyxl
from PIL import Image

from tests.server import ROOT

SHEET = "xl/worksheets/sheet1.xml"


def pack(cycles, suffix=""):
    """The shipped pack with copies of its cycles. A suffix changes every cycle."""
    content = json.loads((ROOT / "lifecycle/content.json").read_bytes())
    shipped = content["cycles"]
    copies = [shipped[n % len(shipped)] | {"key": f"copy-{n}"} for n in range(len(shipped), cycles)]
    content["cycles"] = [
        cycle | {"summary": {code: text + suffix for code, text in cycle["summary"].items()}}
        for cycle in shipped + copies
    ]
    return json.dumps(content, ensure_ascii=False).encode()


def picture(kind, megapixels):
    side = int((megapixels * 1e6) ** 0.5)
    file = io.BytesIO()
    red = Image.radial_gradient("L").resize((side, side))
    Image.merge("RGB", [red, red.rotate(10), red.rotate(20)]).save(file, kind)
    return file.getvalue()


def class_list(students):
    book = openpyxl.Workbook()
    book.active.append(["Student ID", "Name"])
    for number in range(students):
        book.active.append([10_000 + number, f"น้ำฝน ทุ่งดาวเรือง {number}"])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook_with(part, before, xml):
    """An empty class list, with more XML in one of its parts."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(class_list(0))) as plain,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as swollen,
    ):
        assert before in plain.read(part).decode()
        for name in plain.namelist():
            text = plain.read(name).decode()
            swollen.writestr(name, text.replace(before, xml + before) if name == part else text)
    return file.getvalue()


def one_long_row(cells):
    return workbook_with(SHEET, "</sheetData>", f"<row>{'<c/>' * cells}</row>")
