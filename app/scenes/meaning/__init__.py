"""The scenes for what a finished tree means: one page for each topic."""
