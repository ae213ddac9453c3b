"""The real process, with an application as Discord makes it."""

import asyncio

from tests.live.people import Member
from tests.live.stub import TOKEN, DiscordStub
from tests.live.world import CHANNEL_ID

COMMAND = 2
QUICK_RETRY = "import bot.registration; bot.registration.FIRST_RETRY = 0.2"


async def test_it_starts_through_a_refused_sync_and_asks_a_server_without_it_for_an_invitation(tmp_path):
    async with DiscordStub().serving() as stub:
        stub.install_types, stub.commands_only, stub.world.has_bot = set(), True, False
        bot = await stub.run_bot(
            prelude=QUICK_RETRY, DISCORD_TOKEN=TOKEN, DUELHALL_DATABASE=str(tmp_path / "duelhall.db")
        )
        try:
            async with asyncio.timeout(90):
                await stub.identified.get()
                stub.install_types.add(0)
                press = stub.interact(7, CHANNEL_ID, COMMAND, {"id": "1", "name": "play", "type": 1})
                answer = await press.answered
                while not stub.syncs:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        finally:
            bot.terminate()
            log = (await bot.communicate())[1].decode()

    assert "Could not register the commands" in log
    assert "unsupported integration type" in log
    assert "oauth2/authorize?client_id=42" in log
    assert "oauth2/authorize?client_id=42" in str(answer.components)


async def test_a_new_hosts_checks_pass_and_leave_one_archived_thread(tmp_path):
    async with DiscordStub().serving() as stub:
        bot = await stub.run_bot(DISCORD_TOKEN=TOKEN, DUELHALL_DATABASE=str(tmp_path / "duelhall.db"))
        try:
            for _ in range(2):
                async with asyncio.timeout(90):
                    report = await Member(stub, 7, manager=True).slash("staff check")
                    while "Clean up" not in report.text:  # noqa: ASYNC110
                        await asyncio.sleep(0.05)
                assert "every test passed" in report.text, report.text
        finally:
            bot.terminate()
            await bot.communicate()

    channels = stub.world.channels.values()
    assert [each.archived for each in channels if each.id != CHANNEL_ID] == [True]
    assert not any(each.messages for each in channels)
