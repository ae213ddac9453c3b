"""Nothing is dropped or guessed."""

from collections import Counter

import pytest

from rules.decklists import MOST_BYTES, DeckFileError, decode, read
from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from tests.rules.lookup.catalogue.generated import vcard_set, with_sets

VCARD, WAIFUR = catalogue(GAMES["vcard"]), catalogue(GAMES["waifur"])


def unread(cards, text):
    return [str(problem) for problem in read(cards, text).unread]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("3 x Harpon", "There is no card “Harpon”. Did you mean Harpoon?"),
        ("Harpon", "Did you mean Harpoon?"),
        ("Pyro", "Did you mean Pyro Pup?"),
        ("Shylilly PL9 x2", "Did you mean Shylily PL9?"),
        ("3 Monarch PL10", "Did you mean Multiverse Monarch PL10?"),
        ("3 Shylily PL7", "Did you mean Shylily PL8, Shylily PL9 or Shylily PL10?"),
        ("3 Shylily", "Which level of Shylily: Shylily PL8, Shylily PL9 or Shylily PL10?"),
        ("Shylily", "Which level of Shylily"),
        ("1 Monarch", "Which level of Monarch"),
        ("Monarch 2", "Which level of Monarch"),
        ("Monarch,2", "Which level of Monarch"),
        ("3 Fire", "Did you mean Fire Shield or Fire Guardian?"),
        ("Zork PL8", "There is no card “Zork PL8”."),
        ("2 RS-022 Pup", "There is no card “RS-022 Pup”. Did you mean Pup?"),
        ("RS-999", "There is no card “RS-999”."),
        ("0 Pup", "“0” is not a count for “Pup”."),
        ("-1 Pup", "“-1” is not a count"),
        ("2.5 Pup", "“2.5” is not a count"),
        ("Pup x99999999999999", "is not a count"),
        ("9" * 5000 + " Pup", "There is no card “9999"),
        ("3 DR-012", "“DR-012” is from a set that is not loaded here."),
        ("3 Shylily PL8 (Divine Rising)", "“Divine Rising”, which is not a set that is loaded here."),
        ("Pocket Edge", "“Pocket Edge” is a PROJECT:WAIFUR card, and this is a VCard deck."),
        ("3", "could be a count or a card's number"),
        ("two Pup", "There is no card “two Pup”."),
        ("3/3 Shylily", "does not say how many of each level"),
        ("3x Shylily 8/9/11", "Give Shylily PL8, Shylily PL9 and Shylily PL10 a line each."),
        ("3/3/2 Shylilly", "Did you mean Shylily PL8"),
        *(
            (line, "in place of a value")
            for line in ("#DIV/0!,Pup", "Pup,#N/A", "#REF! Pup", "2,#NAME?", "###,Pup")
        ),
        ("Total: 50", "This says 50 cards, but the list has 2."),
        ("Mascots (3)", "This says 3 cards, but the lines under it have 2."),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_even_where_a_title_could_be(line, message):
    reading = read(VCARD, f"\n{line}\n2 Bro")
    (problem,) = reading.unread
    assert (reading.title, reading.cards, problem.line) == ("", ("RS-130", "RS-130"), 2)
    assert message in str(problem)


@pytest.mark.parametrize("line", ["Zork", "https://decks.example/1", "Sideboard:", "Deck: Another"])
def test_only_the_first_line_is_a_title(line):
    assert [problem.line for problem in read(VCARD, f"Mine\n2 Pup\n{line}").unread] == [3]


@pytest.mark.parametrize("line", ["2 Vesper", "Vesper: 2", "Vesper,2", "Vesper x2", "Vesper"])
def test_a_count_is_not_taken_for_a_waifurs_level(line):
    assert unread(WAIFUR, line) == ["Line 1: Which level of Vesper: Vesper LV1, Vesper LV2 or Vesper LV3?"]


def test_each_bad_token_is_named_once():
    assert unread(WAIFUR, "W001-RAM W001-RAM DP006-Lunge DP001-PoketEdge") == [
        "Line 1: “W001-RAM” is from a set that is not loaded here.",
        "Line 1: There is no card “DP001-PoketEdge”. Did you mean Pocket Edge?",
    ]


def test_bad_rows_keep_their_line_numbers():
    text = 'name,count,notes\nPup,2,"two\nlines"\nBro,,\nGoro,two,\n,2,lost'
    assert [problem.line for problem in read(VCARD, text).unread] == [4, 5, 6]


@pytest.mark.parametrize("text", ["count,name,level\n3,,8", "count,level\n3,8"])
def test_a_level_without_a_name_is_no_card_number(text):
    assert unread(VCARD, text) == ["Line 2: This row has no card name."]


def test_all_problems_come_at_once_and_a_typo_is_not_also_a_wrong_total():
    reading = read(VCARD, "2 Pup\n3 Harpon\n1 Pup\nTotal: 6")
    assert [problem.line for problem in reading.unread] == [2]
    assert [str(problem) for problem in reading.illegal] == [
        "A deck has exactly 50 cards, and this has 6.",
        "Line 3: A deck has at most 2 copies of Pup, and this has 3.",
    ]


@pytest.mark.parametrize("cards", [VCARD, WAIFUR], ids=GAMES)
@pytest.mark.parametrize("fault", ["{n},{title}qq", "#DIV/0!,{title}", "two,{title}", ",{title}"])
def test_one_fault_in_a_legal_list_is_one_problem(cards, fault):
    deck = cards.game.starters[0].cards
    rows = [{"n": n, "title": cards.listings[card].card.title} for card, n in Counter(deck).items()]
    for bad in range(0, len(rows), 4):
        lines = [(fault if at == bad else "{n},{title}").format(**row) for at, row in enumerate(rows)]
        reading = read(cards, "\n".join(["count,name", *lines, f"{len(deck)},Total"]))
        assert [problem.line for problem in (*reading.unread, *reading.illegal)] == [bad + 2]


def test_a_name_in_two_sets_is_a_question():
    cards = with_sets(vcard_set("DR", "Divine Rising", allies=["Harpoon"]))
    assert "Is it Harpoon (Rising Stars) or Harpoon (Divine Rising)?" in unread(cards, "2 Harpoon")[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no cards"), ("Zork", "no cards"), ("99 Pup\n" * 5000, "too many"), ("B " * 40_000, "64 KB")],
    ids=["empty", "title", "many", "long"],
)
def test_what_is_no_deck_list_gets_one_problem(text, message):
    reading = read(VCARD, text)
    assert (reading.cards, [message in problem.text for problem in reading.unread]) == ((), [True])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"B" * (MOST_BYTES + 1), "over 64 KB"),
        (b"\x89PNG\r\n", "a picture"),
        (b"PK\x03\x04", "workbook is damaged"),
        (bytes(range(256)), "binary"),
        (bytes(64), "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_refused_by_name(data, message):
    with pytest.raises(DeckFileError, match=message):
        decode(data)


@pytest.mark.parametrize("text", ["count,name\n3,\n2,", "count\n3\n2"])
def test_counts_with_no_names_are_not_totals_or_card_numbers(text):
    reading = read(VCARD, text)
    assert (reading.cards, ["name" in problem.text for problem in reading.unread]) == ((), [True, True])
