import gettext
import io

import polib
import pytest
from django.utils import translation

from config.languages import CATALOGUES, SHIPPED
from games.display.wording import clock_words, score
from games.names import ANIMALS, COLOURS, MAX_NAME, guest_name
from games.services import names
from games.translations.checks import faults

FILES = [
    CATALOGUES / translation.to_locale(language) / "LC_MESSAGES" / f"{domain}.po"
    for language in SHIPPED
    for domain in ("django", "djangojs")
]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parts[-3]} {path.stem}")
def test_a_catalogue_fits_its_english_and_is_compiled(path):
    catalogue = polib.pofile(path)
    assert list(faults(catalogue)) == []
    assert catalogue.translated_entries()
    assert path.with_suffix(".mo").read_bytes() == catalogue.to_binary()
    plural = gettext.GNUTranslations(io.BytesIO(catalogue.to_binary())).plural
    forms = len({plural(count) for count in range(200)})
    assert f"nplurals={forms};" in catalogue.metadata["Plural-Forms"]


@pytest.mark.parametrize(
    "entry",
    [
        {"msgid": "Hi %(name)s", "msgstr": "Hola %(nombre)s"},
        {"msgid": "%s of %d", "msgstr": "%d de %s"},
        {"msgid": "<b>Hi</b>", "msgstr": "<b>Hola"},
        {"msgid": "Half", "msgstr": "50%"},
        {"msgid": "Hi", "msgstr": '"Hola"'},
        {"msgid": "A box", "msgid_plural": "%(n)d boxes", "msgstr_plural": {0: "%(n)d cuadros"}},
    ],
    ids=str,
)
def test_the_check_finds_a_translation_that_does_not_fit(entry):
    catalogue = polib.POFile()
    catalogue.metadata["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    catalogue.append(polib.POEntry(**entry))
    assert len(list(faults(catalogue))) == 1


def test_a_string_with_no_translation_stays_english():
    with translation.override("de"):
        assert translation.gettext("Your turn") != "Your turn"
        assert translation.gettext("Added only later") == "Added only later"


def test_plurals_follow_the_language():
    with translation.override("ru"):
        assert len({clock_words(count).split(" ", 1)[1] for count in (21, 22, 25)}) == 3


def test_a_score_keeps_its_order_right_to_left():
    with translation.override("ar"):
        assert score((3, 1)) == "\u20663–1\u2069"


@pytest.mark.parametrize("language", SHIPPED)
def test_guests_are_named_in_their_language(db, language):
    with translation.override(language):
        colours, animals = (translation.gettext(words).split() for words in (COLOURS, ANIMALS))
        assert not set(animals) <= set(ANIMALS.split())
        assert max(map(len, colours)) + 1 + max(map(len, animals)) <= MAX_NAME
        name = guest_name()
        assert any(animal in name for animal in animals)
        assert [names.checked(word) for word in animals] == animals
