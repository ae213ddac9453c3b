"""The examples in the guide to the effect language, and the card text that is shown under each.

A TOML block's first line names its game and what it is written on. Its examples are parted by blank lines,
unless it is a whole set.
"""

import re
from textwrap import wrap

from rules.games import GAMES
from rules.sets import read

ARROW = "# →"
WHOLE_SET = "a whole set"
_PROGRAM = '[[program]]\nid = "P1"\nname = "Oar"\nlevel = 1\ncost = 1\n'
HOSTS = {
    WHOLE_SET: "",
    "on a VT": '[[line]]\nnumber = 1\nname = "Oar"\nelement = "water"\n',
    "on an Ally": '[[ally]]\nnumber = 1\nname = "Oar"\n',
    "on a Boost": '[[boost]]\nnumber = 1\nname = "Oar"\n',
    "on a Reinforcement": '[[reinforcement]]\nnumber = 1\nname = "Oar"\n',
    "on a waifur": '[[waifur]]\nid = "W1"\nname = "Oar"\nlevel = 1\nhp = 9\n',
    "on a support": _PROGRAM + 'type = "support"\npp = 1\n',
    "on a weapon": _PROGRAM + 'type = "weapon"\npp = 1\n',
    "on a skill": _PROGRAM + 'type = "skill"\n',
}
_BLOCK = re.compile(r"(?<=```toml\n)(.*?)\n(.*?)(?=```)", re.DOTALL)


def _examples(heading, body):
    """Each as its game, its host and its lines without the card text."""
    name, host = heading.removeprefix("# ").split(", ")
    (game,) = [each for each in GAMES.values() if each.name == name]
    for example in [body] if host == WHOLE_SET else body.split("\n\n"):
        yield game, host, re.sub(rf"(?m)^{ARROW}.*\n?", "", example).strip()


def _compiled(game, host, written):
    return read(game, "a.toml", (HOSTS[host] + written).encode()).card_set


def compiled_examples(guide):
    examples = (each for block in _BLOCK.findall(guide) for each in _examples(*block))
    return [(game, _compiled(game, host, written)) for game, host, written in examples]


def _with_text(game, host, written):
    card_set = _compiled(game, host, written)
    if host == WHOLE_SET:
        texts = {card.name: card.text for card in reversed(card_set.cards)}
        lines = ["", *(f"{name}: {' '.join(text.split())}" for name, text in reversed(texts.items()) if text)]
    else:
        lines = card_set.cards[0].text.splitlines()
    shown = (f"{ARROW} {part}" if part else "" for line in lines for part in wrap(line, 112) or [""])
    return "\n".join([written, *shown])


def with_current_text(guide):
    def block(found):
        return f"{found[1]}\n" + "\n\n".join(_with_text(*each) for each in _examples(*found.groups())) + "\n"

    return _BLOCK.sub(block, guide)
