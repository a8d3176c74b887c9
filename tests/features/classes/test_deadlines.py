from datetime import UTC, datetime

import pytest
from django.utils.html import strip_tags

from games.features.classes.models import Homework
from tests.features.classes.steps import set_homework, taught_by


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        ("Europe/London", "Due: 6 Mar 2099 ·"),
        ("Europe/Berlin", "Due: 7 Mar 2099, 00:59 ·"),
        ("Atlantic/Azores", "Due: 6 Mar 2099, 22:59 ·"),
    ],
)
def test_a_deadline_has_its_time_unless_that_is_the_readers_midnight(ada, as_user, zone, shown):
    teacher, (pupil, *_others) = taught_by(ada)
    homework, browser = set_homework(teacher), as_user(pupil.user)
    Homework.objects.update(due_at=datetime(2099, 3, 6, 23, 59, 59, tzinfo=UTC))
    browser.cookies["zone"] = zone
    assert shown in " ".join(strip_tags(browser.get(homework.get_absolute_url()).text).split())
