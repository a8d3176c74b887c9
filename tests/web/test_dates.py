"""Dates have one style, in the reader's zone."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from games.display.reader import when
from tests.support.dates import DATES, NOW, ZONE
from tests.support.reading import words


@pytest.mark.parametrize(("moment", "form", "expected"), DATES)
def test_a_date_is_said_as_the_reader_would(monkeypatch, moment, form, expected):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(NOW).astimezone(UTC))
    with timezone.override(ZONE):
        assert words(when(datetime.fromisoformat(moment), form)) == expected
