"""A match, stroke by stroke, for anyone."""

from litestar import get
from litestar.params import FromPath

from engine.match import mismatch_in_words, what_next
from tourney.access.guards import anyone
from tourney.competition.log.views import log_in_words
from tourney.competition.matches.cards import cards_by_id
from tourney.competition.matches.names import names_of
from tourney.competition.matches.proposed import proposals_for
from tourney.competition.matches.queries import find_with_entries, result_versions
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of
from tourney.events.frames import public_frame
from tourney.storage.transaction import Tx, match_topic
from tourney.web.page import Page
from tourney.web.visit import cached


def progress_of(tx: Tx, match: Match, *, private: bool = False) -> dict[str, object]:
    """What `templates/competition/log/progress.html` shows."""
    state = state_of(match)
    in_play = match.status in ("playing", "over")
    return {
        "match": match,
        "card": cards_by_id(tx, match.event_id, [match.id])[0],
        "next": what_next(state, names_of(tx, match)) if in_play else "",
        "proposed": proposals_for(tx, match),
        "games": [game for game in state.card if game.boards],
        "warnings": [
            mismatch_in_words(warning) for warning in state.warnings if match.result in (None, state.result)
        ],
        "log": log_in_words(tx, match, private=private)[::-1],
        "corrections": [
            (one.at, one.reason if private else "") for one in result_versions(tx, match) if one.reason
        ],
    }


@get("/m/{match_id:str}", guards=[anyone])
@cached
def match_page(tx: Tx, match_id: FromPath[str]) -> Page:
    match = find_with_entries(tx, match_id)
    frame = public_frame(match.competition.event, match.competition, live=True)
    return Page("competition/matches/match.html", frame, [match_topic(match.id)], **progress_of(tx, match))
