"""Reproduce a bug that stopped a match, or list those bugs. It changes nothing."""

import argparse
import json
import traceback
from datetime import UTC, datetime

from bot.cli import run
from bot.errors import UserError
from bot.records.incidents import Incident

LISTED = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", nargs="?", metavar="REFERENCE", help="leave it out for a list")
    run.add_arguments(parser)


def _line(incident: Incident) -> str:
    when = f"{datetime.fromtimestamp(incident.at, UTC):%Y-%m-%d %H:%M} UTC"
    where = f"match {incident.match_id}  {incident.game}  release {incident.release}"
    return f"{incident.reference}  {when}  {where}  {incident.action}"


def _run_again(incident: Incident, sources: list[str]) -> int:
    import asyncio

    from bot.services.matches.reproducing import reproduce
    from rules.runner.changes import EngineError

    print(_line(incident), json.dumps(incident.arguments)[:200])
    print(f"Sets: {' '.join(incident.sets)}\n\nThen:\n{incident.traceback}")
    try:
        asyncio.run(reproduce(incident, sources))
    except Exception as error:  # noqa: BLE001
        cause = error.__cause__ if isinstance(error, EngineError) else error
        print(f"Now:\n{''.join(traceback.format_exception(cause))}\nIt still fails.")
        return 1
    print("It no longer fails. A player can resume the match, under Options.")
    return 0


def main(options: argparse.Namespace) -> int:
    import sqlite3

    from bot.settings import read_settings
    from bot.store import files, incidents

    path = read_settings(options.database).database
    try:
        with files.reading(path) as sql:
            if options.reference is None:
                print("\n".join(map(_line, incidents.latest(sql, LISTED))) or "No bug has stopped a match.")
                return 0
            if (incident := incidents.find(sql, options.reference.strip().lower())) is None:
                raise UserError("No incident has that reference. Leave it out for a list.")
            sources = incidents.sources(sql, incident)
    except (sqlite3.Error, files.DatabaseError) as error:
        raise UserError(f"Cannot read {path}: {error}.") from None
    return _run_again(incident, sources)
