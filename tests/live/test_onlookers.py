import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import MatchSocket
from tests.support.visitors import Visitor


@pytest.mark.slow
def test_an_onlooker_is_sent_away_when_a_pupil_sits_down(site):
    teacher = Visitor(site).sign_up("teacher").api()
    (pupil,) = teacher.post("classes", title="Year 7", roster="Mira Quill")["pupils"]
    code, child = teacher.create(listed=True), Visitor(site)
    child.submit(pupil["card_url"])
    with MatchSocket(site, code) as onlooker:
        child.submit(f"/m/{code}/join/")
        with pytest.raises(ConnectionClosed) as closed:
            onlooker.expect(pupil["username"])
        assert closed.value.rcvd.code == 4404
