import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
CAUSES = {
    "error-duplicate-id.csv": "same ID, 20417, in rows 3 and 5",
    "error-empty.csv": "empty",
    "error-pdf-renamed.csv": "PDF",
}


@pytest.fixture(autouse=True)
def english_terminal(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


@pytest.mark.parametrize("name", [name for name in EXPECTED if "students" in EXPECTED[name]])
def test_a_sample_gives_its_students(name, capsys):
    call_command("roster", "--check", SAMPLES / name)
    assert json.loads(capsys.readouterr().out) == EXPECTED[name]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_a_bad_sample_is_refused_with_its_cause(name):
    with pytest.raises(CommandError, match=CAUSES[name]) as refusal:
        call_command("roster", "--check", SAMPLES / name)
    assert refusal.value.returncode == 1


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot open .*absent\.csv"):
        call_command("roster", "--check", tmp_path / "absent.csv")
