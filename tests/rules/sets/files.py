"""Files as spreadsheets save them."""

import csv
import io
import zipfile

from openpyxl import Workbook


def delimited(rows, delimiter=",", encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_sheet_edited(content, old, new):
    parts, sheet = parts_of(content), "xl/worksheets/sheet1.xml"
    assert old in parts[sheet]
    return zipped(parts | {sheet: parts[sheet].replace(old, new)})


def dressed(header, rows, numeric, rng):
    """The same table, saved in some other way."""
    order = rng.sample(range(len(header)), len(header))
    case = rng.choice([str.upper, str.title, str.lower, lambda name: f" {name.replace(' ', '_')} "])
    number = rng.choice(["{}", "{}.0", "{},0", "'{}", " {} ", "{}.00"])
    margin = [""] * rng.randrange(3)
    heading = margin + [case(header[at]) for at in order]
    table = [*rng.choice([[], [["My cards"], []], [[], ["Draft", "by Sam, in May"]]]), heading]
    for row in rows:
        table += rng.choice([[], [], [[]], [[""] * len(heading)], [heading]])
        table.append(
            margin + [number.format(row[at]) if row[at] and at in numeric else row[at] for at in order]
        )
    table += rng.choice([[], [[], ["Still to do: the rest; ask Sam"]]])
    if rng.random() < 0.15:
        return workbook(Notes=[["Read me"]], Cards=table)
    delimiter = rng.choice(",;\t|")
    text = delimited(
        table,
        delimiter,
        quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    ).decode()
    text = rng.choice(["", f"sep={delimiter}\r\n"]) + text
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
    fits_cp1252 = text.encode("cp1252", "replace").decode("cp1252") == text
    return text.encode(rng.choice(encodings + ["cp1252"] * fits_cp1252))


def mutated(content, rng):
    data = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        at, length = rng.randrange(len(data) + 1), rng.randint(0, 12)
        other = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, length])] = rng.choice(
            [rng.randbytes(1), b"", data[other : other + length], *(bytes([each]) for each in b'",\n[{=9-')]
        )
    return bytes(data)
