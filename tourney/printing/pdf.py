"""Turning a printout into a PDF, or into a page for the browser to print. Runs in the worker."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from io import BytesIO
from itertools import groupby
from typing import Literal

import segno
from jinja2 import Environment
from markupsafe import Markup

from engine.words import _
from tourney.events.colours import colour
from tourney.printing.fitting import fit, fit_words
from tourney.printing.fonts import FAMILIES, font_advice
from tourney.printing.printout import Leaf, Printout
from tourney.storage.transaction import batches
from tourney.text.languages import direction_of, dotted, language
from tourney.web.templates import environment

WORKER = "paper"
# WeasyPrint keeps every page of a document in memory, so a long printout is made in runs.
STAMPS_IN_A_RUN = 32
LEAVES_IN_A_RUN = 12

Layer = Literal["both", "form", "stamp"]


def render(printout: Printout, *, for_browser: bool = False) -> bytes:
    """A PDF, or HTML if that is asked for or is all that this server can make."""
    if for_browser or not has_pango():
        return markup(printout, printout.leaves, for_browser=True, no_pango=not for_browser).encode()
    return _stamped_pdf(printout)


@cache
def has_pango() -> bool:
    try:
        import weasyprint  # noqa: F401
    except OSError:
        return False
    return True


def markup(
    printout: Printout,
    leaves: Sequence[Leaf],
    layer: Layer = "both",
    *,
    first_page: int = 1,
    advice: str | None = None,
    for_browser: bool = False,
    no_pango: bool = False,
) -> str:
    template = _templates().get_template("printing/paper/document.html")
    return template.render(
        printout=printout,
        leaves=leaves,
        layer=layer,
        first_page=first_page,
        advice=advice,
        for_browser=for_browser,
        no_pango=no_pango,
    )


def to_pdf(html: str) -> bytes:
    from weasyprint import HTML
    from weasyprint.urls import URLFetcher

    # The default fetcher reads local files and the network.
    document = HTML(string=html, url_fetcher=URLFetcher(allowed_protocols={"data"}))
    pdf: bytes = document.write_pdf(font_config=_fonts())
    return pdf


@cache
def _fonts() -> object:
    """Listing the system's fonts takes longer than laying out a page."""
    from weasyprint.text.fonts import FontConfiguration

    return FontConfiguration()


def _stamped_pdf(printout: Printout) -> bytes:
    """Lay each distinct form out once, and put it under the few words that differ from page to page."""
    import pikepdf  # Only the worker needs it.

    advice = font_advice(repr(printout) + _("Page"))
    with ExitStack() as open_files:
        book = open_files.enter_context(pikepdf.new())

        def pages(html: str) -> list[pikepdf.Page]:
            gc.collect()  # The last run's boxes refer to one another, and would otherwise pile up.
            return list(open_files.enter_context(pikepdf.open(BytesIO(to_pdf(html)))).pages)

        blanks = {leaf.form: leaf for leaf in printout.leaves if leaf.form is not None}
        drawn = pages(markup(printout, [*blanks.values()], "form")) if blanks else []
        forms = {
            form: book.copy_foreign(page.as_form_xobject()) for form, page in zip(blanks, drawn, strict=True)
        }
        for run in _runs(printout.leaves):
            start = len(book.pages)
            book.pages.extend(pages(markup(printout, run, "stamp", first_page=start + 1, advice=advice)))
            for number, leaf in enumerate(run, start):
                if leaf.form is not None:
                    book.pages[number].add_underlay(forms[leaf.form], None)
        book.docinfo["/Title"] = printout.title
        file = BytesIO()
        book.save(file, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return file.getvalue()


def _runs(leaves: Sequence[Leaf]) -> Iterator[Sequence[Leaf]]:
    """Stamped leaves are kept apart from the others, which may run to several pages."""
    for stamped, group in groupby(leaves, lambda leaf: leaf.form is not None):
        yield from batches(list(group), STAMPS_IN_A_RUN if stamped else LEAVES_IN_A_RUN)


def _qr_picture(text: str, millimetres: float) -> str:
    """A picture is several times quicker to lay out than the same code as SVG, and a set mask to make."""
    return segno.make_qr(text, error="m", mask=2).png_data_uri(scale=max(4, round(millimetres / 4)), border=2)


def _css_string(text: str) -> Markup:
    """Every character is escaped, so that no name can end the string or the style sheet."""
    return Markup('"' + "".join(f"\\{ord(character):06x}" for character in text) + '"')


def _bdi(value: object) -> Markup:
    """WeasyPrint does not work out a text's direction, so it is told."""
    text = str(value)
    return Markup('<bdi dir="{}">{}</bdi>').format(direction_of(text), text) if text else Markup()


@cache
def _templates() -> Environment:
    jinja = environment().overlay(cache_size=400)
    jinja.globals = {
        **jinja.globals,
        "fit": fit,
        "fit_words": fit_words,
        "qr_picture": _qr_picture,
        "families": Markup(FAMILIES),
        "bdi": _bdi,
        "dotted": dotted,
        "colour": colour,
        "start": lambda: "right" if language().direction == "rtl" else "left",
        "end": lambda: "left" if language().direction == "rtl" else "right",
    }
    jinja.filters = {**jinja.filters, "css_string": _css_string}
    return jinja
