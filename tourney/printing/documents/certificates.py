"""Certificates of merit and of taking part."""

from engine.refusals import NotNow
from engine.words import N_, _
from tourney.competition.standings.categories import by_category
from tourney.competition.standings.service import PODIUM, is_over, on_podium, overall
from tourney.events.tables import Competition
from tourney.printing.documents.signs import where_and_when
from tourney.printing.letterheads import letterhead_of
from tourney.printing.marks import Form, Leaf, Logo, Mark
from tourney.printing.options import PrintOptions
from tourney.printing.printout import Printout
from tourney.printing.reports import lines_to_sign
from tourney.printing.tables import Letterhead, Signatory
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted

_PLACES = {
    1: N_("Champion in %(competition)s"),
    2: N_("Runner-up in %(competition)s"),
    3: N_("Third place in %(competition)s"),
}


def certificates(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """One for each player in the first `places`. A place is named only once the competition is over."""
    event, over = competition.event, is_over(tx, competition)
    leaves = []
    occasion = {"event": event.name, "where_and_when": where_and_when(event)}
    rows = overall(tx, competition)
    prizes = {row.entry for row in on_podium(rows, options.places or PODIUM) if over}
    awards = [(row, row.entry in prizes, competition.name) for row in rows]
    for category in by_category(tx, competition) if over else ():
        within = dotted(competition.name, category.name)
        awards += [(row, True, within) for row in on_podium(category.items, options.places or PODIUM)]
    for row, placed, within in awards:
        if not placed and (options.places or row.status == "disqualified" or row.never_came):
            continue
        words = (
            _PLACES.get(row.rank, N_("Place %(place)s in %(competition)s"))
            if placed
            else N_("For taking part in %(competition)s")
        )
        achievement = _(words, competition=within, place=row.rank)
        heading = _("Certificate of Merit") if placed else _("Certificate of Participation")
        for player in row.players:
            team = "" if len(row.players) == 1 and row.names_its_players else row.name
            award = {"name": player, "team": team, "for": achievement}
            leaves.append(Leaf([Form("certificate", heading, award | occasion)]))
    if not leaves:
        raise NotNow(
            _(
                "There are no places to certify until the competition is over. Certificates for everyone "
                "can be printed once it is drawn."
            )
        )
    marks = _logo_and_signatures(letterhead_of(tx, event.id))
    signed = [Leaf([*leaf.marks, *marks]) for leaf in leaves]
    return Printout.of(tx, event, _("Certificates"), signed, landscape=True)


def _logo_and_signatures(letterhead: Letterhead) -> list[Mark]:
    """Without a logo there is a rack of men, and without signatories the two jobs that usually sign."""
    emblem = Logo(77.5, 8, 100, 32, across=0.5) if letterhead.logo else Form("emblem", "", {})
    signatories = letterhead.signatories or [Signatory(_("Organizer")), Signatory(_("Chief umpire"))]
    return [emblem, *lines_to_sign(signatories, 10, 164, 235)]
