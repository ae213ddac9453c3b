"""Turns the names of commands in the bot's own text into mentions, which a reader can tap."""

import re
from collections.abc import Mapping

from cogs.ui.text import plain, with_times

_CODE_OR_COMMAND = re.compile(
    r"(?s)(?<!\\)(?:```.*?```|`[^`\n]*`)|(?<![^\s(])/([a-z_]+(?: [a-z_]+){0,2})(?![\w/])"
)
_QUOTATION_OR_COMMAND = re.compile(r"(“[^”]*”)|(?<![^\s(])/\u200b")


def with_mentions(text: str, ids: Mapping[str, int]) -> str:
    """`ids` is by full name, as in "deck import". Code, and text from `plain`, are left alone."""

    def mention(found: re.Match[str]) -> str:
        words = (found[1] or "").split()
        for count in range(len(words), 0, -1):
            if (name := " ".join(words[:count])) in ids:
                return " ".join([f"</{name}:{ids[name]}>", *words[count:]])
        return found[0]

    return _CODE_OR_COMMAND.sub(mention, text) if "/" in text else text


def plain_but_for_commands(text: str) -> str:
    """Escapes an error's message. The commands that it names can become mentions, unless it quotes them."""
    return _QUOTATION_OR_COMMAND.sub(lambda found: found[1] or "/", with_times(text, plain))
