import json
import subprocess
import sys

import pytest

from tests.server import ROOT

pytestmark = pytest.mark.slow


def test_the_benchmark_does_each_job_while_a_class_plays():
    command = [sys.executable, "-m", "tests.benchmark.staff", "pack-8", "--json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    jobs = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, "")
    assert [job["errors"] for job in jobs] == [0] * 7
    assert min(job["moves"] for job in jobs) > 0
