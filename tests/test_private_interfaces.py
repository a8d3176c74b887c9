"""Parts of libraries that they do not promise to keep, and that we lean on.

If one fails after an upgrade, read that library's change and adapt the file that the test names.
"""

import inspect
import subprocess
import sys
from textwrap import dedent

import psycopg
import pytest
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.handlers.asgi import ASGIHandler

from games.models import Match
from games.queries.state import load
from tests.support import play
from tests.support.processes import ROOT


def arguments(function):
    return list(inspect.signature(function).parameters)


@pytest.mark.parametrize(
    ("name", "taken", "is_async"),
    [
        ("load_middleware", ["is_async"], False),
        ("read_body", ["receive"], True),
        ("create_request", ["scope", "body_file"], False),
        ("get_response", ["request"], False),
        ("send_response", ["response", "send"], True),
    ],
)
def test_config_pages_uses_these_steps_of_djangos_handler(name, taken, is_async):
    step = getattr(ASGIHandler, name)
    assert (arguments(step)[1:], inspect.iscoroutinefunction(step)) == (taken, is_async)


def test_config_pages_skips_no_set_up_in_djangos_handler():
    assert ASGIHandler.__init__.__code__.co_names == ("super", "__init__", "load_middleware")


def test_models_prepared_builds_an_instance_as_django_does(ada, bo, django_assert_num_queries):
    state = load(play.start(ada, bo))
    theirs = Match.objects.get()
    assert vars(state.match).keys() == vars(theirs).keys()
    for name, value in vars(theirs._state).items():
        assert getattr(state.match._state, name) == value, name
    with django_assert_num_queries(0):
        assert state.round.match is state.match


def test_models_user_extends_the_hash_that_sessions_are_checked_against():
    for public in ("get_session_auth_hash", "get_session_auth_fallback_hash"):
        assert "_get_session_auth_hash" in getattr(AbstractBaseUser, public).__code__.co_names


SERVER_CHECKS = {
    "unsent bytes are counted": """
        class Transport(abstract.FileDescriptor):
            connected = True
            def startWriting(self): pass
        transport = Transport(reactor=object())
        transport.write(b"12345")
        assert transport._tempDataLen == 5
    """,
    "Daphne calls what we override": """
        source = inspect.getsource(server.Server.run)
        for name in ("listen_success", "listen_error", "http_factory", "ws_factory"):
            assert f"self.{name}" in source, name
        assert isinstance(server.twisted_loop, asyncio.AbstractEventLoop)
    """,
    "Twisted tells a request of its body": """
        source = inspect.getsource(http.HTTPChannel)
        for name in ("gotLength", "handleContentChunk", "requestFactory"):
            assert f".{name}" in source, name
        assert "parsePOSTFormSubmission" in inspect.signature(http.Request).parameters
        assert "self.process()" in inspect.getsource(http.Request.requestReceived)
    """,
    "Autobahn limits what is sent": """
        source = inspect.getsource(ws_protocol.WebSocketProtocol.sendMessage)
        assert "self.maxMessagePayloadSize" in source
    """,
}


@pytest.mark.slow
@pytest.mark.parametrize("check", SERVER_CHECKS)
def test_config_server(check):
    """In a process of its own, since importing Daphne installs an event loop."""
    imports = """
        import asyncio, inspect
        from daphne import server, ws_protocol
        from twisted.internet import abstract
        from twisted.web import http
    """
    program = dedent(imports) + dedent(SERVER_CHECKS[check])
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_config_postgres_catches_the_end_of_psycopgs_wait():
    assert "timeout" in arguments(psycopg.Connection.wait)
    assert issubclass(psycopg.errors._WaitTimeout, Exception)
