"""Certificates of merit and of taking part."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select

from engine.refusals import NotNow
from engine.words import N_, _
from tourney.competition.matches.queries import players_of
from tourney.competition.matches.tables import Match, Side
from tourney.competition.standings.categories import by_category
from tourney.competition.standings.service import PODIUM, is_over, on_podium, overall
from tourney.entries.eligibility import is_in
from tourney.entries.service import entries_of
from tourney.entries.tables import Entry, Player, Substitution
from tourney.events.tables import Competition, Event
from tourney.printing.documents.signs import where_and_when
from tourney.printing.layout.marks import Form, Leaf, Logo, Mark
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import lines_to_sign
from tourney.printing.letterheads import letterhead_of
from tourney.printing.options import PrintOptions
from tourney.printing.people import team_of
from tourney.printing.tables import Letterhead, Signatory
from tourney.storage.transaction import Tx

_PLACES = {1: N_("First place"), 2: N_("Second place"), 3: N_("Third place")}


class _Award(NamedTuple):
    player: Player
    team: str
    place: int | None
    within: str


def certificates(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """One for each player in the first `places`. A place is named only once the competition is over."""
    event = competition.event
    leaves = [_certificate(award, event) for award in _awards(tx, competition, options.places)]
    if not leaves:
        raise NotNow(
            _(
                "There are no places to certify until the competition is over. Certificates for everyone "
                "can be printed once it is drawn."
            )
        )
    marks = _logo_and_signatures(letterhead_of(tx, event.id))
    signed = [Leaf([*leaf.marks, *marks]) for leaf in leaves]
    return replace(Printout.of(tx, event, _("Certificates"), signed, landscape=True), has_foot=False)


def _awards(tx: Tx, competition: Competition, places: int) -> Iterator[_Award]:
    over, rows = is_over(tx, competition), overall(tx, competition)
    entries = {entry.id: entry for entry in entries_of(tx, competition.id)}
    players = _all_players(tx, competition, entries)
    prizes = {row.entry for row in on_podium(rows, places or PODIUM) if over}
    for row in rows:
        if row.entry in prizes or not (places or row.status == "disqualified" or row.never_came):
            team, place = team_of(entries[row.entry]), row.rank if row.entry in prizes else None
            yield from (_Award(one, team or one.club, place, competition.name) for one in players[row.entry])
    for category in by_category(tx, competition) if over else ():
        within = _("%(competition)s (%(category)s)", competition=competition.name, category=category.name)
        for row in on_podium(category.items, places or PODIUM):
            if category.key == "nations":
                everyone = (one for own in rows if own.may_have_prize for one in players[own.entry])
                team, winners = row.name, [one for one in everyone if one.nation == row.entry]
            else:
                team = team_of(entries[row.entry])
                winners = [one for one in players[row.entry] if is_in(category.key, [one], competition)]
            yield from (_Award(one, team or one.club, row.rank, within) for one in winners)


def _all_players(tx: Tx, competition: Competition, entries: Mapping[str, Entry]) -> dict[str, list[Player]]:
    """By entry: those who are in it, and then those who played for it before they were substituted."""
    players = {id: entry.players for id, entry in entries.items()}
    changed = select(Substitution.entry_id).where(Substitution.event_id == competition.event_id)
    played = select(Match, Side).join(Match.sides).where(Side.entry_id.in_(changed))
    played = played.where(Match.competition_id == competition.id, Match.has_started, Match.status != "void")
    for match, side in tx.execute(played.order_by(Match.round, Match.key)):
        if side.entry_id and (match.started_at or side.number not in match.absent_sides):
            own = players[side.entry_id]
            own += [player for player in players_of(tx, side) if player not in own]
    return players


def _certificate(award: _Award, event: Event) -> Leaf:
    if award.place:
        heading = _("Certificate of Merit")
        achievement = _(_PLACES.get(award.place, N_("Place %(place)s")), place=award.place)
    else:
        heading, achievement = _("Certificate of Participation"), _("For taking part")
    values = {
        "name": award.player.real_name,
        "team": award.team,
        "for": achievement,
        "competition": award.within,
        "event": "" if event.name == award.within else event.name,
        "where_and_when": where_and_when(event),
    }
    return Leaf([Form("certificate", heading, values)])


def _logo_and_signatures(letterhead: Letterhead) -> list[Mark]:
    """Without a logo there is a rack of men, and without signatories the two jobs that usually sign."""
    emblem = Logo(77.5, 8, 100, 32, across=0.5) if letterhead.logo else Form("emblem", "", {})
    signatories = letterhead.signatories or [Signatory(_("Organizer")), Signatory(_("Chief umpire"))]
    return [emblem, *lines_to_sign(signatories, 10, 164, 235)]
