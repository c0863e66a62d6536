import pytest

from tests.browser.conftest import LAPTOP

pytestmark = pytest.mark.slow
TALLEST_AND_DEEPEST = "น้ำ ปิ๊ง ซึ้ง ผู้"
MEASURE = """async (text) => {
    const { fontFamily } = getComputedStyle(document.querySelector("input:not([type=hidden])"));
    const font = `100px ${fontFamily}`;
    const faces = await document.fonts.load(font, text);
    const box = Object.assign(document.createElement("canvas").getContext("2d"), { font });
    const letters = box.measureText(text);
    return {
        fonts: faces.map((face) => face.family),
        above: letters.fontBoundingBoxAscent - letters.actualBoundingBoxAscent,
        below: letters.fontBoundingBoxDescent - letters.actualBoundingBoxDescent,
    };
}"""


@pytest.mark.parametrize("path", ["/join/", "/admin/login/"])
def test_thai_has_a_font_of_ours_with_room_for_its_marks(visit, path):
    room = visit(path, LAPTOP).evaluate(MEASURE, TALLEST_AND_DEEPEST)
    assert "Sarabun Thai" in room["fonts"]
    assert min(room["above"], room["below"]) >= 0
