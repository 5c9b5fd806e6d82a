"""An event's public pages as plain files."""
