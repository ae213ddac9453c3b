from dataclasses import replace

import pytest

from rules.sets import BadSetError, Trial, read, template_csv
from tests.rules.sets.samples import VCARD, WAIFUR, nested, on_install, support, vt

RETURNING = """auto = [{ on = "install", do = { delete = "this", zone = 1 } }]
global = [{ on = "delete", do = ["escalation", { install = 1 }] }]"""
CHAINING = """snap = { if = "chain", do = { coins = 1 } }
passive = { on = "chain", do = [%s, { if = "chain", then = { coins = 1 } }] }"""
COINS = "{ choose = [{ coins = 1 }, { coins = 2 }] }"
EITHER = '{ choose = [{ modify = { crit = 1 }, on = "this" }, { modify = { pwr = 1 }, on = "this" }] }'


def trial(game, text, filename="a.toml", **changes):
    reading = read(game, filename, text.encode())
    return Trial(replace(reading.game, **changes), reading.card_set)


def test_a_passive_that_sets_itself_off_comes_to_an_end():
    assert trial(VCARD, vt(CHAINING % COINS)).run(iter([True, True, False]).__next__)[0].startswith("Played")


def test_a_sound_set_passes_with_all_its_cards_dealt(game):
    cards = read(game, "a.csv", template_csv(game).encode()).card_set.cards
    budget = iter([True, True, False])
    playable = sum(not card.look_up_only for card in cards)
    assert trial(game, template_csv(game), "a.csv").run(lambda: next(budget)) == [
        f"Played 3 random games with {playable} of the set's cards."
    ]


def test_a_large_set_passes_though_time_runs_out_and_enforced_cards_go_first():
    by_hand = 'auto = [{ on = "install", do = { by_hand = "Wave." } }]'
    text = "".join(support(by_hand, f"Flag{number}", number) for number in range(1000, 1300))
    assert "Played 1 random game" in trial(WAIFUR, text).run(lambda: False)[0]
    looping = on_install(nested(16, '"evade"', "each_player"))
    with pytest.raises(BadSetError, match=r"Look at Buoy\."):
        trial(WAIFUR, text + looping).run(iter([*[True] * 19, False]).__next__)


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        (VCARD, vt(f"snap = [{nested(16, '{ coins = 1 }', 'each_player')}]"), "endless loop"),
        (VCARD, vt(f"snap = [{nested(15, COINS, 'each_player')}]"), "never ended"),
        (WAIFUR, on_install(nested(16, '"evade"', "each_player")), "endless loop"),
        (WAIFUR, on_install(nested(15, EITHER, "each_player")), "never ended"),
    ],
    ids=["doubling coins", "doubling coins with a question", "doubling", "doubling with a question"],
)
def test_a_loop_is_refused_and_its_card_named(game, text, complaint):
    with pytest.raises(BadSetError, match=rf"{complaint}.*Look at Buoy( PL8)?\.$"):
        trial(game, text).run()


@pytest.mark.parametrize(
    ("faults", "complaint"),
    [
        (lambda match: [(False, "a zone overflows")], r"broke the rules \(a zone overflows\)"),
        (lambda match: 1 / 0, r"a fault in the engine \(ZeroDivisionError\)"),
    ],
)
def test_a_fault_in_a_game_is_refused(faults, complaint):
    with pytest.raises(BadSetError, match=f"{complaint}. Look at Buoy"):
        trial(WAIFUR, support(), invariants=faults).run()


def test_a_loop_that_its_player_can_leave_is_allowed():
    assert "Played 3" in trial(WAIFUR, support(RETURNING)).run(iter([True, True, False]).__next__)[0]
