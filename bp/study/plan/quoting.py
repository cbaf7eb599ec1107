"""Writing an argument so that it can be pasted into a shell."""

import re
import shlex


def quoted(word: str) -> str:
    """In double quotes, which cmd.exe knows too, unless a POSIX shell would look inside them."""
    safe = shlex.quote(word)
    return f'"{word}"' if safe != word and not re.search(r'[$`\\"!]', word) else safe
