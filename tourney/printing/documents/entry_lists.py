"""A competition's entries on paper, for the notice board and for the door, and as a spreadsheet."""

from engine.words import _
from tourney.entries.names import distinct_names
from tourney.entries.places import STATUS_WORDS
from tourney.entries.service import entries_of
from tourney.entries.sheets import ANSWER_MARK
from tourney.entries.tables import Entry
from tourney.events.tables import Competition
from tourney.fees.balances import balances
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.options import PrintOptions
from tourney.printing.people import clubs_of, team_of
from tourney.storage.transaction import Tx
from tourney.text.money import format_money
from tourney.text.spreadsheets import Cell

_DETAILS = {"real_name": "name", "phone": "phone", "email": "email", "code": "ID", "club": "club"}
_IF_KNOWN = {"born_on": "birth date", "sex": "sex", "nation": "nation", "consent": "consent to be named"}


def _with_players(tx: Tx, competition: Competition) -> list[tuple[Entry, str]]:
    entries = entries_of(tx, competition.id)
    names = distinct_names(player for entry in entries for player in entry.players)
    return [
        (entry, _(", ").join(names[player.id] for player in entry.players) if team_of(entry) else "")
        for entry in entries
    ]


def expected_by_name(tx: Tx, competition: Competition) -> list[tuple[Entry, str]]:
    """The entries that have not left, each with its players' names if its own does not give them."""
    expected = [
        (entry, players) for entry, players in _with_players(tx, competition) if entry.left_at is None
    ]
    return sorted(expected, key=lambda pair: pair[0].name.casefold())


def _status_note(entry: Entry) -> str:
    return "" if entry.status == "accepted" else _(STATUS_WORDS[entry.status])


def entry_list(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """The entries, without phones or fees, for the notice board."""
    columns = [
        ReportColumn(_("No."), 1, "figure"),
        ReportColumn(_("Name"), 5, "name"),
        ReportColumn(_("Players"), 6, optional=True),
        ReportColumn(_("Club"), 3, optional=True),
        ReportColumn(_("Seed"), 1, "figure", optional=True),
        ReportColumn(_("Note"), 2.3, optional=True),
    ]
    rows: list[list[Cell]] = [
        [
            number,
            entry.name,
            players,
            clubs_of(entry.players),
            entry.seed,
            _status_note(entry),
        ]
        for number, (entry, players) in enumerate(_with_players(tx, competition), 1)
    ]
    report = Report(
        _("Entries"), competition.name, [ReportListing(columns, rows)], _("Nobody has entered yet.")
    )
    return Printout.of_report(tx, competition.event, report)


def check_in_list(tx: Tx, competition: Competition, options: PrintOptions) -> Printout:
    """The entries by name, with phones and what is left to pay."""
    event = competition.event
    fees = balances(tx, event.id)
    columns = [
        ReportColumn(_("Here"), 1, "tick"),
        ReportColumn(_("Name"), 4.5, "name"),
        ReportColumn(_("Players"), 5.5, optional=True),
        ReportColumn(_("Phone"), 3.2, "figure", optional=True),
        ReportColumn(_("To pay"), 1.8, "figure", optional=True),
        ReportColumn(_("Note"), 2.3),
    ]
    rows: list[list[Cell]] = [
        [
            entry.checked_in_at is not None,
            entry.name,
            players,
            next((player.phone for player in entry.players if player.phone), ""),
            format_money(fees[entry.id].outstanding, event.money) if fees[entry.id].outstanding else "",
            _status_note(entry),
        ]
        for entry, players in expected_by_name(tx, competition)
    ]
    return Printout.of_report(
        tx,
        event,
        Report(_("Check-in"), competition.name, [ReportListing(columns, rows)], _("Nobody has entered yet.")),
    )


def exported(tx: Tx, competition: Competition, options: PrintOptions) -> ReportListing:
    """The entries as a sheet that imports back unchanged, so its headers are not translated."""
    entries = entries_of(tx, competition.id)
    width = max((len(entry.members) for entry in entries), default=competition.team_size)
    people = [player for entry in entries for player in entry.players]
    details = _DETAILS | {
        key: word for key, word in _IF_KNOWN.items() if any(getattr(one, key) for one in people)
    }
    questions = list(dict.fromkeys(label for entry in entries for label in entry.answers))
    header = [
        "No",
        "Team",
        *(f"Player {place + 1} {word}" for place in range(width) for word in details.values()),
        "Seed",
        "Status",
        *(ANSWER_MARK + label for label in questions),
    ]

    def row(entry: Entry) -> list[Cell]:
        cells = [getattr(player, detail) for player in entry.players for detail in details]
        cells += [""] * (width * len(details) - len(cells))
        status = "awaiting approval" if entry.status == "pending" else entry.status
        return [
            entry.number,
            entry.team_name,
            *cells,
            entry.seed,
            status,
            *map(entry.answers.get, questions),
        ]

    return ReportListing.to_export(header, [row(entry) for entry in entries])
