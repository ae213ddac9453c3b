"""Connect to Discord and serve matches."""

import argparse
import gc
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database", type=Path, help="the SQLite file (default: DUELHALL_DATABASE or duelhall.db)"
    )


def main(options: argparse.Namespace) -> int:
    from bot.settings import read_settings, token_of

    settings = read_settings(options.database)
    token = token_of(settings)
    gc.disable()  # there is no garbage while modules load, and `serve` turns it back on
    from bot.hosting.serving import serve

    serve(settings, token)
    return 0
