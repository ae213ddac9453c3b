import asyncio

from bot.runtime import throttle
from cogs.match.display import load_shedder
from tests.rules.vcard.scenario import scenario


async def test_under_strain_boards_wait_then_pictures_go_and_both_come_back(hall, monkeypatch):
    await hall.arrange(
        scenario(
            hurried=True,
            own=["Sky"],
            enemy=["Vei"],
            hand=["Tob", "Meat", "Coqui"],
            enemy_hand=["Meat", "Sky"],
        )
    )
    usual = load_shedder.BEHIND
    monkeypatch.setattr(load_shedder, "BEHIND", 0)

    assert (await hall.alice.press("Play Tob")).alt_texts
    assert "Tob" not in hall.board.text + hall.bob.screen.text
    await hall.wait(load_shedder.TO_TAKE_EFFECT)
    assert (await hall.alice.open_hand()).alt_texts
    monkeypatch.setattr(load_shedder, "FAR_BEHIND", 0)
    assert "pictures are off" in (await hall.alice.press("End turn")).text
    assert hall.bob.screen.has_decision
    await hall.wait(90)
    assert "Bob to play" in hall.board.text
    assert not hall.board.alt_texts

    monkeypatch.setattr(load_shedder, "BEHIND", usual)
    for _ in range(2):
        await hall.wait(load_shedder.LONGEST_STAY)
        await hall.bob.open_hand()
    await hall.bob.press("End turn")
    assert hall.bob.screen.alt_texts
    assert hall.board.alt_texts
    assert "⏳ Alice" in hall.board.text


async def test_calls_are_spaced_to_stay_under_the_global_limit(monkeypatch):
    clock, times, gate = [1000.0], [], throttle.Throttle()

    async def sleep(seconds):
        clock[0] += seconds

    with monkeypatch.context() as patch:
        patch.setattr(throttle.asyncio, "sleep", sleep)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: clock[0])
        for _ in range(300):
            await gate.turn()
            times.append(clock[0])

    assert 35 <= max(sum(start <= at < start + 1 for at in times) for start in times) <= 45
