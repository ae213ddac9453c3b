from tests.rules.waifur.cards.tables import end_turn, struck, under_attack
from tests.rules.waifur.scenario import ability_of, scenario, waifur


@ability_of("Quill LV1", "Quill LV2", "Quill LV3", effect="auto0")
def test_quill_caches_from_the_deck_at_turn_end(name):
    game = scenario(own=[waifur("Quill", int(name[-1]))])
    end_turn(game)
    expected = {"Quill LV1": (1, 19), "Quill LV2": (1, 19), "Quill LV3": (2, 18)}
    assert (game.waifur("Quill").cache, game.side.deck) == expected[name]


@ability_of("Quill LV2", "Quill LV3", effect="auto1")
def test_quill_wins_at_turn_start_with_twelve_cache(name):
    level = int(name[-1])
    assert scenario(own=[waifur("Quill", level, cache=11)], phase="start").result is None
    assert scenario(own=[waifur("Quill", level, cache=12)], phase="start").result.winner == 0


@ability_of("Index Card")
def test_index_card_caches_two():
    game = scenario(own=["Quill"], hand=["Index Card"])
    game.download("Index Card")
    assert (game.waifur("Quill").cache, game.side.deck) == (2, 18)


@ability_of("Paper Cutter")
def test_paper_cutter_gains_one_crit_for_three_cache_up_to_three():
    assert [struck("Quill", "Paper Cutter", cache=cache) for cache in (2, 6, 12)] == [(1, 1), (3, 1), (4, 1)]


@ability_of("Cold Storage")
def test_cold_storage_caches_one_and_adds_two_mb():
    game = scenario(own=["Quill"], hand=["Cold Storage"])
    game.download("Cold Storage")
    assert (game.waifur("Quill").cache, game.waifur("Quill").mb) == (1, 6)


@ability_of("Dust Jacket")
def test_dust_jacket_shields_one_from_three_cache():
    taken = [under_attack(waifur("Rondo", 1, ["Dust Jacket"], cache=cache)).damage for cache in (2, 3)]
    assert taken == [{"Rondo": 2}, {"Rondo": 1}]


@ability_of("Look-up")
def test_look_up_finds_a_waifur():
    game = scenario(own=["Quill"], hand=["Look-up"], deck=["Lunge", "Quill LV2"], filler=0)
    game.download("Look-up")
    assert game.choices == ["Quill LV2", "Take nothing"]
    game.pick("Quill LV2")
    assert game.hand == ["Quill LV2"]


@ability_of("Redact")
def test_redact_makes_an_attack_miss_and_caches_one():
    game = under_attack(waifur("Quill", charge=1), hand=["Redact"])
    assert game.waifur("Quill").cache == 1
    game.download("Redact")
    assert (game.damage, game.waifur("Quill").cache) == ({}, 2)


@ability_of("Shredder")
def test_shredder_sends_a_program_below_level_three_to_cooldown4():
    enemy = [waifur("Vesper", 3, ["Duskfall", "Arc Sabre"])]
    game = scenario(own=[waifur("Quill", 2, charge=1)], enemy=enemy, hand=["Shredder"])
    game.download("Shredder")
    assert (game.enemy.programs("Vesper"), game.enemy.cooldown(4)) == (["Duskfall"], ["Arc Sabre"])


@ability_of("Grand Archive")
def test_grand_archive_caches_one_more_each_turn():
    game = scenario(own=[waifur("Quill", 2, ["Grand Archive"])])
    end_turn(game)
    assert game.waifur("Quill").cache == 2
