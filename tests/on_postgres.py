"""Runs the tests that use Django's test database on a PostgreSQL server of their own.

Arguments go to pytest.
"""

import os
import sys

import pytest
from django.db import connection

from tests.support.processes import Postgres

if __name__ == "__main__":
    if not Postgres.program:
        sys.exit("PostgreSQL is not installed")
    with Postgres() as server:
        os.environ["TEST_DATABASE_URL"] = server.url()
        status = pytest.main(["-m", "database", *sys.argv[1:]])
    if status == pytest.ExitCode.OK and connection.vendor != "postgresql":
        sys.exit(f"The tests ran on {connection.vendor}")
    sys.exit(status)
