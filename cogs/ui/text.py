"""Words for Discord. Whatever a person or a set file wrote passes through `plain`, and so stays text."""

import re
from collections.abc import Iterable, Sequence

from bot.clock import Pace
from bot.records import Terms
from rules.core.events import Beat, Line, with_names
from rules.games import GAMES

_MARKUP = re.compile(r"([\\*_~`|<>\[\]#])")
_LIST_MARK = re.compile(r"(?m)^(\s*\d*)(-|(?<=\d)\.)(?=\s)")
_LINK_OR_PING = re.compile(r"(@|:(?=\S)|\.(?=[A-Za-z]{2,}/))")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f\u2028-\u202e\u2066-\u2069]")

HEADING_MARK = "-# "
SCORE_MARK = "🏅 "
PACES = {Pace.LIVE: "Live pace: a time bank", Pace.SLOW: "Slow pace: a day a turn"}


def plain(text: str) -> str:
    text = _MARKUP.sub(r"\\\1", _CONTROLS.sub("", text))
    return _LINK_OR_PING.sub("\\1\u200b", _LIST_MARK.sub(r"\1\\\2", text))


def bold_name(name: str) -> str:
    return f"**{plain(' '.join(name.split())) or '?'}**"


def told(text: str, names: Sequence[str]) -> str:
    """The rules' words, with the players' names put in."""
    return with_names(plain(text), [bold_name(name) for name in names])


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\ ") + "…"


def relative(timestamp: int) -> str:
    return f"<t:{timestamp}:R>"


def terms_line(terms: Terms) -> str:
    house = f" · House rules: {plain(terms.house_rules)}" if terms.house_rules else ""
    return f"{GAMES[terms.game].name} · {PACES[terms.pace]}{house}"


def paragraphs(lines: Iterable[Line], names: Sequence[str]) -> list[str]:
    """An action and its effects read as one line."""
    result: list[str] = []
    joinable = False
    for beat, text in lines:
        words = told(text, names)
        if beat is Beat.EFFECT and joinable and len(result[-1]) < 300:
            result[-1] += f" {words}"
        else:
            result.append({Beat.HEADING: HEADING_MARK, Beat.SCORE: SCORE_MARK}.get(beat, "") + words)
        joinable = beat in (Beat.ACTION, Beat.EFFECT)
    return result


def _latest(lines: Sequence[str], most_lines: int, most_characters: int) -> list[str]:
    """As many of the last lines as fit."""
    kept: list[str] = []
    for line in reversed(lines[-most_lines:]):
        most_characters -= len(line) + 1
        if most_characters < 0:
            break
        kept.insert(0, line)
    return kept


def pages(lines: Sequence[str], most_lines: int, most_characters: int) -> list[str]:
    """Filled from the end, so that the last page is a full one."""
    result: list[str] = []
    lines = [clipped(line, most_characters - 1) for line in lines]
    while page := _latest(lines, most_lines, most_characters):
        result.insert(0, "\n".join(page))
        lines = lines[: -len(page)]
    return result
