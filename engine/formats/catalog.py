"""Every format, by name. A new format is one file and one line here."""

from collections.abc import Mapping

from engine.formats.double_elimination import DoubleElimination
from engine.formats.format import Format
from engine.formats.heats import Heats
from engine.formats.knockout import Knockout
from engine.formats.league import League
from engine.formats.round_robin import RoundRobin
from engine.formats.swiss import Swiss
from engine.refusals import Impossible
from engine.words import _, listed

FORMATS: Mapping[str, type[Format]] = {
    format.name: format
    for format in (
        Heats,
        Knockout,
        DoubleElimination,
        RoundRobin,
        Swiss,
        League,
    )
}


def make_format(name: str, options: Mapping[str, object] | None = None) -> Format:
    """The format with this name and these options, which may come as text from a form."""
    if name not in FORMATS:
        raise Impossible(
            _(
                "There is no format “%(name)s”. The formats are %(names)s.",
                name=name[:40],
                names=listed([*FORMATS]),
            ),
            "format",
        )
    return FORMATS[name]().changed(options or {})
