"""A deck file's bytes, as text."""

import codecs
import re

MOST_BYTES = 64 * 1024

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_FORMATS = {
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": "a picture",
    b"GIF89a": "a picture",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a workbook, a document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a workbook or a document",
    b"{\\rtf": "rich text",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")


class DeckFileError(Exception):
    """A file that holds no deck list. The message is for the player."""


def decode(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise DeckFileError(f"That file is over {MOST_BYTES // 1024} KB, which is too large for a deck list.")
    kind = next((name for start, name in _FORMATS.items() if data.startswith(start)), None)
    # DOS ends a file with Ctrl-Z.
    if kind or _CONTROL.search(text := _text(data).removesuffix("\x1a")):
        raise DeckFileError(
            f"That file is {kind or 'binary'}, not plain text. Save the list as .txt or .csv."
        )
    return text


def _text(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without its mark, UTF-16 shows as a zero byte beside most letters.
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if zeros.count(0) > len(data) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
