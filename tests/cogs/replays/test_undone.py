"""What was undone is in no board, log, replay or animation."""

from functools import partial
from random import Random

import pytest

from bot.services.matches import judging, takebacks
from cogs.match.screens.board import score_lines
from cogs.replays import commands
from cogs.replays.screens import log_text
from rules.core.engine.events import Line, LogKind
from rules.games import GAMES
from rules.runner.replays import highlights
from rules.runner.undoing import is_notice
from tests.cogs.harness import directly
from tests.rules.core.text_cards import position, text_pool
from tests.rules.vcard.scenario import scenario


def played(lines):
    return [line for line in lines if not is_notice(line.text)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_an_undo_across_a_score_leaves_no_trace_of_it(hall, game):
    await hall.alice.slash("play", computer="easy", deck=game.starters[0].name)
    match = await hall.env.bot.matches.get(1)
    level = match.record.seats[1].player.computer
    match.runner.dismiss_computers()
    logs, standing_boards, undone_scores = {}, [match.runner.view(None).visible.board], 0

    computer_move = directly(partial(hall.env.bot.computers.think, level))

    async def move(match):
        nonlocal undone_scores
        before = played(await match.log(0))
        logs[match.record.changes + 1] = before, len(standing_boards)
        await computer_move(match)
        standing_boards.append(match.runner.view(None).visible.board)
        scored = any(line.kind is LogKind.SCORE for line in played(await match.log(0))[len(before) :])
        if scored and undone_scores < 2 and not match.record.finished:
            undone_scores += 1
            for _ in range(undone_scores):
                number = match.record.undoable[-1].number
                await takebacks.ask(match, 0, number)
                log, boards = logs[number]
                del standing_boards[boards:]
                assert played(await match.log(0)) == log
                assert not played(match.news(0))
                assert played(match.news(None))[-1:] == played(await match.log(None))[-1:]
        elif undone_scores == 2 and scored:
            await match.concede(0)

    await hall.play_out(move=move)

    viewing = await hall.env.bot.replays.open(hall.guild.id, 1, None)
    log, scenes = await match.log(None), viewing.replay.scenes
    scores = [line.text for line in log if line.kind is LogKind.SCORE]
    assert undone_scores == 2
    assert len(score_lines(await match.summary(None))) == len(scores) - 1
    assert [line for scene in scenes for line in scene.lines] == log
    assert all(viewing.replay.board(scene) in standing_boards for scene in scenes[1:-1])
    assert sum(shot.key for shot in commands.shots_of(viewing)) <= len(scores)
    assert log_text(viewing).count("takes a move back") == 3


@pytest.mark.parametrize("by_a_judge", [False, True])
async def test_an_undone_step_by_hand_leaves_the_log_and_the_replay(hall, monkeypatch, by_a_judge):
    alice, bob, ann = hall.alice, hall.bob, position(text_pool(monkeypatch))
    ann.play("Memo")
    await hall.arrange(ann)
    match, rng = await hall.env.bot.matches.get(1), Random(0)
    logs = []
    while len(match.runner.view(None).open_steps) < 2 or "Done" not in alice.screen.buttons:
        if "Done" in alice.screen.buttons:
            logs.append(await match.log(None))
            await alice.press("Raise")
        else:
            await alice.move_at_random(rng)
    step = match.runner.view(None).open_steps[1]

    if by_a_judge:
        await judging.call_a_judge(match, 1, 0, "Twice?", step)
        await judging.rule_undo(match, 0, step.key)
    else:
        await judging.object_to(match, 1, step.key)

    log = await match.log(None)
    assert played(log) == logs[1] != logs[0]
    assert ["calls a judge" in line.text for line in log[len(logs[1]) :]] == [True] * by_a_judge + [False]
    await match.concede(0)
    replay = (await hall.env.bot.replays.open(hall.guild.id, 1, bob.id)).replay
    assert sum("✋" in line.text for scene in replay.scenes for line in scene.lines) == 1


def test_a_score_is_not_put_down_to_a_notice():
    lines = [
        (LogKind.ACTION, "Ann locks."),
        (LogKind.ACTION, "▶️ Ann resumes the match."),
        (LogKind.SCORE, "Ann wins."),
    ]
    assert [each.cause for each in highlights([Line(*line) for line in lines])] == ["Ann locks."]


@pytest.mark.parametrize("held", ["Tob", "Reaper"])
async def test_a_take_back_is_offered_whatever_the_opponent_holds(hall, held):
    game = scenario(hurried=True, own=["Sky"], enemy=["Vei"], hand=["Double Down", "Tob"], enemy_hand=[held])
    for player in (game, game.enemy):
        player.set_habits(always_ask=True)
    await hall.arrange(game)

    assert "Take back" in (await hall.alice.press("Play Double Down")).buttons
    await hall.bob.press("Pass")
    assert "Take back" in (await hall.alice.open_hand()).buttons
