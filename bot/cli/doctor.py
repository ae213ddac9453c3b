"""Check the settings, the database, its backups and the fonts. It reaches no network."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.cli import run
from bot.errors import UserError

add_arguments = run.add_arguments

_SCRIPTS = {"Latin": "A", "Arabic": "ع", "Japanese": "語", "emoji": "🎴"}


def _settings(database: Path | None) -> str:
    from bot.settings import read_settings, token_of

    token_of(read_settings(database))
    return "valid, and a token is set"


def _fonts() -> str:
    from renderer.drawing import fonts

    for script, character in _SCRIPTS.items():
        if not (fonts.font_for(character) and fonts.lettering(character, 24).getbbox()):
            raise UserError(f"none can draw {script}. Install Duelhall again")
    return ", ".join(_SCRIPTS)


def _database_checks(database: Path | None) -> dict[str, Callable[[], str]]:
    from bot.settings import read_settings
    from bot.store import checks

    try:
        settings = read_settings(database)
    except UserError:
        return {}  # the settings check reports the reason
    named: dict[str, Callable[[Path], str]] = {
        "SQLite": checks.library,
        "Database version": checks.version,
        "Database integrity": checks.integrity,
        "Database writable": checks.writable,
        "Free space": checks.free_space,
        "Contents": checks.contents,
        "Last backup": partial(checks.last_backup, wanted=settings.backups > 0),
    }
    return {name: partial(check, settings.database) for name, check in named.items()}


def main(options: argparse.Namespace) -> int:
    checks: dict[str, Callable[[], str]] = {
        "Settings": partial(_settings, options.database),
        **_database_checks(options.database),
        "Fonts": _fonts,
    }
    faults = 0
    for name, check in checks.items():
        try:
            print(f"ok     {name}: {check()}")
        except Exception as error:  # noqa: BLE001
            print(f"FAULT  {name}: {error}")
            faults += 1
    return 1 if faults else 0
