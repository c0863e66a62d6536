"""docs/rules.md, the errors and the tests use the same rule numbers."""

import re
from pathlib import Path

from gameplay.rules.errors import Violation

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
RULES = dict(re.findall(r"^\| (\d\.\d) \| \*\*([SRC])\*\* \|", MANUAL, re.MULTILINE))


def test_each_rule_has_a_test_named_for_it():
    source = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    named = re.findall(r"^def test_(\d)_(\d)_([src])_", source, re.MULTILINE)
    assert {(f"{part}.{line}", mark.upper()) for part, line, mark in named} == set(RULES.items())


def test_each_error_names_a_rule_of_the_manual():
    assert {violation.rule for violation in Violation} <= RULES.keys()
