"""Tags in brackets, as in PGN: `[Event "Club night"]`."""

import re
import sys

from games.records.decoding import storable
from games.records.errors import RecordError, excerpt
from games.records.limits import MAX_TAGS
from games.records.phrase import gettext_noop

_NAME = r"[A-Za-z][A-Za-z0-9_]{0,39}"
# Word processors curl the quotes of a typed tag.
_TAG = re.compile(rf'\[\s*+({_NAME})\s*+(?:"((?:[^"\\\n]++|\\.)*+)"|“([^“”\n]*+)”)\s*+\]')
_ESCAPE = re.compile(r'\\(["\\]|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')
_SPACE = re.compile(r"\s*+")
_KNOWN = "doublecross|clock|size|start|event|site|date|yellow|red|[a-d]"
# What was meant as a tag: it has a quote or a known name, or lacks only its first bracket.
_MEANT = (
    rf"""\[[ \t]*+(?:{_NAME}[ \t=:]*+["“']|(?:{_KNOWN})[ \t=:]|{_NAME} [^\]\n"]*+")[^\]\n]*+\]?"""
    rf'|{_NAME}[ \t]++"[^"\n]*+"[ \t]*+\]'
)
TAG_ROW = re.compile(
    rf"^[ \t]*+(?:(?:{_TAG.pattern}|{_MEANT})[ \t]*+)++", re.MULTILINE | re.IGNORECASE
)
# Also a whole tag in the middle of a row, as when files were joined with nothing between them.
TAGS_ANYWHERE = re.compile(rf"{TAG_ROW.pattern}|{_TAG.pattern}", TAG_ROW.flags)


class Tags:
    """The tags at the head of a text, and the `body` after them. Names ignore letter case."""

    def __init__(self, text: str) -> None:
        self._tags: dict[str, tuple[str, str]] = {}
        found, end = _TAG.search(text), 0
        if broken := TAG_ROW.search(text, 0, found.start() if found else len(text)):
            raise _broken(broken[0])
        for _ in range(MAX_TAGS + 1):
            if not found:
                self.body = text[end:]
                if end and (broken := re.match(rf"\s*+(?:{_MEANT})", self.body, re.IGNORECASE)):
                    raise _broken(broken[0])
                return
            self._add(found[1], _unescape(found[2] or found[3] or ""))
            end = found.end()
            found = _TAG.match(text, _SPACE.match(text, end).end())  # type: ignore[union-attr]
        raise RecordError(gettext_noop("A record has at most %(most)d tags."), most=MAX_TAGS)

    def __bool__(self) -> bool:
        return bool(self._tags)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._tags

    def get(self, name: str) -> str:
        return self._tags.get(name.lower(), ("", ""))[1]

    def take(self, name: str) -> str:
        """Remove a tag and give its value, which is empty if there is no such tag."""
        return self._tags.pop(name.lower(), ("", ""))[1]

    def about_the_game(self) -> dict[str, str]:
        """The tags of a foreign format that mean the same in ours."""
        return {name: value for name in ("Event", "Site", "Date") if (value := self.take(name))}

    def rest(self) -> dict[str, str]:
        return dict(self._tags.values())

    def _add(self, name: str, value: str) -> None:
        if self._tags.setdefault(name.lower(), (name, value))[1] != value:
            raise RecordError(
                gettext_noop("The tag %(name)s is given twice, with different values."),
                name=excerpt(name),
            )


def format_tag(name: str, value: str) -> str:
    if not re.fullmatch(_NAME, name):
        raise ValueError(f"{name!r} is not a tag name")
    return f'[{name} "{"".join(map(_escape, value))}"]'


def _broken(text: str) -> RecordError:
    return RecordError(
        gettext_noop("The tag “%(text)s” is broken. A tag looks like %(example)s."),
        text=excerpt(text.strip()),
        example='[Event "Club night"]',
    )


def _escape(char: str) -> str:
    if char in '"\\':
        return "\\" + char
    if char.isprintable():
        return char
    return f"\\u{ord(char):04x}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08x}"


def _unescape(value: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if len(escape[1]) == 1:
            return escape[1]
        code = int(escape[1][1:], 16)
        return chr(code) if code <= sys.maxunicode else escape[0]

    return storable(_ESCAPE.sub(character, value))
