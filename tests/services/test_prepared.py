"""The prepared statements must read and write just what the ORM would."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection, models
from django.test.utils import isolate_apps

from games.models import prepared
from games.services import outbox, tokens
from tests.support import play


def columns(row):
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def read(model, pk):
    return prepared.Select("{t} WHERE t.id = %s", t=model).first(pk)[0]


def test_every_stored_row_reads_as_the_orm_reads_it(ada, bo):
    play.finished(ada, bo, rated=True)
    play.draw(play.start(ada, bo), 0, 1)
    tokens.issue(ada)
    outbox.post("mail", "reset", ada, "", {"nested": [1, "é"]})
    tables = apps.get_app_config("games").get_models()
    rows = [row for model in tables for row in model._base_manager.all()]
    assert {"User", "Match", "Seat", "Round", "Token"} <= {type(row).__name__ for row in rows}
    for row in rows:
        assert columns(read(type(row), row.pk)) == columns(row)


@pytest.mark.django_db(transaction=True)
@isolate_apps("games")
def test_fields_with_converters_of_their_own_come_back_whole():
    class Sample(models.Model):  # noqa: DJ008
        length = models.DurationField()
        note = models.JSONField()

        class Meta:
            app_label = "games"

    with connection.schema_editor() as editor:
        editor.create_model(Sample)
    try:
        prepared.insert(Sample(length=timedelta(seconds=1.5), note="plain"))
        row = Sample.objects.get()
        assert (row.length, row.note) == (timedelta(seconds=1.5), "plain")
        assert columns(read(Sample, row.pk)) == columns(row)
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Sample)
