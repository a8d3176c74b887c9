"""Nothing that is read often may walk a table that grows with the site."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.features.lobby import people
from games.features.lobby import queries as lobby
from games.features.lobby.queries import call_shown
from games.features.tournaments import standings
from games.features.tournaments.services import boards, director
from games.queries import ratings
from games.queries.presence import online_among, others_seeking
from tests.features.tournaments.steps import club_night
from tests.support import play

# On SQLite, a status alone narrows little: nearly every match is finished.
WHOLE_TABLE = re.compile(r"SCAN [a-z]+_|match_status \(status=\?\)|Seq Scan")


def plans_of(read):
    with CaptureQueriesContext(connection) as queries:
        read()
    statements = [query["sql"] for query in queries]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # which would rightly scan tables this small
            cursor.execute("SET LOCAL enable_seqscan = off")
        for sql in statements:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}")
            yield " ".join(row[-1] for row in cursor.fetchall())


def test_frequent_reads_use_indexes(ada, bo):
    play.finished(ada, bo, rated=True)
    tournament = club_night(ada)
    director.start(tournament, ada.pk, play.small(), 30)

    def read():
        ratings.course(ada)
        ratings.head_to_head(ada, bo.pk)
        lobby.lobby(ada.pk)
        call_shown(ada.pk, "/")
        list(people.last_played(ada))
        others_seeking(ada)
        online_among([bo])
        boards.neglected(timezone.now())
        director.due(timezone.now())
        standings.standings(tournament, standings.games_of(tournament))

    plans = list(plans_of(read))
    assert len(plans) > 10
    assert list(filter(WHOLE_TABLE.search, plans)) == []


def test_the_rating_table_is_read_in_order_from_its_index(db):
    (plan,) = plans_of(lambda: ratings.table(False, 1))
    assert "rating_table" in plan
    assert "TEMP B-TREE" not in plan
