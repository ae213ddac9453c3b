"""Building a Components V2 message."""

import io
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import discord
from discord import ButtonStyle, ui

from cogs.ui.commands import with_mentions
from cogs.ui.text import clipped
from renderer.drawing.picture import Picture

ROW_WIDTH = 5
SELECT_SIZE = 25
LONGEST_LABEL = 80
MOST_CHARACTERS = 4000
MOST_COMPONENTS = 40

CALM = discord.Colour(0x5865F2)
YOUR_MOVE = discord.Colour(0x3BA55D)
OVER = discord.Colour(0xF0B232)
CLOSED = discord.Colour(0x6D6F78)

Button = ui.Button[Any]
T = TypeVar("T")


def address(action: str, *arguments: int | str) -> str:
    """A component's id. `cogs.common.routing` hands the arguments to the handler of the action."""
    return ":".join((action, *map(str, arguments)))


def button(
    label: str, action: str, *arguments: int | str, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return ui.Button(label=clipped(label, LONGEST_LABEL), custom_id=address(action, *arguments), style=style)


def link(label: str, url: str) -> Button:
    return ui.Button(label=label, url=url)


def jump_url(guild_id: int, channel_id: int, message_id: int | None = None) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}" + (f"/{message_id}" if message_id else "")


def option(label: str, value: str, detail: str = "") -> discord.SelectOption:
    description = clipped(" ".join(detail.split()), 100) or None
    return discord.SelectOption(label=clipped(label, 100), value=value, description=description)


def _identity(custom_id: str, options: Sequence[discord.SelectOption]) -> int:
    """A menu's numeric id. Clients keep a selection while the id is unchanged, so it hashes the options.

    The high bit keeps it clear of the small numbers that Discord gives to the other components.
    """
    return 1 << 30 | zlib.crc32(repr((custom_id, [each.label for each in options])).encode()) >> 2


def in_runs(items: Sequence[T], size: int) -> Iterator[tuple[int, Sequence[T]]]:
    """Splits items into chunks that fit a row or a menu, each with its starting index."""
    return ((start, items[start : start + size]) for start in range(0, len(items), size))


def _length(text: str) -> int:
    """Counting an emoji as two, which is safe whichever way Discord counts."""
    return len(text.encode("utf-16-le")) // 2


class Screen:
    """One message, built from the top down."""

    def __init__(self, accent: discord.Colour = CALM) -> None:
        self._box: ui.Container[Any] = ui.Container(accent_colour=accent)
        self._files: dict[str, tuple[bytes, str | None]] = {}
        """By name: each one's content and alt text."""

    @property
    def parts(self) -> list[ui.Item[Any]]:
        return self._box.children

    def extend(self, below: "Screen") -> None:
        for part in below.parts:
            self._box.add_item(part)
        self._files |= below._files

    def text(self, *lines: str) -> None:
        if content := "\n".join(filter(None, lines)):
            self._box.add_item(ui.TextDisplay(content))

    def picture(self, name: str, picture: Picture) -> None:
        item = discord.MediaGalleryItem(self._attach(name, picture), description=picture.alt)
        self._box.add_item(ui.MediaGallery(item))

    def illustrated(self, text: str, name: str, picture: Picture) -> None:
        """Text with a small picture beside it, which opens at full size."""
        thumbnail: ui.Thumbnail[Any] = ui.Thumbnail(self._attach(name, picture), description=picture.alt)
        self._box.add_item(ui.Section(text, accessory=thumbnail))

    def file(self, filename: str, content: bytes) -> None:
        self._files[filename] = content, None
        self._box.add_item(ui.File(f"attachment://{filename}"))

    def _attach(self, name: str, picture: Picture) -> str:
        filename = f"{name}.{picture.extension}"
        self._files[filename] = picture.data, picture.alt
        return f"attachment://{filename}"

    def buttons(self, buttons: Iterable[Button]) -> None:
        for _, row in in_runs(list(buttons), ROW_WIDTH):
            self._box.add_item(ui.ActionRow(*row))

    def select(
        self,
        custom_id: str,
        placeholder: str,
        options: Sequence[discord.SelectOption],
        fewest: int = 1,
        most: int = 1,
    ) -> None:
        menu: ui.Select[Any] = ui.Select(
            id=_identity(custom_id, options),
            custom_id=custom_id,
            placeholder=clipped(placeholder, 150),
            options=list(options),
            min_values=fewest,
            max_values=most,
        )
        self._box.add_item(ui.ActionRow(menu))

    def entry(self, text: str, accessory: Button) -> None:
        self._box.add_item(ui.Section(text, accessory=accessory))

    def divider(self) -> None:
        self._box.add_item(ui.Separator())

    def mention_commands(self, ids: Mapping[str, int]) -> None:
        """Makes the commands that it names tappable, as far as there is room for their ids."""
        room = MOST_CHARACTERS - self.characters
        for item in self._box.walk_children():
            if isinstance(item, ui.TextDisplay):
                content = with_mentions(item.content, ids)
                if (growth := len(content) - len(item.content)) <= room:
                    item.content, room = content, room - growth

    def mark(self, name: str) -> None:
        """Tags the message with an invisible id, in a range that Discord and the menus do not use."""
        self._box.id = 1 << 29 | zlib.crc32(name.encode()) >> 3

    def has_mark_of(self, message: discord.Message) -> bool:
        boxes = (part for part in message.components if isinstance(part, discord.Container))
        return any(box.id == self._box.id for box in boxes)

    @property
    def characters(self) -> int:
        return sum(
            _length(item.content) for item in self._box.walk_children() if isinstance(item, ui.TextDisplay)
        )

    @property
    def view(self) -> ui.LayoutView:
        self._fit()
        view = ui.LayoutView(timeout=None).add_item(self._box)
        view.stop()  # so that discord.py does not keep it: see `cogs.common.routing`
        return view

    def _fit(self) -> None:
        """Cuts text to Discord's limit. A refused message would leave a player with no controls."""
        self._drop_extra_components()
        texts = [item for item in self._box.walk_children() if isinstance(item, ui.TextDisplay)]
        while (excess := sum(_length(text.content) for text in texts) - MOST_CHARACTERS) > 0:
            longest = max(texts, key=lambda text: len(text.content))
            size = len(longest.content)
            longest.content = clipped(longest.content, max(size - excess, size // 2))

    def _drop_extra_components(self) -> None:
        """Cuts components to Discord's limit: dividers first, and then the last buttons."""
        while 1 + sum(1 for _ in self._box.walk_children()) > MOST_COMPONENTS:
            children = self._box.children
            last = next((item for item in children if isinstance(item, ui.Separator)), children[-1])
            if isinstance(last, ui.ActionRow) and len(last.children) > 1:
                last.remove_item(last.children[-2])  # the very last button leads to the rest
            else:
                self._box.remove_item(last)

    def files(self) -> list[discord.File]:
        """Makes new `File` objects each time, as one can be sent only once."""
        return [
            discord.File(io.BytesIO(content), filename, description=alt)
            for filename, (content, alt) in self._files.items()
        ]

    @property
    def fingerprint(self) -> int:
        self._fit()
        return hash((repr(self._box.to_component_dict() | {"id": None}), *self._files.values()))


def notice(text: str, *buttons: Button, accent: discord.Colour = CLOSED) -> Screen:
    screen = Screen(accent)
    screen.text(text)
    screen.buttons(buttons)
    return screen
