"""Accessibility, small screens and translation, on every page."""

import shutil
import subprocess
import sys

import polib
import pytest

from games.names import ANIMALS, COLOURS
from tests.browser.tour import TourSite, stops
from tests.support.processes import ROOT

AXE = (ROOT / "tests/vendor/axe-core/axe.min.js").read_text()
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .map(({id, nodes}) => `${id}: ${nodes.map((node) => node.target).join(", ")}`)"""
# A page shows in the device's own font until ours arrives, and that one may be wider.
# Codes are random, so the widest stands in for each.
FONTS_THAT_OVERFLOW = """async () => {
    const page = document.documentElement;
    await document.fonts.ready;
    for (const code of document.querySelectorAll(".room-code")) {
        code.textContent = code.textContent.replace(/\\w/g, "W");
    }
    return ["system-ui", ""].filter((font) => {
        document.body.style.fontFamily = font;
        return page.scrollWidth > page.clientWidth;
    }).map((font) => font || "our font");
}"""
# A small phone, then a 1280×720 window at 200% zoom, then that window as it is.
VIEWS = [(320, 568, "dark"), (640, 360, None), (1280, 720, "light")]

# Text and labels that lie outside the pseudo-locale's brackets and have Latin words in them.
UNTRANSLATED = r"""() => {
    const found = [];
    const outside = (text, depth) => {
        let rest = "";
        for (const char of text) {
            if (char === "⟦") depth++;
            else if (char === "⟧") depth--;
            else if (depth === 0) rest += char;
        }
        if (/[A-Za-z]{2}/.test(rest.replace("Doublecross", ""))) found.push(rest.trim());
        return depth;
    };
    const exempt = "script, noscript, code, pre, [translate=no]";
    const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    for (let depth = 0; texts.nextNode(); ) {
        const { parentElement, data } = texts.currentNode;
        if (!parentElement.closest(exempt)) depth = outside(data, depth);
    }
    for (const name of ["aria-label", "aria-valuetext", "placeholder", "title", "alt"]) {
        for (const element of document.querySelectorAll(`[${name}]`)) {
            if (!element.closest(exempt)) outside(element.getAttribute(name), 0);
        }
    }
    return found;
}"""


@pytest.mark.parametrize(
    ("locale", "views"),
    [("en", VIEWS), ("de", VIEWS[:1]), ("ar", VIEWS[:1])],
    ids=["en", "de", "ar"],
)
def test_axe_finds_nothing_and_no_page_scrolls_sideways(visitor, running, locale, views):
    problems = []

    def inspect(stop):
        if not page.evaluate("Boolean(window.axe)"):
            page.evaluate(AXE)
        for width, height, scheme in views:
            page.set_viewport_size({"width": width, "height": height})
            for font in page.evaluate(FONTS_THAT_OVERFLOW):
                problems.append(f"{stop} scrolls sideways at {width} px in {font}")
            if scheme:
                page.emulate_media(color_scheme=scheme)
                problems.extend(f"{stop}, {scheme}: {found}" for found in page.evaluate(VIOLATIONS))

    site = running(TourSite())
    page = visitor("/api/v1/docs", at=site, noisy=True, reduced_motion="reduce", locale=locale)
    inspect("the API's page")
    for stop in stops(page, site):
        inspect(stop)
    problems += [f"the tour never shows {name}" for name in sorted(site.templates_missed())]
    assert not problems, "\n".join(problems)


def make_pseudo_locale(site):
    """Brackets every marked string. It poses as Russian, so Django's own strings are Cyrillic."""
    folder = site.folder / "data/locale/ru/LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in ("django", "djangojs"):
        skipped = [
            f"--ignore={name}" for name in ("data", "tests", "vendor", "benchmarks", "node_modules")
        ]
        command = [sys.executable, "manage.py", "makemessages", "-l", "ru", "-d", domain, *skipped]
        subprocess.run(command, cwd=ROOT, env=site.environment, check=True)
        catalogue = polib.pofile(folder / f"{domain}.po")
        # The lists for guests' names are split into words, so they come from the real Russian.
        for entry in (it for it in catalogue if it.msgid not in (ANIMALS, COLOURS)):
            if entry.msgid_plural:
                entry.msgstr_plural = dict.fromkeys(range(4), f"⟦{entry.msgid_plural}⟧")
            else:
                entry.msgstr = f"⟦{entry.msgid}⟧"
        catalogue.save_as_mofile(folder / f"{domain}.mo")


def test_a_pseudo_locale_leaves_no_english_on_any_page(visitor, running):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    site = TourSite()
    make_pseudo_locale(site)
    running(site)
    page = visitor(at=site, noisy=True, locale="ru")
    found = {stop: page.evaluate(UNTRANSLATED) for stop in stops(page, site)}
    assert {stop: texts for stop, texts in found.items() if texts} == {}
    page.evaluate("document.body.append('Never marked')")
    assert page.evaluate(UNTRANSLATED) == ["Never marked"]
