"""Where features meet the core."""

from contextlib import contextmanager

import pytest

from games import signals
from games.models import Mode, Status, User
from games.models.modes import ALLOWS
from games.queries.state import load
from games.services import endings, guests
from tests.support import play

# Whether its rows follow a guest to their account, and whether they keep an idle guest stored.
BOTH, FOLLOWS, KEEPS, NEITHER = (True, True), (True, False), (False, True), (False, False)
RELATIONS = {
    "Seat.user": KEEPS,
    "Match.invited": KEEPS,
    "Call.user": FOLLOWS,
    "Standing.user": KEEPS,
    "Token.user": NEITHER,
    "Renaming.user": NEITHER,
    "Outgoing.user": NEITHER,
    "Presence.user": NEITHER,
    "PushSubscription.user": FOLLOWS,
    "Block.blocker": BOTH,
    "Block.blocked": BOTH,
    "Solved.user": BOTH,
    "SolverRating.user": BOTH,
    "PuzzleTry.user": BOTH,
    "PuzzleDay.user": BOTH,
    "ImportBatch.user": BOTH,
    "Tournament.host": BOTH,
    "Entrant.user": BOTH,
    "Report.reporter": BOTH,
    "Report.user": BOTH,
    "Member.user": BOTH,
    # No guest has one of these.
    "Card.user": BOTH,
    "LogEntry.user": BOTH,
}


def test_every_relation_to_a_user_is_accounted_for():
    """A new one does both unless its model says otherwise. Decide, and then list it."""
    follow, keep = (set(guests.relations(it)) for it in ("follows_guest", "keeps_guest"))
    relations = [
        (relation.related_model, relation.field.name)
        for relation in User._meta.get_fields(include_hidden=True)
        if relation.auto_created and not relation.concrete
        if not relation.related_model._meta.auto_created
    ]
    found = {f"{it[0].__name__}.{it[1]}": (it in follow, it in keep) for it in relations}
    assert found == RELATIONS


def test_every_mode_says_what_it_allows():
    assert set(ALLOWS) == set(Mode)


@contextmanager
def receiving(signal, receive):
    def receiver(state, **kwargs):
        receive(state)

    signal.connect(receiver)
    try:
        yield
    finally:
        signal.disconnect(receiver)


def test_the_end_of_a_match_is_signalled_once_with_its_final_state(ada, bo):
    code, seen = play.start(ada, bo, rounds_to_win=1), []
    play.draw(code, 0, 1)
    with receiving(signals.match_ended, seen.append):
        endings.resign_match(code, ada.pk)
    assert [(it.match.winner, it.match.ending) for it in seen] == [(1, "resigned")]


def test_a_failing_receiver_undoes_the_end(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0, 1)
    with receiving(signals.match_ended, lambda state: 1 / 0), pytest.raises(ZeroDivisionError):
        endings.resign_match(code, ada.pk)
    assert load(code).match.status == Status.PLAYING
