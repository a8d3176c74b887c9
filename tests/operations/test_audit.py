import pytest
from django.db.models import F

from games.models import Line, Match, Round, Seat, Standing
from games.operations.audit import differences
from tests.support import play
from tests.support.processes import Site

DAMAGE = {
    "a lost line": lambda: Line.objects.filter(ply=11).delete(),
    "a gap": lambda: Line.objects.filter(ply=11).update(ply=12),
    "a line off the board": lambda: Line.objects.filter(ply=3).update(number=99),
    "a line's seat": lambda: Line.objects.filter(ply=0).update(seat=1),
    "a line's clock mark": lambda: Line.objects.filter(ply=0).update(automatic=True),
    "cached boxes": lambda: Round.objects.update(owners="0000"),
    "a round's winner": lambda: Round.objects.update(winner=1),
    "a round that should count": lambda: Round.objects.update(counts=False),
    "a lost round": lambda: Round.objects.all().delete(),
    "a match's winner": lambda: Match.objects.update(winner=1),
    "a match reopened": lambda: Match.objects.update(status="playing"),
    "a seat's points": lambda: Seat.objects.update(points=2),
    "a seat's outcome": lambda: Seat.objects.update(outcome="won"),
    "a standing": lambda: Standing.objects.filter(period="all").update(points=F("points") + 1),
    "a lost standing": lambda: Standing.objects.filter(opponents="people").delete(),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_the_audit_finds(ada, bo, damage):
    play.finished(ada, bo)
    assert list(differences()) == []
    damage()
    assert list(differences()) != []


@pytest.mark.slow
def test_text_that_postgresql_would_refuse_is_found():
    site = Site()
    store = "from games.models import User; User.objects.create(username='n' * 31)"
    site.manage("migrate", check=True)
    site.manage("shell", "-c", store, check=True)
    assert "`username` has more than 30 characters" in site.manage("audit").stdout
