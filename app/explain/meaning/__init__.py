"""The words and the arithmetic for what a finished tree means."""
