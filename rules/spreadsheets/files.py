"""What kind of file some bytes are, and their text."""

import math

import charset_normalizer

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
"""The likeliest first."""
NOT_TEXT = "binary, or text in an unusual encoding"
_FORMATS = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": "a picture",
    b"GIF89a": "a picture",
    b"RIFF": "a picture or a recording",
    b"%PDF-": "a PDF",
    ZIP: "a workbook, a document or a zip archive",
    OLD_OFFICE: "a workbook or a document",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rtf": "rich text",
}


class SpreadsheetError(Exception):
    """A file that cannot be read at all. The message is for whoever sent it."""


def wrong_kind(kind: str) -> SpreadsheetError:
    return SpreadsheetError(f"That file is {kind}. Save the table as .xlsx or .csv.")


def kind_of(data: bytes) -> str | None:
    """The name of a format that is not plain text."""
    return next((name for start, name in _FORMATS.items() if data.startswith(start)), None)


def text_of(data: bytes) -> str:
    """What is not text comes back with a NUL in it."""
    # Names and symbols are not prose, so the library's own ranking takes some UTF-8 for Windows-1252.
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda each: _ENCODINGS.index(each.encoding), default="\0")
    return str(match).removesuffix("\x1a")  # DOS ends a file with Ctrl-Z
