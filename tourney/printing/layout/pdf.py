"""Turning a printout into a PDF: each blank form is laid out once, and the words are stamped over it.

Runs in the worker, and only there are the libraries for it imported.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache, lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from tourney.printing.layout.fitting import MM_PER_POINT
from tourney.printing.layout.fonts import has_pango, installed, non_latin
from tourney.printing.layout.html import Fields, document, form_markup, logo_markup, page_markup, words_of
from tourney.printing.layout.marks import Box, Code, Form, Leaf, Logo, Mark, Room, Text
from tourney.printing.layout.printout import TOP_MARGIN, Printout
from tourney.text.languages import language
from tourney.web.codes import MARGIN, qr_rows

WORKER = "paper"
_MM_PER_PIXEL = 25.4 / 96
_PIECE = 10
"""Squares of a QR code. Pieces this short recur, so each is put in operators once."""


class _Blank(NamedTuple):
    pdf: bytes
    fields: dict[str, Text]


def render(printout: Printout, *, for_browser: bool = False) -> bytes:
    """A PDF, or HTML if that is asked for or is all that this server can make."""
    pages, room = printout.pages(), printout.room
    if for_browser or not has_pango():
        drawn = [page_markup(page, room) for page in pages]
        more = {"title": printout.title, "script": printout.script, "no_pango": not for_browser}
        logo = logo_markup(printout.logo) if printout.logo else ""
        return document(drawn, printout.size, room, logo=logo, **more).encode()
    return _pdf(printout, pages)


def warm_up() -> None:
    """Import and load now what the first printout would wait for."""
    if has_pango():
        card = Leaf([Form("table_card", "", {})])
        render(Printout(title="", event="", printed="", paper="A4", parts=[card]))


def lay_out(html: str) -> Any:
    from weasyprint import HTML
    from weasyprint.urls import URLFetcher

    # The default fetcher reads local files and the network.
    return HTML(string=html, url_fetcher=URLFetcher(allowed_protocols={"data"})).render(
        font_config=installed()
    )


@lru_cache(maxsize=32)
def _blank(template: str, blank: object, size: tuple[float, float], room: Room, _language: str) -> _Blank:
    fields = Fields({})
    html = document([form_markup(Form(template, blank, {}), room, fields)], size, room)
    laid_out, places = lay_out(html), {}
    side = (size[0] - room.width) / 2
    for key, corners in laid_out.pages[0].anchors.items():
        left, top, right, bottom = (pixels * _MM_PER_PIXEL for pixels in corners)
        x = (size[0] - right if language().direction == "rtl" else left) - side
        places[key] = Text("", x, top - TOP_MARGIN, right - left, bottom - top, *fields.looks[key])
    return _Blank(laid_out.write_pdf(), places)


def _filled(form: Form, blank: _Blank) -> Iterator[Text | Box | Code]:
    for key, field in blank.fields.items():
        value = form.values.get(key)
        if value is None or value is False or value == "":
            continue
        x, y = field.x + form.x, field.y + form.y
        if field.look == "qr":
            yield Code(str(value), x, y, field.width)
        elif field.look == "tick":
            yield Box(x, y, field.width, field.height)
        else:
            yield Text(words_of(value), x, y, *field[3:])


def _pdf(printout: Printout, pages: Sequence[Sequence[Mark]]) -> bytes:
    import pikepdf

    from tourney.printing.layout.stamps import stamped

    size, room, code = printout.size, printout.room, language().code
    side, turn = (size[0] - room.width) / 2, -1 if language().direction == "rtl" else 1
    blanks: dict[bytes, tuple[str, _Blank]] = {}
    stamps: list[list[Text | Box | Logo]] = [[] for _page in pages]
    beneath: list[list[str]] = [[] for _page in pages]
    for marks, over, under in zip(pages, stamps, beneath, strict=True):
        for mark in marks:
            if isinstance(mark, Form):
                blank = _blank(mark.template, mark.blank, size, room, code)
                name, _same = blanks.setdefault(blank.pdf, (f"/Form{len(blanks)}", blank))
                across, down = turn * mark.x / MM_PER_POINT, mark.y / MM_PER_POINT
                under.append(f"q 1 0 0 1 {across:.2f} {-down:.2f} cm {name} Do Q")
            for one in _filled(mark, blank) if isinstance(mark, Form) else [mark]:
                if isinstance(one, Code):
                    left = side + (one.x if turn > 0 else room.width - one.x - one.size)
                    under.append(_code(one, left, size[1] - TOP_MARGIN - one.y))
                else:
                    over.append(one)
    words = "".join(mark.words for marks in stamps for mark in marks if isinstance(mark, Text))
    pdf = stamped(stamps, size, (side, TOP_MARGIN), non_latin(words), printout.logo)

    with ExitStack() as files:
        book = files.enter_context(pikepdf.open(BytesIO(pdf)))
        forms = {
            name: book.copy_foreign(
                files.enter_context(pikepdf.open(BytesIO(blank.pdf))).pages[0].as_form_xobject()
            )
            for name, blank in blanks.values()
        }
        for page, under in zip(book.pages, beneath, strict=True):
            if under:
                page.Resources.XObject = pikepdf.Dictionary({**page.Resources.get("/XObject", {}), **forms})
                page.contents_add(book.make_stream("\n".join([*under, ""]).encode()), prepend=True)
        book.docinfo["/Title"] = printout.title
        file = BytesIO()
        book.save(file, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return file.getvalue()


def _code(code: Code, left: float, top: float) -> str:
    """PDF operators that draw it. `top` is from the foot of the page."""
    rows = qr_rows(code.url)
    square = code.size / (len(rows) + 2 * MARGIN) / MM_PER_POINT
    x, y = left / MM_PER_POINT + MARGIN * square, top / MM_PER_POINT - MARGIN * square
    starts = range(0, len(rows), _PIECE)
    dark = "".join(
        "".join([_runs(start, row[start : start + _PIECE]) for start in starts]).replace("Y", str(number))
        for number, row in enumerate(rows)
    )
    return f"q {square:.4f} 0 0 {-square:.4f} {x:.2f} {y:.2f} cm {dark}f Q"


@cache
def _runs(start: int, squares: bytes) -> str:
    """A rectangle for each run of dark squares, with Y for its row."""
    return "".join(f"{start + run.start()} Y {len(run[0])} 1 re " for run in re.finditer(b"\0+", squares))
