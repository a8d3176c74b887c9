"""Between people, a take-back needs everyone's yes."""

import pytest

from games.models import Standing
from games.queries.state import load
from games.runtime.refusals import NotYourSeat, Refusal
from games.services import assistance, endings, quick
from tests.support import play


def answer(code, user, allows=True):
    return assistance.answer_take_back(code, user.pk, load(code).round.ply, allows).round


def test_a_yes_goes_back_to_before_the_askers_last_turn_and_the_round_gives_no_point(ada, bo):
    code = play.start(ada, bo, rounds_to_win=1)
    play.draw(code, *play.SEAT_0_WINS[:4])
    assert assistance.ask_to_take_back(code, ada.pk).round.ply == 4
    round_ = answer(code, bo)
    assert (round_.ply, round_.turn, round_.assisted) == (2, 0, True)
    assert play.draw(code, *play.SEAT_0_WINS[2:]).match.winner == 0
    assert not Standing.objects.filter(points__gt=0).exists()


def test_a_turn_that_took_boxes_is_taken_back_whole(ada, bo):
    code = play.start(ada, bo)
    assert play.draw(code, 0, 2, 6, 7, 5).round.boxes == (0, 1)
    assistance.ask_to_take_back(code, bo.pk)
    round_ = answer(code, ada)
    assert (round_.ply, round_.turn, round_.boxes) == (3, 1, (0, 0))


def test_a_no_stands_until_the_next_line(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0)
    assistance.ask_to_take_back(code, ada.pk)
    answer(code, bo, allows=False)
    assert assistance.ask_to_take_back(code, ada.pk).round.take_back.is_refused
    assert (answer(code, bo).ply, load(code).round.assisted) == (1, False)
    play.draw(code, 1)
    assistance.ask_to_take_back(code, ada.pk)
    assert answer(code, bo).ply == 0


def test_only_an_answer_to_the_request_that_waits_counts(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0, 1, 4)
    assert answer(code, bo).ply == 3
    assistance.ask_to_take_back(code, ada.pk)
    assert answer(code, ada).ply == 3
    assert assistance.answer_take_back(code, bo.pk, 2, True).round.ply == 3
    with pytest.raises(NotYourSeat):
        answer(code, play.guest())
    play.draw(code, 5)
    assert (answer(code, bo).ply, load(code).round.assisted) == (4, False)


def test_a_second_yes_takes_back_no_more(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0, 1, 4)
    assistance.ask_to_take_back(code, ada.pk)
    for _press in range(2):
        assert assistance.answer_take_back(code, bo.pk, 3, True).round.ply == 2


def test_at_a_table_every_person_who_is_still_in_must_agree(ada, bo):
    cy, dee = play.guest(), play.guest()
    code = play.table(ada, bo, cy, dee)
    play.draw(code, 0, 1)
    endings.resign_match(code, dee.pk)
    assistance.ask_to_take_back(code, ada.pk)
    assert [answer(code, user).ply for user in (dee, bo, bo, cy)] == [2, 2, 2, 0]
    assert load(code).round.position.out == [3]


@pytest.mark.parametrize("options", [{"rated": True}, {"listed": True}, None], ids=str)
def test_it_is_only_for_a_private_unrated_match(ada, bo, options):
    if options:
        code = play.start(ada, bo, **options)
    else:
        code = [quick.seek(user, play.small()) for user in (ada, bo)][-1].match.code
    play.draw(code, 0, 1)
    with pytest.raises(Refusal) as refused:
        assistance.ask_to_take_back(code, ada.pk)
    assert "private, unrated" in refused.value.detail


def test_someone_who_has_drawn_nothing_cannot_ask(ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0)
    with pytest.raises(Refusal) as refused:
        assistance.ask_to_take_back(code, bo.pk)
    assert "drawn nothing" in refused.value.detail


def test_a_request_ends_when_someone_leaves_and_can_be_made_again(ada, bo):
    code = play.table(ada, bo, cy := play.guest())
    play.draw(code, 0, 1)
    assistance.ask_to_take_back(code, ada.pk)
    answer(code, bo)
    assert endings.resign_match(code, cy.pk).round.take_back is None
    assistance.ask_to_take_back(code, ada.pk)
    assert answer(code, bo).ply == 0
