"""The database: connections, transactions, columns, migration and snapshots."""
