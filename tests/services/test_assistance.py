import pytest

from games.queries.history import best_level_beaten
from games.queries.state import load
from games.runtime import refusals
from games.services import assistance, lines, new_matches
from tests.support import play


@pytest.fixture
def code(ada):
    return new_matches.play_computer(ada, play.small(rounds_to_win=1), "club").match.code


def test_a_take_back_undoes_the_persons_whole_last_turn_and_the_reply(ada, code):
    before = play.draw(code, 0, 2, 5, 6, 7, 4, 1)  # the person closes a box with 7, then draws 4
    state = assistance.take_back(code, ada.pk)
    assert (state.round.position.lines, state.round.turn) == ((0, 2, 5, 6), 0)
    assert state.round.assisted
    assert state.match.version > before.match.version


def test_the_computers_answer_to_a_line_taken_back_is_dropped(ada, code):
    seen = play.draw(code, 0).round
    assistance.take_back(code, ada.pk)
    play.draw(code, 1)
    lines.draw_for_computer(code, seen, 5)
    assert load(code).round.position.lines == (1,)


def test_there_must_be_something_to_take_back(ada, code):
    with pytest.raises(refusals.Refusal):
        assistance.take_back(code, ada.pk)
    assert not load(code).round.assisted


@pytest.mark.parametrize("service", [assistance.take_back, assistance.mark_assisted])
def test_there_is_no_help_against_a_person(ada, bo, service):
    code = play.start(ada, bo)
    play.draw(code, 0, 1)
    with pytest.raises(refusals.Refusal):
        service(code, ada.pk)


def test_the_best_level_beaten_leaves_out_assisted_wins_and_losses(ada, code, monkeypatch):
    monkeypatch.setattr("games.rules.match.BOXES_TO_BEAT_A_LEVEL", 4)
    assert best_level_beaten(ada) is None
    play.draw(code, *play.SEAT_0_WINS)
    helped, lost = (
        new_matches.play_computer(ada, play.small(rounds_to_win=1), "master").match.code
        for _ in range(2)
    )
    assistance.mark_assisted(helped, ada.pk)
    play.draw(helped, *play.SEAT_0_WINS)
    play.draw(lost, *play.SEAT_1_WINS)
    assert best_level_beaten(ada) == "club"
