"""Text split into rows and cells, whatever its separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from gameplay.classroom.people.rosters.headings import count_headings
from gameplay.classroom.people.rosters.limits import RosterError, within_limits

SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"
DECLARED = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*\n', re.IGNORECASE)
LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")

HeadingCounter = Callable[[list[str]], int]


def split_text(text: str, count: HeadingCounter = count_headings) -> list[list[str]]:
    """`count` says how many of a row's cells are headings, which helps to tell the separator."""
    text = LINE_END.sub("\n", re.sub("[\ufeff\x00\x1e\x1f]", "", text))
    if declared := DECLARED.match(text):  # Excel hides this line, so it gets no row number.
        return within_limits(_rows(text[declared.end() :], declared[1]))
    sample = text.lstrip("\n")[:100_000]
    best = max(SEPARATORS, key=lambda separator: _fit(sample, separator, count))
    return within_limits(_rows(text, best if any(_fit(sample, best, count)) else NO_SEPARATOR))


def _fit(sample: str, separator: str, count: HeadingCounter) -> tuple[int, int]:
    """How many headings this separator brings out, then how many rows it splits alike."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = list(islice(filter(None, reader), 100))
    split = [row for row in rows if len(row) > 1]
    headings = max((count(row[:100]) for row in split), default=0)
    # One comma in a list of names is part of a name. Nobody types a tab in one.
    if not split or (separator != "\t" and not headings and len(split) * 2 < len(rows)):
        return 0, 0
    return headings, max(Counter(map(len, split)).values())


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A last line of our own shows whether an open quotation mark has swallowed the rest.
    end = "\x1e"
    lines = io.StringIO(f"{text}\n{end}")
    number = 0
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
            if row and row[-1].endswith("\n" + end):
                raise _open_quote(number + 1)
            number += 1
            yield [] if row == [end] else row
    except csv.Error as error:
        raise _open_quote(number + 1) from error


def _open_quote(row: int) -> RosterError:
    return RosterError(
        _("Row %(row)s has a quotation mark that is never closed, or a cell that is far too long.")
        % {"row": row}
    )
