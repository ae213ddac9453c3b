"""Replace the database with a backup, keeping a copy of the old one. Stop the bot first."""

import argparse
import sys
from pathlib import Path

from bot.cli import run
from bot.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the backup, or - for standard input")
    run.add_arguments(parser)


def main(options: argparse.Namespace) -> int:
    import sqlite3

    from bot.services.privacy.restoring import restore
    from bot.settings import read_settings
    from bot.store import checks
    from bot.store.files import DatabaseError, InUseError

    database = read_settings(options.database).database
    try:
        restored = restore(database, sys.stdin.buffer if options.file == "-" else Path(options.file))
    except InUseError:
        raise UserError(f"The bot is running on {database}. Stop it, and then restore.") from None
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise UserError(f"Cannot restore {options.file}: {str(error).rstrip('.')}.") from None
    print(f"Restored {database}: {checks.contents(database)}.")
    if restored.members or restored.servers:
        members = checks.counted(restored.members, "member")
        servers = checks.counted(restored.servers, "server")
        print(f"Left out {members} and {servers} whose data was deleted after the backup.")
    if restored.replaced:
        print(f"The database that it replaced is now {restored.replaced}, which expires like a daily backup.")
    return 0
