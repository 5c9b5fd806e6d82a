"""What is sent and answered about fees. Amounts are in minor units."""

from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from tourney.fees.tables import ClaimStatus, Kind, Method
from tourney.web.shapes import SOME_TEXT, Id, Input, Line, Reason

Amount = Annotated[int, Meta(ge=1, le=10**12, description="In minor units, such as paise")]
ClientId = Annotated[
    Id | None, Meta(description="Any unique text. Sending the same one again changes nothing")
]


class NewPayment(Input, kw_only=True):
    amount: Amount
    method: Method = "cash"
    reference: Line = ""
    payer: Line = ""
    allow_reused: bool = False
    id: ClientId = None


class NewSharedPayment(NewPayment, kw_only=True):
    """It settles the entries in order, and anything left over goes to the last."""

    entries: Annotated[list[Id], Meta(min_length=1, max_length=200)]


class NewRefund(Input):
    amount: Amount
    method: Method = "cash"
    reason: Line = ""
    id: ClientId = None


class NewWaiver(Input):
    """Without an amount, all that is outstanding."""

    reason: Reason
    amount: Amount | None = None
    id: ClientId = None


class NewGift(Input):
    """Without an amount, the whole refund."""

    amount: Amount | None = None
    id: ClientId = None


class RepricingView(Struct):
    """An entry whose fee is not the competition's present one."""

    entry: str
    name: str
    old: int
    new: int
    paid: int


class NewRepricing(Input):
    """`fee` and `entries` are what the preview showed, so that nobody is charged unseen."""

    fee: int | None = None
    entries: int | None = None


class NewReversal(Input):
    reason: Reason


class NewPaymentClaim(Input):
    """Without an amount, all that is outstanding."""

    reference: Annotated[str, Meta(min_length=1, max_length=60, pattern=SOME_TEXT)]
    amount: Amount | None = None


class PaymentClaimConfirmation(Input):
    """Give `amount` if what arrived differs from the claim."""

    amount: Amount | None = None
    allow_reused: bool = False


class FeeSettingsChanges(Input):
    upi_id: Line | UnsetType = UNSET
    payee: Line | UnsetType = UNSET
    per_player: Annotated[list[Id], Meta(max_length=200)] | UnsetType = UNSET


class FeeSettingsView(Struct):
    upi_id: str
    payee: str
    per_player: list[str]
    """The competitions whose fee is for each player."""
    cancelled: bool


class BalanceView(Struct):
    entry: str | None
    """None for an entry that was removed after it paid."""
    name: str
    competition: str | None
    fee: int
    due: int
    """After waivers and gifts, and nothing for an entry that has no place."""
    paid: int
    """After refunds."""
    waived: int
    outstanding: int
    to_refund: int
    receipts: int
    """How many ledger rows name it."""


class EventFeesView(Struct):
    currency: str
    due: int
    received: int
    outstanding: int
    to_refund: int
    waived: int


class PaymentShareView(Struct):
    entry: str | None
    name: str
    amount: int
    waived: int
    given: int

    @property
    def worth(self) -> int:
        return self.amount or self.waived or self.given


class PaymentView(Struct):
    id: str
    number: int
    kind: Kind
    amount: int
    """Negative when money goes out."""
    waived: int
    given: int
    method: Method | None
    reference: str
    payer: str
    reason: str
    collector: str
    at: datetime
    shares: list[PaymentShareView]
    reverses: int | None
    reversed_by: int | None
    reused: bool
    """Whether an earlier payment that stands has the same reference."""

    @property
    def worth(self) -> int:
        return self.amount or self.waived or self.given


class PaymentClaimView(Struct):
    id: str
    entry: str
    name: str
    amount: int
    method: Method
    reference: str
    status: ClaimStatus
    at: datetime
    reused: bool
    """Whether an open claim's reference is on a receipt already, or quoted by another entry."""
    may_repeat: int | None
    """The number of a receipt with no reference that may be this same money."""


class CashUpLineView(Struct):
    collector: str
    method: Method
    taken: int
    refunded: int
    net: int


class CashUpView(Struct):
    lines: list[CashUpLineView]
    by_method: dict[Method, int]
    total: int


class EntryFeesView(Struct):
    """One entry's fees."""

    balance: BalanceView
    payments: list[PaymentView]
    claims: list[PaymentClaimView]
    upi_link: str | None

    @property
    def open_claims(self) -> list[PaymentClaimView]:
        return [claim for claim in self.claims if claim.status == "open"]
