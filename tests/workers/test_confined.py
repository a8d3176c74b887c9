import os
import threading

import psutil
import pytest

from games import records
from games.workers import Busy, confined
from tests.workers import calls


def test_a_call_runs_in_a_process_that_is_gone_afterwards():
    process = confined.call(os.getpid)
    assert (process != os.getpid(), psutil.pid_exists(process)) == (True, False)


def test_a_readers_error_comes_back_whole():
    with pytest.raises(records.RecordError, match="cannot read “100%s”") as refused:
        confined.call(records.read, '[Size "2"] a1-b1 100%s')
    assert refused.value.phrase.render() == str(refused.value)
    with pytest.raises(records.SizeNeeded):
        confined.call(records.read, "a1-b1")


def test_memory_is_capped():
    assert confined.call(calls.hold, confined.MOST_BYTES // 2, 0) is None
    with pytest.raises(confined.TooCostly):
        confined.call(calls.hold, confined.MOST_BYTES, confined.WAIT_SECONDS // 2)


def test_working_is_capped(monkeypatch):
    monkeypatch.setattr(confined, "CPU_SECONDS", 1)
    monkeypatch.setattr(confined, "WAIT_SECONDS", 3600)
    with pytest.raises(confined.TooCostly):
        confined.call(sum, range(10**15))


def test_so_is_waiting(monkeypatch, tmp_path):
    monkeypatch.setattr(confined, "WAIT_SECONDS", 0.2)
    with pytest.raises(confined.TooCostly):
        confined.call(calls.wait_for, tmp_path / "never", 0)


def test_a_crash_gives_its_place_back(monkeypatch):
    monkeypatch.setattr(confined, "_places", places := threading.Semaphore(1))
    with pytest.raises(confined.TooCostly):
        confined.call(calls.die, 0)
    assert places.acquire(blocking=False)
    monkeypatch.setattr(confined, "WAIT_SECONDS", 0)
    with pytest.raises(Busy):
        confined.call(os.getpid)
