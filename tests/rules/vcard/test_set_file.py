import tomllib

import pytest

from rules.core.engine.cards import Pool
from rules.core.set_format.problems import SetProblemsError
from rules.sets.schemas import schema
from rules.vcard.game import VCARD
from tests.rules.vcard.scenario import card, scenario, vt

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
PET = "[[mascot]]\nnumber = 4\nname = 'Pet'\nelement = 'fire'\n"


def compiled(text):
    return VCARD.compile_set(tomllib.loads(HEAD + text))


def flaws_in(text):
    with pytest.raises(SetProblemsError) as caught:
        compiled(text)
    return {".".join(map(str, where)): words for where, words in caught.value.problems}


@pytest.mark.parametrize(
    ("text", "where", "complaint"),
    [
        ("snap = [{ draww = 1 }]", "line.0.snap.0", "no step is called 'draww'; did you mean 'draw'"),
        ("snap = [{ draw = 0 }]", "line.0.snap.0.draw", "from 1 to 99"),
        ("snap = [{ draw = 1000000000 }]", "line.0.snap.0.draw", "from 1 to 99"),
        ("snap = [{ mill = 1, dek = 'own' }]", "line.0.snap.0.dek", "did you mean 'deck'"),
        ("snap = []", "line.0.snap", "empty"),
        ("snap.if = 'jolted'\nsnap.do = ['swap']", "line.0.snap.if", "no condition is called 'jolted'"),
        ("snap = [{ bolster = { pick = 1 } }]", "line.0.snap.0.bolster", "exactly one of vts"),
        ("snap = [{ bolster = { vts = 'own', pick = 1, up_to = 2 } }]", "line.0.snap.0.bolster", "not both"),
        (
            "snap = [{ bolster = { vts = 'own', line = 'Embr' } }]",
            "line.0.snap.0.bolster.line",
            "mean 'Ember'",
        ),
        (
            "snap = [{ may = { search = { type = 'VT', element = 'watr' } } }]",
            "line.0.snap.0.may.search.element",
            "did you mean 'water'",
        ),
        (
            "lock.if.exists = { allies = 'attached', name = 'Nobody' }\nlock.do = ['swap']",
            "line.0.lock.if.exists.name",
            "is called 'Nobody'",
        ),
        ("snap = ['cancel']", "line.0.snap", "only a response to a card being played"),
        ("passive = [{ draw = 1 }]", "line.0.passive", "say what sets this passive off"),
        (
            "lock = [{ positive = { use = 'positive', of = 'this' }, negative = [] }]",
            "line.0.lock",
            "another",
        ),
        (BOOST + "snap = [{ pl = 1, to = 'this' }]", "boost.0.snap", "only a VT, or a card on one"),
        (BOOST + 'snap = [{ by_hand = "\\ue000 wins" }]', "boost.0.snap.0.by_hand", "U+E000"),
        ("[[ally]]\nnumber = 3\nname = 'Cap'", "ally.0.number", "Cap and Ember PL10 both have the id T-003"),
        ('[[ally]]\nname = "A\\ue001"', "ally.0.name", "private-use"),
        ("[[ally]]\nname = 'Cap'\nhost = 'ice'", "ally.0.host", "no element is called 'ice'"),
        (PET + "partner = 7", "mascot.0.partner", "no VT of this set has the number 7"),
        (PET + "partner = 'Embre'", "mascot.0.partner", "did you mean 'Ember'"),
        ("[[other]]\nname = 'Pet'\ntype = 'Mascto'", "other.0.type", "did you mean 'Mascot'"),
    ],
)
def test_a_faulty_set_file_says_what_is_wrong_and_where(text, where, complaint):
    problems = flaws_in(text)
    assert list(problems) == [where]
    assert complaint in problems[where]


def test_every_flaw_comes_at_once_and_a_flawed_vt_still_counts_as_a_partner():
    text = "snap = [{ draw = 0 }]\npl9.strong_against = 'fier'\n" + PET + "partner = 1\n"
    assert list(flaws_in(text + "[[ally]]\nnumber = 2\nname = 'Cap'\npl = 500")) == [
        "line.0.snap.0.draw",
        "line.0.pl9.strong_against",
        "ally.0.pl",
        "ally.0.number",
    ]


@pytest.mark.parametrize(
    ("written", "ids"),
    [
        ("DC-001", "DC-001 DC-002 DC-003"),
        ("dc009", "dc009 dc010 dc011"),
        (1, "DC-001 DC-002 DC-003"),
        ("007/250", "DC-007 DC-008 DC-009"),
        ("P 01/20", "P-01 P-02 P-03"),
        ("promo", "promo promo-PL9 promo-PL10"),
        (None, "DC-Unit-7 DC-Unit-7-PL9 DC-Unit-7-PL10"),
    ],
)
def test_ids_are_kept_where_they_can_be(written, ids):
    line = {"name": "Unit 7", "element": "fire"} | ({"id": written} if written else {})
    cards = VCARD.compile_set({"name": "Divine Chaos", "line": [line]}).cards
    assert [each.id for each in sorted(cards, key=lambda each: each.level)] == ids.split()
    assert "added by this server" in cards[0].notice


def test_cards_that_share_a_name_get_distinct_titles():
    cards = compiled("[[ally]]\nnumber = 4\nname = 'Cap'\n[[ally]]\nnumber = 5\nname = 'Cap'").cards
    assert [each.title for each in cards[3:]] == ["Cap (T-004)", "Cap (T-005)"]


def test_a_world_card_can_be_looked_up_but_not_played():
    pool = Pool([*VCARD.pool.sets, compiled("[[other]]\nnumber = 4\nname = 'Moon'\ntype = 'World'")])
    assert "no rules for World cards" in card("Moon", pool).text
    assert "look-up only" in VCARD.deck_problems(pool, ["T-004", *VCARD.starters[0].cards[1:]])[0]
    (listing,) = [each for each in VCARD.listings(pool) if each.card.id == "T-004"]
    assert (listing.family, listing.types) == ("Look-up only", ("World",))
    assert listing.section in VCARD.sections


@pytest.mark.parametrize(
    ("partner", "bonuses"), [("'Monarch'", [2, 2]), ("'rs-1'", [2, 1]), ("5", [1, 2]), (None, [1, 1])]
)
def test_a_partner_is_one_line_by_id_and_every_namesake_by_name(partner, bonuses):
    namesake = "[[line]]\nnumber = 5\nname = 'Monarch'\nelement = 'water'\n"
    extra = compiled(namesake + PET.replace("fire", "water") + (f"partner = {partner}" if partner else ""))
    pool = Pool([*VCARD.pool.sets, extra])
    assert list(VCARD.pool_problems(pool, extra)) == []
    games = [scenario(pool=pool, own=[line], mascot="Pet") for line in ("RS-001", "T-005")]
    assert [dict(game.side.spots[0].parts)["Mascot"] for game in games] == bonuses


def test_a_partner_that_no_set_has_is_a_flaw_of_the_pool():
    extra = compiled(PET + "partner = 'Zzyzx'")
    ((who, words),) = VCARD.pool_problems(Pool([*VCARD.pool.sets, extra]), extra)
    assert (who, "Zzyzx" in words) == ("T-004", True)


def test_a_vt_does_not_evolve_into_its_namesake_from_another_set():
    pool = Pool([*VCARD.pool.sets, compiled("[[line]]\nnumber = 5\nname = 'Monarch'\nelement = 'water'")])
    assert not scenario(pool=pool, own=["RS-001"], hand=["T-006"]).can("Evolve Monarch PL9")
    assert scenario(pool=pool, own=["T-005"], hand=["T-006"]).can("Evolve Monarch PL9")


def test_an_evolution_adds_its_own_abilities_and_advantages():
    text = "lock = [{ coins = 1 }]\npl9 = { snap = [{ coins = 2 }], lock = [{ coins = 5 }], "
    pool = Pool([*VCARD.pool.sets, compiled(text + "strong_against = ['grass', 'fire'] }")])
    game = scenario(pool=pool, own=["Ember"], enemy=["Ember"], hand=["Ember PL9"])
    assert game.vt("Ember").pl == 8
    game.play("Ember PL9")
    game.lock("Ember")
    assert (game.side.coins, game.vt("Ember").pl) == (7, 10)


def test_every_field_and_term_is_described():
    whole = schema(VCARD)
    forms = [form for each in (whole, *whole["$defs"].values()) for form in each.get("anyOf", [each])]
    tables = [form for form in forms if "properties" in form]
    fields = [field for table in tables for field in table["properties"].items()]
    assert len(fields) > 100
    assert [name for name, field in fields if not field.get("description")] == []
    assert all(term.__doc__ for term in VCARD.language.terms)


def test_a_line_compiles_to_three_cards():
    cards = compiled("pl10.name = 'Blaze'").cards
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
