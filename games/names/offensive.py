"""Plainly offensive names. Whole words are compared, so Scunthorpe and Dickson pass."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

from games.names.words import plain, spellings, unaccented, words

# On the library's English list, but also somebody's name or an everyday word.
INNOCENT = """anal bastardized bastinado bbw bs busty butt coon coons cum cumming dick domination
    escort eunuch fecal grope guro hardcore hoe hooker kike lmfao lolita mf negro omfg poof poon
    quim santorum scat semen shota shrimping simp skeet snatch snowballing spunk suck sucks swinger
    tit tushy twinkie xx xxx"""
# That list has no other language that spares real names, so the plainest words are here.
ELSEWHERE = """arschloch fotze hurensohn wichser connard enculé salope putain gilipollas maricón
    mierda pendejo puta caralho buceta cazzo stronzo vaffanculo kurwa блядь блять пидор пизда сука
    хуй شرموطة قحبة منيوك चूतिया मादरचोद hitler kkk nazis"""
# No real name holds one of these, so they count inside a longer word too.
ROOTS = "asshole bitch blowjob cocksuck dickhead faggot fuck nigger shithead whore"


def is_offensive(name: str, more: Iterable[str] = ()) -> bool:
    """`more` are the operator's own words and phrases."""
    parts = words(name)
    if any(_holds(parts, phrase) for phrase in more):
        return True
    # Two short words may spell a third by chance. Single letters spell it on purpose.
    if all(len(word) <= 1 for word in parts):
        parts = ["".join(parts)]
    # Mixed case may be a disguise rather than a gap between words.
    read = {it for word in parts + words(name.lower()) for it in spellings(word)}
    return bool(read & _listed()) or any(_roots().search(unaccented(it)) for it in read)


def _holds(parts: list[str], phrase: str) -> bool:
    wanted = plain("".join(words(phrase)))
    runs = ("".join(parts[start:end]) for start, end in combinations(range(len(parts) + 1), 2))
    return any(wanted in spellings(run) for run in runs)


@cache
def _listed() -> set[str]:
    spec = find_spec("glin_profanity")  # only its word list is wanted, so it is never imported
    assert spec is not None
    english = Path(str(spec.origin)).with_name("data") / "dictionaries" / "english.json"
    listed = {word for word in json.loads(english.read_bytes())["words"] if word.isalpha()}
    return set(map(plain, (listed - set(INNOCENT.split())) | set(ELSEWHERE.split())))


@cache
def _roots() -> re.Pattern[str]:
    """Letters may be drawn out."""
    return re.compile("|".join("+".join(plain(root)) for root in ROOTS.split()))
