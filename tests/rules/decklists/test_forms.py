"""Lists as people write them."""

import csv
import io
from collections import Counter

import pytest
from openpyxl import Workbook

from rules.decklists import DeckFileError, decode, likeliest, read
from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from rules.lookup.catalogue.folding import words

VCARD, WAIFUR = catalogue(GAMES["vcard"]), catalogue(GAMES["waifur"])
BOTH = pytest.mark.parametrize("cards", [VCARD, WAIFUR], ids=GAMES)


def counts(cards, text):
    reading = read(cards, text)
    assert reading.unread == ()
    return Counter(cards.listings[card].card.title for card in reading.cards)


@BOTH
@pytest.mark.parametrize(
    "form",
    [
        *("{n} {t}", "{n}x {t}", "{n} x {t}", "{n}X{t}", "{n}× {t}", "x{n} {t}", "({n}) {t}", "{n} - {t}"),
        *(
            "{t} x{n}",
            "{t} X {n}",
            "{t} ×{n}",
            "{t} (x{n})",
            "{t} {n}x",
            "{t}: {n}",
            "{t} - {n}",
            "{t} ({n})",
        ),
        *(
            "{t} {n}",
            "{n} {id}",
            "{id} x{n}",
            "{id} {n}",
            "{n} {t} ({id})",
            "{n} {id} {t}",
            "{n} copies of {t}",
        ),
        *("- {n} {t}", "* {n}x {t}", "• {t} x{n}", "> {n} {t}", "🔥 {n} {t}", "**{n}x** {t}", "`{n} {t}`"),
        *("{n} {t} # a, b", "{n} {t}// 2 more?", "{t} x{n} #1 pick", "  {n}\u00a0{t}  "),
        *(
            "{n},{t}",
            "{t},{n}",
            "{n};{t};",
            "{t}\t{n}",
            '"{n}","{t}"',
            "{n}.0,{t}",
            "{t};{n},0",
            "{id},{t},{n}",
        ),
    ],
)
def test_every_card_is_read_in_every_form(cards, form):
    for at, listing in enumerate(cards.listings.values()):
        card = listing.card
        # Which count it is matters only where the card's own level or number could be taken for it.
        confusable = {"2", "3"} & set(words(f"{card.title} {card.id}"))
        for n in (2, 3) if confusable else (2 + at % 2,):
            assert counts(cards, form.format(n=n, t=card.title, id=card.id)) == {card.title: n}


@pytest.mark.parametrize(
    "text",
    [
        *("2x Shylily (PL9)", "2 shylily pl 9", "2 Shylily 9", "2 PL9 Shylily", "Shylily [PL9] x2"),
        *("Shylily 9\nShylily PL9", "2 23", "2x #023", "023 x2", "23 x2", "23\n23", "#023\n023 Shylily"),
        *("2 Shylily #23", "2 Shylily 023/190", "2,Shylily,9", "Shylily,9,2", "RS-023 rs-023"),
        *("2 Shylily PL9 (Rising Stars)", "2 Shylily PL9 (Water VT)", "2 Shylily PL9 [RS]"),
        *("1. Shylily PL9\n2. Shylily PL9", "2. Shylily PL9", "-1 Shylily PL9\n-1 Shylily PL9"),
        *("1 Shylily PL9, 1 Shylily PL9", "1 Shylily PL9 1 Shylily PL9", "Shylily PL9, Shylily PL9"),
        *("```\n2 Shylily PL9\n```", "```text\r\n2 Shylily PL9```", "```2 Shylily PL9```"),
        "# 3 Pup\n#3 Pup\n// Pup\n# Pup\n\n-----\n2 Shylily PL9",
        "Main deck (2)\nVTs: 2\n== Water ==\nPL9 (2)\nDraw engine:\n2 Shylily PL9\nTotal: 2/50\n2 cards",
    ],
)
def test_levels_numbers_and_dressing(text):
    assert counts(VCARD, text) == {"Shylily PL9": 2}


def test_spelling_is_forgiven_where_it_changes_nothing():
    text = "B\nLIMON\ndoki’s true form pl8\nTad and Cannoli\ncyanide chan\nNihmune\n3 Multiverse Monarch"
    once = ["B", "Limón", "Doki's True Form PL8", "Tad & Cannoli", "Cyanide-Chan", "Nihmune PL10"]
    assert counts(VCARD, text) == Counter(once) + Counter({"Multiverse Monarch PL10": 3})


def test_a_run_of_tokens():
    deck = WAIFUR.game.starters[0].cards
    for text in (" ".join(deck), "\t".join(deck).lower(), ", ".join(deck), "\n".join(deck)):
        assert sorted(read(WAIFUR, text).cards) == sorted(deck)


def test_a_token_given_twice_is_two_copies():
    assert counts(WAIFUR, "DW001-Vesper DW001-Vesper") == {"Vesper LV1": 2}


def test_a_family_may_be_a_heading():
    assert counts(WAIFUR, "Starters (1)\nVesper LV1\nVesper:\n2 Lunge") == {"Vesper LV1": 1, "Lunge": 2}


@BOTH
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(
    "header",
    [
        "Count Name Level",
        "PL Notes Card QTY",
        "ID Copies",
        "Set Quantity Title ID Level",
        "Number Name Level",
    ],
)
def test_a_table_with_a_header(cards, delimiter, quoting, header):
    deck, file = cards.game.starters[0].cards, io.StringIO()
    table = csv.writer(file, delimiter=delimiter, quoting=quoting)
    table.writerows([["Friday night", ""], [], header.split()])
    for card, n in Counter(deck).items():
        listing = cards.listings[card]
        cells = dict.fromkeys(["Count", "QTY", "Copies", "Quantity", "Number"], f"{n}.0")
        cells |= dict.fromkeys(["Level", "PL"], listing.level or "")
        cells |= dict.fromkeys(["Name", "Card"], listing.card.name)
        cells |= {"ID": card, "Title": listing.card.title, "Set": cards.values("set")[0], "Notes": 'a,\n"b";'}
        table.writerow([cells[column] for column in header.split()])
    reading = read(cards, file.getvalue())
    assert (reading.title, sorted(reading.cards), reading.unread) == ("Friday night", sorted(deck), ())


@pytest.mark.parametrize(
    "text",
    [
        "| Qty | Card |\n| --- | --- |\n| 2 | Pup |",
        "sep=;\nname;count\nMascots;\nPup;2 # good\n;\nTotal;2",
        "name,count\nPup,2\n,2",
        "count,name\n2E+00,Pup",
        "id,count\n#135,2",
        "#,Name\n2,Pup",
        "Number,Count\n135,2",
        "Name,Type\nPup,Mascot\nPup,Mascot",
        'count,name,notes\n1,Pup,"oops\n1,Pup,',
    ],
)
def test_odd_tables(text):
    assert counts(VCARD, text) == {"Pup": 2}


@pytest.mark.parametrize("first", ["Night Owls", "Deck: Night Owls", "**Night Owls**", "Night Owls,,"])
def test_the_title_is_reported(first):
    reading = read(VCARD, f"{first}\n2 Pup")
    assert (reading.title, reading.unread) == ("Night Owls", ())


@BOTH
def test_each_starters_name_is_taken_for_a_title(cards):
    for deck in cards.game.starters:
        for first in (deck.name, f"{deck.name} ({len(deck.cards)} cards)"):
            reading = read(cards, "\n".join([first, *deck.cards]))
            assert (reading.title, reading.unread, reading.illegal) == (deck.name, (), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    data = "2 Limón\r\n1 Butcher’s Blade\r\n".encode(encoding)
    assert counts(VCARD, decode(data)) == {"Limón": 2, "Butcher's Blade": 1}


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        *(
            (text, (3, 3, 2))
            for text in ("3/3/2 Shylily", "Shylily 3/3/2", "3-3-2 Shylily", "Shylily (3/3/2)")
        ),
        *(
            (text, (3, 3, 2))
            for text in ("3 / 3 / 2 Shylily", "3/3/2x Shylily 8/9/10", "count,name\n3/3/2,Shylily")
        ),
        *((text, (3, 3, 3)) for text in ("3x Shylily 8/9/10", "Shylily PL8/PL9/PL10 x3", "3 Shylily PL8-10")),
        *((text, (3, 3, 3)) for text in ("3 Shylily 8, 9 and 10", "3 each of Shylily (PL 8/9/10)")),
        ("3x Shylily 8,9,10", (3, 3, 3)),
        *((text, (2, 2, 0)) for text in ("2 Shylily 8/9", "2/2/0 Shylily", "qty,card,pl\n2,Shylily,8/9")),
        ("3/1 Shylily 9/10", (0, 3, 1)),
        ("2 Shylily 10/9", (0, 2, 2)),
        ("```ansi\n2 \x1b[31mShylily PL8\x1b[0m```", (2, 0, 0)),
        ("Shylily 8/9/10", (1, 1, 1)),
    ],
)
def test_several_levels_on_a_line(text, copies):
    assert counts(VCARD, text) == +Counter({f"Shylily PL{8 + at}": n for at, n in enumerate(copies)})


def test_several_levels_of_a_waifur():
    assert counts(WAIFUR, "3/2/1 Vesper") == {"Vesper LV1": 3, "Vesper LV2": 2, "Vesper LV3": 1}
    assert counts(WAIFUR, "2x Vesper 1/2") == {"Vesper LV1": 2, "Vesper LV2": 2}


@pytest.mark.parametrize("rest", ["(RS) 190 *F*", "(RS) 190", "[RS] *E*", "(Foil)", "RS-190 foil # trade"])
def test_a_line_from_a_deck_site(rest):
    assert counts(VCARD, f"1 Reaper {rest}") == {"Reaper": 1}


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@BOTH
@pytest.mark.parametrize("form", ["headed", "bare", "lines"])
def test_a_workbook(cards, form):
    deck = cards.game.starters[0].cards
    rows = [(n, cards.listings[card].card.title) for card, n in Counter(deck).items()]
    rows = {"headed": [("Qty", "Card"), *rows], "bare": rows, "lines": [[f"{n} {t}"] for n, t in rows]}[form]
    reading = read(cards, decode(workbook(Notes=[["For Friday"]], Deck=[["Night Owls"], [], *rows])))
    assert (reading.title, sorted(reading.cards), reading.unread) == ("Night Owls", sorted(deck), ())


def test_a_workbooks_faults_have_their_rows_and_two_decks_are_refused():
    rows = [("Qty", "Card"), (), ("=1+1", "Pup"), (None, "Bro"), ("#DIV/0!", "Goro")]
    assert [problem.line for problem in read(VCARD, decode(workbook(A=rows))).unread] == [3, 4, 5]
    with pytest.raises(DeckFileError, match="'A' and 'B'"):
        decode(workbook(A=rows, B=rows))


@pytest.mark.parametrize("text", ["1,Limón;−2;2 Cy", "1,–\n1,xX_Ðå®k_Xx"])
def test_text_that_is_not_prose_keeps_its_letters(text):
    assert decode(text.encode()) == decode(text.encode("utf-16")) == text


@pytest.mark.parametrize(
    ("text", "game"),
    [("3 Shylily", VCARD), ("1 Vesper\n2 Lunge", WAIFUR), ("2 Poket Edge", WAIFUR), ("", VCARD)],
)
def test_the_likeliest_game(text, game):
    assert likeliest([VCARD, WAIFUR], text) is game
