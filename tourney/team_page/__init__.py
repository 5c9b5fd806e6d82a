"""An entry's private page: where it stands, what it owes and where it plays next."""
