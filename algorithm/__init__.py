"""Numbers only: no sentences and no files."""
