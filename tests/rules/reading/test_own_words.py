"""A set's keywords, statuses, counters and card types, defined in its spreadsheet."""

import pytest

from tests.rules.reading.reading import card_of, row, uploaded

WORLD = "Stays in play on your side. A new World replaces it. Counts as a Support. Max 2 copies per deck."
VCARD = {
    ("Keyword", "Rally", "If you have 3 or more VTs, trigger this effect."): (
        "If you have 3 or more VTs, do this effect.",
        ("VT", "Rally: Draw 2 cards.", "Snap"),
        "Snap — Rally: Draw 2 cards.",
    ),
    ("Keyword", "Havoc X", "Your Opp. discards the top X cards of their deck."): (
        "Your opponent discards the top N cards of their deck.",
        ("VT", "Havoc 3.", "Lock"),
        "Lock — Havoc 3.",
    ),
    ("Keyword", "Invoke", "You may discard a card to trigger this effect."): (
        "You may discard a card from your hand; if you do, do this effect.",
        ("Boost", "Invoke (You may discard a card to trigger this effect.): +2 PL to a VT."),
        "Invoke: Give +2 PL to any VT.",
    ),
    ("Keyword", "Smite", "-2 PL to the target."): (
        "Give −2 PL to the target.",
        ("Boost", "Smite an Opp's VT."),
        "Smite an enemy VT.",
    ),
    ("Keyword", "Sturdy", "This VT can't lose PL."): (
        "Its host cannot be made to lose PL.",
        ("VT", "Sturdy"),
        "Passive — Sturdy.",
    ),
    ("Status", "Corrupt", "Corrupted VT's can't evolve. Lasts until after combat."): (
        "This VT cannot evolve. It lasts until after combat.",
        ("Boost", "Corrupt a VT. Draw 1 card for each Corrupted VT."),
        "Give Corrupt to an enemy VT. Draw 1 card for each VT with Corrupt.",
    ),
    ("Counter", "Spark", "This VT gets +1 PL for each Spark counter on it."): (
        "This VT has +1 PL for each Spark counter on this VT.",
        ("VT", "Remove 3 Spark counters from this VT to draw 2 cards.", "Lock"),
        "Lock — Remove 3 Spark counters from this VT: Draw 2 cards.",
    ),
    ("Keyword", "Hoard X", "Effect triggers if you have X# of cards in your hand."): (
        "If your hand has N or more cards, do this effect.",
        ("Boost", "Hoard 6. Coin Pile."),
        "Hoard 6: Gain 1 Coin.",
    ),
    ("Keyword", "Lead", "Triggers only if in the Active spot."): (
        "If its host is Active, do this effect.",
        ("VT", "lead draw a card", "Snap"),
        "Snap — Lead: Draw 1 card.",
    ),
    ("Keyword", "Dawn", "This effect triggers at the beginning of your next turn, before you draw."): (
        "At the start of your next turn, do this effect.",
        ("Boost", "Dawn: Coin Pile."),
        "Dawn: Gain 1 Coin.",
    ),
    ("Keyword", "Cheer X", "+X PL to target VT, this bonus ends after combat."): (
        "The target gets +N PL until after combat.",
        ("Boost", "Cheer a Backstage VT by 2."),
        "Cheer 2 any Backstage VT.",
    ),
    ("Keyword", "Duet", "Triggers if you control this VT's partner Mascot."): (
        "If you have a card partnered with its host in play, do this effect.",
        ("VT", "Duet: Draw 2 cards.", "Lock"),
        "Lock — Duet: Draw 2 cards.",
    ),
    ("Status", "Frost", "Status Effect: Target Opp. VT gets -1 PL (does not stack)."): (
        "This VT has −1 PL.",
        ("Boost", "Frost 2 Opp's VT's."),
        "Give Frost to 2 enemy VTs.",
    ),
    ("Status", "Jinx", "Status Effect: When this VT moves, its owner discards a card."): (
        "When this VT moves, discard a card from your hand.",
        ("Boost", "Jinx a VT."),
        "Give Jinx to an enemy VT.",
    ),
    ("Card type", "World", WORLD): (
        (
            "It stays in play on your side. The next World there replaces it. "
            "Playing it counts as playing a Support. A deck may hold 2 copies."
        ),
        ("World", "Your Fire VT's have +1 PL."),
        "Passive — Each of your Fire VTs has +1 PL.",
    ),
}
WAIFUR = {
    ("Keyword", "Overclock", "If this waifur has 3 or more CHARGE, trigger this effect."): (
        "If its host has 3 or more CHARGE, do this effect.",
        ("skill", "Overclock: <DRAW> 2."),
        "Manual — Overclock: DRAW 2.",
    ),
    ("Status", "Glitched", "This waifur can not <CANCEL>."): (
        "This waifur cannot CANCEL programs.",
        ("skill", "An enemy waifur becomes Glitched."),
        "Manual — Give Glitched to an enemy waifur.",
    ),
    ("Keyword", "Siphon", r"\\ (When this program HITs): <DRAW> 1."): (
        "When this card HITs, DRAW 1.",
        ("weapon", "[PRIORITY] [SIPHON]\n\\ <ATTACK/MELEE>."),
        "[PRIORITY]\nManual — MELEE ATTACK.\nAuto — Siphon.",
    ),
    ("Keyword", "Plated X", "This waifur has X shield."): (
        "Its host has +N SHIELD.",
        ("support", "3x[PLATED]"),
        "Auto — Plated 3.",
    ),
    ("Keyword", "Salvage", "When this program is deleted, draw 2 cards."): (
        "When this card is deleted, DRAW 2.",
        ("support", "Salvage."),
        "Global — Salvage.",
    ),
    ("Keyword", "Cornered", "This effect only works while you have no SCORE."): (
        "If your SCORE has no cards, do this effect.",
        ("support", r"\ (UNIQUE, Cornered): <DRAW> 2."),
        "Manual (UNIQUE) — Cornered: DRAW 2.",
    ),
    ("Status", "Leaking", "A leaking waifur takes 2 damage at the start of her owner's turn."): (
        "At the start of your turn, deal 2 CDMG to this card.",
        ("skill", r"\ An enemy waifur gains [LEAKING]."),
        "Manual — Give Leaking to an enemy waifur.",
    ),
    (
        "Counter",
        "Wear",
        "Each Wear counter gives the program -1 CRIT. When it has 4 or more Wear, delete it.",
    ): (
        (
            "This card has −1 CRIT for each Wear counter on this card. When this card gains a Wear counter, "
            "if this card has 4 or more Wear counters, DELETE this card."
        ),
        ("skill", r"\ An enemy {WEAPON} gains 2x[WEAR]."),
        "Manual — Give 2 Wear counters to an enemy weapon.",
    ),
    ("Counter", "Shell", "It does nothing by itself."): (
        "It does nothing by itself.",
        ("weapon", r"\ (Remove 1 Shell counter): <ATTACK/RANGED>."),
        "Manual — Remove 1 Shell counter from this program: RANGED ATTACK.",
    ),
    ("Card type", "Macro", "A Macro is a kind of skill."): (
        "It counts as a skill, and installs on an ally waifur. Nothing replaces it.",
        ("Macro", r"\ <DRAW> 2."),
        "Manual — DRAW 2.",
    ),
}


@pytest.mark.parametrize(
    ("game", "definition", "expected"),
    [(game, *each) for game, table in (("vcard", VCARD), ("waifur", WAIFUR)) for each in table.items()],
)
def test_a_word_is_defined_and_then_used(game, definition, expected):
    (kind, name, text), (meaning, user, reading) = definition, expected
    card = card_of(game, *user, beside=[row(kind, text, name=name)])
    assert ([each.meaning for each in card.definitions], card.text, card.by_hand) == (
        [meaning],
        reading,
        False,
    )


def test_a_definition_can_use_one_that_comes_after_it():
    words = [row("Keyword", "Sip twice.", name="Gulp"), row("Keyword", "Draw 1 card.", name="Sip")]
    assert not card_of("vcard", "Boost", "Gulp.", beside=words).by_hand


def test_what_uses_an_unread_word_is_by_hand_too():
    words = [
        row("Status", "It hums a tune.", name="Dazed"),
        row("Keyword", "An Opp's VT becomes Dazed.", name="Stun"),
    ]
    card_set = uploaded(
        "vcard", *words, row("Boost", "Stun."), row("Boost", "Give Dazed to a VT.", name="Two")
    )
    assert [each.by_hand for each in (*card_set.definitions, *card_set.cards)] == [True] * 4


def test_a_reminder_that_differs_from_the_definition_is_not_passed_over():
    rally = row("Keyword", "If you have 3 or more VTs, trigger this effect.", name="Rally")
    text = "Rally (If you have 2 or more VTs, trigger this effect.): Draw 2 cards."
    assert card_of("vcard", "Boost", text, beside=[rally]).by_hand


def test_no_rule_of_a_card_type_is_guessed():
    card_set = uploaded(
        "vcard", row("Card type", "It stays in play on your side.", name="Relic"), row("Relic", "Hi.")
    )
    assert card_set.cards[0].look_up_only
    assert "how many a deck may hold" in card_set.definitions[0].unread[0].why


@pytest.mark.parametrize(
    ("kind", "text", "why"),
    [
        ("Status", "Status Effect: After combat, your Opp. discards a card.", "could each be either player"),
        ("Status", "After combat, this VT loses X PL.", "does not say what X is"),
        ("Keyword", "Status Effect: Prevents this VT from evolving.", "give it the type Status"),
    ],
)
def test_a_definition_that_is_not_read_says_why(kind, text, why):
    card_set = uploaded("vcard", row(kind, text, name="Gloom"), row("Boost", "Draw 1 card."))
    assert why in card_set.definitions[0].unread[0].why


@pytest.mark.parametrize(
    ("giving", "reading"),
    [
        (["Gain 2 Hype."], "Lock — Remove 2 Hype counters from you: Draw 1 card."),
        (["Put a Hype counter on a VT."], "Lock — Remove 2 Hype counters from this VT: Draw 1 card."),
        (["Gain 2 Hype.", "A VT gains 1 Hype."], "Lock — Spend 2 Hype to draw a card."),
    ],
)
def test_counters_are_spent_by_whoever_the_set_gives_them_to(giving, reading):
    others = [row("Boost", text, name=f"Giver {at}") for at, text in enumerate(giving)]
    hype = row("Counter", "Starts at 0. Lost after combat.", name="Hype")
    card = card_of("vcard", "VT", "Spend 2 Hype to draw a card.", "Lock", beside=[hype, *others])
    assert card.text == reading
