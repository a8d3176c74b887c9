"""Keeping what a teacher has typed over the names, while they tick and swap."""

from difflib import SequenceMatcher

from games.features.classes.roster.reading import Halves, Place, Reading, joined

Line = tuple[Place | None, str]


def carry_over(typed: list[str], before: Reading, after: Reading) -> list[str]:
    """`typed` is the names of `before` as they were left: changed, deleted or added to."""
    old, new, lines = before.pupils, after.pupils, list[Line]()
    for place, text in _traced(typed, old):
        if place and text == joined(old[place]):
            if place in new:
                lines.append((place, joined(new[place])))
        elif place is None or place in new:
            if before.is_swapped != after.is_swapped:
                text = _turned(text, old[place] if place else None, before.is_swapped)
            lines.append((place, text))
    for place in new:
        if place not in old:
            later = (at for at, (other, _text) in enumerate(lines) if other and other > place)
            lines.insert(next(later, len(lines)), (place, joined(new[place])))
    return [text for _place, text in lines]


def _traced(typed: list[str], pupils: dict[Place, Halves]) -> list[Line]:
    """Each line with the pupil whom it began as. One that was added has none."""
    places, names = list(pupils), list(map(joined, pupils.values()))
    words = [set(name.split()) for name in names]
    lines: list[Line] = []
    for _how, low, high, begin, end in SequenceMatcher(None, names, typed).get_opcodes():
        free, found = list(range(low, high)), {}
        own = {at: set(typed[at].split()) for at in range(begin, end)}
        # Those that share a word pair off first, and then the rest in their order.
        for least in (1, 0):
            for at in [at for at in own if at not in found]:
                shared = [len(own[at] & words[it]) for it in free]
                if free and max(shared) >= least:
                    found[at] = places[free.pop(shared.index(max(shared)))]
        lines += [(found.get(at), typed[at]) for at in own]
    return lines


def _turned(text: str, halves: Halves | None, is_swapped: bool) -> str:
    """It is cut beside the half that was not corrected, or else where its row was."""
    words = text.split()
    cut = len(words) - 1 if is_swapped else 1
    if halves and all(halves):
        first, last = map(str.split, halves)
        cut = -len(last) if words[-len(last) :] == last else len(first)
    return " ".join(words[cut:] + words[:cut])
