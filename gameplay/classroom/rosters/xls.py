"""The visible worksheets of an old Excel file.

A damaged file can keep xlrd looping or allocating for ever, so it runs in a process of its own.
"""

import pickle
import subprocess
import sys
from collections.abc import Iterator

from gameplay.classroom.rosters import xls_process
from gameplay.classroom.rosters.limits import workbook_too_large
from gameplay.classroom.rosters.number_formats import shown
from gameplay.classroom.rosters.other_formats import damaged, locked

SECONDS = 20


def xls_sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    command = [sys.executable, "-P", xls_process.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise workbook_too_large() from error
    if done.returncode:
        causes = {xls_process.LOCKED: locked, xls_process.TOO_LARGE: workbook_too_large}
        raise causes.get(done.returncode, damaged)()
    for rows in pickle.loads(done.stdout):
        yield ([shown(*cell) if cell else "" for cell in row] for row in rows)
