"""The files that commands are given."""

import sys
from pathlib import Path

from bot.errors import UserError


def contents(name: str, most_bytes: int) -> bytes:
    """One byte more than is allowed, which is enough to refuse a file of any size. "-" is standard input."""
    if name == "-":
        return sys.stdin.buffer.read(most_bytes + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
