"""A card's or a definition's text as its author typed it, and what could not be read of it."""

import json
import zlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from rules.core.effects.by_hand import ByHand
from rules.core.engine.cards import Unread
from rules.core.text.fields import bounded, printable
from rules.core.text.models import Model, parts

LONGEST_PRINTED = 15_000
"""Each ability that is left by hand has its own, lower limit."""

Text = Annotated[
    str, bounded(LONGEST_PRINTED, 0), printable("this holds a control or private-use character ({})", "\n")
]


class UnreadSpec(Model):
    """Words that could not be read, and so are played by hand."""

    words: Text
    """As they were typed."""
    why: Text
    """What stopped the reading."""
    suggestion: Text = ""
    """The whole text, reworded so that these words can be read."""


class Printed(Model):
    printed: Text = ""
    """Its text in plain English. If no rules are written beside it, they are read from this."""
    keep_by_hand: bool = False
    """Its printed text is never read."""
    unread: tuple[UnreadSpec, ...] = Field(default=(), max_length=200)
    """What could not be read of its printed text. Duelhall writes this."""
    checksum: Text = ""
    """Tells whether its rules are still those that its printed text gave. Duelhall writes this."""

    def unread_words(self) -> tuple[Unread, ...]:
        return tuple(Unread(each.words, each.why, each.suggestion) for each in self.unread)


class PrintedCard(Printed):
    timing: Text = ""
    """When its printed text happens, as in a spreadsheet's Timing column."""
    columns: dict[Text, Text] = Field(default={}, max_length=20)
    """The spreadsheet's cells that its other keys cannot give back. Duelhall writes this."""

    def card_fields(self, effects: Iterable[Model]) -> dict[str, Any]:
        """A note of unread words counts only while something is by hand, since the author may have
        written the steps since."""
        by_hand = [part.by_hand for part in parts(tuple(effects)) if isinstance(part, ByHand)]
        unread = self.unread_words() or tuple(Unread(words) for words in dict.fromkeys(by_hand))
        return {
            "printed": self.printed,
            "by_hand_text": tuple(dict.fromkeys(by_hand)),
            "unread": unread if by_hand else (),
            "kept": self.keep_by_hand,
        }


def checksum(table: Mapping[str, Any], keys: Iterable[str]) -> str:
    covered = {key: table[key] for key in ("printed", "timing", *keys) if key in table}
    return f"{zlib.crc32(json.dumps(covered, sort_keys=True).encode()):08x}"


def without_short_forms(written: Any) -> Any:
    """Equal for the ways to write one by-hand ability."""
    if isinstance(written, list):
        return without_short_forms(written[0]) if len(written) == 1 else [*map(without_short_forms, written)]
    if not isinstance(written, dict):
        return written
    table = {
        key: without_short_forms(each)
        for key, each in written.items()
        if (key, each) not in (("on", "always"), ("on", "any"))
    }
    return table["do"] if table.keys() == {"do"} else table


def by_hand_texts(written: Any) -> list[str]:
    if isinstance(written, dict) and "by_hand" in written:
        return [written["by_hand"]]
    within = written.values() if isinstance(written, dict) else written if isinstance(written, list) else ()
    return [text for each in within for text in by_hand_texts(each)]


def is_only_printed(table: Mapping[str, Any]) -> bool:
    """Whether a definition has its author's words, and no rules."""
    return "printed" in table and table.keys() <= {*Printed.model_fields, "reminder"}
