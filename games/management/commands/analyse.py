import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import records
from games.coach.reviewing import review_now
from games.features.study.display.review import as_json, as_text
from games.features.study.display.sandbox import colour_names
from games.names import tidy_name


class Command(BaseCommand):
    help = "Review one round of a game record."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record in any known format, or - for standard input")
        parser.add_argument("--json", action="store_true", dest="wants_json")
        parser.add_argument("--round", type=int, default=1, dest="number", metavar="N")
        parser.add_argument("--size", help="in boxes, such as 5x5, if the record does not say")

    def handle(
        self, *args: Any, file: str, wants_json: bool, number: int, size: str | None, **_: Any
    ) -> None:
        record = self._read(file, size)
        if not 1 <= number <= len(record.rounds):
            raise CommandError(f"There is no round {number}: the record has {len(record.rounds)}.")
        for warning in record.warnings:
            self.stderr.write(str(warning))
        review = review_now(record.position(record.rounds[number - 1]))
        if wants_json:
            self.stdout.write(json.dumps(as_json(review, colour_names(record.players))))
        else:
            first, second = map(tidy_name, record.players)
            self.stdout.write("\n".join(as_text(review, colour_names((first, second)))))

    def _read(self, file: str, size: str | None) -> records.Record:
        try:
            with sys.stdin.buffer if file == "-" else open(file, "rb") as source:
                data = source.read(records.MAX_BYTES + 1)
            return records.read(data, records.parse_size(size) if size else None)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except records.SizeNeeded as error:
            raise CommandError(f"{error} The option is --size.") from None
        except records.RecordError as error:
            raise CommandError(error) from None
