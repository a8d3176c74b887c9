"""Each line of the data file is a module of release 1.0, then its public names and arguments."""

import inspect
import subprocess
import sys
from functools import reduce
from importlib import import_module

import pytest

from games.old_paths import MOVED
from games.services import mail
from tests.support.processes import ROOT

RELEASED = [text.split() for text in (ROOT / "tests/data/release-1.0-names.txt").open()]
# Importing these starts a server's event loop, or compiles code that has no Python signature.
APART = ("config.server", "games.engine.")


def missing(module_name, entries):
    module = import_module(module_name)
    for entry in entries:
        name, _, listed = entry.removesuffix(")").partition("(")
        found = reduce(lambda owner, part: getattr(owner, part, ...), name.split("."), module)
        if found is ...:
            yield f"{module_name}.{name} is gone"
        elif entry.endswith(")"):
            old = listed.split(",") if listed else []
            now = inspect.signature(found).parameters
            added = [now[it] for it in now if it not in old]
            needed = [it for it in added if it.default is it.empty and "VAR" not in it.kind.name]
            positional = [it for it in now if now[it].kind.name == "POSITIONAL_OR_KEYWORD"]
            kept = [it for it in old if it in positional]
            takes_any = {"args", "kwargs"} <= set(now)
            if needed or not (takes_any or set(old) <= set(now)) or positional[: len(kept)] != kept:
                yield f"{module_name}.{entry} now takes {list(now)}"


@pytest.mark.filterwarnings("ignore:games.*has moved")
def test_every_released_name_still_takes_its_arguments():
    near = [row for row in RELEASED if not row[0].startswith(APART)]
    assert [fault for name, *entries in near for fault in missing(name, entries)] == []


@pytest.mark.slow
def test_so_do_those_of_the_engine_and_the_server():
    program = (
        "import django; django.setup(); from tests.test_old_paths import *;"
        "print([f for n, *e in RELEASED if n.startswith(APART) for f in missing(n, e)])"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "[]\n", run.stdout + run.stderr


def test_an_old_path_warns_and_gives_the_same_module(monkeypatch):
    monkeypatch.delitem(sys.modules, "games.limits", raising=False)
    with pytest.warns(DeprecationWarning, match="games.limits has moved to games.runtime.limits"):
        old = import_module("games.limits")
    assert old is import_module("games.runtime.limits")


def test_a_name_that_left_its_module_warns():
    with pytest.warns(DeprecationWarning, match="games.web.profile.challenge has moved"):
        from games.web.profile import challenge
    assert challenge is import_module("games.features.lobby.views.challenges").challenge


def test_no_file_hides_behind_an_old_path():
    modules = [ROOT / "games" / old.replace(".", "/") for old in MOVED if ":" not in old]
    assert [it for it in modules if it.with_suffix(".py").exists()] == []


def test_waiting_on_the_old_outbox_still_sends_the_mail(ada, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    mail.post("address_changed", ada, {}, "ada@example.org")
    with pytest.warns(DeprecationWarning, match="has moved"):
        mail.outbox.submit(int).result()
    assert [message.to for message in mailoutbox] == [["ada@example.org"]]
