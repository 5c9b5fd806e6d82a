import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from engine.words import _, ngettext
from tests.rigs.process import ROOT
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition
from tourney.entries.sheets.headers import understand
from tourney.text.languages import CATALOGS, GAP, in_language, preferred

CODES = ["ar", "hi"]


def read(path):
    with path.open("rb") as file:
        return read_po(file)


@pytest.mark.slow
def test_every_sentence_in_the_source_has_a_translation_and_none_is_left_over(tmp_path):
    extract = [
        "-m",
        "babel.messages.frontend",
        "-q",
        "extract",
        "-F",
        "pyproject.toml",
        "-o",
        tmp_path / "all.pot",
    ]
    subprocess.run([sys.executable, *extract, "engine", "tourney", "templates"], cwd=ROOT, check=True)
    sentences = {message.id for message in read(tmp_path / "all.pot") if message.id}

    assert len(sentences) > 1000
    for path in CATALOGS.glob("*.po"):
        catalog = [message for message in read(path) if message.id and not message.fuzzy]
        done = {one.id for one in catalog if all(one.string if one.pluralizable else [one.string])}
        assert done == sentences, f"Run `make translations`, then fill in {path.name}."


@pytest.mark.parametrize("code", CODES)
def test_a_translation_keeps_its_gaps_and_brings_no_markup(code):
    for message in filter(lambda message: message.id, read(CATALOGS / f"{code}.po")):
        english = " ".join(message.id) if message.pluralizable else message.id
        wanted = set(GAP.findall(english))
        optional = set()
        if message.pluralizable:
            # "One" and "two" may be said in words, and a form takes "man" or "men" but not both.
            one, many = (set(GAP.findall(form)) for form in message.id)
            optional = {"%(num)d", "%(num)s"} | (one ^ many)
        for form in filter(None, message.string if message.pluralizable else [message.string]):
            assert wanted - optional <= set(GAP.findall(form)) <= wanted | optional, english
            assert set(GAP.sub("", form)) & set('%<>"{}') <= set(GAP.sub("", english)), english


@pytest.mark.parametrize("code", CODES)
def test_a_sheet_headed_with_our_own_words_is_read_as_the_english_one_is(code):
    headers = ["Team", "Name", "Player", "Phone", "Email", "Club", "Seed", "Rating"]
    with in_language(code):
        translated = [*map(_, headers)]

    assert not set(translated) & set(headers)
    assert [understand(one).role for one in translated] == [understand(one).role for one in headers]


def test_the_browsers_best_known_language_is_chosen():
    wishes = ["", "de", "ta-IN,ta;q=0.9,hi;q=0.8,en;q=0.7", "en;q=0.2, AR-eg", "hi;q=0", ";;q=x,,"]
    assert [*map(preferred, wishes)] == ["en", "en", "hi", "ar", "en", "en"]


def test_a_score_keeps_its_order_in_an_arabic_sentence():
    with in_language("ar"):
        assert "\u206825-18\u2069" in _("The game ended %(score)s.", score="25-18")
        claims = {
            ngettext("%(num)d extra point is claimed.", "%(num)d extra points are claimed.", n)
            for n in (1, 2)
        }
    assert len(claims) == 2 and not any(claim.isascii() for claim in claims)


@sqlite_only
def test_a_cached_page_and_its_rulings_follow_the_browser_or_the_switch(service, api):
    [match] = draw(api, new_competition(api, entries=2))
    log(api, match, "toss", seat=0)
    english, hindi = service.visitor(), service.visitor()
    hindi.http.headers["Accept-Language"] = "hi-IN"

    assert "wins the toss" in english.open(f"/m/{match['id']}")
    assert "wins the toss" not in hindi.open(f"/m/{match['id']}")
    assert '<html lang="hi" dir="ltr">' in hindi.page.text

    hindi.open(f"/language/ar?back=/m/{match['id']}")
    assert '<html lang="ar" dir="rtl">' in hindi.page.text
    assert hindi.page.url.path == f"/m/{match['id']}"
