"""The ledger, which is only ever added to, and what stands around it."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from tourney.entries.tables import Entry
from tourney.storage.columns import InEvent, part_of, pointing_at

Kind = Literal["payment", "refund", "waiver", "gift", "reversal"]
Method = Literal["cash", "upi", "card", "bank", "other"]
ClaimStatus = Literal["open", "confirmed", "rejected"]


class Payment(InEvent):
    """One row of the ledger. A mistake is put right by another row, of the kind `reversal`."""

    __tablename__ = "payments"
    __table_args__ = (
        UniqueConstraint("event_id", "number"),
        UniqueConstraint("event_id", "client_id"),
        Index(None, "event_id", "plain_reference"),
    )

    number: Mapped[int]
    """The receipt's number, from 1 in each event. A restore or a move may leave a gap."""
    kind: Mapped[Kind] = mapped_column(Text)
    method: Mapped[Method | None] = mapped_column(Text)
    """None where no money moves."""
    reference: Mapped[str] = mapped_column(default="")
    plain_reference: Mapped[str] = mapped_column(default="")
    """The reference without spaces, case or punctuation, for finding one that is used again."""
    payer: Mapped[str] = mapped_column(default="")
    reason: Mapped[str] = mapped_column(default="")
    collector: Mapped[str]
    """Who recorded it, and so whose cash box it counts in."""
    collector_login: Mapped[str] = mapped_column(default="")
    """Their user name, which tells namesakes apart."""
    at: Mapped[datetime]
    reverses: Mapped[int | None]
    """The number of the row that this one cancels."""
    client_id: Mapped[str | None]
    request_digest: Mapped[str | None]

    shares: Mapped[list["Share"]] = relationship(order_by="Share.number", lazy="selectin")

    @property
    def amount(self) -> int:
        """Money in is positive, and money out negative."""
        return sum(share.paid for share in self.shares)

    @property
    def waived(self) -> int:
        return sum(share.waived for share in self.shares)

    @property
    def given(self) -> int:
        return sum(share.given for share in self.shares)


class Share(InEvent):
    """One entry's part of a ledger row. It outlives the entry, so that removing one loses no money."""

    __tablename__ = "payment_shares"

    payment_id: Mapped[str] = part_of("payments")
    number: Mapped[int]
    entry_id: Mapped[str | None] = pointing_at("entries")
    entry_name: Mapped[str]
    paid: Mapped[int] = mapped_column(default=0)
    waived: Mapped[int] = mapped_column(default=0)
    given: Mapped[int] = mapped_column(default=0)
    """A refund that the entry has left with the club."""


class PaymentClaim(InEvent):
    """An entry's word that it has paid. It counts for nothing until the desk confirms it."""

    __tablename__ = "payment_claims"

    entry_id: Mapped[str] = part_of("entries")
    amount: Mapped[int]
    method: Mapped[Method] = mapped_column(Text, default="upi")
    reference: Mapped[str]
    plain_reference: Mapped[str]
    status: Mapped[ClaimStatus] = mapped_column(Text, default="open")
    at: Mapped[datetime]
    import_id: Mapped[str | None] = pointing_at("imports")

    entry: Mapped[Entry] = relationship()


class FeeSettings(InEvent):
    __tablename__ = "fee_settings"
    __table_args__ = (UniqueConstraint("event_id"),)

    upi_id: Mapped[str] = mapped_column(default="")
    payee: Mapped[str] = mapped_column(default="")
