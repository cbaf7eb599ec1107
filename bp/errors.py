"""The one kind of error that users see."""


class InputError(ValueError):
    """Something the user can put right. The message is one line that names the cause."""
