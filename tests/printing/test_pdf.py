"""What the worker does with a printout."""

import pytest
from PIL import Image

from engine.match import Terms
from tests.printing.stories import NAMES
from tests.rigs.needs import need_noto, need_pango
from tests.rigs.paper import page_images, page_texts
from tourney.events.colours import colour
from tourney.printing import pdf
from tourney.printing.fonts import font_advice
from tourney.printing.printout import Leaf, Printout
from tourney.printing.reports import Report, ReportColumn, ReportListing
from tourney.printing.sheets import Sheet, SheetSide, form_of, leaves_of

RARE_IDEOGRAPH = "\U0003134a"


def printout(leaves, paper="A4"):
    return Printout(title="Test", event="Fest", printed="1 Mar 2027, 10:00", paper=paper, leaves=leaves)


def scores(*names):
    listing = ReportListing(
        [ReportColumn("Name", 1, "name"), ReportColumn("Score", 1, "figure")],
        [[name, "25-18"] for name in names],
    )
    return printout([Leaf("report", Report("Results", "", [listing]))])


def test_names_in_any_script_have_a_font_and_leave_the_score_in_order():
    need_pango()
    need_noto()

    [text] = page_texts(pdf.render(scores(*NAMES)))

    assert text.count("25-18") == len(NAMES)
    assert font_advice("".join(NAMES)) is None


def test_a_missing_font_is_named_on_the_page():
    need_pango()

    assert "Install fonts-noto-cjk" in page_texts(pdf.render(scores(RARE_IDEOGRAPH)))[0]


def test_without_pango_the_same_printout_comes_as_a_page_to_print(monkeypatch):
    monkeypatch.setattr(pdf, "has_pango", lambda: False)

    page = pdf.render(scores("Asha")).decode()

    assert all(words in page for words in (">Asha</bdi>", "until Pango is installed", "@page"))


def test_the_renderer_reads_no_files(tmp_path):
    need_pango()
    Image.new("RGB", (300, 300)).save(tmp_path / "black.png")

    [page] = page_images(pdf.to_pdf(f'<img src="{(tmp_path / "black.png").as_uri()}">'), dpi=20)

    assert page.convert("L").getextrema() == (255, 255)


@pytest.mark.slow
@pytest.mark.parametrize(
    "terms",
    [
        Terms(rules="octa", sides=4, team_size=2, options={"direct_base": "No direct hit. " * 33}),
        Terms(rules="icf", match={"games": 3, "boards": 99, "minutes": 45, "board_minutes": 10}),
        Terms(rules="icf", match={"games": 9}),
        Terms(rules="classic"),
        Terms(rules="freestyle"),
        Terms(rules="online", match={"games": 3}),
    ],
    ids=lambda terms: terms.rules,
)
def test_the_fullest_sheets_keep_their_signatures_on_the_shortest_paper(terms):
    need_pango()
    form = form_of(terms, [colour(key) for key in ("blue", "green", "yellow", "black")[: terms.sides]])
    sheet = Sheet(
        form=form, competition="Open", sides=tuple(SheetSide(name) for name in NAMES[: terms.sides])
    )
    html = pdf.markup(printout(leaves_of([sheet]), "Letter"), leaves_of([sheet]))

    [text] = page_texts(pdf.to_pdf(html.replace('class="leaf fixed"', 'class="leaf"')))

    assert text.count("Umpire") >= 2
