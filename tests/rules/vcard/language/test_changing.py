"""Moving cards, stats, durations, continuous effects and changes to the rules."""

from tests.rules.vcard.language.cases import LAST, ROUND_TRIP, boost, case, passive, plays
from tests.rules.vcard.scenario import vt

DECK = {"deck": ["Pal", "Sip", "Pup"]}
WINNING = {**LAST, "own": [vt("Coal", 10), "Reed", "Wave"]}
BOB_PLAYS = "End turn > Bob: Play"

test_moving = plays(
    {
        "out of the game and back": boost(
            '{ send = { in = "discard" }, to = "removed" }, '
            '{ send = { in = "removed", pick = 1 }, to = "hand" }',
            "Sip",
            {"discard": ["Sip", "Pal"]},
            hand=["Sip"],
            discard=["X"],
        ),
        "a discarded Boost's effect": boost(
            '{ replay = { in = "discard", pick = 1 } }',
            "",
            {"discard": ["Jab", "Pal"]},
            enemy_pl=[6, 8],
            discard=["X", "Jab", "Pal"],
        ),
        "discard by filter": boost(
            '{ opponent = { discard = 1, only = "Boost" } }',
            "Bob: ?Jab|Sip > Bob: Sip",
            {"enemy_hand": ["Jab", "Sip", "Pal"]},
            enemy_discard=["Sip"],
        ),
        "recover": boost('{ retrieve = true, only = "Ally" }', "", {"discard": ["Sip", "Pal"]}, hand=["Pal"]),
        "mill": boost('{ mill = 2, deck = "own" }', "", DECK, discard=["X", "Sip", "Pal"]),
        "search": boost('{ search = "Mascot" }', "?Pup|Take nothing > Pup", DECK, hand=["Pup"]),
        "look and take": boost(
            '{ look = 3, pick = "hand", rest = "bottom" }', "?Pal|Sip|Pup > Sip", DECK, hand=["Sip"], deck=22
        ),
        "reorder": boost(
            '{ look = 2 }, { reorder = "top" }, { draw = 1 }', "Top: Sip over Pal", DECK, hand=["Sip"]
        ),
        "reveal and discard": boost(
            '{ show = { in = "hand", of = "enemy" } }, '
            '{ send = { cards = "those", type = "Ally" }, to = "discard" }',
            "",
            {"enemy_hand": ["Pal", "Jab"]},
            enemy_hand=["Jab"],
        ),
        "out of play": boost(
            '{ send = @theirs, to = "hand" }',
            "",
            {"enemy": [vt("Volt", 9, ["Pal"]), "Wave"]},
            enemy_hand=["Volt", "Volt PL9"],
            enemy_discard=["Pal"],
            enemy_spots=["Wave"],
        ),
        "into play": boost(
            '{ put_into_play = { in = "discard", type = "Mascot", pick = 1 } }',
            "",
            {"discard": ["Kit"], "mascot": "Pup"},
            mascot="Kit",
            coins=0,
            discard=["X", "Pup"],
        ),
        "a Burn": boost('{ move_burn = "enemy" }', "Enemy Volt", {"enemy_burned": (1,)}, enemy_pl=[6, 8]),
        "a moved Burn still ends": boost(
            '{ burn_spot_of = @theirs, until = "turn_end" }, { move_burn = "enemy" }',
            "Enemy Wave > End turn",
            enemy_burned=(),
        ),
        "a Burn on one's own spot": boost('{ burn = "occupied", of = "own" }', "Active", pl=[6, 8, 8]),
        "a Burn off one VT": boost(
            '{ cleanse = "all_burn", at = @mine }', "", {"burned": (0, 1)}, burned=(1,)
        ),
    }
)

test_stats = plays(
    {
        "set": boost(
            "{ set_pl = 11, to = @all }", "", {"own": ["Coal", vt("Reed", 10, modifier=3)]}, pl=[11, 11]
        ),
        "set for a time": boost(
            '{ set_pl = 1, to = @theirs, until = "turn_end" }, { coins = { count = "pl", of = @theirs } }',
            "End turn",
            coins=1,
            enemy_pl=[8, 8],
        ),
        "reset": boost("{ reset_pl = @theirs }", "", {"enemy": [vt("Volt", 9, modifier=4)]}, enemy_pl=[9]),
        "exchange": boost(
            "{ exchange_pl = @mine, with = @theirs }",
            "",
            {"enemy": [vt("Volt", 10)]},
            pl=[10, 8, 8],
            enemy_pl=[8],
        ),
        "combat PL wins a combat": passive(
            "{ grant = { combat_pl = 1 }, to = @all }", "End turn", LAST, points=1
        ),
        "combat PL is not PL": boost(
            '{ grant = { combat_pl = 3 }, to = @all, until = "after_combat" }, '
            '{ coins = { count = "pl", of = @mine } }',
            pl=[11, 8, 8],
            coins=8,
        ),
        "Food": passive(
            "{ grant = { food_bonus = 1 }, to = @mine }", "Play Snack", {"hand": ["Snack"]}, pl=[10, 9, 9]
        ),
        "Burn": passive(
            "{ grant = { burn_penalty = 1 }, to = @theirs }",
            "Play Singe",
            {"hand": ["Singe"]},
            enemy_pl=[5, 8],
        ),
        "the Mascot's bonus": boost(
            '{ grant = { mascot_bonus = 1 }, to = @mine, until = "forever" }',
            "",
            {"mascot": "Cub"},
            pl=[11, 8, 8],
        ),
        "losing an element": boost(
            '{ remove_counts_as = "fire", to = @mine, until = "forever" }',
            "",
            {"mascot": "Cub"},
            pl=[8, 8, 8],
        ),
        "advantage": passive('{ strong_against = "electric", to = @mine }', pl=[9, 8, 8]),
    }
)


def lasts(span, script, pl, position=None):
    return boost(f"{{ pl = 2, to = {{ vts = 'own', element = 'water' }}, {span} }}", script, position, pl=pl)


test_durations = plays(
    {
        "this turn": lasts('until = "turn_end"', "", [8, 8, 10]),
        "after this turn": lasts('until = "turn_end"', "End turn", [8, 8, 8]),
        "through the opponent's turn": lasts('until = "next_turn_start"', "End turn", [8, 8, 10]),
        "not into the next": lasts('until = "next_turn_start"', ROUND_TRIP, [8, 8, 8]),
        "not before its turn": lasts('during = "next_turn"', "End turn", [8, 8, 8]),
        "during its turn": lasts('during = "next_turn"', ROUND_TRIP, [8, 8, 10]),
        "after combat": lasts('until = "after_combat"', "End turn > Reed", [8, 8], WINNING),
        "a status": boost(
            '{ submerge = @theirs, until = "enemy_turn_end" }',
            "End turn > Bob: Play Pal > Bob: End turn",
            {"enemy_hand": ["Pal"]},
            enemy_allies=[[], ["Pal"]],
            enemy_submerged=[False, False],
        ),
        "a restriction": boost(
            '{ cannot = "play", what = "Boost", to = "opponent", during = "enemy_turn" }',
            f"End turn > Bob: !Play Jab > Bob: End turn > {BOB_PLAYS} Jab",
            {"enemy_hand": ["Jab"]},
            pl=[6, 8, 8],
        ),
        "a delay": boost('{ later = { pl = 1, to = @mine }, at = "combat" }', "End turn", LAST, points=1),
        "a passing trigger": boost(
            '{ whenever = "play", by = "enemy", do = { coins = 1 }, uses = 1 }',
            f"{BOB_PLAYS} Sip > Bob: Play Jab",
            {"enemy_hand": ["Sip", "Jab"]},
            coins=1,
        ),
    }
)

RICH = "{ if = { coins_at_least = 2 }, grant = { pl = 1 }, to = @all }"
test_continuous_effects = plays(
    {
        "before its condition": case("line", f"passive = {RICH}", "", {"own": ["X"]}, pl=[8]),
        "with its condition": case(
            "line", f"passive = {RICH}", "Play Kit", {"own": ["X"], "hand": ["Kit"]}, pl=[9]
        ),
        "ends with its card": passive(RICH, "Play Pup", {"coins": 2, "hand": ["Pup"]}, pl=[8, 8, 8]),
        "follows the spot": passive(
            "{ grant = { pl = 2 }, to = @mine }",
            "Play Trade > Coal + Wave",
            {"hand": ["Trade"]},
            spots=["Wave", "Reed", "Coal"],
            pl=[10, 8, 8],
        ),
        "follows a count": passive(
            '{ grant = { pl = { count = "discard" } }, to = @mine }',
            "Play Sip",
            {"hand": ["Sip"]},
            pl=[9, 8, 8],
        ),
        "is stopped by cannot": passive(
            '[{ grant = { pl = -1 }, to = @all }, { cannot = "lose_pl", to = @mine }]', pl=[8, 7, 7]
        ),
    }
)

SHARED = 'action = { by = "any", cost = { discard = 1 }, do = { coins = 2 } }'
test_rule_changes = plays(
    {
        "a cost to play": case(
            "line",
            "play_cost = { discard = 1 }",
            "Play X",
            {"hand": ["Sip"]},
            discard=["Sip"],
            pl=[8, 8, 8, 8],
            hand=[],
        ),
        "a card cannot pay for itself": case("line", "play_cost = { discard = 1 }", "!Play X"),
        "winning ties": passive('{ wins = "ties", to = @mine }', "End turn > Reed", LAST, points=1),
        "evolving twice": passive(
            '{ ignore = "evolution_limit", to = @mine }',
            "Evolve Coal PL9 > Evolve Coal PL10",
            {"hand": ["Coal PL9", "Coal PL10"]},
            pl=[10, 8, 8],
        ),
        "the Tide": case(
            "mascot",
            'passive = { tide_is = "high" }\nsnap = [{ high_tide = { coins = 1 } }]',
            "Play X",
            coins=1,
        ),
        "a waived keyword": case(
            "mascot",
            'passive = { ignore = "ash" }\nsnap = { if = { ash = 9 }, do = { coins = 1 } }',
            "Play X",
            coins=1,
        ),
        "an early Grow": case(
            "boost", 'snap = [{ waiting = "grow" }]', "Play Bud > Play X", {"hand": ["Bud"]}, coins=1
        ),
        "a cancelled Grow": case(
            "boost",
            'snap = [{ waiting = "grow", cancelled = true }]',
            f"Play Bud > Play X > {ROUND_TRIP}",
            {"hand": ["Bud"]},
            coins=0,
        ),
        "more plays": passive(
            "{ grant = { supports = 1 } }",
            "Play Jab > Play Jab > Play Jab > !Play Sip",
            {"hand": ["Jab"] * 3 + ["Sip"]},
            enemy_pl=[2, 8],
        ),
        "a limit on draws": passive(
            '{ limit = { cards_drawn = 1 }, to = "opponent" }',
            f"{BOB_PLAYS} Sip",
            {"enemy_hand": ["Sip"]},
            enemy_held=1,
        ),
        "draws for evolving": passive(
            "{ grant = { evolution_draws = 1 } }", "Evolve Coal PL9", {"hand": ["Coal PL9"]}, held=2
        ),
        "a cost": case(
            "mascot",
            "passive = { grant = { coin_cost = -1 } }\nlock = { cost = { pay = 2 }, do = { draw = 1 } }",
            "Lock X",
            {"mascot": "X", "coins": 1},
            coins=0,
            held=1,
        ),
        "immunity": passive(
            '{ prevent = "effects", by = "enemy", to = @mine }',
            f"{BOB_PLAYS} Jab",
            {"enemy_hand": ["Jab"]},
            pl=[8, 8, 8],
        ),
        "preventing a part": passive(
            '{ prevent = "pl_loss", amount = 1, to = @mine }',
            f"{BOB_PLAYS} Jab",
            {"enemy_hand": ["Jab"]},
            pl=[7, 8, 8],
        ),
        "replacing": passive(
            '{ prevent = "pl_loss", to = @mine, instead = { coins = "that" } }',
            f"{BOB_PLAYS} Jab",
            {"enemy_hand": ["Jab"]},
            pl=[8, 8, 8],
            coins=2,
        ),
        "replacing a Burn": passive(
            '{ prevent = "burns", instead = { coins = 1 } }',
            f"{BOB_PLAYS} Singe",
            {"enemy_hand": ["Singe"]},
            burned=(),
            coins=1,
        ),
        "no Burn": passive(
            '{ cannot = "be_burned", to = @mine }', f"{BOB_PLAYS} Singe", {"enemy_hand": ["Singe"]}, burned=()
        ),
        "no Food": passive(
            '{ cannot = "be_fed", to = @mine }', "Play Snack", {"hand": ["Snack"]}, pl=[8, 9, 9]
        ),
        "no Swap": passive(
            '{ cannot = "swap", to = @mine }',
            "Play Trade",
            {"hand": ["Trade"]},
            spots=["Coal", "Wave", "Reed"],
        ),
        "no Snap": passive(
            '{ cannot = "use_snap", to = { mascots = "enemy" } }',
            f"{BOB_PLAYS} Kit",
            {"enemy_hand": ["Kit"]},
            enemy_coins=0,
            enemy_mascot="Kit",
        ),
        "no promotion": passive(
            '{ cannot = "be_promoted", to = { vts = "own", element = "grass" } }',
            "End turn",
            WINNING,
            spots=["Wave", "Reed"],
        ),
        "a fighter that stays": passive(
            '{ cannot = "leave_after_combat", to = @mine }', "End turn", WINNING, points=1, pl=[10, 8, 8]
        ),
        "Food that stays": passive(
            '{ cannot = "lose_food", to = { vts = "own", spot = "backstage" } }',
            "Play Snack > End turn > Reed",
            {**WINNING, "hand": ["Snack"]},
            food={"Wave": 1},
        ),
        "staying locked": passive(
            '{ cannot = "unlock_after_combat", to = @mine }',
            "End turn",
            {**LAST, "own": [vt("Coal", locked=True), vt("Reed", locked=True)]},
            locked=[True, False],
        ),
        "an effect still unlocks it": passive(
            '{ cannot = "unlock_after_combat", to = @mine }',
            "Play Wake",
            {"own": [vt("Coal", locked=True)], "hand": ["Wake"]},
            locked=[False],
        ),
        "an Action, once a turn": case(
            "mascot",
            "action = [{ coins = 1 }]",
            "Use X > !Use X > End turn > Bob: !Use X > Bob: End turn > Use X",
            {"mascot": "X"},
            coins=2,
        ),
        "an Action for either player": case(
            "mascot",
            SHARED,
            "!Use X > End turn > Bob: Use X",
            {"mascot": "X"},
            coins=0,
            enemy_coins=2,
            enemy_held=0,
        ),
        "what an Ally attaches to": case(
            "ally",
            "attach_to = { level_at_least = 9 }",
            "!Play X > Evolve Reed PL9 > Play X",
            {"hand": ["Reed PL9"]},
            allies=[[], ["X"], []],
        ),
    }
)


A_BIG_ONE = '{ select = { vts = "enemy", spot = "backstage", pick = 1 } }'
BIG_BACKSTAGE = {"enemy": ["Volt", vt("Wave", 10, ["Chum", "Chum"])]}
test_it_in_a_step_that_also_chooses_is_the_earlier_choice = plays(
    {
        "set PL": boost(
            A_BIG_ONE + ', { set_pl = { count = "pl", of = "it" }, to = @mine }',
            "",
            BIG_BACKSTAGE,
            pl=[10, 8, 8],
        ),
        "Decay": boost(
            A_BIG_ONE + ', { decay = { count = "ally_count", of = "it" }, to = @theirs }',
            "",
            BIG_BACKSTAGE,
            enemy_decay=[2, 0],
        ),
        "Feed": boost(
            A_BIG_ONE + ', { feed = @mine, times = { count = "ally_count", of = "it" } }',
            "",
            BIG_BACKSTAGE,
            pl=[10, 8, 8],
        ),
        "remove": boost(
            A_BIG_ONE + ', { remove = "decay", from = @mine, amount = { count = "ally_count", of = "it" } }',
            "",
            {**BIG_BACKSTAGE, "own": [vt("Coal", decay=3)]},
            decay=[1],
        ),
        "move an Ally": boost(
            '{ select = @mine }, { move_ally = "own", to = "it" }',
            "",
            {"own": ["Coal", vt("Reed", 8, ["Pal"]), "Wave"]},
            allies=[["Pal"], [], []],
        ),
    }
)

test_a_burn_by_place = plays(
    {
        "the Active spot, though empty": boost('{ burn = "active" }', "", {"enemy": []}, enemy_burned=(0,)),
        "two Backstage spots": boost(
            '{ repeat = 2, do = { burn = "backstage" } }',
            "!Enemy Volt > Enemy Wave > !Enemy Wave > Enemy Backstage 3",
            enemy_burned=(1, 3),
        ),
    }
)
