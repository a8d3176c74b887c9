"""Standings in order. Equal points share a rank."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Opponents, Standing, Table, User
from games.models.standing import periods
from games.queries.paging import Page, page_of

PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class Leaderboard:
    opponents: str = Opponents.ALL
    period: str = "all"
    table: str = Table.PEOPLE

    def page(self, number: object) -> tuple[Page[Standing], list[tuple[int, Standing]]]:
        listed = self._rows().filter(table=self.table).select_related("user")
        page = page_of(listed.order_by("-points", "user"), number, PAGE_SIZE)
        ranked: list[tuple[int, Standing]] = []
        for index, row in enumerate(page.rows):
            if not ranked:
                rank = self.rank(row.points) if page.offset else 1
            elif row.points < ranked[-1][1].points:
                rank = page.offset + index + 1
            ranked.append((rank, row))
        return page, ranked

    def standing_of(self, user: User) -> Standing | None:
        return self._rows().filter(user=user).first()

    def rank(self, points: int) -> int:
        return self._rows().filter(table=self.table, points__gt=points).count() + 1

    def _rows(self) -> QuerySet[Standing]:
        period = periods(timezone.now())[self.period]
        return Standing.objects.filter(opponents=self.opponents, period=period)


def has_bots() -> bool:
    """Whether any bot has played its way into a table."""
    return Standing.objects.filter(opponents=Opponents.ALL, period="all", table=Table.BOTS).exists()
