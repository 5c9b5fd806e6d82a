"""The rules in force, to pin up."""

from engine.words import _
from tourney.events.tables import Competition
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.options import PrintOptions
from tourney.rulebook.books import in_force
from tourney.storage.transaction import Tx
from tourney.text.languages import dotted


def rules(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """Each stage's settings, and every rule of its rule set."""
    force = in_force(competition)
    listings = [
        ReportListing(
            [ReportColumn("", 45), ReportColumn("", 55, "name")],
            [[setting.label, setting.value] for setting in stage.settings],
            dotted(
                _("Stage %(number)s: %(format)s", number=stage.stage, format=stage.format)
                if len(force.stages) > 1
                else stage.format,
                stage.title,
            ),
            note=f"{stage.format_summary} {stage.length}",
        )
        for stage in force.stages
    ]
    listings += [
        ReportListing(
            [ReportColumn("", 77), ReportColumn("", 23)],
            [[rule.text, rule.source] for rule in rules],
            dotted(book.title, topic),
        )
        for book in force.books
        for topic, rules in book.topics.items()
    ]
    house = _("A house decision is ours, where the published rules are silent or conflict.")
    report = Report(_("Rules in force"), dotted(competition.name, house), listings)
    return Printout.of(tx, competition.event, _("Rules: %(name)s", name=competition.name), [report])
