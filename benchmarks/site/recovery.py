"""python -m benchmarks.site.recovery: how soon a line lands after a freeze, beside slow matches."""

import argparse
import time
from contextlib import ExitStack
from statistics import median

from games.rules.match import DAY_SECONDS
from tests.support.clients import pair
from tests.support.processes import Postgres, Site, frozen

FREEZE_SECONDS, FREEZES = 4, 3
COPY_THE_SLOW_MATCH = """
from django.db import transaction
from games.models.match import new_code
match, round_, seats = Match.objects.get(), Round.objects.get(), list(Seat.objects.all())
with transaction.atomic():
    for _ in range({count}):
        match.pk, match.code = None, new_code()
        match.save()
        for row in (round_, *seats):
            row.pk, row.match = None, match
            row.save()
"""


def recovery_seconds(slow_matches: int, on_postgres: bool) -> float:
    with ExitStack() as stack:
        variables = {"DATABASE_URL": stack.enter_context(Postgres()).url()} if on_postgres else {}
        site = stack.enter_context(Site(**variables))  # type: ignore[arg-type]
        pair(site, turn_seconds=DAY_SECONDS)
        site.kill()
        site.manage("shell", "-c", COPY_THE_SLOW_MATCH.format(count=slow_matches), check=True)
        site.start()
        code, *players = pair(site, turn_seconds=120)
        waits = []
        for line in range(FREEZES):
            time.sleep(2)
            with frozen(site.process.pid):
                time.sleep(FREEZE_SECONDS)
            time.sleep(0.05)  # so that the line finds the referee at work
            thawed = time.monotonic()
            players[line % 2].draw(code, line)
            waits.append(time.monotonic() - thawed + 0.05)
        return median(waits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=15_000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    few, many = (recovery_seconds(count, options.postgres) for count in (0, options.matches))
    print(f"{few:.2f} s alone, {many:.2f} s beside {options.matches}: {many / few:.1f}×")


if __name__ == "__main__":
    main()
