import datetime
import struct
from random import Random

import pytest

from rules.core.set_format.sheets import Cell, Column
from rules.spreadsheets import SpreadsheetError, as_csv, read
from tests.rules.sets.files import delimited, dressed, mutated, parts_of, with_sheet_edited, workbook, zipped

COLUMNS = (
    Column("id", "", required=True),
    Column("name", "", aliases=("player",), required=True),
    Column("points", "", whole_number=True),
    Column("home town", ""),
)
HEADER = [column.name for column in COLUMNS]
ROWS = [["A-1", "Zoë", "8", 'Up, "north";\nfar'], ["A-2", "Name", "", ""], ["A-3", "2.0", "0", "Limón"]]
CELLS = [{name: cell for name, cell in zip(HEADER, row, strict=True) if cell} for row in ROWS]


def table(content):
    return read(content.encode() if isinstance(content, str) else content, COLUMNS, 10)


def cells(content):
    found = table(content)
    assert not found.problems
    return [row.cells for row in found.rows]


def test_any_dressing_of_a_table_reads_the_same():
    for seed in range(150):
        assert cells(dressed(HEADER, ROWS, {2}, Random(seed))) == CELLS, seed


def test_damaged_files_are_read_or_refused_and_never_crash():
    book, rng, refused = workbook(Cards=[HEADER, *ROWS]), Random(1), 0
    parts = parts_of(book)
    files = [mutated(delimited([HEADER, *ROWS]), rng) for _ in range(400)]
    files += [mutated(book, rng) for _ in range(30)]
    files += [zipped(parts | {name: mutated(parts[name], rng)}) for name in rng.choices(list(parts), k=40)]
    for content in files:
        try:
            table(content)
        except SpreadsheetError:
            refused += 1
    assert 0 < refused < len(files)


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    rows = [["Title"], [], HEADER, ROWS[0], [], ROWS[1]]
    for content in (workbook(Cards=rows), b"sep=;\n" + delimited(rows, ";")):
        assert [row.number for row in table(content).rows] == [4, 6]


@pytest.mark.parametrize(
    ("written", "meant"), [("8E+00", "8"), ("+2", "2"), ("−2", "-2"), ("０８", "8"), ("-", None)]
)
def test_whole_numbers(written, meant):
    assert cells(f"id;name;points\na;b;{written}")[0].get("points") == meant


@pytest.mark.parametrize(
    ("row", "column", "complaint"),
    [
        (["a", "b", 8.5], "points", "'8.5' is not a whole number"),
        (["a", "b", "1,000"], "points", "could be 1 or 1000"),
        (["a", "b", "9" * 5000], "points", "too large"),
        (["a", "b", "=1+1"], "points", "formula with no saved value"),
        (["a", "#REF!", 1], "name", "the error '#REF!'"),
        ([datetime.date(2024, 3, 1), "b", 1], "id", "into a date"),
        (["01-Mar", "b", 1], "id", "into a date"),
    ],
)
def test_a_spoilt_cell_is_named(row, column, complaint):
    ((cell, text),) = table(workbook(Cards=[HEADER, row])).problems
    assert cell == Cell(2, column)
    assert complaint in text


def test_a_formula_is_read_by_its_saved_value():
    book = workbook(Cards=[HEADER, ["a", "b", "=1+1", '=""']])
    book = with_sheet_edited(book, b"<f>1+1</f><v />", b"<f>1+1</f><v>2</v>")
    book = with_sheet_edited(book, b'<c r="D2">', b'<c r="D2" t="str">')
    assert cells(book) == [{"id": "a", "name": "b", "points": "2"}]


def test_what_is_passed_over_is_noted():
    found = table("id,Player (in full),rarity,,home town now\nRound one\na,b,rare,stray,here\nTotal,,12")
    assert found.notes == [
        "Ignored the columns 'rarity', D (no heading) and 'home town now' (did you mean 'home town'?).",
        "Ignored rows 2 and 4, each a remark or a total.",
    ]
    found = table(workbook(Intro=[["Hello"]], New=[HEADER, ROWS[0]], Old=[HEADER, ROWS[1]]))
    assert [row.cells for row in found.rows] == CELLS[:1]
    assert found.notes == ["Read only the sheet 'New', and not 'Old'."]


@pytest.mark.parametrize(
    ("text", "row", "complaint"),
    [
        ("id,name,pionts\na,b,1", 1, "there is no column 'pionts'; did you mean 'points'?"),
        ("id,nmae,points\na,b,1", 1, "did you mean 'name'?"),
        ("id,name,Player\na,b,c", 1, "columns B and C are both 'name'"),
        ("id,name\na,Smith, Jo", 2, "more cells than the header"),
    ],
)
def test_data_is_never_dropped_in_silence(text, row, complaint):
    ((cell, said),) = table(text).problems
    assert cell.row == row
    assert complaint in said


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b" \r\n,,\n", "empty"),
        (b"a,b\n1,2", "no header row. It needs one with the columns id and name"),
        (b"name,points\nb,2", "has no column 'id'"),
        (b'id,name\na,"b\nc,d\ne,"f"', "Row 2 opens a quotation mark"),
        (b"id,name\n" + b"a,b\n" * 11, "over 10 rows"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls\)"),
        (b"%PDF-1.7", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (zipped({"content.xml": ""}), r"\.ods"),
        (zipped({"Index/Document.iwa": ""}), "Numbers"),
        (zipped({"cards.csv": ""}), "a zip archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_with_no_table_is_refused_by_name(content, complaint):
    with pytest.raises(SpreadsheetError, match=complaint):
        table(content)


def test_a_workbooks_word_on_its_size_is_not_taken():
    book = workbook(Cards=[HEADER, *ROWS])
    for size in (b"A1:A1", b"A1:XFD1048576"):
        assert cells(with_sheet_edited(book, b"A1:D4", size)) == CELLS
    swollen = bytearray(zipped(parts_of(book) | {"padding": bytes(21 * 1024**2)}))
    with pytest.raises(SpreadsheetError, match="unpacks to over 20 MB"):
        table(bytes(swollen))
    struct.pack_into("<I", swollen, swollen.rindex(b"PK\x01\x02") + 24, 10)
    with pytest.raises(SpreadsheetError, match="damaged"):
        table(bytes(swollen))


def test_a_workbook_may_not_define_entities():
    book = with_sheet_edited(
        workbook(Cards=[HEADER]), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'
    )
    with pytest.raises(SpreadsheetError, match="damaged"):
        table(book)


def test_hidden_characters_are_stripped():
    assert cells("id,name\na\u200b,\u202eb\x07\ue000\x1b[32mc\xa0") == [{"id": "a", "name": "bc"}]


def test_written_text_is_never_a_formula_and_reads_back():
    names = ["=1+1", "+1 PL", "-x", "@all", "'=quoted", "'tis", '="x"']
    text = as_csv([("id", "name", "points"), *(("a", name, -1) for name in names)])
    assert "a,'=1+1,-1\r\na,'+1 PL,-1\r\na,'-x,-1\r\na,'@all,-1" in text
    assert [row["name"] for row in cells(text)] == names
    assert as_csv([("\tx", "\ry")]) == "'\tx,\"'\ry\"\r\n"
