from rules.games import GAMES
from tests.cogs.own_sets import each_game
from tests.cogs.sandbox.test_sandbox import stored
from tests.cogs.steps import press
from tests.cogs.test_released import RELEASES, restart_on


async def conceded_after(hall, game, turns):
    await hall.start(game.key, [deck.name for deck in game.starters[:2]])
    match = await hall.play_out(until=lambda match: match.record.turn > turns)
    assert "still under way" in (await hall.alice.press_id("replay_sandbox:1:3")).text
    hands = [{card.id for card in match.runner.view(seat).visible.hand} for seat in (0, 1)]
    await match.concede(1)
    return match, hands


@each_game
async def test_a_step_of_a_replay_opens_with_only_what_its_viewer_saw(hall, game):
    match, hands = await conceded_after(hall, game, 3)
    told = " ".join(line.text for line in await match.log(None))
    for person, known in ((hall.alice, set(game.starters[0].cards)), (hall.carol, set())):
        await person.slash("replay", match="1")
        screen = await press(person, "End", "Open in the sandbox")
        assert "Cards that you could not see are blanks" in screen.text
        assert "Player 1 was Alice and Player 2 was Bob" in screen.text
        assert "You are Player 1" in screen.text or person is hall.carol
        assert "Nothing has happened" not in (await person.press("Why?")).text
        snapshot = (await stored(hall))[-1]
        held = {card for card in game.pool.cards if f'"{card}"' in snapshot}
        assert {card for card in held - known if game.pool.cards[card].name not in told} == set()
        assert hands[0] <= held or person is hall.carol


async def test_a_replay_from_before_positions_were_kept_opens_from_its_board(hall, tmp_path):
    alice = (await restart_on(hall, RELEASES[0], tmp_path / "released.db"))["Alice"]
    records = await hall.env.bot.store.matches.latest(hall.guild.id, 100, finished=True)
    assert {each.terms.game for each in records} == {"vcard", "waifur"}
    await hall.env.bot.preferences.switch(alice.id, "text_only", on=True)
    for record in records:
        scenes = (await hall.env.bot.replays.open(hall.guild.id, record.id, alice.id)).replay.scenes
        for at in range(0, len(scenes), 1 + len(scenes) // 3):
            screen = await alice.press_id(f"replay_sandbox:{record.id}:{at}", await alice.slash("replay"))
            assert "This older replay kept only the board" in screen.text
            if other := next((each for each in screen.buttons if each.startswith("Play as ")), None):
                screen = await alice.press(other)
            assert "End turn" in screen.buttons or "Skip" in screen.buttons


async def test_the_sum_behind_a_hit_is_kept_with_a_match(hall):
    await conceded_after(hall, GAMES["waifur"], 8)
    scenes = (await hall.env.bot.replays.open(hall.guild.id, 1, hall.alice.id)).replay.scenes
    at = next(at for at, each in enumerate(scenes) if any("CDMG" in line.text for line in each.lines))
    await hall.alice.press_id(f"replay_sandbox:1:{at}", await hall.alice.slash("replay"))
    screen = await hall.alice.press("Why?")
    attack = next(each for each in screen.options if " attacks " in each)
    assert "- CRIT " in (await hall.alice.press(attack)).text
