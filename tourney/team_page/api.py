"""An entry's status over the API."""

from litestar import get
from litestar.params import FromPath

from tourney.access.guards import desk_or_entry
from tourney.entries.tables import Entry
from tourney.storage.transaction import Tx
from tourney.team_page.service import EntryStatusView, status_of
from tourney.web.visit import CurrentVisit, reading


@get("/entries/{entry_id:str}/status", guards=[desk_or_entry])
@reading
def read_entry_status(tx: Tx, entry_id: FromPath[str], visit: CurrentVisit) -> EntryStatusView:
    """What the entry's private page shows. The key in its link is a token for this."""
    return status_of(tx, tx.find(Entry, entry_id), visit.address)
