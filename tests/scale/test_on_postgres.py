import subprocess
import sys

from tests.support.processes import ROOT, clean_environment


def test_every_test_of_the_database_passes_on_postgresql(postgres):
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "--no-skips",
            "-p",
            "no:cacheprovider",
            "-m",
            "database",
        ],
        cwd=ROOT,
        env=clean_environment(TEST_DATABASE_URL=postgres.url()),
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "database: postgresql" in run.stdout
