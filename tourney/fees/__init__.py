"""Entry fees: the ledger, claims of payment, receipts and the cash-up."""
