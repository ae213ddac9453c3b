"""Connect to Discord and serve matches."""

import argparse
import gc
from pathlib import Path

from bot.errors import RefusalError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database", type=Path, help="the SQLite file (default: DUELHALL_DATABASE or duelhall.db)"
    )


def main(options: argparse.Namespace) -> int:
    from bot.settings import read_settings

    settings = read_settings(options.database)
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise RefusalError("DISCORD_TOKEN is not set. Set it to your bot's token, or try `duelhall demo`.")
    if not (token.isascii() and token.isprintable()):
        raise RefusalError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    gc.disable()  # collecting while everything loads finds nothing, and `serve` turns it back on
    from bot.serving import serve

    serve(settings, token)
    return 0
