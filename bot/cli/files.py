"""Reads the files that are named on the command line."""

import sys
from pathlib import Path

from bot.errors import UserError


def contents(name: str, most_bytes: int) -> bytes:
    """Reads at most one byte over the limit, enough to refuse a file of any size. "-" is standard input."""
    if name == "-":
        return sys.stdin.buffer.read(most_bytes + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None
