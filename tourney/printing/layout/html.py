"""A printout as a page for the browser to print, and a blank form as a page for WeasyPrint."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from tourney.printing.layout.fitting import fit, fit_words, height_of, width_of
from tourney.printing.layout.fonts import FAMILIES
from tourney.printing.layout.marks import Box, Code, Form, Logo, Mark, Room, Text
from tourney.printing.layout.printout import BOTTOM_MARGIN, TOP_MARGIN
from tourney.printing.logos import size_of
from tourney.text.languages import direction_of, language
from tourney.web.codes import qr
from tourney.web.templates import environment

_TAG = Markup('<{0} id="{1}" class="{2}" style="{3}" colspan="{4}">{5}</{0}>')
_LOGO = Markup('<svg width="100%" height="100%" aria-hidden="true"><use href="#logo"/></svg>')


class Fields:
    """The places in a form that are filled in. Their ids let WeasyPrint say where it has put them."""

    def __init__(self, values: Mapping[str, object]) -> None:
        self._values = values
        self.looks: dict[str, tuple[float, str]] = {}
        """Each field's size in points, and its look as a `Text` or else `qr` or `tick`."""

    def at(
        self, key: str, x: float, y: float, width: float, height: float, size: float, look: str = ""
    ) -> Markup:
        """Words at a fixed place."""
        self.looks[key] = size, look
        words = self._words(key)
        # From right to left WeasyPrint misplaces the grid that centres words, so an empty field has none.
        return drawn(Text(words, x, y, width, height, size, look if words else ""), key)

    def cell(self, key: str, size: float, look: str = "", *, span: int = 1) -> Markup:
        """A table's cell, with its words in the middle or on the `bottom` line."""
        self.looks[key] = size, look if "bottom" in look else f"{look} centred middle"
        return _TAG.format("td", key, look, f"font-size:{size}pt", span, _bdi(self._words(key)))

    def tick(self, key: str) -> Markup:
        self.looks[key] = 0, "tick"
        return Markup('<span id="{}" class="tick {}"></span>').format(
            key, "on" if self._values.get(key) else ""
        )

    def qr(self, key: str, x: float, y: float, size: float) -> Markup:
        self.looks[key] = 0, "qr"
        return drawn(Code(self._words(key), x, y, size), key)

    def _words(self, key: str) -> str:
        return words_of(self._values.get(key))


def words_of(value: object) -> str:
    return "" if value is None else str(value)


def drawn(mark: Text | Box | Code | Logo, id: str = "") -> Markup:
    match mark:
        case Text(words, _x, _y, width, height, size, look):
            style, inner = f"font-size:{fit(words, width, height, size, 'bold' in look)}pt", _bdi(words)
        case Box(_x, _y, width, height, fill, border):
            shade = "none" if fill is None else f"rgb({fill},{fill},{fill})"
            look, style, inner = "", f"background:{shade};border:{border}mm solid #000", Markup()
        case Code(url, _x, _y, size):
            width, height, look, style, inner = size, size, "", "", qr(url) if url else Markup()
        case Logo(_x, _y, width, height):
            look, style, inner = "", "", _LOGO
    place = f"{_start()}:{mark.x:.2f}mm;top:{mark.y:.2f}mm;width:{width:.2f}mm;height:{height:.2f}mm;"
    named = Markup(' id="{}"').format(id) if id else ""
    return Markup('<div{} class="at {}" style="{}">{}</div>').format(named, look, place + style, inner)


def logo_markup(png: bytes) -> Markup:
    """The one copy that every `Logo` shows. It is no background, which a browser may leave off paper."""
    return Markup(
        '<svg class="at" width="0" height="0"><symbol id="logo" viewBox="0 0 {0} {1}">'
        '<image width="{0}" height="{1}" href="data:image/png;base64,{2}"/></symbol></svg>'
    ).format(*size_of(png), b64encode(png).decode())


def form_markup(form: Form, room: Room, fields: Fields) -> Markup:
    template = _templates().get_template(f"printing/paper/{form.template}.html")
    inner = Markup(template.render(blank=form.blank, field=fields, room=room))
    place = f"{_start()}:{form.x}mm;top:{form.y}mm"
    return Markup('<div class="form" style="{}">{}</div>').format(place, inner)


def page_markup(marks: Sequence[Mark], room: Room) -> Markup:
    return Markup().join(
        form_markup(mark, room, Fields(mark.values)) if isinstance(mark, Form) else drawn(mark)
        for mark in marks
    )


def document(pages: Sequence[Markup], size: tuple[float, float], room: Room, **for_browser: object) -> str:
    template = _templates().get_template("printing/paper/document.html")
    margins = TOP_MARGIN, (size[0] - room.width) / 2, BOTTOM_MARGIN
    return template.render(pages=pages, size=size, room=room, margins=margins, browser=for_browser)


def _start() -> str:
    return "right" if language().direction == "rtl" else "left"


def _bdi(text: str) -> Markup:
    """WeasyPrint does not work out a text's direction, so it is told."""
    return Markup('<bdi dir="{}">{}</bdi>').format(direction_of(text), text) if text else Markup()


@cache
def _templates() -> Environment:
    jinja = environment().overlay(cache_size=400)
    jinja.globals = {
        **jinja.globals,
        "text": lambda *parts: drawn(Text(*parts)),
        "fit_words": fit_words,
        "height_of": height_of,
        "width_of": width_of,
        "families": Markup(FAMILIES),
        "bdi": _bdi,
        "start": _start,
        "end": lambda: "left" if _start() == "right" else "right",
    }
    return jinja
