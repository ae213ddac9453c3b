from random import Random

import pytest

from bot.records.clock import HOUR, MINUTE
from bot.services.matches.judging import MOST_CALLS, MOST_UNDOS
from rules.core.effects.by_hand import MOST_STEPS
from tests.cogs.match.steps import call, calls
from tests.cogs.steps import press
from tests.rules.core.text_cards import DRAWN, ENEMY_SECRET, OWN_SECRET, pool_of, position, text_pool
from tests.rules.waifur import plain
from tests.rules.waifur.scenario import waifur

QUOTE = "> Give your Active VT **+1 PL**, @everyone.\n> # Then draw a card."


@pytest.fixture
def pool(monkeypatch):
    return text_pool(monkeypatch)


@pytest.fixture
async def players(hall, pool):
    """Alice is at Memo's menu."""
    ann = position(pool)
    ann.play("Memo")
    await hall.arrange(ann)
    return hall.alice, hall.bob


@pytest.fixture
def judge(hall):
    return hall.manager("*Mona* @here")


async def restart(hall):
    await hall.restart(down_for=HOUR)
    await hall.alice.open_hand()
    await hall.bob.open_hand()


async def log(hall):
    return (await hall.carol.press("Log", hall.board)).text


async def test_a_text_is_carried_out_and_reviewed_across_restarts(hall, players):
    alice, bob = players
    assert QUOTE in alice.screen.text
    assert "\\*\\*+1 PL\\*\\*, @\u200beveryone" in alice.screen.raw_text
    assert "Alice to carry out a card's text by hand" in bob.screen.text
    assert "Object" not in hall.board.buttons
    await alice.press("Raise")
    await restart(hall)
    assert "Object" not in alice.screen.buttons
    await press(alice, "Draw", "Done")
    await restart(hall)

    for seen in (bob.screen, hall.board):
        assert (
            f"{QUOTE}\n\n`1` Raise → The Active VT gets +1 PL.\n`2` Draw → Alice draws 1 card." in seen.text
        )
        assert seen.text.count("Alice draws 1 card") == 1
    assert "Bob to accept or object · accepts <t:" in alice.screen.text
    await bob.press("Accept")
    assert "End turn" in alice.screen.moves
    assert "Alice by hand for Memo, step 2: Draw." in hall.board.text


async def test_accepting_all_lasts_until_it_is_turned_off_and_never_covers_a_result(hall, players):
    alice, bob = players
    await press(alice, "Raise", "Done")
    await bob.press("Accept all this turn")
    await press(alice, "Play Memo", "Win")

    assert "If this stands: Alice wins outright." in bob.screen.text
    assert "Accept all this turn" not in bob.screen.buttons
    await bob.press("Object")
    await bob.press("Options")
    assert "Accepting all" not in (await bob.press_beside("Accepting all")).text
    await press(alice, "Raise", "Done")
    assert bob.screen.moves == ["Accept"]


async def test_a_review_that_runs_out_accepts_even_a_held_result(hall, players):
    await hall.alice.press("Win")
    assert not hall.over
    await hall.wait(MINUTE + 1)
    assert "🏆 Alice wins outright." in hall.board.text


@pytest.mark.parametrize("presses", [("Win",), ("Raise", "Done")])
async def test_in_a_rated_match_a_missed_review_stays_open_on_the_reviewers_clock(hall, pool, presses):
    ann = position(pool)
    ann.play("Memo")
    await hall.arrange(ann)
    match = await hall.env.bot.matches.get(1)
    await match.update_record(lambda record: record.but(terms=record.terms.but(rated=True)))
    await press(hall.alice, *presses)
    for seconds in (MINUTE + 1, 10 * MINUTE):
        await hall.wait(seconds)
        await hall.bob.press_id("switch:1:pick_details:1", hall.board)
        assert "Bob to accept or object · time runs out" in hall.board.text

    await hall.bob.press("Object", hall.board)
    assert "Done" in (await hall.alice.open_hand()).moves


async def test_an_objection_undoes_from_the_step_picked_and_no_other_press_does(hall, players):
    alice, bob = players
    await alice.press("Raise")
    first = hall.board.buttons["Object"]
    assert "no seat" in (await hall.carol.press("Object", hall.board)).text
    assert "Only your opponent" in (await alice.press("Object", hall.board)).text
    await alice.open_hand()
    await press(alice, "Raise", "Raise", "Done")

    await bob.press("Object…", hall.board)
    second = bob.screen.buttons["Step 2: Raise"]
    await bob.press("Step 2: Raise")

    assert "Bob objects, which undoes Memo, step 2: Raise." in alice.screen.text
    assert "Done" in alice.screen.moves
    assert bob.screen.buttons["Object"] == first
    await alice.press("Raise")
    assert "objects" not in alice.screen.text
    for stale in (second, "object:1:0:999", "object:1:7:1"):
        assert "no longer open" in (await bob.press_id(stale)).text
    assert (await log(hall)).count("objects") == 1
    assert calls(hall) == []


async def test_a_sealed_step_goes_to_a_judge_who_sees_nothing_hidden(hall, players, judge):
    alice, bob = players
    role = hall.guild.create_role("Judges")
    judy = hall.member("Judy", roles=[role])
    hall.reveal_command("staff")
    await hall.settle()
    await judge.slash("staff setup", judge_role=role, organiser_role=hall.guild.create_role("Organisers"))
    await press(alice, "Raise", "Draw")
    move = alice.screen.buttons["Raise"]
    await press(bob, "Object…", "Step 2: Draw")
    await restart(hall)
    await hall.wait(20)

    (posted,) = calls(hall)
    assert hall.pings(judge) == 1
    assert QUOTE in posted.text
    assert all("On hold" in seen.text for seen in (alice.screen, bob.screen, hall.board))
    assert alice.screen.moves == []
    assert "changed nothing" in (await alice.press_id(move)).text
    assert "judges and organisers" in (await hall.carol.press("Let it stand", posted)).text
    await judy.press("Undo a step…", posted)
    picker, undo = judy.screen.text, judy.screen.buttons["Step 2: Draw"]
    await judy.press("Step 2: Draw")

    assert "A judge undoes Memo, step 2: Draw." in alice.screen.text
    assert DRAWN not in " ".join(alice.screen.alt_texts)
    assert ("A judge undoes" in calls(hall)[0].text, calls(hall)[0].buttons) == (True, {})
    public = [picker, await log(hall), *(seen.text + repr(seen.alt_texts) for seen in hall.public)]
    assert not any(secret in text for text in public for secret in (OWN_SECRET, DRAWN, ENEMY_SECRET))
    assert not any(secret in bob.screen.text for secret in (OWN_SECRET, DRAWN))
    assert "already settled" in (await judy.press_id(undo)).text


async def test_endless_objections_end_at_a_judge_whose_word_closes_the_step(hall, players, judge):
    alice, bob = players
    for _ in range(MOST_UNDOS + 1):
        await alice.press("Raise")
        objection = bob.screen.buttons["Object"]
        await bob.press("Object")
    (posted,) = calls(hall)

    await judge.press("Let it stand", posted)

    assert "A judge lets" in hall.board.text
    assert "no longer open" in (await bob.press_id(objection)).text
    assert "End turn" in (await alice.press("Done")).moves


async def test_the_players_can_settle_a_call_themselves_but_not_rule_on_it(hall, players):
    alice, bob = players
    await alice.press("Draw")
    await bob.press("Object")
    withdraw, agree = bob.screen.buttons["Withdraw the call"], alice.screen.buttons["Agree to undo it"]
    for person, forged in ((alice, withdraw), (bob, agree), (bob, "rule_end:1:0:1:1")):
        await person.press_id(forged)
        assert "On hold" in hall.board.text
        await person.open_hand()
    assert "your own match" in (await bob.press("Undo the step", calls(hall)[0])).text

    await bob.open_hand()
    await press(bob, "Withdraw the call", "Object")
    await alice.press("Agree to undo it")
    await alice.press("Draw")

    assert f"You have {MOST_CALLS - 1} of {MOST_CALLS} calls left" in bob.screen.text
    assert ["withdraws" in each.text for each in calls(hall)] == [True, False]


async def test_a_call_stops_the_clocks_and_lapses(hall, players):
    alice, bob = players
    await alice.press("Draw")
    await hall.wait(10 * MINUTE)
    await bob.open_hand()
    await bob.press("Object")
    await hall.wait(14 * MINUTE)
    assert "On hold" in hall.board.text
    assert hall.mentions(alice) == []

    await hall.wait(MINUTE + 1)
    assert "No judge answered in time, so the step stands." in calls(hall)[0].text
    assert "Object" not in hall.board.buttons
    assert len(hall.mentions(alice)) == 1
    await hall.wait(4 * MINUTE)
    assert "forfeits" not in hall.board.text
    await hall.wait(MINUTE + 5)
    assert "forfeits" in hall.board.text


async def test_calls_run_out_and_do_not_shield_the_callers_steps(hall, players):
    alice, _ = players
    await alice.press("Raise")
    await call(alice, "@everyone **look**")
    assert "@\u200beveryone \\*\\*look" in calls(hall)[0].raw_text
    await hall.wait(15 * MINUTE + 1)
    assert "Object" in hall.board.buttons

    await alice.open_hand()
    for _ in range(MOST_CALLS - 1):
        await call(alice)
        await alice.press("Withdraw the call")
    await press(alice, "Options", "Call a judge")
    assert f"used your {MOST_CALLS} calls" in alice.screen.text


@pytest.mark.parametrize(
    ("label", "result"),
    [("Award to Bob", "awards the match to Bob."), ("Call it a draw", "calls the match a draw.")],
)
async def test_a_judge_can_end_the_match_after_confirming(hall, players, judge, label, result):
    await hall.alice.press("Win")
    await call(hall.bob)
    assert "If this stands: Alice wins outright." in calls(hall)[0].text
    await judge.press(label, calls(hall)[0])
    assert not hall.over

    await judge.press("Yes, end the match")
    assert hall.over
    assert all(result in seen.text for seen in (hall.board, calls(hall)[0], hall.alice.screen))


async def test_a_call_that_discord_missed_is_posted_later_and_a_concession_closes_it(hall, players):
    hall.fail_next("POST", "/channels/*/messages", 503)
    await call(hall.bob)
    assert calls(hall) == []
    await restart(hall)
    await press(hall.alice, "Options", "Concede", "Yes, concede")

    (posted,) = calls(hall)
    assert ("Alice concedes" in posted.text, posted.buttons) == (True, {})


async def test_the_longest_text_and_the_most_steps_fit_in_words(hall, pool):
    ann = position(pool, "Tome")
    ann.play("Tome", *["Raise"] * MOST_STEPS)
    await hall.bob.slash("settings")
    await hall.bob.press("Text only")
    await hall.arrange(ann)

    assert f"`{MOST_STEPS}` Raise" in hall.bob.screen.text
    assert f"Step {MOST_STEPS}: Raise" in (await hall.bob.press("Object…")).buttons


async def test_an_endless_loop_is_refused_and_one_that_time_sets_off_is_a_draw(hall, pool):
    ann = position(pool, "Whirl", "Memo Whirl")
    await hall.arrange(ann)
    moves = hall.alice.screen.moves

    await hall.alice.press("Play Whirl")
    assert "That sets off an endless loop: Whirl." in hall.alice.screen.text
    assert hall.alice.screen.moves == moves

    await press(hall.alice, "Play Memo Whirl", "Raise", "Done")
    await hall.wait(MINUTE + 1)
    assert "cannot get past an endless loop (Memo Whirl), so it is a draw" in hall.board.text


async def test_a_winning_deletion_by_hand_is_held_undone_and_then_accepted(hall):
    memo = plain.skill("Memo", {"by_hand": "Deal 10 CDMG to an enemy waifur."})
    ann = plain.unopposed(memo, own=[waifur("Ada", charge=1)], hand=["Memo"], hurried=True)
    ann.download("Memo")
    await hall.arrange(ann)
    alice, bob = hall.alice, hall.bob

    async def deal(amount):
        await alice.press("Deal damage")
        targets = alice.menu("Pick")
        await alice.select(targets, [each["label"] for each in targets["options"] if "Bea" in each["label"]])
        assert "Object" not in hall.board.buttons
        await alice.select(alice.menu("Choose"), [amount])

    await deal("20")
    assert "Deal damage → Bob's Bea takes 20 CDMG." in bob.screen.text
    assert "If this stands: Bob" in bob.screen.text
    await bob.press("Object")
    await alice.press("Agree to undo it")  # Bob has seen the cards that he took from SCORE
    await deal("10")
    await restart(hall)
    assert not hall.over
    await bob.press("Accept")
    assert "and Alice wins." in hall.board.text


@pytest.mark.parametrize("seed", range(3))
async def test_a_random_step_from_vcards_own_menu_can_be_objected_to(hall, judge, seed):
    await hall.arrange(position(pool_of({"Memo": [{"by_hand": "Anything."}]})))
    alice, rng = hall.alice, Random(seed)
    await alice.press("Play Memo")
    menu, board = alice.screen.moves, hall.board.alt_texts
    await alice.press(rng.choice(menu[:-1]))
    while "Object" not in hall.board.buttons:
        await alice.move_at_random(rng)

    await hall.bob.press("Object")
    for posted in calls(hall):
        await judge.press("Undo the step", posted)

    assert (alice.screen.moves, hall.board.alt_texts) == (menu, board)
