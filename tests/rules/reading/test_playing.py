"""Cards that were read play as their text says."""

import pytest

from rules.core.engine.cards import Pool
from tests.rules.reading.reading import row, uploaded
from tests.rules.vcard.language.cases import check, pool_with
from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import ada, bea, cannot, now, run
from tests.rules.waifur.scenario import scenario

VCARD = {
    "another is not the first": (
        ("Boost", "+1 PL to a VT you control, +2 PL to another VT you control."),
        "Play X > Coal > ?Reed|Wave > Wave",
        {"hand": ["X"]},
        {"pl": [9, 8, 10]},
    ),
    "instead keeps the pick": (
        ("Boost", "+1 PL to a VT you control. If it's a Grass VT, +3 PL instead."),
        "Play X > Reed",
        {"hand": ["X"]},
        {"pl": [8, 11, 8]},
    ),
    "only the second": (
        ("Mascot", "When you play your second Support in a turn, Coin Pile.", "Passive"),
        "Play Sip > Play Sip",
        {"mascot": "X", "hand": ["Sip", "Sip"]},
        {"coins": 1},
    ),
    "Coins that are spent are a cost": (
        ("Boost", "Spend 2 Coins, +3 PL to your Active VT."),
        "!Play X",
        {"hand": ["X"], "coins": 1},
        {"pl": [8, 8, 8], "coins": 1},
    ),
    "a discard after a draw is of any card": (
        ("Boost", "draw 2 then discard 1"),
        "Play X > Pal",
        {"hand": ["X", "Pal"]},
        {"hand": []},
    ),
    "an Ally that has just been played": (
        ("Reinforcement", "When your opponent plays an Ally, discard that Ally."),
        "Play Pal > Coal > Bob: Play X",
        {"hand": ["Pal"], "enemy_hand": ["X"]},
        {"allies": [[], [], []], "pl": [8, 8, 8]},
    ),
    "an Ally that is sent back": (
        ("Reinforcement", "when opp plays an ally put it back in their hand"),
        "Play Pal > Coal > Bob: Play X",
        {"hand": ["Pal"], "enemy_hand": ["X"]},
        {"hand": ["Pal"], "pl": [8, 8, 8]},
    ),
    "the VT that an Ally is played on": (
        ("Reinforcement", "When your Opp. plays an Ally, -2 PL to the VT it is attached to."),
        "Play Pal > Reed > Bob: Play X",
        {"hand": ["Pal"], "enemy_hand": ["X"]},
        {"pl": [8, 7, 8]},
    ),
    "a Mascot that has just been played": (
        ("Reinforcement", "When your Opp. plays a Mascot, return it to their hand."),
        "Play Pup > Bob: Play X",
        {"hand": ["Pup"], "enemy_hand": ["X"]},
        {"hand": ["Pup"]},
    ),
    "a VT that has just been played": (
        ("Reinforcement", "When your Opp. plays a VT, -2 PL to it."),
        "Play Volt > Bob: Play X",
        {"own": ["Coal", "Reed", "Wave", "Wave"], "hand": ["Volt"], "enemy_hand": ["X"]},
        {"pl": [8, 8, 8, 8, 6]},
    ),
    "an Ally comes back after combat": (
        ("Ally", "+1 PL. After combat, put this into your hand instead of discarding it."),
        "Play X > Coal > End turn",
        {"hand": ["X"], "own": ["Coal", "Reed"], "turn": 6, "second": True},
        {"hand": ["X"], "pl": [8]},
    ),
    "a new Active is the one after combat": (
        ("Mascot", "When you win combat, your new Active VT gets +2 PL.", "Passive"),
        "End turn",
        {"mascot": "X", "own": ["Coal", "Reed"], "turn": 6, "second": True},
        {"pl": [10]},
    ),
    "the opponent picks which VT loses PL": (
        ("Boost", "Your Opp. chooses one of their VT's. It gets -2 PL."),
        "Play X > Bob: Wave",
        {"hand": ["X"]},
        {"enemy_pl": [8, 6]},
    ),
    "a Positive passive": (
        ("VT", "Positive: This VT has +2 PL. Negative: This VT has -1 PL.", "Passive"),
        "",
        {"own": ["X PL8", "X PL8"]},
        {"pl": [10, 7]},
    ),
}


@pytest.mark.parametrize("name", VCARD)
def test_in_vcard(name):
    card, script, position, expected = VCARD[name]
    check(pool_with(uploaded("vcard", row(*card, name="X"))), script, position, expected)


def waifur(kind, text, **position):
    pool = Pool([plain.PLAIN, uploaded("waifur", row(kind, text, name="Kit"))])
    return scenario(pool=pool, **{"own": [ada()], "enemy": [bea()], **position})


def test_an_attacks_bonus_is_in_force_before_it_hits():
    game = waifur("weapon", "Melee attack. If the target is undamaged, it gets +3 CRIT.", own=[ada("Kit")])
    run(game, ["Kit → Bea", now(damage={"Bea": 5})])


@pytest.mark.parametrize(
    ("position", "shield"), [({"cooldown": {2: ["Kit"]}}, {"Ada": 2}), ({"own": [ada("Kit")]}, {})]
)
def test_a_standing_effect_from_cooldown_works_only_there(position, shield):
    text = "\\\\\\ (While this card is in COOLDOWN): All ally waifur gain 2x[SHIELD]."
    run(waifur("support", text, **position), [now(shield=shield)])


@pytest.mark.parametrize(("target", "can"), [("Bea", True), ("Cyd", False)])
def test_an_answer_to_an_attack_on_this_waifur_is_offered_only_then(target, can):
    text = "\\ (When this waifur is attacked, <DELETE> this program): That attack misses."
    game = waifur("support", text, own=[ada("Sword")], enemy=[bea("Kit"), "Cyd"])
    game.pick(f"Sword → {target}")
    if can:
        game.enemy.act("Use Kit")
    run(game, [now(damage={} if can else {target: 3})])


@pytest.mark.parametrize(("fuel", "hand"), [("X", ["X"]), ("Pal", [])])
def test_an_ally_knows_when_it_is_the_fuel(fuel, hand):
    ally = row("Ally", "When this is used as Fuel, put it back into your hand.", name="X")
    pool = pool_with(uploaded("vcard", ally, row("VT", "Fuel: Coin Pile.", "Lock", name="Stove")))
    script = f"Play X > Play Pal > Lock Stove > {fuel}"
    check(pool, script, {"own": ["Stove PL8"], "hand": ["X", "Pal"]}, {"hand": hand, "coins": 1})


WAIFUR = {
    "enabled again after its attack": (
        ("weapon", "Melee attack. Once a turn, when this attacks, enable it again."),
        {"own": [ada("Kit")]},
        ["Kit → Bea", "Kit → Bea", now(damage={"Bea": 4}, disabled=["Kit"])],
    ),
    "a bonus against a damaged target": (
        ("weapon", r"\ <ATTACK/MELEE>. \\ (IF the target is damaged): CRIT+2."),
        {"own": [ada("Kit")], "enemy": [bea(damage=1), "Cyd"]},
        ["Kit → Bea", now(damage={"Bea": 5})],
    ),
    "the attacker, once she has taken CDMG": (
        ("support", r"\\ (When this waifur takes CDMG): Deal 2 CDMG to the attacking waifur."),
        {"own": [ada("Sword")], "enemy": [bea("Kit")]},
        ["Sword → Bea", now(damage={"Ada": 2, "Bea": 3})],
    ),
    "the opponent pays with a waifur of their own": (
        ("support", r"\ (UNIQUE): Your opponent must <DISCHARGE> 1 card."),
        {"own": [ada("Kit", charge=2)], "enemy": [bea(charge=2)]},
        ["Use Kit", now(charge={"Ada": 2, "Bea": 1})],
    ),
    "the card that was the price": (
        ("support", r"\ (<DELETE> another program): Deal CDMG equal to its MB to an enemy waifur."),
        {"own": [ada("Kit", "Crate")]},
        ["Use Kit", now(damage={"Bea": 3}), cannot("Use Kit")],
    ),
    "a skill that has been used": (
        ("support", r"\\ (When a {SKILL} would be deleted): <CACHE> it instead."),
        {"own": [ada("Kit", charge=1)], "hand": ["Zap"]},
        ["Download Zap", now(cache={"Ada": 1})],
    ),
    "only the linked program": (
        ("support", r"\ (UNIQUE): <LINK> to a {WEAPON}. \\ (When the linked program HITs): <REPAIR> 1 CDMG."),
        {"own": [ada("Kit", "Sword", "Bow", damage=3)]},
        ["Use Kit", "Bow", "Sword → Bea", "Bow → Bea", now(damage={"Ada": 2, "Bea": 6})],
    ),
    "her next attack": (
        ("support", r"\ (UNIQUE): Her next <ATTACK> this turn gains +3 CRIT."),
        {"own": [ada("Kit", "Sword", "Bow")]},
        ["Use Kit", "Sword → Bea", now(damage={"Bea": 6}), "Bow → Bea", now(damage={"Bea": 9})],
    ),
    "the next time that she attacks": (
        ("support", r"\ (UNIQUE): The next time this waifur attacks this turn, that attack gets +3 CRIT."),
        {"own": [ada("Kit", "Sword")]},
        ["Use Kit", "Sword → Bea", now(damage={"Bea": 6})],
    ),
    "damage that deletes": (
        ("support", r"\ (UNIQUE): Deal 9 PDMG to an enemy program. If it is deleted, draw 1."),
        {"own": [ada("Kit")], "enemy": [bea("Sword")]},
        ["Use Kit", now(hand=["Spare"])],
    ),
    "damage that does not delete": (
        ("support", r"\ (UNIQUE): Deal 1 PDMG to an enemy program. If it is deleted, draw 1."),
        {"own": [ada("Kit")], "enemy": [bea("Sword")]},
        ["Use Kit", now(hand=[])],
    ),
    "damage that deletes a waifur": (
        ("support", r"\ (UNIQUE): Deal 10 CDMG to an enemy waifur. If this deletes her, draw 1."),
        {"own": [ada("Kit")], "enemy": [bea(), "Cyd"]},
        ["Use Kit", "Enemy Cyd", now(hand=["Spare"])],
    ),
    "damage with nothing to delete": (
        ("support", r"\ (UNIQUE): Draw 1. Deal 1 PDMG to an enemy program. If it is deleted, draw 1."),
        {"own": [ada("Kit")]},
        ["Use Kit", now(hand=["Spare"])],
    ),
    "a virus that she downloads for an enemy": (
        ("support", r"\\ (When you <DOWNLOAD> a {VIRUS} with this waifur): <DRAW> 1."),
        {"own": [ada("Kit", charge=3)], "hand": ["Worm"]},
        ["Download Worm", now(hand=["Spare"])],
    ),
    "downloads of one type that cannot be cancelled": (
        ("support", r"\\ Your opponent can not <CANCEL> {WEAPON} downloaded by this waifur."),
        {"own": [ada("Kit", charge=3)], "enemy": [bea(charge=3)], "hand": ["Sword", "Box"]},
        ["Download Sword", now(programs={"Ada": ["Kit", "Sword"]}), "Download Box", "Bob: CANCEL Box"],
    ),
    "room for one weapon": (
        ("support", "This waifur can only have one weapon installed."),
        {"own": [ada("Kit", charge=3)], "hand": ["Sword", "Bow", "Box"]},
        ["Download Sword", cannot("Download Bow"), "Download Box"],
    ),
}


@pytest.mark.parametrize("name", WAIFUR)
def test_in_waifur(name):
    card, position, presses = WAIFUR[name]
    run(waifur(*card, **position), presses)
