"""Positions that the card tests share."""

from tests.rules.waifur.scenario import scenario, waifur

TRIO = ["Vesper", "Halcyon", "Rondo"]
"""LEVEL1 waifur who neither deal nor repair damage by themselves."""


def struck(name, weapon, *, level=1, beside=(), charge=0, cache=0, **zones):
    """The CDMG and PDMG of one attack, on a Rondo LV3 who carries a Citadel Maul (PP 9)."""
    own = [waifur(name, level, [weapon, *beside], charge=charge, cache=cache)]
    game = scenario(own=own, enemy=[waifur("Rondo", 3, ["Citadel Maul"])], **zones)
    game.attack(weapon, "Rondo")
    return game.enemy.waifur("Rondo").damage, game.enemy.program("Citadel Maul").damage


def under_attack(defender, weapon="Pocket Edge", **zones):
    """Bob's Miasma has declared an attack on Ann's one waifur."""
    game = scenario(own=[defender], enemy=[waifur("Miasma", 1, [weapon])], **zones)
    game.skip_to("action", seat=1)
    game.enemy.attack(weapon, defender["name"])
    return game


def end_turn(game):
    """On to Bob's ACTION-PHASE, with nothing done on the way."""
    game.skip_to("action", seat=1)
