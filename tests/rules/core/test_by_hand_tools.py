"""The by-hand tools that both games share: lasting changes, a set's own words, and every zone."""

from random import Random

import pytest

from rules.core.engine.events import with_names
from rules.core.engine.questions import Kind
from tests.cogs import later_sets
from tests.rules.playing import NAMES
from tests.rules.waifur.language.cases import ada, bea

LASTING, CHANGE = "Lasting effect", "Stat, tag or rule"


def vcard(*hand):
    game = later_sets.vcard_position("Riddle", *hand)
    game.play("Riddle")
    return game


def waifur(**position):
    game = later_sets.waifur_position(**position)
    game.use("Riddle")
    return game


def press(game, *labels):
    for label in labels:
        game.pick(label)


def done(game):
    game.pick("Done")
    game.enemy.pick("Accept")


def lasting(game):
    return [with_names(line, NAMES) for line in game.board.lasting]


def test_the_tools_for_a_status_and_a_duration_in_the_text_come_first():
    assert vcard().choices[:3] == ["Change PL", "Status", LASTING]
    assert waifur().choices[:2] == [CHANGE, "Status or counter"]


def test_a_change_lasts_as_long_as_was_chosen():
    game = vcard()
    press(game, LASTING, "PL", "+2", "All 2 of yours", "Through their next turn")
    done(game)
    assert lasting(game) == ["Riddle: Ann's Coal and Reed have +2 PL until the end of Bob's next turn."]
    game.end_turn()
    assert game.vt("Reed").pl == 10
    game.enemy.end_turn()
    assert (game.vt("Reed").pl, lasting(game)) == (8, [])


def test_what_is_forbidden_by_hand_is_enforced():
    game = vcard()
    press(game, LASTING, "Forbid", "Draw cards", "Opponent", "Only in their next turn")
    done(game)
    game.end_turn()
    assert (game.enemy.hand, game.log[-1]) == ([], "Riddle stops Bob from drawing.")


def test_an_effect_is_ended_for_one_card_and_a_waiting_one_never_happens():
    game = later_sets.vcard_position("Eclipse", "Riddle")
    game.play("Eclipse")
    game.play("Riddle")
    press(game, "Later", "Grow: at the start of your next turn")
    press(game, LASTING, "End an effect", "Eclipse: your Reed has +2 PL until after combat.")
    press(game, LASTING, "End an effect", "Your Riddle, at the start of your next turn: its text, by hand.")
    done(game)
    assert (game.vt("Coal").pl, game.vt("Reed").pl) == (10, 8)
    game.next_turn()
    assert game.asked is Kind.TURN


def test_a_sets_status_works_and_ends_by_its_own_rules():
    game = vcard()
    press(game, "Status", "Give Dazed", "Enemy Volt", "As its rules say")
    done(game)
    assert game.enemy.vt("Volt").pl == 7
    game.next_turn()
    assert game.enemy.vt("Volt").pl == 8


def test_counters_are_given_up_to_their_most_and_removed():
    game = vcard()
    press(game, "Status", "Give Doom counters", "4", "You", "Status", "Give Doom counters", "4", "You")
    assert lasting(game) == ["Riddle: Ann has 5 Doom counters."]
    press(game, "Status", "Remove Doom counters", "2")
    assert [badge.words for badge in game.side.badges] == ["Doom 3"]


def test_cards_go_to_and_from_the_removed_pile_and_a_world_into_play():
    game = vcard("Glass Moon")
    press(game, "Move a card", "Your hand", "Glass Moon", "Removed pile")
    assert (game.side.removed, game.hand) == (1, ["Pup"])
    press(game, "Move a card", "Your removed pile", "Into play")
    assert ([each.card.name for each in game.side.others], game.vt("Coal").pl) == (["Glass Moon"], 9)
    press(game, "Move a card", "A card in play", "Glass Moon", "Discard pile")
    assert (game.side.others, game.discard) == ((), ["Glass Moon"])


@pytest.mark.parametrize(("place", "named"), [("Hand", False), ("Hand, revealed", True)])
def test_a_card_that_was_looked_at_is_named_only_if_it_is_revealed(place, named):
    game = vcard()
    press(game, "Look or reveal", "See your top 1", "Tob PL10", place)
    assert ("Tob PL10" in game.hand, "Tob" in " ".join(game.enemy.log)) == (True, named)


def test_one_card_in_hand_is_revealed_and_stays_there():
    game = vcard("Glass Moon")
    press(game, "Move a card", "Your hand", "Pup", "Just reveal")
    assert (game.enemy.log[-1], game.hand) == ("Ann reveals Pup from their hand.", ["Glass Moon", "Pup"])


@pytest.mark.parametrize(("answer", "removed"), [("Allow", 2), ("Refuse", 0)])
def test_the_opponent_is_asked_before_their_deck_goes_to_a_public_pile(answer, removed):
    game = vcard()
    press(game, "Move a card", "Enemy deck, from the top", "2", "Removed pile")
    game.enemy.pick(answer)
    assert game.enemy.side.removed == removed


def test_hp_pp_cost_and_any_tag_change():
    game = waifur(hand=["Vault", "Box"], own=[ada("Riddle", "Sword", charge=3)])
    press(game, CHANGE, "HP", "+2", "Ada", "From now on", CHANGE, "PP", "−1", "Sword", "This turn")
    press(
        game, CHANGE, "Tag", "Give [FLYING]", "Sword", "This turn", CHANGE, "COST", "−1", "You", "Next time"
    )
    done(game)
    sword = game.program("Sword")
    assert (game.waifur("Ada").hp_change, sword.pp, sword.tags) == (2, 2, ("flying",))
    assert game.view.visible.hand_note == "COST now: Box 0; Vault 1."
    game.download("Box")
    assert (game.waifur("Ada").charge, game.view.visible.hand_note) == (3, "")


def test_a_waifur_who_lived_on_extra_hp_is_deleted_when_it_is_ended():
    game = waifur(enemy=[bea(), "Cyd"])
    press(game, CHANGE, "HP", "+5", "Enemy Bea", "From now on")
    game.act("Deal damage", "Enemy Bea", "12")
    assert "Bea LV1" in game.enemy.team
    press(game, CHANGE, "End an effect")
    assert game.enemy.team == ["Cyd LV1"]


@pytest.mark.parametrize(
    ("presses", "barred"),
    [
        (["Status or counter", "Give Jammed", "Sword", "This turn"], "Sword →"),
        ([CHANGE, "Another change", "Limit: Downloads", "0", "You", "This turn"], "Download"),
        ([CHANGE, "Forbid", "Host new programs", "Ada", "This turn"], "Download"),
        ([CHANGE, "Another change", "Have to be attacked first", "Enemy Cyd", "This turn"], "Sword → Bea"),
    ],
)
def test_a_rule_that_no_card_of_the_match_changes_is_still_enforced(presses, barred):
    def can(*presses):
        game = waifur(enemy=[bea(), "Cyd"], own=[ada("Riddle", "Sword", charge=3)])
        press(game, *presses)
        done(game)
        return any(label.startswith(barred) for label in game.choices)

    assert (can(), can(*presses)) == (True, False)


def test_the_opponent_picks_which_of_their_hidden_cards_move():
    game = waifur(enemy_hand=["Bow", "Zap"])
    press(game, "Move or install", "Enemy HAND, their choice", "1", "CACHE of Bea")
    game.enemy.pick("Zap")
    assert (game.enemy.hand, game.enemy.waifur("Bea").cache) == (["Bow"], 1)
    assert "Zap" not in repr((game.log, game.view))


def test_waifur_text_is_put_off_until_later():
    game = waifur()
    press(game, "Other effects", "Do this later", "End of this turn")
    done(game)
    game.end_turn()
    assert game.asked is Kind.BY_HAND


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("start", "tools"), [(vcard, (LASTING, "Status")), (waifur, (CHANGE, "Status or counter"))]
)
def test_any_lasting_change_can_be_made_shown_and_played_on(start, tools, seed):
    game, rng = start(), Random(seed)
    for _ in range(120):
        match = game.sitting.match
        if match.result:
            break
        seat = min(match.questions)
        decision, steps = match.view(seat).decision, len(match.state.open_steps)
        labels = [choice.label for choice in decision.choices]
        assert all(0 < len(label) <= 80 and label.isprintable() for label in labels), labels
        if decision.kind is Kind.BY_HAND:
            picks = [labels.index(rng.choice(tools)) if steps < 10 else len(labels) - 1]
        else:
            picks = rng.sample(range(len(labels)), max(1, decision.fewest))
        match.choose(seat, picks)
        game.sitting.reload()
        assert all(line.endswith((".", ".”")) and "  " not in line for line in lasting(game)), lasting(game)
        assert [wrong for holds, wrong in match.game.invariants(match) if not holds] == []
