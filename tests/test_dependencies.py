import ast
import re
import sys
from importlib.metadata import packages_distributions

import pytest

from tests.support.processes import ROOT


def canonical(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def named_in(*files):
    lines = [line for name in files for line in (ROOT / name).read_text().splitlines()]
    return {canonical(found[0]) for line in lines if (found := re.match(r"\w[\w.-]*", line))}


def imported_by(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folders", "files"),
    [
        (["config", "games"], ["requirements.in"]),
        (["tests", "benchmarks"], ["requirements.in", "requirements-dev.in"]),
    ],
)
def test_everything_imported_is_declared(folders, files):
    own = {*sys.stdlib_module_names, "config", "games", "tests", "benchmarks"}
    own |= {"django_stubs_ext", "polib"}  # for checking types and catalogues, never on a site
    providers, declared = packages_distributions(), named_in(*files)
    modules = set(imported_by(*folders)) - own
    assert [it for it in modules if not declared & set(map(canonical, providers[it]))] == []


@pytest.mark.parametrize("name", ["requirements", "requirements-dev"])
def test_everything_declared_is_locked(name):
    assert named_in(f"{name}.in") - named_in(f"{name}.txt") == set()
