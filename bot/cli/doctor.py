"""Check the settings, the database and the fonts. It reaches no network."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.cli.run import add_arguments
from bot.errors import RefusalError

__all__ = ["add_arguments", "main"]

_SCRIPTS = {"Latin": "A", "Arabic": "ع", "Japanese": "語", "emoji": "🎴"}


def _settings(database: Path | None) -> str:
    from bot.settings import read_settings

    secret = read_settings(database).token
    token = secret.get_secret_value().strip() if secret else ""
    if not token:
        raise RefusalError("DISCORD_TOKEN is not set")
    if not (token.isascii() and token.isprintable()):
        raise RefusalError("DISCORD_TOKEN holds characters that no token has")
    return "valid, and a token is set"


def _fonts() -> str:
    from renderer import fonts

    for script, character in _SCRIPTS.items():
        if not (fonts.font_for(character) and fonts.lettering(character, 24).getbbox()):
            raise RefusalError(f"none can draw {script}. Install Duelhall again")
    return ", ".join(_SCRIPTS)


def _database_checks(database: Path | None) -> dict[str, Callable[[], str]]:
    from bot.settings import read_settings
    from bot.store import checks

    try:
        path = database or read_settings().database
    except RefusalError:
        return {}  # the check of the settings says why
    named: dict[str, Callable[[Path], str]] = {
        "SQLite": checks.library,
        "Database version": checks.version,
        "Database integrity": checks.integrity,
        "Database writable": checks.writable,
        "Free space": checks.free_space,
    }
    return {name: partial(check, path) for name, check in named.items()}


def main(options: argparse.Namespace) -> int:
    checks: dict[str, Callable[[], str]] = {
        "Settings": partial(_settings, options.database),
        **_database_checks(options.database),
    }
    faults = 0
    for name, check in {**checks, "Fonts": _fonts}.items():
        try:
            print(f"ok     {name}: {check()}")
        except Exception as error:  # noqa: BLE001
            print(f"FAULT  {name}: {error}")
            faults += 1
    return 1 if faults else 0
