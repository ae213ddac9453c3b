"""Play the real bot in a browser, offline and with no token."""

import argparse
import asyncio
from importlib.util import find_spec

from bot.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=0, help="a port on 127.0.0.1 (default: any free one)")
    parser.add_argument("--no-browser", action="store_true", help="print the address without opening it")


def main(options: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise UserError('The demo needs simcord. In the project\'s folder, run: pip install ".[demo]"')
    if not 0 <= options.port <= 65535:
        raise UserError("--port must be from 0 to 65535.")
    from bot.demo import serve

    asyncio.run(
        serve(options.port, announce=lambda text: print(text, flush=True), browse=not options.no_browser)
    )
    return 0
