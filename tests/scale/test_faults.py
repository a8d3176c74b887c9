import subprocess
import sys

import pytest

from tests.support.processes import ROOT


@pytest.mark.slow
@pytest.mark.usefixtures("postgres", "redis")  # skipped where they are not installed
def test_a_short_run_of_every_kind_of_death_loses_nothing():
    command = [sys.executable, "-m", "benchmarks.site.faults", "--faults", "6", "--matches", "4"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
