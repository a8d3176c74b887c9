import json
import unicodedata
from importlib.resources import files
from string import ascii_letters

import pytest

from games.models import RemovedName
from games.names import name_key, tidy_name
from games.names.looks import look_alike, look_key
from games.runtime.refusals import Malformed
from games.services import guests, names
from tests.support import play

pytestmark = pytest.mark.django_db

REAL = """Scunthorpe Dickson Nguyễn Иван مريم प्रिया Penistone Cockburn Hancock Cassandra Titus
    Dick Kike Shota Yoshitaka Matsushita Fukuda Nigel Nazir Pinto Sexton Assunção Semen Ἀθῆναι 李
    บุญมี ကျော် བསྒྲུབས Badminton Masterson Modesto Ana_L DotMaster player1 جاد Analía
    Νίκος Κώστας Stafford Staffan Supporter TeamSpirit Theodor Desmond Helper ClubMaster Rooted
    Mong"""

STAFF_LIKE = """OfficialStaff Site_Support officialstaff SITESUPPORT Support.Team Official1_Staff2
    Offiϲial_Staff siteadmin DoublecrossMod HelpDesk"""


@pytest.mark.parametrize("name", REAL.split())
def test_real_names_pass(name):
    names.check_username(name)
    assert names.checked(name) == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("\u3164", "shows nothing"),
        ("a" + "\u0301" * 29, "too many marks"),
        *((name, "could pass for") for name in ("Master", "admin", "Moderator", "Mаster", "ADMlN")),
        *(
            (name, "could pass for")
            for name in ("Former_player", "SiteAdmin", "the.Expert", "mod7")
        ),
        *((name, "could pass for") for name in STAFF_LIKE.split()),
        *((name, "offend") for name in ("fuck_you", "FuuuckYou", "Sh1t", "f.u.c.k", "sHiT", "хуй")),
        *((name, "offend") for name in ("Bollocks", "big_jackass")),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_with_its_reason(name, reason):
    for check in (names.check_username, names.checked, lambda it: names.checked_title(it, 60)):
        with pytest.raises(Malformed) as refused:
            check(name)
        assert reason in refused.value.detail


@pytest.mark.parametrize(
    ("first", "second", "is_free"),
    [
        *(("Paola", it, False) for it in ("Pаola", "PaoIa", "paoIa", "Pao1a", "Paola\u3164")),
        *(("Nick", it, False) for it in ("Niϲk", "Niςk", "NIϹK")),
        ("Niςk", "Nick", False),
        ("Νίκος", "Νίκη", True),
        ("Tom", "Torn", False),
        ("BOBA", "ВОВА", False),
        ("Ian", "lan", False),
        ("Ian", "Lan", True),
        ("Paola", "Paula", True),
        ("Jose", "José", True),
        ("Ali", "All", True),
    ],
    ids=ascii,
)
def test_a_name_may_not_look_like_an_accounts(first, second, is_free):
    play.account(first)
    assert names.is_free(second) == is_free


def test_a_greek_letter_that_the_form_normalises_does_not_pass_for_a_latin_one(client):
    play.account("Nick")
    form = {"username": "Niϲk", "password1": play.PASSWORD, "password2": play.PASSWORD}
    assert "looks too much like" in client.post("/accounts/signup/", form).text


def test_every_letter_that_unicode_lists_as_like_a_latin_one_is_seen_through():
    listed = json.loads((files("confusable_homoglyphs") / "confusables.json").read_bytes())
    pairs = [(f"Na{it}k", f"Na{other['c']}k") for it in ascii_letters for other in listed[it]]
    assert len(pairs) > 1000
    assert [it for it in pairs if not look_alike(*it) or look_key(it[0]) != look_key(it[1])] == []


def test_whoever_has_a_name_keeps_it():
    assert names.checked("Master", play.account("Master")) == "Master"


def test_a_guest_cannot_be_a_former_player():
    with pytest.raises(Malformed):
        guests.name_guest(play.guest(), "Former player")


def test_the_operator_adds_words_and_staff_remove_names(settings):
    settings.BLOCKED_WORDS = ["Mr Smith", "turnip"]
    RemovedName.objects.create(name="Bully")
    tried = ("MrSmith", "big_turnip", "BuIly", "Smith", "Turnips")
    assert [names.is_free(name) for name in tried] == [False, False, False, True, True]


def test_a_long_text_is_never_normalised(monkeypatch, client):
    lengths, normalise = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalise(form, text),
    )
    huge = "a" + "\u0301\u0316" * 2000
    tidy_name(huge), name_key(huge)
    for path in ("/accounts/name/", "/accounts/signup/", "/accounts/login/", "/club/new/"):
        fields = dict.fromkeys(("name", "username", "title", "password", "password1"), huge)
        assert client.post(path, fields, follow=True).status_code < 500
    assert 0 < max(lengths) < 1000
