"""Which cards on the field an effect means, and amounts that are counted from the match."""

from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from rules.core.text.models import Model
from rules.core.text.wording import Voice, did_you_mean, one
from rules.waifur.mechanics.board import unit_option
from rules.waifur.model.cards import Playable
from rules.waifur.model.fields import Word
from rules.waifur.model.state import HOME, IT, NO_SLOT, Fx, Installed, Unit, Waifur

_BARE = {
    "this": {"card": "this"},
    "it": {"card": "it"},
    "linked": {"card": "linked"},
    "host": {"waifur": "this"},
}


THIS_WAIFUR = "this waifur"
THIS_VIRUS = "this virus"


def own_waifur_words(voice: Voice) -> str:
    """On a virus, "this waifur" would read as one of the player's own."""
    return "its host" if voice.this == THIS_VIRUS else THIS_WAIFUR


def own_waifur(fx: Fx) -> Waifur:
    """The effect's own waifur. She is face down if she has been deleted since, or if the card has none."""
    slots = fx.bound[HOME]
    return fx.match.state.waifur[slots[0]] if slots else Waifur(0, fx.seat, NO_SLOT, "", face_up=False)


class Selector(Model):
    """One of `card`, `waifur` and `programs` says where to look; the rest narrow it down.

    Without `pick` it means every match. "this", "it", "linked" and "host" may be written bare.
    """

    card: Literal["this", "it", "linked"] | None = None
    """The effect's own card, what was last picked or set the effect off, or what its card is linked to."""
    waifur: Literal["this", "its", "ally", "another_ally", "enemy"] | None = None
    """Face-up waifur. "this" is the card's own or its host, and "its" is the waifur of "it"."""
    programs: Literal["own", "another", "ally", "another_ally", "enemy"] | None = None
    """Installed programs. "own" and "another" keep to this waifur."""

    type: Playable | None = None
    """Only cards of this type."""
    tag: Word | None = None
    """A printed tag."""
    damaged: bool = False
    """Only cards with damage."""
    disabled: bool = False
    """Only disabled cards."""
    level_at_most: int | None = Field(default=None, ge=1, le=3)
    """Only cards of this LEVEL or lower."""
    pick: int | None = Field(default=None, ge=1, le=9)
    """The player picks this many of the matches, which become "it" from then on."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_name(cls, written: Any) -> Any:
        if isinstance(written, str) and written not in _BARE:
            guess = did_you_mean(written, _BARE)
            raise ValueError(f"a selector is a table, or one of {', '.join(_BARE)}{guess}")
        return _BARE[written] if isinstance(written, str) else written

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if sum(where is not None for where in (self.card, self.waifur, self.programs)) != 1:
            raise ValueError("a selector needs exactly one of card, waifur and programs")
        return self

    def matches(self, fx: Fx) -> list[Unit]:
        found = self._programs(fx) if self.programs else self._waifur(fx) if self.waifur else self._card(fx)
        cards = fx.match.cards
        if kind := self.type:
            found = [unit for unit in found if unit.face_up and cards[unit.card].type == kind]
        if self.tag:
            found = [unit for unit in found if unit.face_up and self.tag in cards[unit.card].tags]
        if self.damaged:
            found = [unit for unit in found if unit.damage]
        if self.disabled:
            found = [unit for unit in found if not unit.enabled]
        if self.level_at_most:
            found = [unit for unit in found if unit.face_up and cards[unit.card].level <= self.level_at_most]
        return found

    def choose(self, fx: Fx, among: list[Unit] | None = None, prompt: str = "") -> list[Unit]:
        """The cards meant, asking the player if there is a choice. Those picked become "it"."""
        found = self.matches(fx) if among is None else among
        if self.pick:
            uids = [pick.ref for pick in fx.ask(map(unit_option, found), prompt, count=self.pick)]
            fx.bind(IT, uids)
            return [unit for unit in found if unit.uid in uids]
        return found

    def _card(self, fx: Fx) -> list[Unit]:
        state = fx.match.state
        if self.card == "it":
            return _on_field(fx, fx.bound.get(IT, ()))
        source = state.unit(fx.origin.piece)
        if self.card == "this":
            return [source] if source else []
        return _on_field(fx, source.links) if isinstance(source, Installed) else []

    def _waifur(self, fx: Fx) -> list[Unit]:
        state, scope = fx.match.state, self.waifur
        if scope == "this":
            return [waifur] if (waifur := own_waifur(fx)).face_up else []
        if scope == "its":
            slots = dict.fromkeys(unit.slot for unit in _on_field(fx, fx.bound.get(IT, ())))
            return [state.waifur[slot] for slot in slots]
        team: list[Unit] = [*state.active(1 - fx.seat if scope == "enemy" else fx.seat)]
        return [each for each in team if each is not own_waifur(fx)] if scope == "another_ally" else team

    def _programs(self, fx: Fx) -> list[Unit]:
        programs, scope = fx.match.state.programs, self.programs
        other_than = fx.origin.piece if scope in ("another", "another_ally") else 0
        if scope in ("own", "another"):
            slots = fx.bound[HOME]
            return [program for program in programs if program.slot in slots and program.uid != other_than]
        seat = 1 - fx.seat if scope == "enemy" else fx.seat
        return [program for program in programs if program.seat == seat and program.uid != other_than]

    @property
    def definite(self) -> bool:
        return self.card is not None or self.waifur in ("this", "its")

    def words(self, voice: Voice) -> str:
        if self.card:
            return {"this": voice.this, "it": voice.it, "linked": "the linked card"}[self.card]
        if self.definite:
            whose = "its" if voice.it == "it" else f"{voice.it}'s"
            return own_waifur_words(voice) if self.waifur == "this" else f"{whose} waifur"
        another = (self.waifur or self.programs or "").startswith("another")
        if self.pick is None:
            return f"each {'other ' if another else ''}{self.noun(voice)}"
        if self.pick == 1:
            return f"another {self.noun(voice)}" if another else one(self.noun(voice))
        return f"{self.pick} {'other ' if another else ''}{self.noun(voice, plural=True)}"

    def noun(self, voice: Voice, *, plural: bool = False) -> str:
        scope = (self.waifur or self.programs or "").removeprefix("another_")
        kind = "waifur" if self.waifur else (self.type or "program")
        words = (
            self.damaged and "damaged",
            self.disabled and "disabled",
            scope in ("ally", "enemy") and scope,
            self.tag and f"[{self.tag.upper()}]",
            kind + (("es" if kind.endswith("s") else "s") if plural and not self.waifur else ""),
            self.level_at_most
            and f"of LEVEL{self.level_at_most}{' or lower' if self.level_at_most > 1 else ''}",
            scope in ("own", "another") and f"on {own_waifur_words(voice)}",
        )
        return " ".join(str(word) for word in words if word)


def _on_field(fx: Fx, uids: tuple[int, ...]) -> list[Unit]:
    return [unit for uid in uids if (unit := fx.match.state.unit(uid))]


class Count(Model):
    """An amount: one for `every` so many cards in a zone or on the field, up to `most`."""

    per: Annotated[
        Annotated[Literal["cache", "charge", "hand"], Tag("a zone")] | Annotated[Selector, Tag("a selector")],
        Discriminator(lambda per: "a zone" if isinstance(per, str) and per not in _BARE else "a selector"),
    ]
    """What is counted: this waifur's CACHE or CHARGE, the player's HAND, or a selector's cards."""
    every: int = Field(default=1, ge=1, le=50)
    """How many cards make one."""
    most: int = Field(default=99, ge=1, le=99)
    """The highest that the amount can be."""

    def value(self, fx: Fx) -> int:
        if isinstance(self.per, Selector):
            found = len(self.per.matches(fx))
        else:
            found = len(
                fx.match.state.sides[fx.seat].hand
                if self.per == "hand"
                else getattr(own_waifur(fx), self.per)
            )
        return min(self.most, found // self.every)

    def words(self, voice: Voice) -> str:
        plural = self.every > 1
        if isinstance(self.per, Selector):
            noun = self.per.noun(voice, plural=plural)
        else:
            zone = (
                f"{voice.your} HAND"
                if self.per == "hand"
                else f"{own_waifur_words(voice)}'s {self.per.upper()}"
            )
            noun = f"card{'s' if plural else ''} in {zone}"
        limit = f" (at most {self.most})" if self.most < 99 else ""
        return f" for {f'every {self.every}' if plural else 'each'} {noun}{limit}"


_COUNT = Annotated[Count, Tag("a count")]
_NUMBER_OR_COUNT = Discriminator(lambda amount: "a count" if isinstance(amount, dict | Count) else "a number")

Amount = Annotated[Annotated[int, Field(ge=-99, le=99), Tag("a number")] | _COUNT, _NUMBER_OR_COUNT]
Damage = Annotated[Annotated[int, Field(ge=1, le=99), Tag("a number")] | _COUNT, _NUMBER_OR_COUNT]


def value_of(amount: Amount, fx: Fx) -> int:
    return amount if isinstance(amount, int) else amount.value(fx)


def amount_words(amount: Amount, voice: Voice) -> tuple[int, str]:
    """The number to print, and what follows the clause."""
    return (amount, "") if isinstance(amount, int) else (1, amount.words(voice))
