"""python -m tests.benchmark.staff [GROUP ...] [--json]"""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from contextlib import suppress

import aiohttp
import psutil

from tests.benchmark.browsers import Browser
from tests.benchmark.school import School
from tests.benchmark.staff.jobs import GROUPS
from tests.client import with_token
from tests.server import Server

STUDENTS = 24
PAUSE = 0.1
ROW = "{:<52}{:>9}{:>11}{:>10}{:>7}{:>17}{:>8}"


class Desk:
    """An admin who teaches, at work while a class plays."""

    def __init__(self, server, school, show):
        self.server, self.school, self.show = server, school, show
        self.browser = Browser(server.url, {"sessionid": school.classes[0]["teacher"]})
        school.browsers.append(self.browser)

    async def stage(self, call):
        code = f"from tests.benchmark.staff import stage; stage.{call}"
        return await asyncio.to_thread(self.server.shell, code)

    async def send(self, path, fields=None, **files):
        """The reply itself, without following its redirect or giving up on a slow one."""
        http, form = self.browser.http, aiohttp.FormData()
        for name, value in with_token(fields).items():
            for each in value if isinstance(value, list) else [value]:
                form.add_field(name, each)
        for name, data in files.items():
            form.add_field(name, data, filename=name)
        token = next((each.value for each in http.cookie_jar if each.key == "csrftoken"), "")
        is_post = fields is not None or files
        async with http.request(
            "POST" if is_post else "GET",
            path,
            data=form if is_post else None,
            headers={"X-CSRFToken": token, "Accept-Language": "en"},
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(),
        ) as reply:
            return reply.status, await reply.read()

    async def time(self, name, job, status=200, saying=""):
        """Awaits the job while moves are played, checks its reply, and returns its body."""
        await self._bring_a_ready_table_next()
        moves, errors, memory, is_done = [], [], [], asyncio.Event()
        watchers = asyncio.gather(self._play(moves, errors, is_done), self._weigh(memory, is_done))
        began = time.perf_counter()
        try:
            got, body = await job
        finally:
            seconds = time.perf_counter() - began
            is_done.set()
            await watchers
        assert got == status and saying.encode() in body, (name, got, body[-3000:])  # noqa: PT018
        self.show(
            {
                "job": name,
                "seconds": round(seconds, 2),
                "server_mb": round(max(own for own, _ in memory) / 1e6),
                "child_mb": round(max(children for _, children in memory) / 1e6),
                "moves": len(moves),
                "slowest_move_ms": round(1000 * max(moves, default=0)),
                "errors": len(errors),
            }
        )
        return body

    async def _bring_a_ready_table_next(self):
        """A job can be over in less time than a table takes to pass the turn."""
        tables = self.school.tables
        async with asyncio.timeout(120):
            while not (tables[0].actor or all(table.is_over for table in tables)):
                tables.append(tables.pop(0))
                await asyncio.sleep(0.02)

    async def _play(self, moves, errors, is_done):
        tables = self.school.tables
        while not is_done.is_set():
            try:
                if sample := await tables[0].act():
                    moves.append(sample.seconds)
            except Exception as error:
                errors.append(error)
                print(repr(error), file=sys.stderr)
            tables.append(tables.pop(0))
            await asyncio.sleep(PAUSE)

    async def _weigh(self, memory, is_done):
        server = psutil.Process(self.server.process.pid)
        while not is_done.is_set():
            with suppress(psutil.NoSuchProcess):
                children = sum(each.memory_info().rss for each in server.children(recursive=True))
                memory.append((server.memory_info().rss, children))
            await asyncio.sleep(0.05)


async def measure(server, jobs, show):
    async with School([server], STUDENTS) as school:
        desk = Desk(server, school, show)
        await desk.stage("make_admin()")
        work = jobs(desk)
        await anext(work)  # What it stages would otherwise keep the tables waiting.
        await school.admit(school.classes[0])
        await desk.send("/teach/account/")
        await anext(work, None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"There is no group {min(unknown)}. Choose from: {', '.join(GROUPS)}.")

    def show(figures):
        print(json.dumps(figures) if options.json else ROW.format(*figures.values()), flush=True)

    if not options.json:
        headings = "job", "seconds", "server MB", "child MB", "moves", "slowest move ms", "errors"
        print(ROW.format(*headings))
    for group in options.groups or GROUPS:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(folder, "tests.benchmark.settings") as server,
        ):
            asyncio.run(measure(server, GROUPS[group], show))
            print(server.errors, end="", file=sys.stderr)


if __name__ == "__main__":
    main()
