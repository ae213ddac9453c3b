"""What kind of file some bytes are, and their text."""

import codecs

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"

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


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without its mark, UTF-16 shows as a zero byte beside most letters.
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if zeros.count(0) > len(data) / 4:
            return encoding
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def text_of(data: bytes) -> str:
    # DOS ends a file with Ctrl-Z.
    return data.decode(encoding_of(data), "replace").removesuffix("\x1a")
