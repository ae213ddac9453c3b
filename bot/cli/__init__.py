"""The `duelhall` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from bot.errors import UserError

COMMANDS = (
    *("run", "health", "doctor", "backup", "restore", "reproduce"),
    *("demo", "card", "rule", "deck", "set", "league", "simulate"),
)
"""Each command is the module of the same name."""


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="duelhall", description="Trading card games in Discord.")
    parser.add_argument("--version", action="version", version=f"duelhall {version('duelhall')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    arguments = sys.argv[1:] if arguments is None else arguments
    # Importing only the command that was asked for saves most of them a second.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = import_module(f"bot.cli.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(main=module.main)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has "ó" or curly quotes
    try:
        return int(options.main(options))
    except UserError as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The pipe was closed early, as by `head`. Python would raise again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
