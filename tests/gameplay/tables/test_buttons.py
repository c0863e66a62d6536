import pytest

from gameplay.tables.buttons import Button, pressed


@pytest.mark.parametrize(
    ("data", "button"),
    [
        ({"button": "save"}, Button("save")),
        ({"button": "withdraw:12"}, Button("withdraw", "12")),
        ({"name": "Fah"}, Button()),
    ],
)
def test_a_button_has_a_name_and_may_have_a_subject(rf, data, button):
    assert pressed(rf.post("/", data)) == button


@pytest.mark.parametrize("subject", ["", "x", "-1", "9" * 19])
def test_a_subject_that_is_no_key_has_no_number(subject):
    assert Button("withdraw", subject).number is None
