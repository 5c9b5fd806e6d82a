"""Where the ink lands: the page turns right to left, and the board and the scores do not."""

from contextlib import closing
from datetime import UTC, datetime

import pypdfium2
import pytest

from engine.words import _
from tests.rigs.needs import need_noto, need_pango
from tests.rigs.paper import page_texts, spot
from tests.rigs.service import sqlite_only
from tests.rigs.stories import draw, log, new_competition
from tourney.text.languages import direction_of, dotted, in_language
from tourney.text.spreadsheets import spreadsheet

SEATS = ["B1", "G2", "Y3", "K4", "B5", "G6", "Y7", "K8"]


def seating(pdf):
    x, y = spot(pdf, SEATS[0])
    return [part for seat in SEATS for part in (spot(pdf, seat)[0] - x, spot(pdf, seat)[1] - y)]


@pytest.mark.slow
@sqlite_only
def test_an_arabic_sheet_turns_its_page_but_not_its_seats_or_scores(service, api):
    need_pango()
    need_noto()
    service.clock.set(datetime(2027, 3, 1, 4, 30, tzinfo=UTC))  # No date or time holds 29 or 17.
    [heat] = draw(api, new_competition(api, entries=4))
    stage = {"format": "knockout", "match": {"games": 1, "target": 29}}
    [final] = draw(api, new_competition(api, entries=2, rules="icf", stages=[stage]))
    log(api, final, "result", games=[[29, 17]])

    def sheet(match, code):
        return (
            service.visitor()
            .http.get(f"/m/{match['id']}/sheet.pdf", headers={"Accept-Language": code})
            .content
        )

    english, arabic = sheet(heat, "en"), sheet(heat, "ar")
    assert spot(english, "Spring")[0] < 297 < spot(arabic, "Spring")[0]
    assert seating(arabic) == pytest.approx(seating(english), abs=1)
    [words] = page_texts(arabic)
    assert "Clockwise" in page_texts(english)[0]
    assert "Clockwise" not in words and "noto" not in words

    with closing(pypdfium2.PdfDocument(sheet(final, "ar"))) as card:
        text = card[0].get_textpage()
        assert "29" in text.get_text_bounded(right=297) and "17" in text.get_text_bounded(left=297)


def test_a_line_with_no_word_of_its_own_still_runs_right_to_left():
    with in_language("ar"):
        lines = [_("%(label)s: %(value)s", label="Queen", value=3), dotted("Spring Fest", "", "14:30")]
    assert [*map(direction_of, lines)] == ["rtl", "rtl"]
    assert [*map(direction_of, ["25–18", "2 Good!", "7 نجوم"])] == ["ltr", "ltr", "rtl"]


def test_a_spreadsheet_has_no_marks_of_direction():
    with in_language("ar"):
        table = _("Table %(number)s", number=3)
    assert "\u2068" in table
    assert spreadsheet("csv", [table], [[table]]).decode("utf-8-sig").split() == ["الطاولة", "3"] * 2
