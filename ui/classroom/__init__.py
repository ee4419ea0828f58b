"""The window in which a lecturer marks a class."""
