"""A deck file's bytes, as text."""

import re

from rules.spreadsheets.files import kind_of, text_of

MOST_BYTES = 64 * 1024

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")


class DeckFileError(Exception):
    """A file that holds no deck list. The message is for the player."""


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise DeckFileError(f"That file is over {MOST_BYTES // 1024} KB, which is too large for a deck list.")
    kind, text = kind_of(data), text_of(data)
    if kind or _CONTROL.search(text):
        raise DeckFileError(
            f"That file is {kind or 'binary'}, not plain text. Save the list as .txt or .csv."
        )
    return text
