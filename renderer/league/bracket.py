"""An elimination bracket: each side is a band of rounds, from left to right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PIL import Image

from renderer.drawing.canvas import WIDTH, Box, panel, place, shade, stamp
from renderer.drawing.encoding import encoded
from renderer.drawing.icons import CROWN
from renderer.drawing.picture import Picture
from renderer.drawing.shapes import silhouette
from renderer.drawing.text import fitted, tidy_name
from renderer.drawing.theme import EDGE, GOLD, GOOD, MUTED, NIGHT, PANEL, WHITE, mix
from renderer.league.page import FADED, INNER, MARGIN, alt_text, one_line, page
from renderer.league.visible_rounds import Column, windows
from rules.league.brackets import Bout, champion

_SEAT, _BETWEEN, _GUTTER, _PADDING, _SCORE = 54, 14, 36, 16, 40
_PITCH = 2 * _SEAT + _BETWEEN
_HEADINGS, _BANNER = 64, 132


@dataclass(frozen=True, slots=True)
class _Facts:
    names: Mapping[int, str]
    scores: Mapping[str, tuple[int, int]]

    def name(self, player: int) -> str:
        return tidy_name(self.names[player], list(self.names).index(player))

    def describe(self, bout: Bout[int]) -> str:
        """One match, in words for alt text."""
        first, second = (self.name(player) for player in bout.players if player is not None)
        score = " ({}–{})".format(*self.scores[bout.slot]) if bout.slot in self.scores else ""
        outcome = "" if bout.winner is None else f", won by {self.name(bout.winner)}"
        return f"{bout.name}: {first} against {second}{score}{outcome}."


def _draw_bout(image: Image.Image, bout: Bout[int], box: Box, facts: _Facts) -> None:
    place(image, panel(box.size, 14, PANEL, GOOD if bout.ready else EDGE, 3), box.corner)
    shade(image, Box(box.x + _PADDING, box.middle[1] - 1, box.width - 2 * _PADDING, 2), EDGE, 150)
    score, settled = facts.scores.get(bout.slot), bout.winner is not None or bout.walkover
    room = box.width - 2 * _PADDING - _SCORE * bool(score)
    for seat, player in enumerate(bout.players):
        y = box.y + seat * _SEAT + _SEAT // 2
        if player is None:
            if bout.walkover:
                stamp(image, fitted("bye", room, 34, 34, bold=False), (box.x + _PADDING, y), FADED, "lm")
            continue
        standing = player == bout.winner or not settled
        name = fitted(facts.name(player), room, 38, 32, bold=standing)
        stamp(image, name, (box.x + _PADDING, y), WHITE if standing else FADED, "lm")
        if score:
            colour = GOLD if player == bout.winner else WHITE if standing else FADED
            stamp(image, fitted(str(score[seat]), _SCORE, 38, 30), (box.right - _PADDING, y), colour, "rm")


def _join(image: Image.Image, source: Box, target: Box) -> None:
    bend, start, end = source.right + _GUTTER // 2, source.middle[1], target.middle[1]
    for line in (
        Box(source.right, start - 2, _GUTTER // 2, 4),
        Box(bend - 2, min(start, end) - 2, 4, abs(end - start) + 4),
        Box(bend, end - 2, _GUTTER // 2, 4),
    ):
        shade(image, line, EDGE, 255)


def _height(window: Sequence[Column]) -> int:
    return _HEADINGS + len(window[0]) * _PITCH


def _draw_window(image: Image.Image, window: Sequence[Column], top: int, facts: _Facts) -> None:
    width = (INNER + _GUTTER) // max(2, len(window)) - _GUTTER
    sources: dict[str, list[Box]] = {}
    for depth, column in enumerate(window):
        x = MARGIN + depth * (width + _GUTTER)
        stamp(image, fitted(column[0].name, width, 34, 26), (x, top + _HEADINGS // 2), MUTED, "lm")
        for row, bout in enumerate(column):
            feeders = sources.get(bout.slot, [])
            y = sum(box.y for box in feeders) // len(feeders) if feeders else top + _HEADINGS + row * _PITCH
            box = Box(x, y, width, 2 * _SEAT)
            for feeder in feeders:
                _join(image, feeder, box)
            _draw_bout(image, bout, box, facts)
            sources.setdefault(bout.feeds, []).append(box)


def _draw_champion(image: Image.Image, name: str, top: int) -> None:
    box = Box(MARGIN, top + 6, INNER, _BANNER - 18)
    place(image, panel(box.size, 18, mix(GOLD, NIGHT, 0.86), GOLD, 3), box.corner)
    crown, words = silhouette(CROWN, 72), fitted(name, INNER - 180, 64, 40)
    x = (WIDTH - crown.width - 24 - words.width) // 2
    stamp(image, crown, (x, box.middle[1]), GOLD, "lm")
    stamp(image, words, (x + crown.width + 24, box.middle[1]), GOLD, "lm")


def _footnote(bouts: Sequence[Bout[int]], shown: Sequence[Bout[int]]) -> str:
    ready, seen = (sum(bout.ready for bout in each) for each in (bouts, shown))
    if seen < ready:
        return f"Part of the bracket, with {seen} of the {ready} open matches (in green)"
    part = ["Part of the bracket"] if len(shown) < len(bouts) else []
    return " · ".join(part + (["Open matches are in green"] if ready else []))


def bracket_picture(
    title: str, bouts: Sequence[Bout[int]], names: Mapping[int, str], scores: Mapping[str, tuple[int, int]]
) -> Picture:
    """`scores` are by slot, in the order of the bout's players."""
    facts, bands, winner = _Facts(names, scores), windows(bouts), champion(bouts)
    shown = [bout for window in bands for column in window for bout in column]
    height = sum(map(_height, bands)) - _BETWEEN + _BANNER * (winner is not None)
    image, y = page(title, "", height, _footnote(bouts, shown))
    opening = f"{one_line(title)}: {'the' if len(shown) == len(bouts) else 'part of the'} bracket."
    if winner is not None:
        _draw_champion(image, facts.name(winner), y)
        y += _BANNER
        opening += f" {facts.name(winner)} is the champion."
    for window in bands:
        _draw_window(image, window, y, facts)
        y += _height(window)
    # Open matches come first, and then the latest.
    matches = [bout for bout in shown if bout.ready]
    matches += [bout for bout in reversed(shown) if not bout.ready and None not in bout.players]
    total = sum(None not in bout.players for bout in bouts)
    return encoded(image, alt_text(opening, [facts.describe(bout) for bout in matches], total))
