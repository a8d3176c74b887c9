"""From the bytes that some editor saved to plain text."""

import codecs
import re
import unicodedata

from games.records.errors import RecordError
from games.records.phrase import gettext_noop

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LINE_END = re.compile("\r\n?|[\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\x00\x1a]")
# What a chat app leaves around pasted text.
_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)
_DASH = re.compile("[\u2010-\u2015\u2212]")
_WORD = re.compile("[^\x00-@\\[-`{-\x7f\xa0“”‘’–—…]+")
_SECOND_BYTE = re.compile(r"[À-ÿ][@\[^`{|~]")
_NOT_ASCII = re.compile("[^\x00-\x7f]+")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def decode(data: bytes | str) -> str:
    text = data if isinstance(data, str) else _text_of(data)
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


def _text_of(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise RecordError(gettext_noop("This is not a text file. Save the record as UTF-8 text."))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Records are mostly ASCII, so unmarked UTF-16 has a zero in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 4:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return (
        ("utf-8", "cp1252", "gb18030") if _looks_western(data) else ("utf-8", "gb18030", "cp1252")
    )


def _looks_western(data: bytes) -> bool:
    """Most Windows-1252 text is valid GBK as well, so each word that is not ASCII is judged."""
    text = data.decode("cp1252", "replace")
    words = (word for word in set(_WORD.findall(text)) if not word.isascii())
    return not _SECOND_BYTE.search(text) and all(map(_is_western, words))


def _is_western(word: str) -> bool:
    """Accented letters stand among plain ones. GBK read this way gives symbols and long runs."""
    foreign = _NOT_ASCII.findall(word)
    is_spelled = all(run.isalpha() and len(run) < 4 for run in foreign)
    return is_spelled and (len(word) == 1 or foreign != [word])
