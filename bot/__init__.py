"""Duelhall's client and services. `Settings` and `create_bot` are the public names."""

from bot.client import create_bot
from bot.settings import Settings

__all__ = ["Settings", "create_bot"]
