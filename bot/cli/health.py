"""Say whether the bot is running and connected to Discord."""

import argparse

from bot.cli import run
from bot.errors import UserError

add_arguments = run.add_arguments


def main(options: argparse.Namespace) -> int:
    from bot.hosting.heartbeat import Heartbeat
    from bot.settings import read_settings

    database = read_settings(options.database).database
    if not Heartbeat(database).is_fresh:
        raise UserError(f"No bot that uses {database} is running and connected to Discord.")
    print("The bot is running and connected to Discord.")
    return 0
