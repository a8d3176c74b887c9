import pytest

from games.models import Mode, Status, User
from games.models.modes import ALLOWS
from games.queries.state import load
from games.services import endings, hooks
from games.services.belongings import belongings
from tests.support import play


def test_every_relation_to_a_user_is_accounted_for():
    relations = {
        (relation.related_model, relation.field.name)
        for relation in User._meta.get_fields(include_hidden=True)
        if relation.auto_created and not relation.concrete
        if relation.related_model._meta.app_label == "games"
        and not relation.related_model._meta.auto_created
    }
    assert relations == {(kind.model, kind.field) for kind in belongings}


def test_every_mode_says_what_it_allows():
    assert set(ALLOWS) == set(Mode)


def test_a_match_ends_through_the_hook_once_with_its_final_state(ada, bo, monkeypatch):
    seen = []
    monkeypatch.setattr(hooks, "match_ended", [*hooks.match_ended, seen.append])
    code = play.start(ada, bo, rounds_to_win=1)
    play.draw(code, 0, 1)
    endings.resign_match(code, ada.pk)
    assert [(it.match.winner, it.match.ending) for it in seen] == [(1, "resigned")]


def test_a_failing_hook_undoes_the_end(ada, bo, monkeypatch):
    monkeypatch.setattr(hooks, "match_ended", [*hooks.match_ended, lambda state: 1 / 0])
    code = play.start(ada, bo)
    play.draw(code, 0, 1)
    with pytest.raises(ZeroDivisionError):
        endings.resign_match(code, ada.pk)
    assert load(code).match.status == Status.PLAYING
