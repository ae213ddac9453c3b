"""Each position offers the computer two or more uses of one invented card, and one is clearly the best."""

from random import Random

import pytest

from rules.ai import PLAYERS, Seat
from rules.core.engine.cards import Pool
from rules.games import GAMES
from rules.vcard.ai import rates as vcard_rates
from rules.waifur.ai import rates as waifur_rates
from tests.rules.vcard import scenario as vcard
from tests.rules.vcard.language import cases as vcard_cases
from tests.rules.waifur import plain
from tests.rules.waifur import scenario as waifur
from tests.rules.waifur.language import cases as waifur_cases

each_level = pytest.mark.parametrize("level", ["normal", "hard"])


def either(worse, better):
    """The worse comes first, so that a tie would pick it."""
    return f"{{ choose = [{worse}, {better}] }}"


def pick_of(game, level):
    (pick,) = PLAYERS[level](Seat(game.sitting.match, game.seat, 400), Random(1))
    return pick


@pytest.mark.parametrize(
    ("key", "valuation"), [("vcard", vcard_rates.VALUATION), ("waifur", waifur_rates.VALUATION)]
)
def test_every_change_and_zone_has_a_rate(key, valuation):
    words = GAMES[key].language.vocabulary
    wanted = {
        *(name for name, stat in words.stats.items() if "grant" in stat.changes),
        *(f"limit:{name}" for name, stat in words.stats.items() if "limit" in stat.changes),
        *words.traits,
        *(f"cannot:{name}" for name in words.actions),
        *(f"prevent:{name}" for name in words.harms),
        *(f"ignore:{name}" for name in words.ignorable),
    }
    assert set(valuation.changes) == wanted
    assert set(valuation.zones) == {"", *words.zones}


VCARD_WORDS = """
[status.dazed]
passive = { grant = { pl = -2 } }
[status.leaking]
passive = { on = "turn_start", do = { discard = 1 } }
[counter.crown]
passive = { grant = { pl = 1 } }
"""


def _pl(amount, to, until):
    return f'{{ pl = {amount}, to = {to}, until = "{until}" }}'


VCARD_CHOICES = {
    "a buff that lasts through combat": (_pl(3, "@mine", "turn_end"), _pl(1, "@mine", "after_combat")),
    "one that outlasts its start": (_pl(3, "@mine", "combat"), _pl(1, "@mine", "after_combat")),
    "a debuff that lasts": (_pl(-3, "@theirs", "next_turn_start"), _pl(-1, "@theirs", "after_combat")),
    "a restriction on the enemy": tuple(
        f'{{ cannot = "draw", to = "{who}", until = "forever" }}' for who in ("you", "opponent")
    ),
    "a restriction on a turn that they play": tuple(
        f'{{ cannot = "play", to = "opponent", until = "{end}" }}' for end in ("turn_end", "enemy_turn_end")
    ),
    "protection for its own VT": tuple(
        f'{{ prevent = "effects", to = {vt}, until = "next_turn_start" }}' for vt in ("@theirs", "@mine")
    ),
    "more draws for longer": tuple(
        f'{{ grant = {{ draws = 1 }}, to = "you", until = "{end}" }}' for end in ("next_turn_end", "forever")
    ),
    "a delayed effect that helps": tuple(f"{{ grow = {{ pl = {n}, to = @mine }} }}" for n in (-1, 1)),
    "a delayed discard for the enemy": (
        "{ grow = { discard = 2 } }",
        "{ grow = { opponent = { discard = 2 } } }",
    ),
    "a waiting trigger that helps": tuple(
        f'{{ whenever = "draw", do = {{ pl = 1, to = {vt} }}, until = "after_combat" }}'
        for vt in ("@theirs", "@mine")
    ),
    "a harmful status on the enemy": tuple(f'{{ give = "dazed", to = {vt} }}' for vt in ("@mine", "@theirs")),
    "a status that lasts through combat": tuple(
        f'{{ give = "dazed", to = @theirs, until = "{end}" }}' for end in ("next_turn_start", "after_combat")
    ),
    "a status with a harmful trigger": tuple(
        f'{{ give = "leaking", to = {vt} }}' for vt in ("@mine", "@theirs")
    ),
    "a helpful counter on its own": tuple(f'{{ give = "crown", to = {vt} }}' for vt in ("@theirs", "@mine")),
}


def vcard_position(table, body, words=VCARD_WORDS, **position):
    pool = vcard_cases.pool_with(vcard_cases.set_of(table, body, words))
    return vcard.scenario(pool=pool, own=["Coal"], enemy=["Volt"], hand=["X"], **position)


@each_level
@pytest.mark.parametrize("name", VCARD_CHOICES)
def test_in_vcard_it_prefers(name, level):
    game = vcard_position("boost", f"snap = [{either(*VCARD_CHOICES[name])}]", turn=3, hurried=True)
    assert game.choices[pick_of(game, level)] == "Play X"
    game.pick("Play X")
    assert pick_of(game, level) == 1


@each_level
def test_a_buff_until_the_next_turn_lasts_through_combat_on_a_rounds_last_turn(level):
    steps = either(_pl(1, "@mine", "after_combat"), _pl(3, "@mine", "next_turn_start"))
    picks = []
    for turn in (5, 6):
        game = vcard_position("boost", f"snap = [{steps}]", turn=turn, hurried=True)
        game.pick("Play X")
        picks.append(pick_of(game, level))
    assert picks == [0, 1]


@each_level
@pytest.mark.parametrize(
    ("passive", "plays"),
    [
        ('{ grant = { draws = 1 }, to = "you" }', True),
        ('{ grant = { draws = 1 }, to = "opponent" }', False),
        ('{ cannot = "evolve", to = "opponent" }', True),
        ('{ cannot = "evolve", to = "you" }', False),
        ('{ on = "turn_start", do = { draw = 1 } }', True),
        ('{ on = "turn_start", do = { pl = -1, to = @mine } }', False),
    ],
)
def test_it_plays_a_card_of_a_sets_own_type_only_if_that_helps(passive, plays, level):
    realm = '[type.Realm]\nsits = "table"\nreplaced_by = "same_type"\ncounts_as = "support"\ncopies = 2'
    game = vcard_position("other", f'type = "Realm"\npassive = {passive}', realm, hurried=True)
    assert (game.choices[pick_of(game, level)] == "Play X") == plays


WAIFUR_WORDS = """
[status.frozen]
passive = { cannot = "attack", to = "this" }
[status.burning]
passive = { on = "turn_start", do = { cdmg = 2, to = "this" } }
"""
_HERS, _THEIRS = '{ waifur = "ally" }', '{ waifur = "enemy" }'


def _timed(change, to, until):
    return f'{{ {change}, to = {to}, until = "{until}" }}'


WAIFUR_CHOICES = {
    "SHIELD that lasts through the enemy's turn": (
        _timed("grant = { shield = 3 }", _HERS, "turn_end"),
        _timed("grant = { shield = 1 }", _HERS, "next_turn_start"),
    ),
    "a debuff that lasts until the weapon attacks": (
        _timed("grant = { crit = -3 }", '{ programs = "enemy" }', "turn_end"),
        _timed("grant = { crit = -1 }", '{ programs = "enemy" }', "enemy_turn_end"),
    ),
    "a buff for good": tuple(
        _timed("grant = { crit = 1 }", '{ programs = "ally" }', end) for end in ("turn_end", "forever")
    ),
    "a restriction on the enemy": tuple(
        _timed('cannot = "attack"', to, "forever") for to in (_HERS, _THEIRS)
    ),
    "protection for its own": tuple(
        _timed('prevent = "damage"', to, "next_turn_end") for to in (_THEIRS, _HERS)
    ),
    "dearer downloads for the enemy": tuple(
        _timed("grant = { download_cost = 1 }", who, "next_turn_end") for who in ('"you"', '"opponent"')
    ),
    "delayed damage for the enemy": tuple(
        f'{{ later = {{ cdmg = 3, to = {to} }}, at = "next_turn_end" }}' for to in (_HERS, _THEIRS)
    ),
    "a harmful status on the enemy": tuple(f'{{ give = "frozen", to = {to} }}' for to in (_HERS, _THEIRS)),
    "a status with a harmful trigger": tuple(f'{{ give = "burning", to = {to} }}' for to in (_HERS, _THEIRS)),
}


def waifur_position(kit, **position):
    pool = Pool([plain.PLAIN, GAMES["waifur"].compile_set(waifur_cases.set_of([kit], WAIFUR_WORDS))])
    game = waifur.scenario(pool=pool, enemy=[waifur.waifur("Bea", 1, ["Sword"])], hurried=True, **position)
    game.enemy.set_habits(standing_pass=True)
    return game


@each_level
@pytest.mark.parametrize("name", WAIFUR_CHOICES)
def test_in_waifur_it_prefers(name, level):
    kit = waifur_cases.does(either(*WAIFUR_CHOICES[name]))
    game = waifur_position(kit, own=[waifur.waifur("Ada", 1, ["Kit", "Sword"])])
    game.use("Kit")
    assert pick_of(game, level) == 1


@each_level
@pytest.mark.parametrize(("to", "downloads"), [("you", True), ("opponent", False)])
def test_it_downloads_a_continuous_effect_only_if_that_helps(to, downloads, level):
    kit = waifur_cases.written(f'auto = [{{ grant = {{ draws = 1 }}, to = "{to}" }}]')
    game = waifur_position(kit, own=[waifur.waifur("Ada", charge=3)], hand=["Kit"])
    assert game.choices[pick_of(game, level)].startswith("Download Kit") == downloads
