"""Each mistake in a site's set-up ends in one sentence, with no traceback and no secret."""

import resource

import pytest
from django.db.utils import ConnectionHandler
from django.test import Client

from config import environment
from games.operations.checkup import database, services
from games.runtime import trouble
from tests.support.mail import MailServer
from tests.support.processes import LONG_PATIENCE, Site, free_port

SECRET = "hunter2"


def refusal(command="doctor", site=None, **variables):
    result = (site or Site(**variables)).manage(command, timeout=LONG_PATIENCE)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert SECRET not in result.stdout + result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("name", "value", "read", "words"),
    [
        ("DATABASE_URL", f"postgres://me:{SECRET}/x@127.0.0.1/db", environment.database, "%2F"),
        ("DATABASE_URL", f"postgres://me:12/{SECRET}@127.0.0.1/db", environment.database, "%2F"),
        ("DATABASE_URL", "postgres://me@127.0.0.1", environment.database, "names no database"),
        ("DATABASE_URL", f"mysql://me:{SECRET}@127.0.0.1/db", environment.database, "postgres://"),
        ("REDIS_URL", f"redis://:{SECRET}#1@127.0.0.1", environment.redis_url, "%23"),
        ("EMAIL_URL", f"smtp://me:{SECRET}?@127.0.0.1", environment.mail, "%3F"),
        ("PUBLIC_URL", "dots.example.org", environment.public_url, "https://"),
        ("PUBLIC_URL", "https://example.org/dots", environment.public_url, "no path"),
        ("PUBLIC_URL", f"https://:{SECRET}@example.org", environment.public_url, "https://"),
        ("COUNT", "two", lambda: environment.number("COUNT", 2), "such as 2"),
        ("OPEN", "maybe", lambda: environment.flag("OPEN", True), "true"),
    ],
)
def test_an_unreadable_variable_is_named(monkeypatch, name, value, read, words):
    monkeypatch.setenv(name, value)
    with pytest.raises(environment.SetupError, match=f"^{name}.*{words}") as error:
        read()
    assert SECRET not in str(error.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("https://Käse.example/", "https://xn--kse-qla.example"),
        ("https://straße.example:443", "https://xn--strae-oqa.example"),
        ("http://[2001:DB8:0::1]:8000", "http://[2001:db8::1]:8000"),
    ],
)
def test_the_public_address_is_written_as_a_browser_writes_it(monkeypatch, typed, origin):
    monkeypatch.setenv("PUBLIC_URL", typed)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("url", "at_once"),
    [
        ("smtps://h:465", True),
        ("smtp+tls://h:465", True),
        ("smtps://h", True),
        ("smtps://h:587", False),
    ],
)
def test_port_465_speaks_tls_from_the_start(monkeypatch, url, at_once):
    monkeypatch.setenv("EMAIL_URL", url)
    found = environment.mail()
    assert (found.get("EMAIL_USE_SSL", False), found["EMAIL_USE_TLS"]) == (at_once, not at_once)


@pytest.mark.slow
def test_odd_secrets_and_hosts_are_taken_as_written():
    site = Site(
        SECRET_KEY="$abc", REDIS_URL="redis://:a,b@127.0.0.1:1", PUBLIC_URL="http://[fd00::1]"
    )
    shown = "settings.SECRET_KEY, len(cache._servers), settings.ALLOWED_HOSTS[-1]"
    program = (
        f"from django.conf import settings; from django.core.cache import cache; print({shown})"
    )
    assert site.manage("shell", "-v0", "-c", program).stdout == "$abc 1 [fd00::1]\n"


@pytest.mark.slow
def test_trouble_in_the_data_folder_is_explained():
    site = Site()
    assert "The set-up works" in site.manage("doctor").stdout
    (site.folder / "data/doublecross.sqlite3").write_bytes(b"noise" * 1000)
    assert "damaged" in refusal("serve", site)
    (site.folder / "data/secret-key").write_text("")
    assert "secret-key is empty" in refusal("serve", site)


@pytest.mark.slow
@pytest.mark.parametrize("room", [0, 100_000])
def test_a_first_start_on_a_full_disk_says_so(room):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    site = Site(PYTHONDONTWRITEBYTECODE="1")
    result = site.manage("serve", "--port", "0", preexec_fn=fill_disk, timeout=LONG_PATIENCE)
    assert ("is full" in result.stderr, len(result.stderr.splitlines())) == (True, 1), result.stderr


@pytest.mark.slow
def test_each_way_to_miss_postgresql_has_its_own_sentence(postgres, monkeypatch, tmp_path):
    postgres.run_sql("CREATE ROLE guarded LOGIN PASSWORD 'right'; CREATE ROLE plain LOGIN")
    postgres.run_sql("CREATE DATABASE ascii ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    rules = postgres.folder / "data/pg_hba.conf"
    rules.write_text("host all guarded 127.0.0.1/32 scram-sha-256\n" + rules.read_text())
    postgres.run_sql("SELECT pg_reload_conf()")
    here = f"127.0.0.1:{postgres.port}"
    assert "no database named missing" in refusal("serve", DATABASE_URL=postgres.url("missing"))
    for url, words in {
        f"postgres://guarded:{SECRET}@{here}/postgres": "user or password",
        f"postgres://nobody@{here}/postgres": "no such user",
        f"postgres://plain@{here}/postgres": "may not create tables",
        f"{postgres.url()}?sslmode=require": "requires TLS",
        f"{postgres.url()}?sslmode=yes": "unknown sslmode",
        f"postgres:///postgres?host={tmp_path}": f"socket in {tmp_path}",
        f"postgres://me@127.0.0.1:{free_port()}/db": "No PostgreSQL listens",
        postgres.url("ascii"): "SQL_ASCII",
    }.items():
        monkeypatch.setenv("DATABASE_URL", url)
        monkeypatch.setattr(
            database,
            "connection",
            ConnectionHandler({"default": environment.database()})["default"],
        )
        assert words in database.reachable(), url


@pytest.mark.slow
def test_redis_is_checked(redis, settings):
    settings.REDIS_URL = redis.url
    assert services.redis_answers() is None
    settings.REDIS_URL = redis.url.replace("//", f"//nobody:{SECRET}@")
    assert "password" in services.redis_answers()
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert "No Redis answers" in services.redis_answers()


@pytest.mark.slow
def test_the_doctor_sends_a_test_mail():
    with MailServer() as server:
        site = Site(EMAIL_URL=server.url)
        assert site.manage("doctor", "--mail", "me@example.org").returncode == 0
        assert [message["To"] for message in server.messages] == ["me@example.org"]
        server.answers[b"DATA"] = b"554 No spam"
        assert "554 'No spam'" in site.manage("doctor", "--mail", "me@example.org").stderr
        assert "TLS" in refusal(EMAIL_URL=server.url.replace("smtp", "smtp+tls"))
    assert "No mail server answers" in refusal(site=site)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ({"Host": "tunnel.example"}, "set PUBLIC_URL"),
        ({"Origin": "https://tunnel.example"}, "set PUBLIC_URL"),
        ({"Origin": "null"}, "Referrer-Policy"),
    ],
)
def test_a_proxys_mistake_is_named_on_the_page_and_in_the_log(caplog, monkeypatch, headers, words):
    monkeypatch.setattr(trouble, "_last_said", {})
    page = Client(enforce_csrf_checks=True).post("/play/", headers=headers)
    assert (words in page.text, words in caplog.text) == (True, True)
    assert "ALLOWED_HOSTS" not in caplog.text
