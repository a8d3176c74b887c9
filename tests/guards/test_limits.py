import pytest
from django.test import Client, RequestFactory

from games.models.match import CODE_ALPHABET, CODE_LENGTH
from games.runtime import limits
from games.runtime.addresses import address_of
from tests.support import play
from tests.support.processes import Site

pytestmark = pytest.mark.django_db


def sign_in(name, password, address="127.0.0.1"):
    form = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/accounts/login/", form).status_code


def test_a_class_of_thirty_behind_one_address_meets_no_limit():
    for number in range(30):
        pupil, name = Client(), f"pupil{number}"
        for wrong in ("abcd", "abcdefgh", "2222 2222"):
            assert pupil.get("/join/", {"code": wrong}).status_code == 404
        for mode in ("quick", "computer", "private"):
            assert pupil.post("/play/", {"mode": mode}, follow=True).status_code == 200
        form = {"username": name, "password1": play.PASSWORD, "password2": play.PASSWORD}
        assert pupil.post("/accounts/signup/", form).status_code == 302
        mistakes = 10 if number == 0 else 2
        assert [sign_in(name, "mistyped") for _ in range(mistakes)] == [200] * mistakes
        assert sign_in(name, play.PASSWORD) == 302


def test_guessing_a_password_stops_that_address_for_that_name_only(ada, bo):
    for _ in range(limits.SIGN_INS_FOR_NAME.count):
        sign_in("aDa", "guess")
    assert sign_in("Ada", play.PASSWORD) == 429
    assert (sign_in("Bo", play.PASSWORD), sign_in("Ada", play.PASSWORD, "127.0.0.2")) == (302, 302)


def test_one_name_cannot_use_up_its_addresss_attempts(ada):
    for _ in range(limits.SIGN_INS_FROM_ADDRESS.count + 1):
        sign_in("someone", "guess")
    assert sign_in("Ada", play.PASSWORD) == 302


def test_an_address_past_its_limit_cannot_fill_the_memory_with_names(settings):
    settings.LIMIT_FACTOR = 0.1
    for number in range(limits.scaled(limits.SIGN_INS_FROM_ADDRESS.count)):
        sign_in(f"name{number}", "guess")
    remembered = len(limits.local_counts.storage)
    assert (sign_in("another", "guess"), len(limits.local_counts.storage)) == (429, remembered)


def test_signing_in_rightly_is_not_counted(ada):
    tries = limits.SIGN_INS_FOR_NAME.count + 5
    assert [sign_in("Ada", play.PASSWORD) for _ in range(tries)] == [302] * tries


def test_new_guests_are_limited_for_each_address(client):
    statuses = [
        client.post("/api/v1/guests").status_code for _ in range(limits.NEW_USERS.count + 1)
    ]
    assert statuses[-2:] == [200, 429]
    assert client.post("/api/v1/guests", REMOTE_ADDR="127.0.0.2").status_code == 200


@pytest.mark.slow
def test_a_limit_holds_in_redis_and_while_it_is_away(redis):
    def new_guests():
        answers = [site.post("/api/v1/guests") for _ in range(4)]
        assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
        assert 0 < int(answers[-1].headers["Retry-After"]) <= limits.NEW_USERS.seconds

    redis.restart()
    with Site(REDIS_URL=redis.url, DOUBLECROSS_LIMIT_FACTOR="0.01") as site:
        new_guests()
        redis.kill()
        try:
            new_guests()
        finally:
            redis.start()


def test_guessing_codes_hides_real_ones_too_but_never_from_their_players(client, ada, bo):
    code = play.start(ada, bo)
    for _ in range(limits.UNKNOWN_CODES.count):
        client.get("/api/v1/matches/abcdefgh")
    assert [client.get(f"/m/{guess}/").status_code for guess in ("abcdefgh", code)] == [429, 429]
    client.force_login(ada)
    assert client.get(f"/m/{code}/").status_code == 200


def test_a_day_of_guessing_at_the_allowed_rate_is_unlikely_to_find_one_of_1000_open_rooms():
    guesses = limits.UNKNOWN_CODES.count * 86_400 / limits.UNKNOWN_CODES.seconds
    assert guesses * 1000 / len(CODE_ALPHABET) ** CODE_LENGTH < 1e-4


@pytest.mark.parametrize(
    ("public_url", "peer", "forwarded", "expected"),
    [
        ("", "127.0.0.1", "10.0.0.9", "127.0.0.1"),
        ("https://dots.example", "127.0.0.1", "10.0.0.8, 10.0.0.9", "10.0.0.9"),
        ("https://dots.example", "127.0.0.1", "nonsense", "127.0.0.1"),
        ("https://dots.example", "100.64.0.1", "10.0.0.9", "10.0.0.9"),
        ("https://dots.example", "100.128.0.1", "10.0.0.9", "100.128.0.1"),
        ("", "2001:db8::1:2", "", "2001:db8::/64"),
        ("", "::ffff:10.0.0.9", "", "10.0.0.9"),
    ],
)
def test_the_address_that_is_counted(settings, public_url, peer, forwarded, expected):
    settings.PUBLIC_URL = public_url
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert address_of(request) == expected
