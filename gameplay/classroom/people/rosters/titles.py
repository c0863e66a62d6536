"""Titles in front of a name."""

import re

PLAIN = (
    r"เด็กชาย|เด็กหญิง|นางสาว|ด\. ?[ชญ](?:\.| |$)|ด[ชญ](?:\.| |$)|น\. ?ส(?:\.| |$)|นส(?:\.| |$)"
    r"|(?:นาย|นาง|Miss|Master)(?: |$)|(?:Mr|Mrs|Ms)(?:\.| |$)"
)
TITLE = re.compile(PLAIN, re.IGNORECASE)
# In นายิกา a vowel follows that cannot begin a name, so the ย is the name's own.
JOINED_NAI = re.compile(r"นาย(?=[ก-ฮเ-ไ]\S|[A-Za-z])")


def is_title(text: str) -> bool:
    return bool(TITLE.fullmatch(text))


def without_title(name: str, *, title_apart: bool = False) -> str:
    """With the title in a cell of its own, a name that begins with นาย is just that."""
    found = TITLE.match(name) or (None if title_apart else JOINED_NAI.match(name))
    return name[found.end() :].strip() if found else name
