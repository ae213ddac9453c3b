"""What is known of a card before its text is read, and the words that mean something only on it."""

from typing import Any, NamedTuple

from rules.core.reading.drafts import NOUN, PLURAL, SELF, SIDE, BySide, Draft, Side
from rules.core.reading.notes import STANDS_FOR
from rules.core.reading.targets import Phrases
from rules.waifur.reading.notes import ON_ENEMY

_HOSTS = (
    "its host",
    "the host",
    "host",
    *(f"{the}{each} waifur" for the in ("the ", "") for each in ("host", "infected")),
)
_WHOSE = (
    "her",
    *(f"{each}'s" for each in ("this waifur", "that waifur", *_HOSTS)),
    "this waifurs",
    "that waifurs",
)


def itself_as(head: str, noun: str, which: str, side: Side = Side.YOU) -> Draft:
    return {head: "this", NOUN: noun, PLURAL: False, SELF: which, SIDE: BySide(side, both="any")}


class Card(NamedTuple):
    """All that a reading depends on, besides the text."""

    kind: str
    """The type whose rules it follows."""
    type_name: str
    on_enemy: bool
    name: str
    """Empty unless its text has it."""
    attack: tuple[tuple[str, Any], ...]
    """What its columns say of its attack."""
    links: bool
    """It can LINK to a waifur, so "she" may be another than its own."""

    @property
    def host(self) -> Draft:
        if self.kind == "waifur":
            return itself_as("waifur", "waifur", "both")
        return itself_as("waifur", "waifur", "host", Side.OPPONENT if self.on_enemy else Side.YOU) | {
            ON_ENEMY: self.on_enemy
        }

    @property
    def own_words(self) -> Phrases:
        itself = self.host if self.kind == "waifur" else itself_as("card", "program", "card")
        names = (
            "this",
            "this card",
            "itself",
            self.name,
            "this virus" * self.on_enemy,
            *[f"this {each}" for each in ("program", self.type_name)] * (self.kind != "waifur"),
        )
        hosts = ("this waifur", *_HOSTS * (self.kind != "waifur"))
        owners = [f"{whose} {who}" for whose in _WHOSE for who in ("owner", "controller")] * self.on_enemy
        return {
            "itself": [(each, itself) for each in names if each] + [(each, self.host) for each in hosts],
            "opponent": [(each, Side.OPPONENT) for each in owners],
            "owner": [(f"{each}'s", Side.OPPONENT) for each in owners]
            + [(f"{each}s", Side.OPPONENT) for each in owners],
        }

    @property
    def unnamed(self) -> Draft | None:
        """What a pronoun means if no card has been named before it."""
        words = ("her", "that") if self.on_enemy else ("her",)
        return None if self.links else self.host | {STANDS_FOR: words}
