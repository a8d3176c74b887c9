import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from hypothesis import settings

from games.operations.audit import differences
from games.runtime import limits
from games.services import tokens
from tests.support import play
from tests.support.processes import ROOT, Postgres, Redis, Site

SLOW_FOLDERS = {ROOT / "tests" / name for name in ("browser", "coach", "engine", "workers")}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,  # it would time the machine
    suppress_health_check=[],  # where CI is set, the default leaves one out
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="a skipped test fails")
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_configure(config):
    if config.getoption("--quick"):
        config.option.markexpr = "not slow"


def pytest_ignore_collect(collection_path, config):
    """Merely importing the engine's tests compiles it."""
    return (config.getoption("--quick") and collection_path in SLOW_FOLDERS) or None


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker("database")
        if not SLOW_FOLDERS.isdisjoint(item.path.parents):
            item.add_marker("slow")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"database: {connection.vendor}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _without_skips((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _without_skips((yield), collector.config)


def _without_skips(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped, but must run: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _fresh_limits():
    caches["default"].clear()
    limits.local_counts.reset()


@pytest.fixture
def ada(db):
    return play.account("Ada")


@pytest.fixture
def bo(db):
    return play.account("Bo")


@pytest.fixture(scope="session")
def site():
    """One running site that tests share. Tests that stop or restart one start their own."""
    with Site(DOUBLECROSS_LIMIT_FACTOR="20") as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.program:
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    if not Redis.program:
        pytest.skip("Redis is not installed")
    with Redis() as running:
        yield running


@pytest.fixture
def audited(db):
    yield
    assert list(differences()) == []


@pytest.fixture
def as_user(db):
    """A browser signed in as this user, or a stranger's."""

    def client_of(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_of


@pytest.fixture
def api(db):
    def call(user, path, **body):
        method, _, path = path.partition(" ")
        headers = {"Authorization": f"Bearer {tokens.issue(user)}"} if user else {}
        if method == "GET":
            return Client().get(f"/api/v1/{path}", headers=headers)
        return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers)

    return call
