"""The desk's paper: lists of entries, receipts and the cash-up."""

from engine.words import _
from tourney.entries.names import told_apart
from tourney.entries.places import STATUS_WORDS
from tourney.entries.service import entries_of
from tourney.entries.tables import Entry
from tourney.events.tables import Competition, Event
from tourney.fees import ledger
from tourney.fees.balances import balances, every_balance, totals
from tourney.fees.tables import Payment
from tourney.money import format_money, major
from tourney.printing.choices import Choices
from tourney.printing.listings import Column, Listing, Report
from tourney.printing.printout import Leaf, Printout
from tourney.spreadsheets import Cell
from tourney.transaction import Tx
from tourney.web.templates import day_and_time


def _with_players(tx: Tx, competition: Competition) -> list[tuple[Entry, str]]:
    entries = entries_of(tx, competition.id)
    names = told_apart(player for entry in entries for player in entry.players)
    return [(entry, _(", ").join(names[player.id] for player in entry.players)) for entry in entries]


def _standing(entry: Entry) -> str:
    return "" if entry.status == "accepted" else _(STATUS_WORDS[entry.status])


def _report(tx: Tx, event: Event, report: Report) -> Printout:
    return Printout.of(tx, event, report.title, [Leaf("report", report)])


def entry_list(tx: Tx, competition: Competition, choices: Choices) -> Printout:
    """It is for the notice board, so it has no phones and no fees."""
    columns = [
        Column(_("No."), 1, "figure"),
        Column(_("Name"), 5, "name"),
        Column(_("Players"), 6),
        Column(_("Club"), 3),
        Column(_("Seed"), 1, "figure"),
        Column(_("Note"), 2.3),
    ]
    rows: list[list[Cell]] = [
        [
            number,
            entry.name,
            players,
            _(", ").join(dict.fromkeys(player.club for player in entry.players if player.club)),
            entry.seed,
            _standing(entry),
        ]
        for number, (entry, players) in enumerate(_with_players(tx, competition), 1)
    ]
    report = Report(_("Entries"), competition.name, [Listing(columns, rows)], _("Nobody has entered yet."))
    return _report(tx, competition.event, report)


def check_in_list(tx: Tx, competition: Competition, choices: Choices) -> Printout:
    event = competition.event
    fees = balances(tx, event.id)
    columns = [
        Column(_("Here"), 1, "tick"),
        Column(_("Name"), 4.5, "name"),
        Column(_("Players"), 5.5),
        Column(_("Phone"), 3.2, "figure"),
        Column(_("To pay"), 1.8, "figure"),
        Column(_("Note"), 2.3),
    ]
    by_name = sorted(_with_players(tx, competition), key=lambda pair: pair[0].name.casefold())
    rows: list[list[Cell]] = [
        [
            entry.checked_in_at is not None,
            entry.name,
            players,
            next((player.phone for player in entry.players if player.phone), ""),
            format_money(fees[entry.id].outstanding, event.currency) if fees[entry.id].outstanding else "",
            _standing(entry),
        ]
        for entry, players in by_name
        if entry.left_at is None
    ]
    return _report(
        tx,
        event,
        Report(_("Check-in"), competition.name, [Listing(columns, rows)], _("Nobody has entered yet.")),
    )


def receipt(tx: Tx, payment: Payment, choices: Choices) -> Printout:
    event, row = tx.find(Event, payment.event_id), ledger.receipt(tx, payment)
    facts = {
        _("Date"): day_and_time(row.at, event.timezone),
        _("Kind"): ledger.kind_names()[row.kind],
        _("Method"): ledger.method_names()[row.method] if row.method else "",
        _("Reference"): row.reference,
        _("Paid by"): row.payer,
        _("Reason"): row.reason,
        _("Cancels receipt"): row.reverses,
        _("Cancelled by receipt"): row.reversed_by,
        _("Recorded by"): row.collector,
    }
    shares = [
        [share.name, format_money(share.amount or share.waived, event.currency)] for share in row.shares
    ]
    listings = [
        Listing(
            [Column(_("Details"), 1), Column("", 3, "name")],
            [[label, fact] for label, fact in facts.items() if fact],
        ),
        Listing(
            [Column(_("Entry"), 3), Column(_("Waived") if row.waived else _("Amount"), 1, "figure")],
            shares,
            total=[_("Total"), format_money(row.amount or row.waived, event.currency)],
        ),
    ]
    title = (
        _("Receipt %(number)s, cancelled", number=row.number)
        if row.reversed_by
        else _("Receipt %(number)s", number=row.number)
    )
    return _report(
        tx,
        event,
        Report(title, event.name, listings, signatures=[_("For the organizers"), _("For the entry")]),
    )


def cash_up(tx: Tx, event: Event, choices: Choices) -> Printout:
    rows, accounts = ledger.ledger(tx, event.id), every_balance(tx, event.id)
    count, sums = ledger.cash_up(rows), totals(event, accounts)
    methods, kinds = ledger.method_names(), ledger.kind_names()

    def money(*amounts: int) -> list[Cell]:
        return [format_money(amount, event.currency) for amount in amounts]

    def figures(*labels: str) -> list[Column]:
        return [Column(label, 2, "figure") for label in labels]

    listings = [
        Listing(
            figures(_("Due"), _("Received"), _("Outstanding"), _("To refund"), _("Waived")),
            [money(sums.due, sums.received, sums.outstanding, sums.to_refund, sums.waived)],
        ),
        Listing(
            [
                Column(_("Collector"), 4, "name"),
                Column(_("Method"), 2),
                *figures(_("Taken"), _("Refunded"), _("Should hold"), _("Counted")),
            ],
            [
                [line.collector, methods[line.method], *money(line.taken, line.refunded, line.net), None]
                for line in count.lines
            ],
            _("By collector"),
            [_("Total"), None, None, None, *money(count.total), None],
        ),
        Listing(
            [Column(_("Method"), 6, "name"), *figures(_("Net"))],
            [[methods[method], *money(net)] for method, net in count.by_method.items()],
            _("By method"),
        ),
        Listing(
            [Column(_("Entry"), 6, "name"), *figures(_("To refund"), _("Signature"))],
            [[account.name, *money(account.to_refund), None] for account in accounts if account.to_refund],
            _("Refunds due"),
        ),
        Listing(
            [
                Column(_("No."), 0.9, "figure"),
                Column(_("When"), 3),
                Column(_("Kind"), 1.8),
                Column(_("For"), 5),
                Column(_("Method"), 1.6),
                Column(_("Collector"), 2.5),
                *figures(_("Amount")),
            ],
            [
                [
                    row.number,
                    day_and_time(row.at, event.timezone),
                    kinds[row.kind],
                    _(", ").join(share.name for share in row.shares),
                    methods[row.method] if row.method else "",
                    row.collector,
                    *money(row.amount),
                ]
                for row in rows
            ],
            _("Ledger"),
            [None, _("Total"), None, None, None, None, *money(sum(row.amount for row in rows))],
        ),
    ]
    return _report(
        tx, event, Report(_("Cash-up"), event.name, listings, signatures=[_("Counted by"), _("Checked by")])
    )


def fees(tx: Tx, event: Event) -> Listing:
    names = {competition.id: competition.name for competition in event.competitions}
    labels = [
        _("Competition"),
        _("Entry"),
        _("Currency"),
        _("Due"),
        _("Paid"),
        _("Waived"),
        _("Outstanding"),
        _("To refund"),
    ]
    rows: list[list[Cell]] = [
        [
            *(names.get(one.competition or ""), one.name, event.currency),
            *(
                major(amount, event.currency)
                for amount in (one.due, one.paid, one.waived, one.outstanding, one.to_refund)
            ),
        ]
        for one in every_balance(tx, event.id)
    ]
    return Listing([Column(label) for label in labels], rows)


def payments(tx: Tx, event: Event) -> Listing:
    """A row for each entry's share of each receipt."""
    methods, kinds = ledger.method_names(), ledger.kind_names()
    labels = [_("Receipt"), _("When"), _("Kind"), _("Entry"), _("Currency"), _("Amount"), _("Waived")]
    labels += [_("Method"), _("Reference"), _("Paid by"), _("Collector"), _("Reason"), _("Cancels receipt")]
    rows: list[list[Cell]] = [
        [
            *(row.number, day_and_time(row.at, event.timezone), kinds[row.kind], share.name, event.currency),
            *(major(share.amount, event.currency), major(share.waived, event.currency)),
            *(
                row.method and methods[row.method],
                row.reference,
                row.payer,
                row.collector,
                row.reason,
                row.reverses,
            ),
        ]
        for row in ledger.ledger(tx, event.id)
        for share in row.shares
    ]
    return Listing([Column(label) for label in labels], rows)
