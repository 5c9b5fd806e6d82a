"""What the worker does with a printout."""

import numpy as np
import pytest
from markupsafe import Markup
from PIL import Image, ImageFilter, ImageOps

from engine.match import Terms
from tests.printing.stories import NAMES
from tests.rigs.needs import need_noto, need_pango
from tests.rigs.paper import page_images, page_texts, spot
from tourney.events.colours import colour
from tourney.printing.layout import pdf
from tourney.printing.layout.fonts import font_advice
from tourney.printing.layout.html import Fields, document, form_markup
from tourney.printing.layout.marks import Text
from tourney.printing.layout.printout import TOP_MARGIN, Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.layout.sheets import Sheet, SheetSide, form_of, leaves_of
from tourney.printing.layout.stamps import _wrapped
from tourney.text.languages import in_language

RARE_IDEOGRAPH = "\U0003134a"


def printout(leaves, paper="A4"):
    return Printout(title="Test", event="Fest", printed="1 Mar 2027, 10:00", paper=paper, parts=leaves)


def scores(*names):
    listing = ReportListing(
        [ReportColumn("Name", 1, "name"), ReportColumn("Score", 1, "figure")],
        [[name, "25-18"] for name in names],
    )
    return printout([Report("Results", "", [listing])])


def test_names_in_any_script_have_a_font_and_leave_the_score_in_order():
    need_pango()
    need_noto()

    [text] = page_texts(pdf.render(scores(*NAMES)))

    assert text.count("25-18") == len(NAMES)
    assert font_advice("".join(NAMES)) is None


def test_a_missing_font_is_named_to_the_organizer_and_not_on_the_page():
    need_pango()

    assert "Install fonts-noto-cjk" in font_advice(RARE_IDEOGRAPH)
    assert "Install" not in page_texts(pdf.render(scores(RARE_IDEOGRAPH)))[0]


def test_an_emoji_of_several_characters_is_never_split_between_lines():
    emoji = ["👩🏽\u200d🚀", "🇮🇳", "🇱🇰", "👍🏿", "1\ufe0f\u20e3", "a"]

    assert list(_wrapped("".join(emoji), 1, len)) == emoji


@pytest.mark.parametrize("compact", [False, True])
def test_an_arabic_sheet_has_each_single_player_in_their_own_box(compact):
    need_pango()
    sides = (SheetSide("Asha"), SheetSide("Ravi"))
    sheet = Sheet(form=form_of(Terms(rules="icf"), []), event="", competition="", sides=sides)

    with in_language("ar"):
        file = pdf.render(printout(leaves_of([sheet], compact=compact)))

    assert 0 < spot(file, "Asha")[0] < 297 < spot(file, "Ravi")[0] < 595


def test_without_pango_the_same_printout_comes_as_a_page_to_print(monkeypatch):
    monkeypatch.setattr(pdf, "has_pango", lambda: False)

    page = pdf.render(scores("Asha")).decode()

    assert all(words in page for words in (">Asha</bdi>", "until Pango is installed", "@page"))


def test_the_renderer_reads_no_files(tmp_path):
    need_pango()
    Image.new("RGB", (300, 300)).save(tmp_path / "black.png")

    [page] = page_images(pdf.lay_out(f'<img src="{(tmp_path / "black.png").as_uri()}">').write_pdf(), dpi=20)

    assert page.convert("L").getextrema() == (255, 255)


@pytest.mark.slow
@pytest.mark.parametrize(
    "terms",
    [
        Terms(rules="octa", sides=4, team_size=2, options={"direct_base": "No direct hit. " * 33}),
        Terms(rules="icf", match={"games": 3, "boards": 99, "minutes": 45, "board_minutes": 10}),
        Terms(rules="icf", match={"games": 9}),
        Terms(rules="octa", sides=4, team_size=2),
        Terms(rules="classic"),
        Terms(rules="freestyle"),
        Terms(rules="online", match={"games": 3}),
    ],
    ids=lambda terms: terms.rules,
)
@pytest.mark.parametrize(("paper", "code"), [("Letter", "en"), ("Letter", "hi"), ("A4", "ar")])
def test_the_fullest_sheets_keep_their_signatures_on_the_page(terms, paper, code):
    need_pango()
    form = form_of(terms, [colour(key) for key in ("blue", "green", "yellow", "black")[: terms.sides]])
    [leaf] = leaves_of([Sheet(form=form, event="Fest", competition="Open")])
    page = printout([leaf], paper)

    with in_language(code):
        html = str(form_markup(leaf.marks[0], page.room, Fields({})))
        html = html.replace('class="signatures', 'id="end" class="signatures')
        bottom = (
            pdf.lay_out(document([Markup(html)], page.size, page.room)).pages[0].anchors["end"][3] * 25.4 / 96
        )

    spare = TOP_MARGIN + page.room.height - bottom
    assert spare > 0
    if form.layout == "tallies":
        assert spare < 25


SCRIPTS = [
    "श्रीकृष्ण क्षत्रिय",
    "கொற்றவை",
    "نجوم الخليج",
    "ශ්‍රී ලංකා",
    "শ্রীকান্ত গৌতম",
    "ക്ഷേത്രം ഗോപാൽ",
    "శ్రీనివాస్",
    "ਪ੍ਰੀਤਮ ਸਿੰਘ",
    "עִבְרִית",
    "Nguyễn Ðức",
]


class OnePage:
    def __init__(self, *marks):
        self.marks = marks

    def pages(self, room):
        yield self.marks


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_stamped_name_has_the_shape_that_pango_gives_it(name):
    need_pango()
    need_noto()
    page = printout([OnePage(Text(name, 0, 0, 190, 30, 30, "bold"))])

    def ink(file):
        top = ImageOps.invert(page_images(file, dpi=100)[0].convert("L")).crop((0, 0, 800, 200))
        return np.asarray(top.crop(top.getbbox()).resize((200, 40)).filter(ImageFilter.BLUR), float).ravel()

    stamped = ink(pdf.render(page))
    laid_out = ink(pdf.lay_out(pdf.render(page, for_browser=True).decode()).write_pdf())

    assert np.corrcoef(stamped, laid_out)[0, 1] > 0.97


def test_a_name_that_fpdf_would_take_for_a_page_count_stays_as_typed():
    need_pango()

    assert "{nb} Rooks" in page_texts(pdf.render(scores("{nb} Rooks")))[0]
