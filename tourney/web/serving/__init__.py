"""The server process, and what runs around every request."""
