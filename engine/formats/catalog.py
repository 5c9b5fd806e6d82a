"""Every format, by name. A new format is one file and one line here."""

from collections.abc import Mapping

from engine.formats.double_elimination import DoubleElimination
from engine.formats.finals import Finals
from engine.formats.format import Format
from engine.formats.heats import Heats
from engine.formats.knockout import Knockout
from engine.formats.league import League
from engine.formats.round_robin import RoundRobin
from engine.formats.swiss import Swiss
from engine.options import look_up
from engine.words import N_

FORMATS: Mapping[str, type[Format]] = {
    format.name: format
    for format in (
        Heats,
        Knockout,
        DoubleElimination,
        RoundRobin,
        Swiss,
        League,
        Finals,
    )
}


def make_format(name: str, options: Mapping[str, object] | None = None) -> Format:
    """The format with this name and these options, which may come as text from a form."""
    unknown = N_("There is no format “%(name)s”. The formats are %(names)s.")
    return look_up(FORMATS, name, unknown, "format")().changed(options or {})
