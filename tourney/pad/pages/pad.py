"""The pad's page for umpires and for players."""

from litestar import get, post
from litestar.params import FromPath

from engine.match import mismatch_in_words, mismatches
from engine.words import _
from tourney.access.actors import holder_of
from tourney.access.guards import anyone
from tourney.access.links import open_link
from tourney.competition.log.guards import umpires_this_match
from tourney.competition.matches.cards import card
from tourney.competition.matches.result_form import TypedResult, blanks_of
from tourney.competition.matches.tables import Match
from tourney.competition.matches.terms import state_of, terms_of
from tourney.competition.matches.titles import title_of
from tourney.entries.tables import Entry
from tourney.events.frames import public_frame
from tourney.events.tables import Event, Table
from tourney.floor.settings import players_score
from tourney.pad import proposals
from tourney.pad.api import ResultProposalConfirmation
from tourney.pad.runtime import pad_version, python_address
from tourney.pad.words import pad_words
from tourney.storage.transaction import Tx, event_topic, match_topic, not_found
from tourney.web.assets import static
from tourney.web.page import Frame, Page
from tourney.web.responses import Reply
from tourney.web.shapes import Id, Input
from tourney.web.urls import url, url_pattern
from tourney.web.visit import CurrentVisit, rendered, writing


class OfMatch(Input):
    match: Id


@get("/team/{key:str}/score", guards=[anyone])
@rendered
def score_page(tx: Tx, key: FromPath[str]) -> Page:
    entry = open_link(tx, Entry, key)
    is_on = players_score(tx, entry.event_id)
    match = proposals.match_to_score(tx, entry.id) if is_on else None
    proposal = proposals.standing_proposal(tx, match) if match else None
    proposed = proposal.result if proposal else None
    differences = mismatches(terms_of(match), state_of(match), proposed) if match and proposed else ()
    return Page(
        "pad/score.html",
        public_frame(entry.competition.event, entry.competition),
        follows=[match_topic(match.id) if match else event_topic(entry.event_id)],
        key=key,
        entry=entry,
        is_on=is_on,
        card=card(tx, match) if match else None,
        blanks=blanks_of(match) if match else None,
        proposal=proposal.row if proposal else None,
        proposed=proposed,
        warnings=[mismatch_in_words(difference) for difference in differences],
        takes_boards=match and proposals.takes_boards(match),
    )


@get("/team/{key:str}/score/{match_id:str}/pad", guards=[anyone])
@rendered
def players_pad_page(tx: Tx, key: FromPath[str], match_id: FromPath[str]) -> Page:
    entry, match = open_link(tx, Entry, key), tx.find(Match, match_id)
    if entry.id not in match.entry_ids:
        raise not_found()
    back = url("team_page", key), _("Back to your page")
    source, log = url("read_match_pad", match.id), "record_players_log_entry"
    return pad_page(entry.competition.event, title_of(match), source, key=key, log=log, back=back)


@post("/team/{key:str}/score", guards=[anyone])
@writing
def propose_result_form(tx: Tx, key: FromPath[str], visit: CurrentVisit) -> Reply:
    by, typed = holder_of(open_link(tx, Entry, key)), visit.form(TypedResult)
    match = tx.find(Match, visit.form(OfMatch).match)
    proposals.propose(tx, match.id, typed.log_entry(blanks_of(match).most_men), typed.sides, by)
    return visit.redirect_back(_("Sent. It counts once an opponent confirms it."))


@post("/team/{key:str}/score/confirmation", guards=[anyone])
async def confirm_proposal_form(key: FromPath[str], visit: CurrentVisit) -> Reply:
    match_id, agreed = visit.form(OfMatch).match, visit.form(ResultProposalConfirmation)
    await visit.db.write(
        lambda tx: proposals.confirm(tx, match_id, agreed.proposal, holder_of(open_link(tx, Entry, key)))
    )
    return visit.redirect_back(_("The result is confirmed."))


KEPT_SECONDS = 24 * 60 * 60


def pad_page(
    event: Event,
    heading: str,
    source: str,
    *,
    key: str | None = None,
    log: str = "record_log_entry",
    back: tuple[str, str] | None = None,
    table_id: str | None = None,
) -> Page:
    """`key` is the private link that it signs in with, and `back` the address and label of the way out."""
    setup: dict[str, object] = {
        "source": source,
        "key": key,
        "back": back,
        "zone": event.timezone,
        "words": pad_words(),
    }
    urls = {"log": url_pattern(log), "takeover": url_pattern("take_over_match")}
    if log == "record_log_entry":
        urls |= {"python": python_address(), "worker": static("pad/worker.js")}
    if table_id:
        urls |= {"next": url("read_next_pad", table_id), "ready": url("report_readiness", table_id)}
    setup |= {"urls": urls, "version": pad_version()}
    return Page("pad/pad.html", Frame(title=event.name), heading=heading, setup=setup)


@get("/umpire/{key:str}", guards=[anyone])
async def slip_pad_page(key: FromPath[str], visit: CurrentVisit) -> Reply:
    def page(tx: Tx) -> Page:
        table = open_link(tx, Table, key)
        return pad_page(
            table.event,
            _("Table %(number)s", number=table.number),
            url("read_table_pad", table.id),
            key=key,
            table_id=table.id,
        )

    reply = await visit.render(page)
    reply.headers.update({"cache-control": f"private, max-age={KEPT_SECONDS}", "vary": "accept-language"})
    return reply


@get("/manage/matches/{match_id:str}/pad", guards=[umpires_this_match])
@rendered
def staff_pad_page(tx: Tx, match_id: FromPath[str]) -> Page:
    match = tx.find(Match, match_id)
    back = url("event_home_page", match.event_id), _("Back to the event")
    return pad_page(match.competition.event, title_of(match), url("read_match_pad", match.id), back=back)
