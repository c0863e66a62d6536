"""A server for a browser test, which looks into its database often."""

import json
import subprocess

from tests.server import Server

CONSOLE = """
import contextlib, io, json, sys, traceback
for line in sys.stdin:
    printed, error = io.StringIO(), ""
    try:
        with contextlib.redirect_stdout(printed):
            exec(json.loads(line), dict(globals()))
    except Exception:
        error = traceback.format_exc()
    print(json.dumps([printed.getvalue(), error]), flush=True)
"""


class Site(Server):
    console = None

    def shell(self, code):
        """In one process for the whole test: starting Django would be most of each look."""
        self.console = self.console or self.popen(
            *("shell", "-v", "0", "-c", CONSOLE),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        print(json.dumps(code), file=self.console.stdin, flush=True)
        printed, error = json.loads(self.console.stdout.readline())
        assert not error, error
        return printed.strip()

    def stop(self, *how):
        if self.console:
            self.console.communicate()
            self.console = None
        super().stop(*how)

    def go_to_day(self, day):
        """Starts it again, with its clock so many days ahead."""
        self.stop()
        self.environment["TEST_DAYS_AHEAD"] = str(day)
        self.start()
