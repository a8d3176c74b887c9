"""From the bytes that some editor saved to plain text."""

import re
import unicodedata

from games.records.errors import RecordError
from games.records.phrase import gettext_noop

_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\x00\x1a]")
# What a chat app leaves around pasted text.
_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)
_DASH = re.compile("[\u2010-\u2015\u2212]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
OLDER = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "iso8859-9", "cp1255", "cp1256")
EAST_ASIAN = ("gb18030", "big5", "cp932", "cp949")
# A few names are too little to know a code page by. Windows saves in that of its user's language.
OWN = {"ar": ("cp1256",), "ru": ("cp1251",), "zh-hans": ("gb18030",)}
OWN |= dict.fromkeys(("de", "es", "fr", "pt-br"), ("cp1252",))


def decode(data: bytes | str, language: str = "") -> str:
    text = data if isinstance(data, str) else text_of(data, language)
    if text is None:
        raise RecordError(gettext_noop("This is not a text file. Save the record as UTF-8 text."))
    return _FENCE.sub("", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def fold(text: str) -> str:
    """Moves as the patterns expect them: lower case, with ASCII digits, brackets and dashes."""
    return _DASH.sub("-", "".join(map(_narrow, text)) if not text.isascii() else text).lower()


def storable(text: str) -> str:
    """Escapes can spell characters that neither UTF-8 nor a database can hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def _narrow(char: str) -> str:
    # Character by character, because normalising a long run of accents takes quadratic time.
    plain = unicodedata.normalize("NFKC", char)
    return plain if len(plain) == 1 else char


def text_of(data: bytes, language: str = "") -> str | None:
    """None if it is not text. A code page is a guess, so let people correct the names."""
    import chardet  # late: its models are large

    code_pages = OWN.get(language, OLDER + EAST_ASIAN)
    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=UNICODE + code_pages,
        no_match_encoding=code_pages[0],
    )["encoding"]
    return data.decode(encoding, "replace") if encoding else None
