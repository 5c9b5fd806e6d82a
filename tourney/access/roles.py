"""Each role, as people are told of it."""

from typing import NamedTuple

from engine.words import _
from tourney.web.actor import Role


class JobTitle(NamedTuple):
    role: Role
    title: str
    duties: str


def jobs() -> dict[Role, JobTitle]:
    titles = (
        JobTitle("organizer", _("Co-organizer"), _("Runs everything in this event, except its staff.")),
        JobTitle("desk", _("Desk"), _("Takes entries and fees, and checks teams in.")),
        JobTitle("umpire", _("Umpire"), _("Scores matches at any table.")),
    )
    return {one.role: one for one in titles}
