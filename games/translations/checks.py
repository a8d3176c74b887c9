"""What would make a translated string crash a page, or say less than its English."""

import re
from collections import Counter
from collections.abc import Iterator

import polib

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+0-9.]*[sdf%]|\{\w*\}")
MARKUP = re.compile(r"<[^<>]*>|[<>]|&#?\w+;")


def plural_forms(catalogue: polib.POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])


def faults(catalogue: polib.POFile) -> Iterator[str]:
    """A string with no translation is no fault: it falls back to English."""
    forms = plural_forms(catalogue)
    for entry in catalogue:
        if entry.msgid_plural:
            texts = [text for text in entry.msgstr_plural.values() if text]
            if texts and {len(texts), len(entry.msgstr_plural)} != {forms}:
                yield f"{entry.msgid!r} needs {forms} plural forms"
        else:
            texts = [entry.msgstr] if entry.msgstr else []
        for number, text in enumerate(texts, 1):
            for fault in _of_text(entry, text, names_its_count=number == len(texts)):
                yield f"{text!r} {fault} {entry.msgid_plural or entry.msgid!r}"


def _of_text(entry: polib.POEntry, text: str, names_its_count: bool) -> Iterator[str]:
    english = entry.msgid_plural or entry.msgid
    wanted, found = PLACEHOLDER.findall(english), PLACEHOLDER.findall(text)
    if any(it[0] == "%" and it[1] not in "(%" for it in wanted):
        fits = wanted == found  # without names, Python fills them in order
    elif names_its_count:
        fits = set(wanted) == set(found)
    else:  # a form such as Arabic's dual says the number by itself
        dropped = set(wanted) - set(found)
        fits = set(found) <= {*wanted, *PLACEHOLDER.findall(entry.msgid)} and len(dropped) <= 1
    if not fits or ("%" in PLACEHOLDER.sub("", text) and "%" not in PLACEHOLDER.sub("", english)):
        yield "has other placeholders than"
    if Counter(MARKUP.findall(text)) != Counter(MARKUP.findall(english)):
        yield "has other markup than"
    if '"' in MARKUP.sub("", text) and '"' not in english:
        yield "could end an attribute with its straight quote, unlike"
