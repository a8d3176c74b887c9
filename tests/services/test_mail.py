import pytest

from games.services import mail
from tests.support import play


@pytest.mark.parametrize(
    ("clock", "opted_in", "expected"), [(86_400, True, 1), (86_400, False, 0), (30, True, 0)]
)
def test_a_player_who_opts_in_is_mailed_once_for_each_turn_on_the_one_day_clock(
    ada, settings, mailoutbox, django_capture_on_commit_callbacks, clock, opted_in, expected
):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://dots.example"
    bo = play.account("Bo", email="bo@example.org", email_on_turn=opted_in)
    code = play.start(ada, bo, turn_seconds=clock)
    play.draw(code, 0, 2)
    with django_capture_on_commit_callbacks(execute=True):
        play.draw(code, 6, 7)  # Bo closes a box and is still to move
    mail.outbox.submit(int).result()
    assert [(m.to, m.subject) for m in mailoutbox] == [
        (["bo@example.org"], "Your turn against Ada")
    ] * expected
    assert all(f"https://dots.example/m/{code}/" in message.body for message in mailoutbox)
