from random import Random

import pytest

from rules.ai import PLAYERS, Seat
from rules.ai.seat import random_picks
from rules.core.effects.by_hand import MOST_STEPS, MOST_WAIVED
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Kind
from rules.core.engine.state import Result
from rules.runner.match_runner import MatchRunner, SealedStepError, StaleChoiceError
from tests.rules.core.text_cards import DRAWN, ENEMY_SECRET, OWN_SECRET, PRINTED, pool_of, position, text_pool
from tests.rules.waifur import plain
from tests.rules.waifur.scenario import waifur


@pytest.fixture
def pool(monkeypatch):
    return text_pool(monkeypatch)


@pytest.fixture
def ann(pool):
    ann = position(pool)
    ann.play("Memo")
    return ann


def table_of(player, computers=None):
    changes = []

    async def commit(change):
        changes.append(change)

    async def think(match, seat):
        return computers[seat](Seat(match, seat), Random(0))

    return MatchRunner(player.sitting.match, commit, dict.fromkeys(computers or (), think)), changes


def labels(runner, seat):
    return [choice.label for choice in runner.view(seat).decision.choices]


async def press(runner, seat, label):
    await runner.choose(seat, runner.sequence(seat), ((labels(runner, seat).index(label),),))


def test_the_menu_stays_until_done_and_then_the_opponent_reviews(ann):
    assert ann.prompt.endswith(f"\n{PRINTED}")
    ann.pick("Raise")
    ann.pick("Draw")
    assert ann.choices == ["Raise", "Draw", "Win", "Done"]
    ann.pick("Done")

    bob = ann.enemy
    assert (ann.asked, bob.asked, bob.choices) == (None, Kind.REVIEW, ["Accept"])
    assert [(step.words, step.effects[0][-13:], step.sealed) for step in bob.view.open_steps] == [
        ("Memo, step 1: Raise", "T gets +1 PL.", True),
        ("Memo, step 2: Draw", "draws 1 card.", True),
    ]
    bob.pick("Accept")
    assert (ann.asked, bob.view.open_steps, ann.changes) == (Kind.TURN, (), {"Sky": 1})


def test_doing_nothing_is_reviewed_and_can_be_undone(ann):
    ann.pick("Done")
    assert ann.enemy.prompt == "Ann did nothing by hand. Is that right?"
    assert "Ann does nothing by hand for Memo." in ann.enemy.log
    assert ann.sitting.match.without_open_step(0, "Undone.").view(0).decision.kind is Kind.BY_HAND


def test_steps_accepted_by_habit_stay_open_until_the_next_turn(ann):
    ann.enemy.set_habits(accept_this_turn=True)
    ann.pick("Raise")
    ann.pick("Done")
    ann.play("Memo", "Raise", "Done")
    assert ann.asked is Kind.TURN
    assert [len(step.effects) for step in ann.enemy.view.open_steps] == [1, 1]
    ann.end_turn()
    assert ann.view.open_steps == ()


def test_only_so_many_steps_are_accepted_by_habit(ann):
    ann.enemy.set_habits(accept_this_turn=True)
    for _ in range(MOST_WAIVED):
        ann.pick("Raise")
    ann.pick("Done")
    ann.play("Memo", "Raise", "Done")
    ann.enemy.pick("Accept")
    assert (ann.asked, ann.view.open_steps) == (Kind.TURN, ())


def test_no_view_holds_a_hidden_card_or_a_saved_state(ann):
    ann.pick("Raise")
    ann.pick("Draw")
    match = ann.sitting.match
    for seat, secrets in ((1, (OWN_SECRET, DRAWN)), (None, (OWN_SECRET, DRAWN, ENEMY_SECRET))):
        shown = repr(match.view(seat))
        assert "Memo" in shown
        for secret in secrets:
            assert secret not in shown
            assert match.pool.titled(f"{secret} PL8").id not in shown
    assert [step.before for step in match.resample_hidden(1, "other").state.open_steps] == ["", ""]


def test_an_ability_has_only_so_many_steps(ann):
    for _ in range(MOST_STEPS):
        ann.pick("Raise")
    assert ann.enemy.asked is Kind.REVIEW


def test_accepting_for_the_turn_does_not_cover_a_step_that_ends_the_match(ann):
    bob = ann.enemy
    bob.set_habits(accept_this_turn=True)
    ann.pick("Raise")
    ann.pick("Done")
    ann.play("Memo", "Win")

    assert (ann.result, bob.asked, bob.view.held_result.winner) == (None, Kind.REVIEW, 0)
    assert "Ann wins outright." not in bob.log
    bob.pick("Accept")
    assert bob.result.winner == 0
    assert bob.log.count("Ann wins outright.") == 1


async def test_undoing_a_step_keeps_those_before_it_and_kills_old_buttons(ann):
    ann.pick("Raise")
    after_one = ann.board
    ann.pick("Raise")
    ann.pick("Win")
    runner, changes = table_of(ann)
    first, second, _ = runner.view(1).open_steps
    review = runner.sequence(1)

    await runner.undo_step(second.key, "Undone.")

    view = runner.view(0)
    assert (view.visible.board, view.open_steps, view.held_result) == (after_one, (first,), None)
    assert view.decision.kind is Kind.BY_HAND
    assert [[event.public for event in change.events] for change in changes] == [["Undone."]]
    await press(runner, 0, "Raise")
    await press(runner, 0, "Done")
    with pytest.raises(StaleChoiceError):
        await runner.undo_step(second.key, "Again.")
    with pytest.raises(StaleChoiceError):
        await runner.choose(1, review, ((0,),))


async def test_only_the_steps_up_to_a_hidden_card_are_sealed(ann):
    hand = ann.view.visible.hand
    ann.pick("Draw")
    ann.pick("Raise")
    runner, _ = table_of(ann)
    draw, later = runner.view(1).open_steps

    await runner.undo_step(later.key, "Undone.")
    with pytest.raises(SealedStepError):
        await runner.undo_step(draw.key, "Undone.")
    await runner.undo_step(draw.key, "Undone.", even_if_sealed=True)
    assert runner.view(0).visible.hand == hand


@pytest.mark.parametrize(
    ("presses", "waiting"),
    [(["Raise"], ((0, Kind.BY_HAND),)), (["Raise", "Done"], ((0, Kind.TURN),)), (["Win"], ())],
)
async def test_letting_steps_stand_closes_them_and_answers_their_review(ann, presses, waiting):
    for label in presses:
        ann.pick(label)
    runner, _ = table_of(ann)
    await runner.let_steps_stand("It stands.")

    view = runner.view(None)
    assert (view.open_steps, view.waiting, bool(view.result)) == ((), waiting, not waiting)


async def test_a_concession_overrides_a_held_result(ann):
    ann.pick("Win")
    runner, _ = table_of(ann)
    await runner.finish(Result(1, "Ann concedes."))
    assert (runner.view(None).result.winner, runner.view(None).held_result) == (1, None)


async def test_a_move_into_an_endless_loop_changes_nothing(pool):
    runner, changes = table_of(position(pool, "Whirl"))
    before = runner.view(0)
    with pytest.raises(EndlessLoopError, match="Whirl"):
        await press(runner, 0, "Play Whirl")
    assert (runner.view(0), changes) == (before, [])


@pytest.mark.parametrize("computer", [PLAYERS["normal"], lambda seat, rng: (0,)], ids=["imagined", "played"])
async def test_a_computer_that_meets_a_loop_does_something_else(pool, computer):
    ann = position(pool, "Whirl")
    ann.sitting.match.state.sides[0].hand.pop()
    ann.sitting.match.set_habits(0, ann.view.habits)
    assert ann.choices[0] == "Play Whirl"
    runner, _ = table_of(ann, {0: computer})
    await runner.play_computers()
    assert runner.view(None).waiting == ((1, Kind.TURN),)


async def test_a_computer_with_no_way_round_a_loop_draws(pool):
    ann = position(pool, "Slow Whirl")
    ann.play("Slow Whirl")
    runner, _ = table_of(ann, {1: PLAYERS["random"]})
    await runner.play_computers()
    assert runner.view(None).result == (
        None,
        "The match cannot get past an endless loop (Slow Whirl), so it is a draw.",
    )


def at_vcards_menu():
    ann = position(pool_of({"Memo": [{"by_hand": "Anything."}]}))
    ann.play("Memo")
    return ann


def at_waifurs_menu():
    memo = plain.skill("Memo", {"by_hand": "Anything."})
    team = [waifur("Ada", charge=1, programs=["Sword"]), waifur("Bea", damage=2)]
    ann = plain.unopposed(memo, own=team, enemy=team, hand=["Memo", "Box"], enemy_hand=["Zap"])
    ann.download("Memo")
    return ann


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("at_menu", [at_vcards_menu, at_waifurs_menu])
def test_undoing_any_step_of_a_real_menu_restores_what_everyone_saw(at_menu, seed):
    match, rng, seen = at_menu().sitting.match, Random(seed), []
    while len(seen) < 6 and match.questions:
        seat, question = next(iter(match.questions.items()))
        if question.kind is Kind.BY_HAND:
            seen.append([match.view(viewer).visible for viewer in (0, 1, None)])
            match.choose(seat, [rng.randrange(len(question.options) - 1)])
        elif question.kind is Kind.REVIEW:
            break
        else:
            match.choose(seat, random_picks(question, rng))

    assert len(match.state.open_steps) == len(seen) > 0
    for index, sights in enumerate(seen):
        undone = match.without_open_step(index, "Undone.")
        assert [undone.view(viewer).visible for viewer in (0, 1, None)] == sights
        assert undone.view(None).waiting == ((0, Kind.BY_HAND),)
