"""Formats text for Discord. Text from users and set files goes through `plain`, which escapes it."""

import re
from collections.abc import Callable, Iterable, Sequence

from bot.records import MatchRecord, MatchSettings
from bot.records.clock import DAY, HOUR, MINUTE, Pace
from bot.records.dates import TIME_MARK, without_times
from renderer.drawing.text import clipped as clipped  # noqa: PLC0414 - the cogs take it from here
from rules.core.engine.events import Line, LogKind, closed, with_names
from rules.core.text.wording import counted
from rules.games import GAMES

_MARKUP = re.compile(r"([\\*_~`|<>\[\]#])")
_LIST_MARK = re.compile(r"(?m)^(\s*\d*)(-|(?<=\d)\.)(?=\s)")
_LINK_OR_PING = re.compile(r"(@|:(?=\S)|\.(?=[A-Za-z]{2,}/))")
_COMMAND = re.compile(r"(?<![^\s(])/(?=[a-z])")
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f\u2028-\u202e\u2066-\u2069]")
_LOOKALIKES = dict(zip("\\*_~`|<>[]", "⧵∗＿∼ˋ∣‹›［］", strict=True))
_INLINE_MARKUP = re.compile(r"[\\*~`|<>\[\]]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")

HEADING_MARK = "-# "
SCORE_MARK = "🏅 "
BY_HAND = "✋ has cards played by hand"
PACES = {Pace.LIVE: "Live pace: a time bank", Pace.SLOW: "Slow pace: a day a turn"}


def plain(text: str) -> str:
    text = _COMMAND.sub("/\u200b", _MARKUP.sub(r"\\\1", _CONTROLS.sub("", text)))
    return _LINK_OR_PING.sub("\\1\u200b", _LIST_MARK.sub(r"\1\\\2", text))


def quoted(text: str) -> str:
    """It ends in a line break, since some clients carry a quote on to the next empty line."""
    return "".join(f"> {plain(line)}\n" for line in text.splitlines() if line.strip())


def unmarked(text: str) -> str:
    """Like `plain`, but for one line of a notification, where a backslash would show."""
    line = _CONTROLS.sub("", " ".join(text.split()))
    return _LINK_OR_PING.sub("\\1\u200b", _INLINE_MARKUP.sub(lambda found: _LOOKALIKES[found[0]], line))


def roughly(seconds: float) -> str:
    """A time left, in words. It is rounded down, with 1% of slack for the time spent sending it."""
    seconds *= 1.01
    units = ((DAY, "day", 2), (HOUR, "hour", 2), (MINUTE, "minute", 1))
    size, name = next(((size, name) for size, name, least in units if seconds >= least * size), (1, "second"))
    return counted(max(0, int(seconds // size)), name)


def bold_name(name: str) -> str:
    return f"**{plain(' '.join(name.split())) or '?'}**"


def told(text: str, names: Sequence[str]) -> str:
    """Escapes text from the engine, and fills in the players' names."""
    return with_names(plain(text), [bold_name(name) for name in names])


def relative(timestamp: int) -> str:
    return f"<t:{timestamp}:R>"


def when(timestamp: int) -> str:
    return f"<t:{timestamp}:F> ({relative(timestamp)})"


def with_times(text: str, escape: Callable[[str], str]) -> str:
    """Escapes text from a service, and shows the times that `time_words` wrote in the reader's own zone."""
    marked, times = without_times(text)
    return re.sub(TIME_MARK, lambda _: f"<t:{times.pop(0)}:F>", escape(marked))


def terms_line(terms: MatchSettings) -> str:
    house = f" · House rules: {plain(terms.house_rules)}" if terms.house_rules else ""
    by_hand = " · ✋ Some cards are played by hand" if terms.by_hand else ""
    rated = " · Rated" if terms.rated else ""
    return f"{GAMES[terms.game].name}{rated} · {PACES[terms.pace]}{house}{by_hand}"


def event_name(record: MatchRecord) -> str:
    """The league and round, or else the game's name. The caller must pass it through `plain`."""
    return record.league.words if record.league else GAMES[record.terms.game].name


def paragraphs(lines: Iterable[Line], names: Sequence[str]) -> list[str]:
    """An action and its effects read as one line."""
    result: list[str] = []
    joinable = False
    for kind, text in lines:
        words = told(text, names)
        if kind is LogKind.EFFECT and joinable and len(result[-1]) < 300:
            result[-1] += f" {words}"
        else:
            result.append({LogKind.HEADING: HEADING_MARK, LogKind.SCORE: SCORE_MARK}.get(kind, "") + words)
        joinable = kind in (LogKind.ACTION, LogKind.EFFECT)
    return list(map(closed, result))


def pages(
    lines: Iterable[str], most_lines: int, most_characters: int, *, from_the_end: bool = False
) -> list[str]:
    """`from_the_end` makes the last page the full one, as suits a log."""
    direction = -1 if from_the_end else 1
    result: list[list[str]] = []
    space = 0
    for line in [clipped(line, most_characters - 1) for line in lines][::direction]:
        if len(line) >= space or len(result[-1]) == most_lines:
            result.append([])
            space = most_characters
        result[-1].append(line)
        space -= len(line) + 1
    return ["\n".join(page[::direction]) for page in result[::direction]]


def sharing(texts: Sequence[str], most_characters: int) -> list[str]:
    """Cut the longest texts, and no others, until all of them fit."""
    lengths = sorted(map(len, texts))
    for done, length in enumerate(lengths):
        if length * (len(texts) - done) > most_characters:
            return [clipped(text, most_characters // (len(texts) - done)) for text in texts]
        most_characters -= length
    return list(texts)
