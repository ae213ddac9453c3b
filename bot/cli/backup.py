"""Copy the database to a file. The bot may be running."""

import argparse
from pathlib import Path

from bot.cli import run
from bot.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where the copy goes")
    parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")
    run.add_arguments(parser)


def main(options: argparse.Namespace) -> int:
    import sqlite3

    from bot.settings import read_settings
    from bot.store.files import DatabaseError, back_up

    source, target = read_settings(options.database).database, options.file
    try:
        if target.is_dir() or not target.parent.is_dir():
            raise DatabaseError("name a file, in a folder that exists")
        if target.exists() and not options.overwrite:
            raise DatabaseError("that file exists. Add --overwrite to replace it")
        back_up(source, target)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise UserError(f"Cannot copy {source} to {target}: {error}.") from None
    print(f"Copied {source} to {target} ({target.stat().st_size / 1e6:,.1f} MB).")
    return 0
