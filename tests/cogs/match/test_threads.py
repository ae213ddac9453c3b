"""Threads of each kind, from opening to archiving, and channels that only seem to be gone."""

from bot.records.clock import MINUTE
from tests.cogs.leagues import Event


async def concede(hall):
    await hall.alice.open_hand()
    for label in ("Options", "Concede", "Yes, concede"):
        await hall.alice.press(label)


async def test_a_finished_thread_is_archived_and_its_old_buttons_still_work(hall):
    await hall.start()
    thread = hall.board.message.channel_id
    await concede(hall)
    await hall.wait(14 * MINUTE)
    assert not hall.is_archived(thread)

    await hall.wait(2 * MINUTE)

    assert hall.is_archived(thread)
    assert await hall.env.bot.store.run("SELECT due_at FROM matches") == [(None,)]
    old = hall.board
    async with hall.failing("PATCH", f"/channels/*/messages/{old.id}", 400, 50083):
        assert "concedes" in (await hall.bob.press("Log", old)).text
        assert (await hall.carol.press("Replay", old)).buttons
        await hall.alice.press("Rematch", old)
        await hall.bob.press("Rematch", old)
    assert not hall.over


async def test_a_rematch_keeps_the_thread_open_until_it_too_is_over(hall):
    await hall.start()
    thread = hall.board.message.channel_id
    await concede(hall)
    for person in (hall.alice, hall.bob):
        await person.press("Rematch", hall.board)
    await hall.wait(5 * MINUTE)
    await concede(hall)

    await hall.wait(11 * MINUTE)
    assert not hall.is_archived(thread)
    await hall.wait(5 * MINUTE)
    assert hall.is_archived(thread)


async def test_a_match_leaves_a_thread_that_is_locked(hall):
    await hall.start()

    hall.lock(hall.board.message.channel_id)
    await hall.settle()

    assert [board.message.channel_id for board in hall.boards] == [hall.channel.id]


async def test_a_match_in_an_announcement_channel_gets_a_thread(hall):
    hall.channel = hall.guild.create_news_channel("news")
    await hall.start()
    assert hall.board.message.channel_id == hall.channel.threads[0].id


async def test_a_members_thread_is_played_in_only_if_the_bot_can_work_there(hall):
    async def play_in(thread):
        return await hall.alice.slash("play", thread, game="vcard", opponent=hall.computer, deck="Undertow")

    without_bot = await hall.start_thread(private=True, with_bot=False)
    assert "Mention me here" in (await play_in(without_bot)).text
    locked = await hall.start_thread()
    hall.lock(locked.id)
    await hall.settle()
    assert "is locked" in (await play_in(locked)).text

    private = await hall.start_thread(private=True)
    await play_in(private)
    assert [board.message.channel_id for board in hall.boards] == [private.id]
    await concede(hall)
    await hall.wait(20 * MINUTE)
    assert not hall.is_archived(private.id)


async def test_a_leagues_message_stays_put_through_a_reconnect(hall, monkeypatch):
    cup = await Event.create(hall, players=2, start=False)
    hall.channel = hall.guild.create_text_channel("news")
    await cup.organiser.slash("staff setup", announcements=hall.channel)
    home, bot = cup.home.id, hall.env.bot
    run_due_work = bot.league_games.run_due_work

    async def attend_during_a_reconnect(league_id):
        hall.reconnect()
        return await run_due_work(league_id)

    with monkeypatch.context() as patch:
        patch.setattr(bot.league_games, "run_due_work", attend_during_a_reconnect)
        await bot.scheduler.advance_league(cup.id)
    await hall.list_the_server()
    await hall.wait(35)

    assert cup.home.id == home


async def test_the_ping_for_a_declined_challenge_is_tried_again(hall):
    await hall.alice.slash("play", game="vcard", opponent=hall.bob, deck="Undertow")
    hall.fail_next("POST", "/channels/*/messages", 503)
    await hall.bob.press("Decline", hall.public[-1])
    before = len(hall.mentions(hall.alice))

    for _ in range(2):
        await hall.wait(35)

    assert len(hall.mentions(hall.alice)) == before + 1
