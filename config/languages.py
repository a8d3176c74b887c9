"""The languages that a site offers, each under its own name."""

from pathlib import Path

from django.conf.locale import LANG_INFO

SHIPPED = {
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "pt-br": "Português (Brasil)",
    "ru": "Русский",
    "zh-hans": "简体中文",
    "hi": "हिन्दी",
    "ar": "العربية",
}
# Not `games/locale/`, which `makemessages` would write to instead of an operator's own folder.
CATALOGUES = Path(__file__).resolve().parent.parent / "games" / "translations" / "locale"


def offered(own_folder: Path) -> list[tuple[str, str]]:
    """Only those with a catalogue, so that Django's own strings never appear half-translated."""
    own = sorted(path.name.lower().replace("_", "-") for path in own_folder.glob("*/"))
    added = {code: str(LANG_INFO.get(code, {}).get("name_local", code)) for code in own}
    return list(({"en": "English"} | SHIPPED | added | SHIPPED).items())
