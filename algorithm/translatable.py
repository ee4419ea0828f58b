"""Marks a name in one of the tables, so that it is put in the translation catalogues."""


def N_(message: str) -> str:
    """Mark a message in a table, for `_` to translate when it is shown."""
    return message
