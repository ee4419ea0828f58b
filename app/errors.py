"""The one kind of error that users are meant to see."""


class InputError(Exception):
    """Something the user can put right. The text is a complete, translated message."""
