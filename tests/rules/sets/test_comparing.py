from random import Random

import pytest

from rules.sets import read, template_csv
from rules.sets.comparing import matched, profiles
from tests.rules.sets.samples import VCARD, WAIFUR


def cards_of(rows):
    lines = ["ID,Name,Type,Text,PL,Element", *(f"{at},{row}" for at, row in enumerate(rows, 1))]
    return profiles(VCARD, read(VCARD, "Book.csv", "\n".join(lines).encode()).card_set)


def line(name, element, text=""):
    return [f"{name},VT,{text},8,{element}", f"{name},VT,,9,", f"{name},VT,,10,"]


@pytest.mark.parametrize(
    ("old", "new", "rows"),
    [
        pytest.param(["A,Boost,x"], ["B,Boost,y"], {}, id="another card at the id"),
        pytest.param(["A,Boost,x"], ["B,Boost,y", "a,Ally,z"], {1: 2}, id="edited and moved"),
        pytest.param(["A,Boost,x"], ["C,Boost,y", "B,Boost,x"], {1: 2}, id="renamed and moved"),
        pytest.param(["Harpon,Boost,x"], ["Harpoon,Boost,y"], {1: 1}, id="respelt and edited"),
        pytest.param(["Big Wave 1,Boost,x"], ["Big Wave 2,Boost,y"], {}, id="the next of a series"),
        pytest.param(
            ["A,Boost,x", "B,Boost,y"], ["A,Boost,y", "B,Boost,x"], {1: 1, 2: 2}, id="texts swapped"
        ),
        pytest.param(["A,Boost,x", "B,Boost,x"], ["B,Boost,x", "C,Boost,x"], {2: 1}, id="a common text"),
        pytest.param(["A,Boost,x", "A,Boost,y"], ["A,Boost,y"], {2: 1}, id="a namesake leaves"),
        pytest.param(
            ["A,Boost,Draw 1 card.", "A,Boost,Gain 1 Coin."],
            ["A,Boost,Gain 2 Coins.", "A,Boost,Draw 2 cards."],
            {1: 2, 2: 1},
            id="namesakes edited and sorted",
        ),
        pytest.param(
            line("A", "fire", "x") + line("A", "fire", "y"),
            line("A", "fire", "y") + line("A", "fire", "x"),
            {1: 4, 2: 5, 3: 6, 4: 1, 5: 2, 6: 3},
            id="namesake lines sorted",
        ),
        pytest.param(
            line("A", "fire", "x"),
            ["C,Boost,z", *line("B", "fire", "x")],
            {1: 2, 2: 3, 3: 4},
            id="line renamed",
        ),
        pytest.param(line("A", "fire", "x"), line("B", "fire", "y"), {}, id="another line at the ids"),
    ],
)
def test_a_card_is_recognised_by_what_it_is(old, new, rows):
    pairs = matched(cards_of(old), cards_of(new))
    assert {int(before.id[-3:]): int(after.id[-3:]) for before, after in pairs} == rows


@pytest.mark.parametrize("game", [VCARD, WAIFUR], ids=lambda game: game.key)
def test_every_card_of_a_real_set_is_found_in_any_order(game):
    for card_set in (game.pool.sets[0], read(game, "Book.csv", template_csv(game).encode()).card_set):
        cards = profiles(game, card_set)
        assert dict(matched(cards, Random(1).sample(cards, len(cards)))) == {card: card for card in cards}
