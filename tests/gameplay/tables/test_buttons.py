import pytest

from gameplay.tables.buttons import Button, pressed


@pytest.mark.parametrize(
    ("data", "button"),
    [
        ({"button": "save"}, Button("save")),
        ({"button": "withdraw:12"}, Button("withdraw", "12")),
        ({"action": "save"}, Button("save")),
        ({"withdraw": "12"}, Button("withdraw", "12")),
        ({"classmates": ""}, Button("classmates")),
        ({"table": "", "cycle": "fasciola"}, Button("cycle", "fasciola")),
        ({"name": "Fah"}, Button()),
    ],
)
def test_todays_buttons_and_the_released_ones_read_alike(rf, data, button):
    assert pressed(rf.post("/", data)) == button


@pytest.mark.parametrize("subject", ["", "x", "-1", "9" * 19])
def test_a_subject_that_is_no_key_has_no_number(subject):
    assert Button("withdraw", subject).number is None
