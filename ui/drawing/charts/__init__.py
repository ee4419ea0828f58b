"""The pictures for what a finished tree means."""
