import asyncio

from bot.store.quotas import Quotas
from tests.cogs.leagues import Event


async def challenge(person, **options):
    return (await person.slash("play", deck="Undertow", **options)).text


async def test_a_member_at_the_limit_can_neither_ask_nor_be_asked_nor_accept_until_a_match_ends(hall):
    await hall.restart(quotas=Quotas(member_matches=1))
    await challenge(hall.carol)
    seat = hall.public[-1]
    await hall.start()

    assert "You have 1 matches under way" in await challenge(hall.alice)
    assert "Bob has 1 matches under way" in await challenge(hall.carol, opponent=hall.bob)
    await hall.bob.press_id(seat.buttons[next(iter(seat.buttons))], seat)
    picker = hall.bob.screen
    await hall.bob.press("Wildfire")
    assert "You have 1 matches under way" in hall.bob.screen.text

    await hall.alice.open_hand()
    for label in ("Options", "Concede", "Yes, concede"):
        await hall.alice.press(label)
    await hall.bob.press("Wildfire", picker)
    assert len(hall.boards) == 2


async def test_only_a_members_own_posted_challenges_count(hall):
    await hall.restart(quotas=Quotas(member_challenges=2))
    for _ in range(2):
        await challenge(hall.bob, opponent=hall.alice)
    for _ in range(3):
        assert "Undertow" in (await hall.alice.slash("play")).buttons

    assert "posted" in await challenge(hall.alice)
    assert "posted" in await challenge(hall.alice)
    assert "You have 2 challenges open" in await challenge(hall.alice)


async def test_a_full_server_refuses_and_another_does_not(hall):
    await hall.restart(quotas=Quotas(server_challenges=1, server_matches=2))
    await hall.start()
    await challenge(hall.alice)
    assert "This server has 1 challenges open" in await challenge(hall.carol)
    await hall.restart(quotas=Quotas(server_challenges=1, server_matches=1))
    assert "This server has 1 matches under way" in await challenge(hall.carol)

    visitor, channel = hall.visit(hall.carol)
    await hall.settle()
    assert "posted" in (await visitor.slash("play", channel, deck="Undertow")).text


async def test_league_games_are_neither_refused_nor_counted(hall):
    await hall.restart(quotas=Quotas(member_matches=1, server_matches=1))
    event = await Event.create(hall)
    (first, _), (second, _) = await event.pairs()
    await event[first].press("Play my match", event.home)
    assert "posted" in await challenge(event[first])
    await hall.start()

    await event[second].press("Play my match", event.home)
    assert len(hall.boards) == 3


async def test_staff_who_edit_the_set_up_at_once_lose_nothing(hall, monkeypatch):
    mona, servers = hall.manager(), hall.env.bot.store.servers
    await hall.settle()
    get = servers.get

    async def overtaken(guild_id):
        before = await get(guild_id)
        await servers.change(guild_id, lambda latest: latest.but(blocked=(*latest.blocked, 7)))
        return before

    monkeypatch.setattr(servers, "get", overtaken)
    await mona.slash("staff setup", default_game="waifur")
    await asyncio.gather(*(overtaken(hall.guild.id) for _ in range(2)))

    server = await get(hall.guild.id)
    assert server.default_game == "waifur"
    assert len(server.blocked) >= 3


async def test_a_new_announcements_channel_gets_the_running_leagues_at_once(hall):
    event, news = await Event.create(hall, players=2), hall.guild.create_text_channel("news")
    await hall.settle()

    await event.organiser.slash("staff setup", announcements=news)

    assert not any(seen.raw_text.startswith("## Cup") for seen in hall.public)
    hall.channel = news
    assert "Play my match" in event.home.buttons
