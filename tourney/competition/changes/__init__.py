"""What changes during the day outside any match: withdrawals, substitutions and settings."""
