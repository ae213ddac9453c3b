import tomllib

import pytest
from pydantic import ValidationError

from rules.core.cards import Pool
from rules.vcard.game import VCARD
from tests.vcard.scenario import card, scenario, vt

HEAD = """
code = "T"
name = "Test"
notice = "Made up."
elements = ["fire", "water"]

[[line]]
number = 1
name = "Ember"
element = "fire"
strong_against = "water"
"""
BOOST = '[[boost]]\nnumber = 9\nname = "Trick"\n'


def compiled(text):
    return VCARD.compile_set(tomllib.loads(HEAD + text))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("snap = [{ draww = 1 }]", "no step is called 'draww'; did you mean 'draw'"),
        ("snap = [{ draw = 0 }]", "greater than 0"),
        ("snap = [{ mill = 1, dek = 'own' }]", "dek"),
        ("snap = []", "at least 1 item"),
        ("snap.if = 'jolted'\nsnap.do = ['swap']", "no condition is called 'jolted'"),
        ("snap = [{ bolster = { pick = 1 } }]", "exactly one of vts, allies, mascots and cards"),
        ("snap = [{ bolster = { vts = 'own', pick = 1, up_to = 2 } }]", "pick or up_to, not both"),
        ("snap = [{ bolster = { vts = 'own', line = 'Embr' } }]", "Ember: 'Embr' is no line"),
        (
            "snap = [{ may = { search = { type = 'VT', element = 'ice' } } }]",
            "Ember: 'ice' is not in elements",
        ),
        ("lock.if = { beside = 'Nobody' }\nlock.do = ['swap']", "Ember: 'Nobody' is no Ally"),
        ("snap = ['cancel']", "Ember: only a response to a Support can cancel or duplicate"),
        ("[[boost]]\nnumber = 3\nname = 'Trick'\nsnap = ['swap']", "number 3 is used 2 times"),
        ("[[ally]]\nnumber = 4\nname = 'Cap'\n[[ally]]\nnumber = 5\nname = 'Cap'", "Cap is used 2 times"),
        ("[[mascot]]\nnumber = 4\nname = 'Pet'\nelement = 'fire'\npartner = 2", "Pet's partner 2 is no PL8"),
        ("[[ally]]\nnumber = 4\nname = 'Cap'\nhost = 'ice'", "Cap: 'ice' is not in elements"),
    ],
)
def test_a_faulty_set_file_says_what_is_wrong(text, complaint):
    with pytest.raises(ValidationError, match=complaint):
        compiled(text)


def test_a_line_compiles_to_three_cards():
    cards = compiled("pl10_name = 'Blaze'").cards
    assert [(each.id, each.title) for each in cards] == [
        ("T-001", "Ember PL8"),
        ("T-002", "Ember PL9"),
        ("T-003", "Blaze PL10"),
    ]


def test_a_new_card_needs_only_data():
    extra = compiled(
        BOOST
        + "snap = [{ for_each = { vts = 'own', evolved = true }, do = [{ bolster = 'it' }, { coins = 1 }] }]"
    )
    pool = Pool([*VCARD.pool.sets, extra])
    assert card("Trick", pool).text == "For each of your evolved VTs, Bolster that VT, then gain 1 Coin."
    game = scenario(pool=pool, hand=["Trick"], own=[vt("Ember", 9), "Sky", vt("Vei", 10)])
    game.play("Trick")
    assert [each.bolstered for each in game.side.spots[:3]] == [True, False, True]
    assert game.side.coins == 2


def test_rising_stars_has_its_190_cards_in_number_order():
    assert [each.number for each in VCARD.pool.cards.values()] == list(range(1, 191))


def test_each_mascot_shares_its_partners_element_and_every_line_has_one():
    cards = VCARD.pool.cards
    mascots = [each for each in cards.values() if each.type == "Mascot"]
    assert [cards[each.line].number for each in mascots] == list(range(1, 127, 3))
    assert all(each.element == cards[each.line].element for each in mascots)
