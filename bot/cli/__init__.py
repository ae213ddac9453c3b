"""The `duelhall` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from bot.cli import backup, card, deck, demo, doctor, health, league, reproduce, rule, run, simulate
from bot.cli import set as card_set
from bot.errors import RefusalError

COMMANDS = {
    "run": run,
    "health": health,
    "doctor": doctor,
    "backup": backup,
    "reproduce": reproduce,
    "demo": demo,
    "card": card,
    "rule": rule,
    "deck": deck,
    "set": card_set,
    "league": league,
    "simulate": simulate,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="duelhall", description="Trading card games in Discord.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(main=module.main)
    options = parser.parse_args(arguments)
    try:
        return int(options.main(options))
    except RefusalError as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again as it flushed on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
