"""A match as one row of a list: who, when and how it ended, from one seat's side."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display import wording
from games.display.reader import signed
from games.labels import PLACES
from games.models import Ending, Mode, Outcome, Status
from games.queries.history import Entry
from games.queries.results import placings
from games.queries.state import MatchState


class Row(NamedTuple):
    """`tone` is "won", "lost" or empty."""

    names: list[str]
    details: list[str]
    result: str
    tone: str = ""


def row(entry: Entry) -> Row:
    state, match = entry.state, entry.state.match
    seats = state.taken if match.allows.one_owner else entry.opponents
    names = [seat.label for seat in seats] or ([match.invited.name] if match.invited else [])
    details = [*_how_it_went(entry), *_kind(entry)]
    if match.status != Status.FINISHED or match.winner is None:
        return Row(names, details, _unfinished(entry))
    if match.allows.one_owner:
        return Row(names, details, _("%s won") % state.names[match.winner])
    tone = entry.own.outcome
    if match.seat_count > 2:
        place = next(it.place for it in placings(state, entry.rounds) if it.seat is entry.own)
        words = {"place": PLACES[place - 1], "players": match.seat_count}
        result = _("%(place)s of %(players)d") % words
        return Row(names, details, result, tone if tone == Outcome.WON else "")
    if not (score := _score(state, entry.own.number)):
        return Row(names, details, entry.own.get_outcome_display(), tone)
    return Row(names, details, (_("Won %s") if tone == Outcome.WON else _("Lost %s")) % score, tone)


def headline(entry: Entry) -> str:
    """As in "Lost to Cy, 11–14". Empty unless it was played out by two, and won."""
    match, score = entry.state.match, _score(entry.state, entry.own.number)
    if not score or match.allows.one_owner:
        return ""
    words = {"name": entry.opponents[0].label, "score": score}
    if match.winner == entry.own.number:
        return _("Won against %(name)s, %(score)s") % words
    return _("Lost to %(name)s, %(score)s") % words


def time_left(entry: Entry) -> str:
    """For a line in a slow match."""
    if not (entry.state.match.is_slow and entry.state.deadline):
        return ""
    hours = max(1, round((entry.state.deadline - timezone.now()) / timedelta(hours=1)))
    if hours < 48:
        return ngettext("%(hours)d hour left", "%(hours)d hours left", hours) % {"hours": hours}
    days = hours // 24
    return ngettext("%(days)d day left", "%(days)d days left", days) % {"days": days}


def _unfinished(entry: Entry) -> str:
    if entry.state.match.status == Status.FINISHED:
        return entry.own.get_outcome_display()
    return entry.state.match.get_status_display()


def _how_it_went(entry: Entry) -> list[str]:
    state, match, round_ = entry.state, entry.state.match, entry.state.round
    if match.status != Status.FINISHED or round_ is None:
        return []
    if match.seat_count > 2:
        if entry.own.left and not match.allows.one_owner:
            return [wording.departure(entry.own.label, entry.own.left)]
        boxes = sum(it.boxes[entry.own.number] for it in entry.rounds)
        return [] if match.allows.one_owner else [wording.boxes_words(boxes)]
    ending = round_.ending if match.ending == Ending.PLAYED else match.ending
    if ending in wording.LEFT and match.winner is not None:
        return [wording.departure(state.names[1 - match.winner], ending)]
    score = _score(state, match.winner or 0)
    return [score] if score and match.allows.one_owner else []


def _score(state: MatchState, first: int) -> str:
    """Empty unless two played it out, and one won. A single round says more by its boxes."""
    match, round_ = state.match, state.round
    if match.seat_count > 2 or match.winner is None or round_ is None:
        return ""
    if not match.ending == round_.ending == Ending.PLAYED:
        return ""
    return wording.score(round_.boxes if match.round_number == 1 else state.points, first)


def _kind(entry: Entry) -> list[str]:
    match, change = entry.state.match, entry.own.rating_change
    if match.taken_over_at is not None:
        return [_("Practice from line %(line)s") % {"line": match.taken_over_at + 1}]
    words = [] if match.mode in (Mode.PRIVATE, Mode.QUICK) else [str(match.get_mode_display())]
    if change is not None:
        words.append(f"{_('Rated')} {signed(change)}")
    return [*words, _("Assisted")] if entry.is_assisted else words
