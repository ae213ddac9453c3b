"""Cards that were read play as their text says."""

import pytest

from rules.core.engine.cards import Pool
from tests.rules.reading.reading import row, uploaded
from tests.rules.vcard.language.cases import check, pool_with
from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import ada, bea, now, run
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
