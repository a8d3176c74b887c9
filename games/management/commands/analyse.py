import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import records
from games.coach.review import Cause, Forfeit
from games.coach.reviewing import review_now
from games.features.study.display.review import as_json, as_text
from games.features.study.display.sandbox import colour_names
from games.features.study.services.coaching import FOR_TWO
from games.names import tidy_name


class Command(BaseCommand):
    help = "Review one round of a game record."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record in any known format, or - for standard input")
        parser.add_argument("--json", action="store_true", dest="wants_json")
        parser.add_argument("--round", type=int, default=1, dest="number", metavar="N")
        parser.add_argument("--game", type=int, default=1, metavar="N", help="of a file or ZIP")
        parser.add_argument("--ksquares", action="store_true", help="if it could be Dabble's too")
        parser.add_argument("--size", help="in boxes, such as 5x5, if the record does not say")

    def handle(
        self,
        *args: Any,
        file: str,
        wants_json: bool,
        number: int,
        size: str | None,
        game: int = 1,
        ksquares: bool = False,
        **_: Any,
    ) -> None:
        record = self._read(file, size, game)
        if ksquares:
            record = record.other_reading or record
        if len(record.players) > 2:
            raise CommandError(str(FOR_TWO))
        if not 1 <= number <= len(record.rounds):
            raise CommandError(f"There is no round {number}: the record has {len(record.rounds)}.")
        for warning in record.warnings:
            self.stderr.write(str(warning))
        if record.other_reading:
            self.stderr.write("The option for that is --ksquares.")
        round_ = record.rounds[number - 1]
        cause = Cause.CLOCK if round_.on_time else Cause.RESIGNATION
        forfeit = None if round_.resigned is None else Forfeit(round_.resigned, cause)
        review = review_now(record.position(round_), forfeit)
        if wants_json:
            self.stdout.write(json.dumps(as_json(review, colour_names(record.players))))
        else:
            first, second = map(tidy_name, record.players)
            self.stdout.write("\n".join(as_text(review, colour_names((first, second)))))

    def _read(self, file: str, size: str | None, game: int) -> records.Record:
        try:
            with sys.stdin.buffer if file == "-" else open(file, "rb") as source:
                pieces = records.unpack(source.read(records.MAX_BUNDLE_BYTES + 1))
            if not 1 <= game <= len(pieces):
                raise CommandError(f"There is no game {game}: the file has {len(pieces)}.")
            return pieces[game - 1].read(records.parse_size(size) if size else None)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except records.SizeNeeded as error:
            raise CommandError(f"{error} The option is --size.") from None
        except records.RecordError as error:
            raise CommandError(error) from None
