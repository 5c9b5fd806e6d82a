"""The page behind an entry's private link."""

from litestar import get, post
from litestar.params import FromPath

from engine.words import _
from tourney.access.actors import holder_of
from tourney.access.guards import anyone
from tourney.access.links import open_link
from tourney.competition.changes import withdraw
from tourney.competition.log.schemas import NewWithdrawal
from tourney.entries.places import STATUS_WORDS
from tourney.entries.tables import Entry
from tourney.events.frames import public_frame
from tourney.fees.claims import make_claim
from tourney.fees.ledger import kind_names, method_names
from tourney.fees.pages import typed_amount
from tourney.fees.schemas import NewGift, NewPaymentClaim
from tourney.fees.service import give
from tourney.fees.settings import settings_of
from tourney.floor.overview import topics_of
from tourney.floor.settings import players_score
from tourney.storage.transaction import Tx, entry_topic
from tourney.team_page.service import status_of
from tourney.web.page import Page
from tourney.web.responses import Reply
from tourney.web.urls import url
from tourney.web.visit import CurrentVisit, writing


@get("/team/{key:str}", guards=[anyone])
async def team_page(key: FromPath[str], visit: CurrentVisit) -> Reply:
    return await visit.render_shared(_page, key, visit.address)


def _page(tx: Tx, key: str, address: str) -> Page:
    entry = open_link(tx, Entry, key)
    competition, status = entry.competition, status_of(tx, entry, address)
    own = [entry_topic(id) for id in (entry.id, *(other.entry for other in status.elsewhere))]
    is_playing = status.next and status.next.status == "playing"
    return Page(
        "team_page/entry.html",
        public_frame(competition.event, competition, live=True),
        follows=[*own, *(topics_of(competition.event) if is_playing else ())],
        status=status,
        standing=_(STATUS_WORDS[entry.status]),
        players_score=players_score(tx, entry.event_id),
        key=key,
        upi_id=settings_of(tx, entry.event_id).upi_id,
        methods=method_names(),
        kinds=kind_names(),
    )


@post("/team/{key:str}/payment-claims", guards=[anyone])
async def payment_claim_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = await visit.db.read(open_link, Entry, key)
    claim = visit.form(NewPaymentClaim, amount=await typed_amount(visit, Entry, entry.id))
    await visit.db.write(make_claim, entry.id, claim, holder_of(entry))
    return visit.redirect(
        url("team_page", key), _("Thank you. The desk will confirm it once they see the money.")
    )


@post("/team/{key:str}/gifts", guards=[anyone])
@writing
def own_gift_form(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = open_link(tx, Entry, key)
    give(tx, entry.id, visit.form(NewGift), holder_of(entry))
    return visit.redirect(url("team_page", key), _("Thank you for your gift."))


@post("/team/{key:str}/withdrawal", guards=[anyone])
@writing
def own_withdrawal_form(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Reply:
    entry = open_link(tx, Entry, key)
    withdraw(tx, entry.id, NewWithdrawal(), holder_of(entry))
    return visit.redirect(url("team_page", key), _("Your entry is withdrawn."))
