"""Registering the commands, and being used where the bot is not a member."""

import discord
import pytest

from bot import registration
from tests.cogs.limits import GUILD_INSTALL, USER_INSTALL
from tests.cogs.monkey.wire import Wire

PERSONAL = {
    "settings",
    "help",
    "privacy",
    "card",
    "cards",
    "rule",
    "deck",
    "learn",
    "sandbox",
    "Look up cards",
}


def registered(hall):
    commands = hall.env.backend.commands[None].values()
    return {each["name"]: (each["integration_types"], each["contexts"]) for each in commands}


async def test_commands_name_only_the_install_types_that_the_application_has(hall):
    names = set(registered(hall))
    assert names > PERSONAL
    assert registered(hall) == {name: ([0], [0, 1] if name in PERSONAL else [0]) for name in names}

    hall.installs.types = {GUILD_INSTALL, USER_INSTALL}
    await hall.restart()
    assert registered(hall) == {
        name: ([0, 1], [0, 1, 2]) if name in PERSONAL else ([0], [0]) for name in names
    }

    hall.installs.types = {USER_INSTALL}
    await hall.restart()
    assert registered(hall) == dict.fromkeys(PERSONAL, ([1], [0, 1, 2]))


@pytest.mark.parametrize(("method", "status"), [("PUT", 400), ("GET", 503)])
async def test_a_failed_sync_is_reported_and_tried_again_while_the_bot_runs(hall, caplog, method, status):
    hall.installs.types.add(USER_INSTALL)
    hall.fail_next(method, "/applications/*/commands", status, times=2)

    await hall.restart()

    assert f"Trying again in 30 s: {status}" in caplog.text
    assert "Shylily" in (await hall.alice.slash("card", name="shylily")).text
    await hall.wait(registration.FIRST_RETRY + 1)
    assert registered(hall)["card"][0] == [0]
    await hall.wait(2 * registration.FIRST_RETRY)
    assert registered(hall)["card"][0] == [0, 1]


async def test_with_no_bot_user_what_needs_the_bot_gives_the_invite_link(hall):
    mona = hall.manager()
    await hall.alice.slash("play", opponent=hall.bob, deck="Undertow")
    challenge = hall.public[-1]
    hall.installs.without_bot_user(hall.guild)
    await hall.settle()
    bare = [
        name
        for name, command in Wire(hall.env).commands.items()
        if command.root["name"] not in (*PERSONAL, "Challenge", "Profile")
        and not any(each.get("required") for each in command.options)
    ]

    screens = [await mona.slash(name) for name in bare] + [await hall.bob.press("Accept", challenge)]
    screens += [await mona.use_app_on(hall.bob, name) for name in ("Challenge", "Profile")]

    assert {"play", "staff check", "league list"} < set(bare)
    for screen in screens:
        (link,) = screen.all_buttons
        assert link["url"] == f"{hall.env.bot.invite_link}&guild_id={hall.guild.id}"
    assert await mona.suggestions("play", "deck", "") == []


async def test_with_no_bot_user_look_up_and_decks_work_with_all_their_buttons(hall):
    hall.installs.without_bot_user(hall.guild)
    await hall.settle()
    commands = {
        "card": {"name": "shylily"},
        "rule": {"question": "mulligan"},
        "deck new": {"game": "vcard"},
        "deck show": {"name": "Undertow"},
        "deck test": {"name": "Siege"},
        **{name: {} for name in ("cards", "help", "settings", "privacy", "learn")},
    }

    assert "Undertow" in await hall.alice.suggestions("deck show", "name", "")
    for name, options in commands.items():
        screen = await hall.alice.slash(name, **options)
        by_action = {each.partition(":")[0]: each for each in screen.buttons.values()}
        assert by_action, name
        for custom_id in by_action.values():
            assert "Add me to this server" not in (await hall.alice.press_id(custom_id, screen)).text


async def test_an_answer_that_discord_keeps_private_is_not_said_to_be_shown(hall):
    def channel(allowed):
        overwrite = discord.PermissionOverwrite(use_external_apps=allowed)
        return hall.guild.create_text_channel("chat", overwrites={hall.guild.default_role: overwrite})

    closed, allowing = channel(False), channel(True)
    hall.installs.without_bot_user(hall.guild)
    await hall.settle()

    hall.channel = closed
    card = await hall.alice.slash("card", name="shylily")
    for _ in range(2):
        assert "the channel has not seen it" in (await hall.alice.press("Show the channel", card)).text
    assert not hall.public
    assert len(hall.env.backend.messages[closed.id]) == 3, "the card and two refusals, with no private copy"

    hall.channel = allowing
    await hall.alice.slash("card", name="shylily")
    await hall.alice.press("Show the channel")
    assert "Shylily" in hall.public[0].text
