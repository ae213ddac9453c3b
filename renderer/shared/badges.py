"""A set's statuses and counters, and lasting changes, as chips and as words."""

from collections.abc import Sequence

from renderer.drawing import icons
from renderer.drawing.chips import Chip
from renderer.drawing.theme import Tones
from rules.core.engine.views import Badge

LASTING_FILL = (196, 204, 240)


def _mark_chip(badge: Badge) -> Chip:
    name = badge.name.lower()
    return Chip(badge.words, str(badge.count or ""), (icons.invented(name),), Tones.invented(name).light)


def badge_chips(badges: Sequence[Badge]) -> tuple[Chip, ...]:
    """The changes share one chip, since the text under the board spells each out."""
    marks, changes = [each for each in badges if each.is_mark], [e.words for e in badges if not e.is_mark]
    if not changes:
        return tuple(map(_mark_chip, marks))
    brief = str(len(changes)) if len(changes) > 1 else ""
    return (*map(_mark_chip, marks), Chip(", ".join(changes), brief, (icons.HOURGLASS,), LASTING_FILL))


def with_badges(chip: Chip, badges: Sequence[Badge]) -> Chip:
    """For a card that is itself drawn as a chip."""
    extras = badge_chips(badges)
    label = " · ".join((chip.label, *(each.label for each in extras)))
    return chip._replace(label=label, icons=(*chip.icons, *(each.icons[0] for each in extras[:2])))


def badge_words(badges: Sequence[Badge]) -> list[str]:
    return [badge.words for badge in badges]
