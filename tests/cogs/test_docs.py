"""The Markdown files link only to what exists, and name only commands and options that exist."""

import argparse
import re
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from discord import app_commands

from bot.cli import COMMANDS
from bot.demo.commands import DemoCommands

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))}
FENCE = re.compile(r"```.*?```", re.DOTALL)
SPAN = re.compile(r"`([^`]+)`")


def spans(text):
    return [" ".join(span.split()) for span in SPAN.findall(FENCE.sub("", text))]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", FENCE.sub("", PAGES[page]), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_resolves():
    links = [
        (page, link)
        for page, text in PAGES.items()
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', SPAN.sub("", FENCE.sub("", text)))
        if "://" not in link
    ]
    assert links
    assert [(page, link) for page, link in links if not resolves(page, link)] == []


async def test_the_docs_name_every_slash_command_and_no_other(hall):
    demo = DemoCommands(hall.env, hall.env.bot, clock=None)
    every = (*hall.env.bot.tree.walk_commands(), demo, *demo.commands)
    commands = {command.qualified_name: command for command in every}
    named = set()
    for use in (span for text in PAGES.values() for span in spans(text) if re.match(r"/[a-z]", span)):
        name = re.split(r" \[?\w+:", use[1:])[0]
        assert name in commands, use
        options = {option.display_name for option in getattr(commands[name], "parameters", ())}
        assert set(re.findall(r" \[?(\w+):", use)) <= options, use
        named.add(name)
    assert {name for name, each in commands.items() if isinstance(each, app_commands.Command)} <= named


def help_for(words, capsys):
    """The help of a subcommand, such as ["set", "check"]. Empty if its parser refuses the words."""
    parser = argparse.ArgumentParser()
    import_module(f"bot.cli.{words[0]}").add_arguments(parser)
    with suppress(SystemExit):
        parser.parse_args([*words[1:], "--help"])
    return capsys.readouterr().out


def test_the_docs_name_every_duelhall_subcommand_and_no_other(capsys):
    named = set()
    for text in PAGES.values():
        for line in (*spans(text), *"\n".join(FENCE.findall(text)).splitlines()):
            if use := re.search(r"(?:^|\s)(?:duelhall )+([a-z]+(?: [a-z]+)?)(.*)", line):
                words = use[1].split()
                assert words[0] in COMMANDS, line
                usage = help_for(words, capsys)
                assert usage, line
                assert set(re.findall(r"--[\w-]+", use[2])) <= set(re.findall(r"--[\w-]+", usage)), line
                named.add(words[0])
    assert named == set(COMMANDS)
