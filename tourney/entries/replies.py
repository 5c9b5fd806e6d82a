"""What the routes about entries share: the page around the desk's work."""

from tourney.entries.places import STATUS_WORDS
from tourney.entries.search import typed_as
from tourney.events.frames import manage_frame
from tourney.events.tables import Competition
from tourney.web.page import Page
from tourney.web.visit import Visit


def desk_page(
    template: str, visit: Visit, competition: Competition, live: bool = False, **shown: object
) -> Page:
    frame = manage_frame(competition.event, competition, visit.actor, "entries", live=live)
    organizes, owns = visit.actor.has_role(competition.event_id, "organizer"), visit.actor.is_owner
    return Page(
        template, frame, (), organizes=organizes, owns=owns, statuses=STATUS_WORDS, typed_as=typed_as, **shown
    )
