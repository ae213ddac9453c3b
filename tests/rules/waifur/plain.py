"""A set of plain cards, so that the tests of the rules do not move when the built-in set is tuned.

A test that needs an effect passes the card that has it to `scenario`.
"""

from rules.core.engine.cards import Deck, Pool
from rules.waifur.game import WAIFUR
from tests.rules.waifur import scenario as harness

MELEE = {"attack": "melee"}
AN_ENEMY = {"waifur": "enemy", "pick": 1}
EACH_ENEMY = {"waifur": "enemy"}
ENEMY_PROGRAMS = {"programs": "enemy"}


def character(name, level=1, **fields):
    stats = {"hp": 5 + 5 * level, "mb": 2 + 2 * level}
    return {"id": f"{name}{level}", "name": name, "level": level, **stats, **fields}


def _program(kind, name, **fields):
    return {"id": name.replace(" ", ""), "name": name, "type": kind, "level": 1, "cost": 1, **fields}


def support(name, **fields):
    return _program("support", name, **{"mb": 1, "pp": 3, **fields})


def weapon(name, attack=MELEE, **fields):
    return _program("weapon", name, **{"mb": 1, "pp": 3, "crit": 3, "pwr": 2, "manual": [[attack]], **fields})


def virus(name, **fields):
    return _program("virus", name, **{"mb": 1, "pp": 3, "host": "enemy", **fields})


def skill(name, *steps, **fields):
    return _program("skill", name, **{"manual": [list(steps)], **fields})


def reversal(name, *steps, **fields):
    return skill(name, *steps, tags=["reversal"], **fields)


def cdmg(amount, to=EACH_ENEMY):
    return {"cdmg": amount, "to": to}


def when(occasion, *steps, **fields):
    return {"on": occasion, "do": list(steps), **fields}


def once(*steps, **fields):
    """A UNIQUE manual effect."""
    return {"unique": True, "do": list(steps), **fields}


def globally(*effects):
    return {"global": list(effects)}


def compiled(*cards):
    return WAIFUR.compile_set(
        {
            "name": "Plain",
            "notice": "A card for tests.",
            "waifur": [card for card in cards if "hp" in card],
            "program": [card for card in cards if "hp" not in card],
        }
    )


# Unless a card says otherwise: a waifur has 10, 15 or 20 HP and 4, 6 or 8 MB, by LEVEL; a program has
# LEVEL1, COST 1, 1 MB and 3 PP; a weapon has 3 CRIT and 2 PWR.
PLAIN = compiled(
    character("Spare"),
    character("Ada", mastery=["blade"]),
    character("Ada", 2, mastery=["scope"]),
    character("Ada", 3),
    character("Bea"),
    character("Bea", 2),
    character("Cyd"),
    character("Cyd", 2, hp=12, mb=2, mastery=["clock"]),
    weapon("Sword"),
    weapon("Bow", {"attack": "ranged"}),
    weapon("Flail", MELEE | {"hits": 2}),
    weapon("Sweep", MELEE | {"targets": 3}),
    weapon("Sabre", extra_cost={"blade": 2, "scope": 1}),
    support("Box"),
    support("Crate", mb=3),
    support("Vault", level=2, cost=2),
    support("Throne", level=3),
    support("Plate", shield=1),
    support("Decoy", tags=["priority"]),
    support("Cloak", tags=["hidden"]),
    support("Drone", tags=["remote"]),
    virus("Worm"),
    skill("Zap", cdmg(2, AN_ENEMY)),
    reversal("Dodge", "evade"),
    reversal("Jab", cdmg(1)),
    reversal("Smite", cdmg(10, AN_ENEMY)),
    reversal("Jam", {"disable": ENEMY_PROGRAMS}),
    reversal("Wipe", {"delete": ENEMY_PROGRAMS}),
)
POOL = Pool([PLAIN])


def scenario(*cards, own=("Ada",), enemy=("Bea",), **position):
    pool = Pool([PLAIN, compiled(*cards)]) if cards else POOL
    return harness.scenario(own=own, enemy=enemy, pool=pool, **position)


def unopposed(*cards, **position):
    """Bob passes by habit, or he would be asked about each COST 0 download, which he can CANCEL for free."""
    game = scenario(*cards, **position)
    game.enemy.set_habits(standing_pass=True)
    return game


def deck(*titles, size=53):
    """These cards, and then playsets of plain LEVEL1 programs."""
    programs = [
        card.id for card in PLAIN.cards if not card.hp and card.level == 1 and card.title not in titles
    ]
    cards = [harness.card(title, POOL).id for title in titles] + [each for each in programs for _ in range(4)]
    return Deck("Plain", tuple(cards[:size]))


def opening(own=("Ada", "Bea", "Cyd"), enemy=("Ada", "Bea", "Cyd"), **terms):
    return harness.opening([deck(*own), deck(*enemy)], pool=POOL, **terms)


def begun(**terms):
    """Both players have led with Ada. Returns the one who goes first."""
    game = opening(**terms)
    game.pick("Lead with Ada")
    game.enemy.pick("Lead with Ada")
    return game if game.board.player == game.seat else game.enemy
