from random import Random

import pytest

from rules.core.engine.cards import Deck
from rules.decklists import likeliest, read, write
from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from tests.rules.lookup.catalogue.generated import vcard_set, with_sets

VCARD, WAIFUR = catalogue(GAMES["vcard"]), catalogue(GAMES["waifur"])
AWKWARD = [
    *(
        "7 Sins",
        "Sins",
        "3 Sins",
        "Unit",
        "Unit 2",
        "Unit 02",
        "X Wing",
        "Wing",
        "Wing x3",
        "Fire // Ice",
        "#1 Fan",
    ),
    *(
        "Hello, World",
        "Hello",
        "???",
        "22",
        "Total",
        "Mascots",
        "Name, Count",
        "Deck: Mine",
        "Pup",
        "ホロ",
        "a```b",
    ),
    *('The "Boss"', "Pup (Rising Stars)", "Shylily", "Limon", "**Star**", "RS-001", "Ends:"),
]
HOMEBREW = with_sets(vcard_set("HB", "Home, Brew #2", lines=["Shylily", "Agent 9"], allies=AWKWARD))
EVERY = pytest.mark.parametrize("cards", [VCARD, WAIFUR, HOMEBREW], ids=[*GAMES, "homebrew"])
PIECES = [
    *"\n\n\r\t ,,;|\"'#x×*_-:()[]`\\.=é²٣\0\u2028\ufeff\u00a0🔥",
    *(
        "//",
        "```",
        "3",
        "50",
        "022",
        "Pup",
        "Vesper",
        "PL8",
        "name",
        "count",
        "Total",
        "Deck:",
        "W001-RAM",
        " cards",
    ),
]


def noise(rng, most):
    return "".join(rng.choices(PIECES, k=rng.randint(0, most)))


def assert_round_trip(cards, deck):
    reading = read(cards, write(cards, deck))
    assert (reading.title, sorted(reading.cards), reading.unread) == (deck.name, sorted(deck.cards), ())


@EVERY
def test_every_card_round_trips(cards):
    for card in cards.listings:
        for count in (1, 3):
            assert_round_trip(cards, Deck("", (card,) * count))


@pytest.mark.parametrize(
    "name", ["7 Sins", "Unit 2", "X Wing", "Fire // Ice", "Hello, World", "#1 Fan", "???"]
)
def test_an_awkward_name_is_written_and_read_as_it_is(name):
    deck = Deck("", (HOMEBREW.pool.titled(name).id,) * 2)
    assert f"\n2 {name}\n" in write(HOMEBREW, deck)


@pytest.mark.parametrize("cards", [VCARD, WAIFUR], ids=GAMES)
def test_legal_decks_round_trip_under_any_name_and_fit_a_message(cards):
    rng = Random(0)
    for _ in range(60):
        deck = Deck(noise(rng, 8), cards.game.random_deck(cards.pool, rng).cards)
        assert_round_trip(cards, deck)
        assert len(write(cards, deck)) < 2000


def test_any_name_round_trips_and_cannot_end_a_code_fence():
    rng = Random(1)
    for name in ["3 Pup", "50 cards", "a,name,count", "Total", *(noise(rng, 6) for _ in range(1500))]:
        assert_round_trip(VCARD, Deck(name, ()))
        assert "`" not in write(VCARD, Deck(name, ()))


def test_a_card_that_is_no_longer_loaded_is_written_and_then_reported():
    (problem,) = read(VCARD, write(VCARD, Deck("Old", ("RS-135", "DR-001")))).unread
    assert "“DR-001” is from a set that is not loaded" in problem.text


@EVERY
def test_any_text_gets_a_reading_with_short_problems(cards):
    rng = Random(2)
    for _ in range(700):
        text = noise(rng, 30)
        reading = read(likeliest([cards], text), text)
        assert set(reading.cards) <= set(cards.listings)
        assert all(len(str(problem)) < 500 and str(problem).isprintable() for problem in reading.unread)


@pytest.mark.parametrize("cards", [VCARD, WAIFUR], ids=GAMES)
def test_a_mistyped_letter_never_changes_a_deck_silently(cards):
    rng = Random(3)
    for listing in cards.listings.values():
        title = listing.card.title
        at = rng.randrange(len(title))
        reading = read(cards, f"Mine\n{title[:at]}q{title[at + 1 :]}")
        assert reading.unread or reading.cards == (listing.card.id,)
