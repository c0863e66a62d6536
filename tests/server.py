"""A real server process on loopback, run from the installed wheel, with its own data folder."""

import os
import re
import shutil
import signal
import subprocess
from functools import cache
from pathlib import Path

from tests import wheel
from tests.postgres import create_database

ROOT = Path(__file__).parent.parent


@cache
def database_of(folder):
    """When the suite runs on PostgreSQL, each data folder has a database, as it has on SQLite."""
    cluster = os.environ.get("TEST_DATABASE_URL")
    return create_database(cluster) if cluster else ""


class Server:
    def __init__(self, folder, settings="tests.settings", command=None, **environment):
        self.folder = Path(folder)
        if command is None:
            packages = wheel.installed()
            command = [shutil.which("parasite-islands", path=packages / "bin")]
            environment["PYTHONPATH"] = str(packages)
        self.command = command
        self.port = 0
        self.process = None
        if "DATABASE_URL" not in environment:
            environment["DATABASE_URL"] = database_of(self.folder)
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": settings,
            "LC_ALL": "C.UTF-8",
            "PARASITE_ISLANDS_DATA": str(folder),
            "PYTHONUTF8": "1",
            "TEST_SERVER": "1",
            **environment,
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        return self._log.read_text("utf-8")

    def start(self):
        """Start on a free port, or again on the same one."""
        self.folder.mkdir(exist_ok=True)
        self._log = self.folder / f"errors-{id(self)}.log"
        arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        with self._log.open("a") as log:
            self.process = self.popen(*arguments, stdout=subprocess.PIPE, stderr=log)
        self.banner = self.process.stdout.read1().decode()
        port = re.search(r"127\.0\.0\.1:(\d+)", self.banner)
        assert port, self.errors
        self.port = int(port[1])
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(timeout=20)
        self.process.stdout.close()

    def popen(self, *arguments, **options):
        """Not in the checkout, from which `python -m` in a child process would import."""
        command = [*self.command, *arguments]
        return subprocess.Popen(command, cwd=wheel.folder(), env=self.environment, **options)

    def run(self, *arguments):
        """Run a subcommand on this server's data."""
        return subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=wheel.folder(),
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
        )

    def shell(self, code):
        done = self.run("shell", "-v", "0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
