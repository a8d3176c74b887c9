import subprocess
import sys
from io import StringIO

import pytest

from games.engine.protocol import serve

LAST_LINE = "1 1 10 0 1 2"


def replies(level, text):
    out = StringIO()
    serve(level, StringIO(text), out)
    return out.getvalue().splitlines()


def test_one_answer_for_each_request():
    assert replies("master", f"{LAST_LINE}\r\n  1 2  5000 0 1 2 3") == ["3 1 exact", "5 -2 exact"]


@pytest.mark.parametrize(
    ("request_line", "reason"),
    [
        ("", "ROWS COLS"),
        ("2 2", "ROWS COLS"),
        ("2 2 10 -1", "whole numbers"),
        ("2 2 10 7.5", "whole numbers"),
        ("2 2 ten", "whole numbers"),
        ("2 2 10 ٣", "whole numbers"),
        ("0 2 10", "1 to 12"),
        ("2 13 10", "1 to 12"),
        ("2 2 10 12", "0 to 11"),
        ("2 2 10 3 3", "twice"),
        ("2 2 " + "9" * 400, "milliseconds"),
        ("1 1 10 0 1 2 3", "full"),
        pytest.param("2 2 10" + " 1" * 100_000, "characters", id="over-long"),
    ],
)
def test_a_bad_request_gets_a_reason_and_the_engine_goes_on(request_line, reason):
    refusal, answer = replies("practice", f"{request_line}\n{LAST_LINE}\n")
    assert refusal.startswith("error: ")
    assert reason in refusal
    assert answer == "3 0 estimate"


@pytest.mark.parametrize("program", [["-m", "games.engine"], ["manage.py", "engine"]])
def test_the_command_survives_a_bom_and_bytes_that_are_not_text(program):
    requests = f"{LAST_LINE.strip()}\r\n".encode("utf-8-sig") + b"\xff\xfe\n" + LAST_LINE.encode()
    command = [sys.executable, *program, "--level", "master"]
    first, refusal, last = subprocess.check_output(command, input=requests).decode().splitlines()
    assert refusal.startswith("error: ")
    assert first == last == "3 1 exact"
