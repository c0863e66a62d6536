import pytest
from django.core.exceptions import ValidationError

from lifecycle.text import LineField, escape_controls, text_from_html, without_controls

DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
HARMLESS = (
    "น้ำฝน ปิติ\u200bพยาธิใบไม้ ๑๒ ฯลฯ",
    "👩\u200d🔬 ❤\ufe0f 👍🏽 🇹🇭 1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "30\u00a0µm",
)


def test_html_loses_its_tags_and_then_its_entities():
    assert text_from_html("<em>น้ำ</em> &amp; &lt;b&gt;") == "น้ำ & <b>"


@pytest.mark.parametrize("text", HARMLESS)
def test_thai_and_emoji_are_unharmed(text):
    assert without_controls(text) == escape_controls(text) == LineField().clean(text) == text


def test_controls_are_dropped_replaced_or_escaped():
    assert without_controls(f"a{DIRECTION_MARKS}\x00\x1b\x7f\x9b\ud800\ufeff\uffffb") == "ab"
    assert without_controls("a\x07b", " ") == "a b"
    assert escape_controls("a\x1b\u202e") == r"a\x1b\u202e"


def test_line_breaks_part_words_or_are_kept():
    assert without_controls("a\nb\tc\u2028d") == "a b c d"
    assert without_controls("a\r\n\tb\x0bc\u202e", keep_lines=True) == "a\r\n\tb c"


def test_a_line_of_controls_alone_is_empty():
    assert LineField().clean("\u202e Quiz") == "Quiz"
    with pytest.raises(ValidationError, match="required"):
        LineField().clean("\u202e ")
