"""Team ties over the API. Each rubber is a match, and is scored like any other."""

from litestar import get, put
from litestar.params import FromPath, JSONBody

from tourney.access.guards import anyone, organizers_or_entry
from tourney.competition.matches.tables import Match
from tourney.competition.ties import service
from tourney.competition.ties.schemas import NewLineUp, TieView
from tourney.storage.transaction import Tx
from tourney.web.visit import CurrentVisit, reading, writing


@get("/matches/{match_id:str}/tie", guards=[anyone])
@reading
def read_tie(tx: Tx, match_id: FromPath[str], visit: CurrentVisit) -> TieView:
    """A team tie with its squads and rubbers. The line-ups are public once both are in."""
    tie, actor = (tx.find(Match, match_id), visit.actor)
    is_own = actor.organization_id == tie.competition.event.organization_id
    sees_both = is_own and actor.has_role(tie.event_id, "organizer")
    return service.tie_view(tx, tie, tie.entry_ids if sees_both else [actor.holds])


@put("/matches/{match_id:str}/line-ups/{entry_id:str}", guards=[organizers_or_entry])
@writing
def put_line_up(
    tx: Tx, match_id: FromPath[str], entry_id: FromPath[str], data: JSONBody[NewLineUp], visit: CurrentVisit
) -> TieView:
    """Hand in a squad's line-up, or change it. The rubbers are made when both are in."""
    return service.tie_view(tx, service.hand_in(tx, match_id, entry_id, data, visit.actor), [entry_id])
