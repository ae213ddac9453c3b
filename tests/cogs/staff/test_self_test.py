"""/staff check really makes each kind of call."""

import asyncio

import discord
import pytest

from cogs.staff import self_test
from tests.cogs.installs import wrap_route


@pytest.fixture(autouse=True)
def creators_may_archive(monkeypatch):
    """simcord asks for Manage Channels, which Discord does not of a thread's creator."""

    def edit(request, handler):
        if set(request.json) == {"archived"}:
            request.require_channel_permissions = lambda channel_id, *_: request.backend.get_channel(
                channel_id
            )
        return handler(request)

    wrap_route(monkeypatch, "PATCH", "channels/{channel_id}", edit)


def failures(screen):
    return [line.removeprefix("❌ ") for line in screen.text.splitlines() if line.startswith("❌")]


@pytest.mark.parametrize("archives", [False, True])
async def test_it_makes_each_call_and_leaves_no_message_behind(hall, archives):
    if archives:
        hall.deny(manage_threads=True, manage_channels=True, manage_messages=True)
        await hall.settle()
    mona = hall.manager()

    report = await mona.slash("staff check")

    assert "every test passed" in report.text, report.text
    assert hall.pings(mona) == 1
    pictures = [
        each.path.split("/")[1] for each in hall.env.http_requests if "attachment://" in str(each.json)
    ]
    assert pictures == ["webhooks", "channels"]
    assert [hall.env.backend.channels[each.id].thread_metadata.archived for each in hall.channel.threads] == [
        True
    ] * archives
    assert not hall.public
    assert not report.alt_texts


async def test_a_thread_that_it_cannot_delete_is_used_again_and_hides_no_failure(hall):
    hall.deny(manage_threads=True, manage_channels=True)
    await hall.settle()
    mona = hall.manager()
    await mona.slash("staff check")
    await hall.restart()

    assert "every test passed" in (await mona.slash("staff check")).text
    (thread,) = hall.channel.threads
    assert hall.env.backend.channels[thread.id].thread_metadata.archived

    hall.deny(create_public_threads=True)
    await hall.settle()
    assert failures(await mona.slash("staff check")) == ["Open a thread. I need Create Public Threads here."]


@pytest.mark.parametrize(
    ("lacking", "failed"),
    [
        ("send_messages", "Post a message. I need Send Messages here."),
        ("create_public_threads", "Open a thread. I need Create Public Threads here."),
        ("send_messages_in_threads", "Post in it. I need Send Messages in Threads here."),
    ],
)
async def test_it_names_the_permission_behind_a_failure(hall, lacking, failed):
    hall.deny(**{lacking: True})
    await hall.settle()

    assert failures(await hall.manager().slash("staff check")) == [failed]
    assert not hall.public


async def test_it_reports_what_no_permission_explains_and_carries_on(hall):
    hall.fail_next("PATCH", "/webhooks/*", 400, 50035)
    hall.fail_next("POST", "/channels/*/threads", 400, 160006)
    hall.fail_next("DELETE", "/channels/*", 503)

    panel, thread, tidying = failures(await hall.manager().slash("staff check"))

    assert panel.startswith("Show a private picture. Discord said")
    assert thread.startswith("Open a thread.")
    assert "error 160006" in thread
    assert tidying.endswith("Delete what I left by hand.")
    assert len(hall.public) == 1


async def test_it_does_not_sit_out_a_rate_limit(hall, monkeypatch):
    monkeypatch.setattr(self_test, "CALL_SECONDS", 100)  # too long for simcord to wait out

    async def limited(*_, **__):
        await hall.env.external_wait(asyncio.Event().wait(), reason="a rate limit")

    monkeypatch.setattr(discord.TextChannel, "create_thread", limited)

    mona = hall.manager()
    await mona.slash("staff check")
    await hall.wait(101)

    (failure,) = failures(mona.screen)
    assert failure.startswith("Open a thread. Discord did not answer in time")
