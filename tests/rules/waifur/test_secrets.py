import pytest

from rules.core.drafts import preview
from tests.rules.waifur.plain import AN_ENEMY, begun, cdmg, globally, scenario, skill, support, when
from tests.rules.waifur.scenario import face_down, waifur


def readable(view):
    return {card.title for pile in view.visible.piles for card in pile.cards}


def test_ruling_40_owners_read_their_face_down_cards_and_others_only_count_them():
    game = scenario(
        own=[waifur("Ada", charge=["Bow"], cache=["Box"]), face_down("Cyd"), face_down("Cyd")],
        enemy=["Bea", face_down("Bea"), face_down("Bea")],
        cooldown={2: [face_down("Cloak"), "Decoy"]},
        hand=["Zap"],
        score=["Sword"],
        deck=["Flail"],
    )
    public = {"Ada LV1", "Bea LV1", "Decoy"}
    assert readable(game.view) == public | {"Bow", "Box", "Cyd LV1", "Cloak"}
    assert readable(game.enemy.view) == readable(game.sitting.match.view(None)) == public
    side = game.enemy.board.sides[0]
    assert (side.hand, side.deck, side.score, side.cooldown) == (1, 21, 1, (0, 2, 0, 0))
    assert (side.waifur[0].charge, side.waifur[0].cache, side.waifur[1].card) == (1, 1, None)


def test_the_opponents_log_names_no_card_that_moved_face_down():
    game = scenario(
        skill("Stash", {"cache": 1, "from": "deck"}, cdmg(15, "host")),
        own=[waifur("Ada", charge=["Flail"]), "Cyd"],
        hand=["Bea LV2", "Stash", "Decoy"],
        cooldown={1: [face_down("Cloak")]},
        deck=["Bow", "Box", "Sweep"],
        score=["Sword"],
        phase="start",
    )
    game.act("Draw with Ada", "Cross-upgrade Ada to Bea LV2", "Decoy")
    game.charge("Bea", "Bow", "Box")
    game.act("Done", "Download Stash")
    hidden = {"Bow", "Box", "Cloak", "Decoy", "Sweep", "Sword"}
    assert {name for name in hidden if name in " ".join(game.log)} == hidden
    assert [name for name in (*hidden, "Flail") if name in " ".join(game.enemy.log)] == []


def test_where_a_face_down_waifur_lies_says_nothing_of_who_she_is():
    def left_hand_mate(seed):
        game = begun(seed=seed).enemy
        game.skip_to("update")
        game.pick("Summon Bea")
        return game.team[0]

    assert {left_hand_mate(str(seed)) for seed in range(6)} == {"Ada LV1", "Bea LV1"}


def draft_is_final(game, label):
    return preview(game.sitting.match, game.seat, [(game.choices.index(label),)]).complete


@pytest.mark.parametrize(
    ("first", "final"),
    [
        (cdmg(1), False),
        ({"draw": 1}, True),
        ({"charge": 1, "from": "deck"}, True),
        ({"search": "waifur"}, True),
    ],
)
def test_there_is_no_way_back_from_seeing_a_hidden_card(first, final):
    game = scenario(skill("Peek", first, cdmg(1, AN_ENEMY), cost=0), enemy=["Bea", "Cyd"], hand=["Peek"])
    assert draft_is_final(game, "Download Peek (cost 0)") == final


@pytest.mark.parametrize(("zone", "final"), [("hand", True), ("cooldown", False)])
def test_a_draft_cannot_probe_for_a_trigger_in_the_opponents_hand(zone, final):
    trap = support("Trap", **globally(when("download", cdmg(1), by="enemy", **{"in": zone})))
    game = scenario(trap, own=[waifur("Ada", charge=1)], enemy=["Bea", "Cyd"], hand=["Zap"])
    assert draft_is_final(game, "Download Zap (cost 1)") == final
