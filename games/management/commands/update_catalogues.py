import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.test import override_settings

NOT_READ_BY_PLAYERS = ["benchmarks", "data", "node_modules", "tests", "vendor"]


class Command(BaseCommand):
    help = (
        "In a checkout: bring the shipped catalogues up to date with the source, and compile them."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        import polib

        from games.translations.checks import faults, plural_forms

        shipped = Path(settings.LOCALE_PATHS[-1])
        for domain in ("django", "djangojs"):
            with tempfile.TemporaryDirectory() as folder:
                source = polib.pofile(_extract(domain, Path(folder), shipped.parents[2]))
            for path in sorted(shipped.glob(f"*/LC_MESSAGES/{domain}.po")):
                catalogue = polib.pofile(path, wrapwidth=0)
                catalogue.merge(source)
                catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
                forms = range(plural_forms(catalogue))  # merging gives each English's two
                for entry in (it for it in catalogue if it.msgid_plural):
                    entry.msgstr_plural = {n: entry.msgstr_plural.get(n, "") for n in forms}
                catalogue.sort(key=lambda entry: (entry.msgid, entry.msgctxt or ""))
                catalogue.save()
                if found := list(faults(catalogue)):
                    raise CommandError("\n".join([str(path), *found]))
                catalogue.save_as_mofile(str(path.with_suffix(".mo")))
                left = len(catalogue.untranslated_entries())
                self.stdout.write(f"{path.relative_to(shipped)}: {left} to translate")


def _extract(domain: str, folder: Path, checkout: Path) -> Path:
    with override_settings(LOCALE_PATHS=[folder]), chdir(checkout):
        options = {"ignore_patterns": NOT_READ_BY_PLAYERS, "add_location": "file", "verbosity": 0}
        call_command("makemessages", locale=["en"], domain=domain, **options)
    return folder / "en" / "LC_MESSAGES" / f"{domain}.po"
