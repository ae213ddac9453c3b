"""The life of the `duelhall run` process, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import aiohttp
import discord

from bot.client import Duelhall, create_bot
from bot.errors import UserError
from bot.hosting.backoff import Backoff
from bot.hosting.heartbeat import Heartbeat
from bot.hosting.logs import scrubbed, start_logging
from bot.hosting.memory import keep_trimming
from bot.settings import Settings
from bot.store.database import DatabaseError

THREADS = 2

log = logging.getLogger(__name__)


def serve(settings: Settings, token: str) -> None:
    """Runs the bot until SIGTERM or Ctrl+C."""
    # The bot has no use for voice, so the absence of its libraries deserves no warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    start_logging(token, sys.stderr)
    try:
        asyncio.run(_until_stopped(settings, token))
    except discord.LoginFailure:
        raise UserError("Discord refused DISCORD_TOKEN. Reset the token in the Developer Portal.") from None
    except DatabaseError as error:
        raise UserError(str(error)) from None
    except (
        aiohttp.ClientError,
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
        OSError,
    ) as error:
        why = scrubbed(str(error), token) or "it did not answer"
        raise UserError(f"Cannot connect to Discord: {why}") from None


async def _until_stopped(settings: Settings, token: str) -> None:
    serving = asyncio.current_task()
    assert serving is not None
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
    with suppress(asyncio.CancelledError):
        async with create_bot(settings) as bot:
            await bot.login(token)
            log.info("Logged in as %s. Invite it to a server with %s", bot.user, bot.invite_link)
            tune_interpreter()
            await _stay_connected(bot)


def tune_interpreter() -> None:
    """Keeps the event loop's pauses short."""
    gc.freeze()  # everything loaded so far lives forever, so collections can skip it
    # A full collection stops the loop for 0.2 s at 900 matches. By default one came every five seconds.
    gc.set_threshold(10_000, 5, 40)
    gc.enable()
    # More drawing threads would only compete with the event loop for the GIL.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    sys.setswitchinterval(0.001)  # how long the loop waits for a thread that is drawing


async def _stay_connected(bot: Duelhall) -> None:
    """Call it once this process holds the database lock, which also covers the files beside it."""
    backoff, heartbeat = Backoff(bot.settings.database), Heartbeat(bot.settings.database)
    chores = [
        asyncio.create_task(heartbeat.keep(lambda: bot.game_time.running)),
        asyncio.create_task(keep_trimming()),
    ]
    try:
        if bot.settings.backoff:
            await backoff.wait()
        chores.append(asyncio.create_task(backoff.reset_once_healthy()))
        await bot.connect()
    except asyncio.CancelledError:
        log.info("Stopping")
        backoff.reset()
        raise
    finally:
        for chore in chores:
            chore.cancel()
