import pytest

from tests.support import play


@pytest.fixture
def staff(as_user):
    return as_user(play.account("Sam", is_staff=True))
