"""A set for each game with words and a card type of its own, and a position in which its cards have acted."""

import tomllib

from tests.rules.vcard import scenario as vcard
from tests.rules.vcard.language import cases as vcard_cases
from tests.rules.waifur.language import cases as waifur_cases

VCARD_SET = """
name = "Far Shores"
code = "FS"
keyword.invoke = { reminder = "Call on a card from **beyond**, @everyone.", do = { draw = "$n" } }
status.dazed = { reminder = "It is weaker.", passive = { grant = { pl = -1 } }, until = "enemy_turn_end" }
counter.doom = { most = 5 }
counter.coin_toss = {}
type.world = { sits = "table", replaced_by = "same_type", counts_as = "nothing", copies = 2 }
type.relic = { sits = "vt", replaced_by = "nothing", counts_as = "nothing", copies = 2 }

[[other]]
number = 1
name = "Glass Moon"
type = "World"
passive = { grant = { pl = 1 }, to = { vts = "own" } }

[[other]]
number = 2
name = "Old Crown"
type = "Relic"
passive = { grant = { pl = 1 } }

[[boost]]
number = 3
name = "Eclipse"
snap = [
  { invoke = 1 },
  { give = "dazed", to = { vts = "enemy", spot = "active" } },
  { give = "doom", amount = 2, to = "opponent" },
  { pl = 2, to = { vts = "own" }, until = "after_combat" },
]

[[boost]]
number = 4
name = "Omen"
snap = [
  { cannot = "draw", to = "opponent", during = "enemy_turn" },
  { grow = { draw = 2 } },
  { whenever = "draw", by = "enemy", do = { coins = 1 }, uses = 2 },
  { send = { in = "discard", top = 1 }, to = "removed" },
]

[[boost]]
number = 5
name = "Riddle"
snap = [{ by_hand = "A VT is Dazed, and gets +2 PL until after combat." }]
"""

WAIFUR_SET = """
name = "Far Shores"
status.jammed = { reminder = "It cannot ATTACK.", passive = { cannot = "attack" } }
counter.heat = {}
counter.hit = {}
type.arena = { counts_as = "support", sits = "waifur", replaced_by = "any", copies = 2 }

[[program]]
id = "F001-Dome"
name = "Dome"
type = "Arena"
level = 1
cost = 1
mb = 1
pp = 3
global = [{ grant = { download_cost = -1 }, to = "host", in = "field" }]

[[program]]
id = "F002-Overclock"
name = "Overclock"
type = "support"
level = 1
cost = 1
mb = 0
pp = 2
[[program.manual]]
unique = true
do = [
  { grant = { hp = 3 }, to = "host", until = "source_leaves" },
  { grant = { pp = 2, crit = 1 }, to = { programs = "own", type = "weapon" }, until = "turn_end" },
  { give = "jammed", to = { programs = "enemy" }, until = "enemy_turn_end" },
  { give = "heat", amount = 3, to = "you" },
  { later = { draw = 1 }, at = "next_turn_start" },
]

[[program]]
id = "F003-Riddle"
name = "Riddle"
type = "support"
level = 1
cost = 1
mb = 0
pp = 2
manual = [[{ by_hand = "A program gains [FLYING] and is Jammed. This waifur has +2 HP." }]]
"""


def vcard_position(*hand):
    pool = vcard_cases.pool_with(vcard_cases.compiled(VCARD_SET))
    hand = hand or ("Glass Moon", "Old Crown", "Eclipse", "Omen")
    return vcard.scenario(pool=pool, own=["Coal", "Reed"], enemy=["Volt", "Wave"], hand=[*hand, "Pup"])


def vcard_after_its_cards():
    game = vcard_position()
    game.play("Glass Moon")
    game.play("Old Crown", "Reed")
    game.play("Eclipse")
    game.play("Omen")
    return game


def waifur_position(**position):
    data = tomllib.loads(WAIFUR_SET)
    cards, words = data.pop("program"), WAIFUR_SET.partition("[[program]]")[0]
    own = [waifur_cases.ada("Overclock", "Sword", "Dome", "Riddle", charge=3, damage=2)]
    position = {"own": own, "enemy": [waifur_cases.bea("Bow")], "hand": ["Box"], **position}
    return waifur_cases.start(cards, words, **position)


def waifur_after_its_cards():
    game = waifur_position()
    game.use("Overclock")
    return game
