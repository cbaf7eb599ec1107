"""The one kind of error that users see."""


class InputError(ValueError):
    """Something the user can put right. The message is one line that names the cause."""


def one_line(error: BaseException) -> str:
    if isinstance(error, InputError):
        text = str(error)
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    else:
        text = f"{type(error).__name__}: {error}"
    return " ".join(text.splitlines())
