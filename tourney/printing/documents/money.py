"""Receipts and the cash-up on paper, and the fees as spreadsheets."""

from engine.words import _
from tourney.events.tables import Event
from tourney.fees import ledger
from tourney.fees.balances import every_balance, totals
from tourney.fees.tables import Payment
from tourney.printing.layout.printout import Printout
from tourney.printing.layout.reports import Report, ReportColumn, ReportListing
from tourney.printing.options import PrintOptions
from tourney.storage.transaction import Tx
from tourney.text.money import format_money, major
from tourney.text.spreadsheets import Cell
from tourney.web.templates import day_and_time


def receipt(tx: Tx, payment: Payment, options: PrintOptions) -> Printout:
    """One numbered receipt."""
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
    shares = [[share.name, format_money(share.worth, event.money)] for share in row.shares]
    listings = [
        ReportListing(
            [ReportColumn(_("Details"), 1), ReportColumn("", 3, "name")],
            [[label, fact] for label, fact in facts.items() if fact],
        ),
        ReportListing(
            [
                ReportColumn(_("Entry"), 3),
                ReportColumn(_("Waived") if row.waived else _("Amount"), 1, "figure"),
            ],
            shares,
            total=[_("Total"), format_money(row.worth, event.money)],
        ),
    ]
    title = (
        _("Receipt %(number)s, cancelled", number=row.number)
        if row.reversed_by
        else _("Receipt %(number)s", number=row.number)
    )
    return Printout.of_report(
        tx,
        event,
        Report(title, event.name, listings, signatures=[_("For the organizers"), _("For the entry")]),
    )


def cash_up(tx: Tx, event: Event, options: PrintOptions) -> Printout:
    """The money by collector and method, with the refunds due and the ledger."""
    rows, accounts = ledger.ledger(tx, event.id), every_balance(tx, event.id)
    count, sums = ledger.cash_up(rows), totals(event, accounts)
    methods, kinds = ledger.method_names(), ledger.kind_names()

    def money(*amounts: int) -> list[Cell]:
        return [format_money(amount, event.money) for amount in amounts]

    def figures(*labels: str) -> list[ReportColumn]:
        return [ReportColumn(label, 2, "figure") for label in labels]

    listings = [
        ReportListing(
            figures(_("Due"), _("Received"), _("Outstanding"), _("To refund"), _("Waived")),
            [money(sums.due, sums.received, sums.outstanding, sums.to_refund, sums.waived)],
        ),
        ReportListing(
            [
                ReportColumn(_("Collector"), 4, "name"),
                ReportColumn(_("Method"), 2),
                *figures(_("Taken"), _("Refunded"), _("Should hold"), _("Counted")),
            ],
            [
                [line.collector, methods[line.method], *money(line.taken, line.refunded, line.net), None]
                for line in count.lines
            ],
            _("By collector"),
            [_("Total"), None, None, None, *money(count.total), None],
        ),
        ReportListing(
            [ReportColumn(_("Method"), 6, "name"), *figures(_("Net"))],
            [[methods[method], *money(net)] for method, net in count.by_method.items()],
            _("By method"),
        ),
        ReportListing(
            [ReportColumn(_("Entry"), 6, "name"), *figures(_("To refund"), _("Signature"))],
            [[account.name, *money(account.to_refund), None] for account in accounts if account.to_refund],
            _("Refunds due"),
        ),
        ReportListing(
            [
                ReportColumn(_("No."), 0.9, "figure"),
                ReportColumn(_("When"), 3),
                ReportColumn(_("Kind"), 1.8),
                ReportColumn(_("For"), 5),
                ReportColumn(_("Method"), 1.6),
                ReportColumn(_("Collector"), 2.5),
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
    return Printout.of_report(
        tx, event, Report(_("Cash-up"), event.name, listings, signatures=[_("Counted by"), _("Checked by")])
    )


def fees(tx: Tx, event: Event, options: PrintOptions) -> ReportListing:
    """Each entry's balance."""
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
                major(amount, event.money)
                for amount in (one.due, one.paid, one.waived, one.outstanding, one.to_refund)
            ),
        ]
        for one in every_balance(tx, event.id)
    ]
    return ReportListing.to_export(labels, rows)


def payments(tx: Tx, event: Event, options: PrintOptions) -> ReportListing:
    """A row for each entry's share of each receipt."""
    methods, kinds = ledger.method_names(), ledger.kind_names()
    labels = [_("Receipt"), _("When"), _("Kind"), _("Entry"), _("Currency"), _("Amount"), _("Waived")]
    labels += [_("Method"), _("Reference"), _("Paid by"), _("Collector"), _("Reason"), _("Cancels receipt")]
    rows: list[list[Cell]] = [
        [
            *(row.number, day_and_time(row.at, event.timezone), kinds[row.kind], share.name, event.currency),
            *(major(share.amount, event.money), major(share.waived, event.money)),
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
    return ReportListing.to_export(labels, rows)
