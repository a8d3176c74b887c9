from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.models import Outgoing
from games.services import leases

LEASE = timedelta(minutes=1)


def work(count=1):
    """Any table with a `due_at` would do."""
    now = timezone.now()
    for _ in range(count):
        Outgoing.objects.create(due_at=now, expires_at=now)
    return Outgoing.objects.order_by("pk"), now


def test_work_whose_server_died_falls_due_again_and_the_late_result_is_dropped(db):
    rows, now = work()
    assert leases.take(rows, now - timedelta(seconds=1), LEASE) is None
    first = leases.take(rows, now, LEASE)
    assert leases.take(rows, first.due_at - timedelta(seconds=1), LEASE) is None
    second = leases.take(rows, first.due_at, LEASE)
    assert leases.release(second, now, kind="second")
    assert not leases.release(first, now + LEASE, kind="first")
    assert list(rows.values_list("kind", "due_at")) == [("second", now)]


@pytest.mark.django_db(transaction=True)
def test_racing_servers_take_each_row_once():
    rows, now = work(40)

    def serve(_number):
        taken = []
        while row := leases.take(rows, now, LEASE):
            taken.append(row.pk)
        connection.close()
        return taken

    with ThreadPoolExecutor(4) as threads:
        taken = [pk for share in threads.map(serve, range(4)) for pk in share]
    assert sorted(taken) == list(rows.values_list("pk", flat=True))
