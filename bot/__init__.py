"""Duelhall's client and services. `Settings` and `create_bot` are the public names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.client import create_bot
    from bot.settings import Settings

__all__ = ["Settings", "create_bot"]

_HOMES = {"Settings": "bot.settings", "create_bot": "bot.client"}


def __getattr__(name: str) -> Any:
    """Imports lazily: loading discord.py takes a second, and most CLI commands do not need it."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
