"""Plainly offensive names. Whole words are compared, so Scunthorpe and Dickson pass."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import combinations

from games.names.words import plain, spellings, unaccented, words

# On the list in ldnoobw/, but also somebody's name or an everyday word.
INNOCENT = """anal bastinado bbw busty butt coon coons cum cumming dick domination escort eunuch
    fecal grope guro hardcore hooker kike lolita mong negro poof poon quim santorum scat semen shota
    shrimping skeet snatch snowballing spunk suck sucks swinger tit tushy twinkie xx xxx"""
UNLISTED = """asshat asswipe dipshit dumbass fuk fuq fvck jackass phuck pissed retard retarded shite
    shitshow stfu wtf"""
# Its lists for other languages do not spare real names, so the plainest words are here.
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
    english = (files("games.names") / "ldnoobw/en").read_text("utf-8").splitlines()
    listed = set(filter(str.isalpha, english)) - set(INNOCENT.split())
    return set(map(plain, [*listed, *UNLISTED.split(), *ELSEWHERE.split()]))


@cache
def _roots() -> re.Pattern[str]:
    """Letters may be drawn out."""
    return re.compile("|".join("+".join(plain(root)) for root in ROOTS.split()))
