"""Notes which cards each picture was drawn from, since its pixels cannot be searched for a name."""

from dataclasses import fields, is_dataclass

from renderer.shared.painter import Painter
from rules.core.engine.cards import Card


def _names_in(value):
    if isinstance(value, Card):
        yield value.name
    elif isinstance(value, str):
        yield value
    elif is_dataclass(value):
        for each in fields(value):
            yield from _names_in(getattr(value, each.name))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _names_in(each)


class Pictures:
    def __init__(self, monkeypatch):
        self._sources, self._animated = {}, set()
        for name in ("board", "hand", "card", "deck", "board_image"):
            monkeypatch.setattr(Painter, name, self._noting(getattr(Painter, name)))

    def _noting(self, draw):
        def drawing(painter, *given, **named):
            picture, names = draw(painter, *given, **named), _names_in([*given, *named.values()])
            if hasattr(picture, "data"):
                self._sources.setdefault(hash(picture.data), set()).update(names)
            else:
                self._animated.update(names)
            return picture

        return drawing

    def drawn_from(self, filename, content):
        """The cards' names and the other words that its painter was given."""
        if filename.endswith("gif"):
            self._sources[hash(content)], self._animated = self._animated, set()
        return sorted(self._sources.get(hash(content), ()))
