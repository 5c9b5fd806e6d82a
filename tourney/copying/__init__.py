"""Making a new event from an earlier one."""
