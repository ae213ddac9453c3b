"""Connect to Discord and serve matches."""

import argparse
import asyncio
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from pydantic import ValidationError

from bot.client import create_bot
from bot.errors import RefusalError
from bot.settings import Settings
from bot.store.database import DatabaseError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database", type=Path, help="the SQLite file (default: DUELHALL_DATABASE or duelhall.db)"
    )


def main(options: argparse.Namespace) -> int:
    try:
        settings = Settings(database=options.database) if options.database else Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        raise RefusalError(f"DUELHALL_{str(problem['loc'][0]).upper()}: {problem['msg']}.") from None
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise RefusalError("DISCORD_TOKEN is not set. Set it to your bot's token, or try `duelhall demo`.")
    if not (token.isascii() and token.isprintable()):
        raise RefusalError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    try:
        asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        raise RefusalError(
            "Discord refused DISCORD_TOKEN. Reset the token in the Developer Portal."
        ) from None
    except DatabaseError as error:
        raise RefusalError(str(error)) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, OSError) as error:
        raise RefusalError(f"Cannot connect to Discord: {error}") from None
    return 0


async def _serve(settings: Settings, token: str) -> None:
    # The bot has no use for voice, so the absence of its libraries deserves no warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    serving = asyncio.current_task()
    assert serving is not None
    with suppress(NotImplementedError):  # Windows has no such signal
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    with suppress(asyncio.CancelledError):
        async with create_bot(settings) as bot:
            await bot.login(token)
            discord.utils.setup_logging()
            print(f"Logged in as {bot.user}. Invite it to a server with:\n{bot.invite_link}", flush=True)
            await bot.connect()
