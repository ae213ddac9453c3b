import pytest

from bot.records import AuditLine
from tests.cogs.steps import add_ruling

BLOCKED = "staff have blocked you"


@pytest.fixture
def olga(staff):
    return staff[1]


@pytest.fixture
def judy(staff):
    return staff[2]


async def test_a_blocked_member_is_kept_from_play_until_unblocked(hall, olga, judy):
    await hall.alice.slash("play", deck="Wildfire")
    await hall.carol.slash("play", deck="Wildfire", opponent=hall.alice)
    await hall.bob.slash("play", deck="Wildfire")
    seat = hall.public[-1]
    await hall.alice.press("Take the seat", seat)
    assert "server's organisers" in (await judy.slash("staff block", member=hall.alice, why="No")).text

    await olga.slash("staff block", member=hall.alice, why="Stalling")

    assert ["was closed" in seen.text for seen in hall.public] == [True, True, False]
    assert BLOCKED in (await hall.alice.press("Undertow")).text
    assert BLOCKED in (await hall.alice.press("Take the seat", seat)).text
    assert BLOCKED in (await hall.alice.slash("play", opponent=hall.computer)).text
    assert "Alice cannot play on this server" in (await hall.bob.slash("play", opponent=hall.alice)).text
    assert "Show the channel" in (await hall.alice.slash("card", name="Pup")).buttons
    assert f"Blocked: <@{hall.alice.id}>" in (await judy.slash("staff check")).text
    assert "blocked already" in (await olga.slash("staff block", member=hall.alice, why="Again")).text
    visitor, elsewhere = hall.visit(hall.alice)
    await hall.settle()
    assert "is posted" in (await visitor.slash("play", elsewhere, deck="Wildfire")).text

    await olga.slash("staff unblock", member=hall.alice, why="Sorry")
    assert "is posted" in (await hall.alice.slash("play", deck="Wildfire")).text
    assert "is not blocked" in (await olga.slash("staff unblock", member=hall.alice, why="Again")).text


async def test_a_judges_ruling_is_logged_and_a_block_stops_the_rematch(hall, olga, judy):
    await hall.start()
    await hall.alice.press_id("call:1")
    await hall.alice.fill(reason="He left")
    await judy.slash("help")
    await judy.press_id("rule_end:1:0:0:1")
    await olga.slash("staff block", member=hall.bob, why="Left")

    assert BLOCKED in (await hall.bob.press("Rematch", hall.board)).text
    assert "Bob cannot play" in (await hall.alice.press("Rematch", hall.board)).text
    assert (
        f"Ruled on a call in match 1: awarded the win · <@{hall.alice.id}>\n> The call: He left"
        in (await judy.slash("staff audit", member=hall.alice)).text
    )
    assert "Blocked" not in judy.screen.text


async def test_staff_actions_are_logged_newest_first_with_who_and_why(hall, olga, judy):
    await olga.slash("staff setup", default_game="waifur", why="**Most** play it @everyone")
    await olga.slash("staff setup", default_game="waifur")
    await olga.slash("staff house_rules", game="waifur", rules="timeout")
    await add_ruling(judy, "First.", card="Pup")
    await judy.press("Edit")
    await judy.fill(text="Second.")
    await judy.press("Remove")
    await judy.press("Yes, remove it")
    await olga.slash("staff block", member=hall.bob, why="Rude")

    log = await judy.slash("staff audit")

    assert [line.split(" · <t:")[0] for line in log.text.splitlines()[1:]] == [
        *("-# Olga", f"Blocked a member · <@{hall.bob.id}>", "> Rude"),
        *("-# Judy", "Removed a ruling on Pup: Second."),
        *("-# Judy", "Changed a ruling on Pup to: Second."),
        *("-# Judy", "Added a ruling on Pup: First."),
        *("-# Olga", "Set the PROJECT:WAIFUR house rules to timeout"),
        *("-# Olga", "Set the default game to PROJECT:WAIFUR", "> **Most** play it @everyone"),
        *("-# Mona", "Set the organiser role to Organisers, the judge role to Judges"),
    ]
    assert "@everyone" not in log.raw_text


async def test_the_log_pages_within_a_league_and_is_for_this_servers_staff(hall, judy):
    league = "Winter: " + "very " * 17 + "long"
    line = AuditLine(guild_id=hall.guild.id, actor_id=1, actor_name="Olga", at=0, action="", league=league)
    for number in range(9):
        await hall.env.bot.store.audit.add(line.but(action=f"Deed {number}"))
    await hall.env.bot.store.audit.add(line.but(guild_id=1, action="Foreign", league="Foreign Cup"))

    assert await judy.suggestions("staff audit", "league", "") == [league]
    assert await hall.alice.suggestions("staff audit", "league", "") == []
    assert "Foreign" not in (await judy.slash("staff audit")).text
    assert "no league called" in (await judy.slash("staff audit", league="Foreign Cup")).text
    older = (await judy.slash("staff audit", league=league.upper())).buttons["Older"]
    last = await judy.press("Older")
    assert [each for each in last.text.splitlines() if "#" not in each] == ["Deed 0"]
    assert list(last.buttons) == ["Newer"]
    assert "judges and organisers" in (await hall.alice.slash("staff audit")).text
    assert "judges and organisers" in (await hall.alice.press_id(older)).text


async def test_the_check_names_what_the_announcements_channel_lacks(hall, olga):
    here = hall.channel
    hall.deny(send_messages=True)
    await hall.settle()

    check = await olga.slash("staff setup", here, announcements=hall.channel)

    assert f"I lack Send Messages in <#{hall.channel.id}>, so I cannot post league news" in check.text
    assert "every permission" in (await olga.slash("staff setup", here, clear="announcements")).text
