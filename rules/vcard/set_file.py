"""A VCard set file, checked and compiled into cards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.core.abilities import Ability, Program
from rules.core.cards import CardSet, as_source
from rules.core.language import Block, Model, block_name
from rules.core.wording import Voice, counted, one, signed
from rules.vcard.cards import BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.conditions import Beside, Chain
from rules.vcard.selectors import Selector
from rules.vcard.verbs import LANGUAGE
from rules.vcard.verbs.responses import Cancel, Copy
from rules.vcard.verbs.timing import Polarity

_OCCASIONS = {
    Trigger.AFTER_COMBAT: "After combat",
    Trigger.WIN: "When you win a combat",
    Trigger.MOVE: "Whenever this VT changes spots",
    Trigger.CHAIN: "Whenever one of your VTs sets off a Chain",
    Trigger.ENEMY_MASCOT: "When your opponent plays a Mascot",
    Trigger.ENEMY_SUPPORT: "When your opponent plays a Support",
    Trigger.ENEMY_LOCK: "After your opponent locks a VT or an Ally on a VT",
}


class Passive(Ability):
    on: Literal["after_combat", "win", "move", "chain"]


class Response(Ability):
    on: Literal["enemy_mascot", "enemy_support", "enemy_lock"]


class Entry(Model):
    type: ClassVar[Type]
    this: ClassVar[str] = "this card"

    number: int = Field(ge=1, le=9999)
    name: str = Field(min_length=1, max_length=40)

    def abilities(self) -> dict[Trigger, Ability]:
        raise NotImplementedError

    def standing_text(self) -> list[str]:
        return []

    def stats(self) -> dict[str, Any]:
        return {}


class PieceEntry(Entry):
    snap: Ability | None = None
    echo: Ability | None = None
    lock: Ability | None = None
    passive: Passive | None = None

    def abilities(self) -> dict[Trigger, Ability]:
        timed = {Trigger.SNAP: self.snap, Trigger.ECHO: self.echo, Trigger.LOCK: self.lock}
        if self.passive:
            timed[Trigger(self.passive.on)] = self.passive
        return {trigger: ability for trigger, ability in timed.items() if ability}


class LineEntry(PieceEntry):
    """Three cards: `number` is the PL8, which has the ability, and the next two are its PL9 and PL10."""

    type = Type.VT
    this = "this VT"

    pl9_name: str | None = None
    pl10_name: str | None = None
    element: str
    strong_against: str


class MascotEntry(PieceEntry):
    type = Type.MASCOT

    element: str
    partner: int
    keeps_coins: int = Field(default=0, ge=0)

    def standing_text(self) -> list[str]:
        return (
            [f"Passive — Keep {counted(self.keeps_coins, 'Coin')} after combat."] if self.keeps_coins else []
        )

    def stats(self) -> dict[str, Any]:
        return {"element": self.element, "keeps_coins": self.keeps_coins}


class AllyEntry(PieceEntry):
    type = Type.ALLY
    this = "its VT"

    host: str = ""
    pl: int = 0
    blocks_advantage: bool = False

    def standing_text(self) -> list[str]:
        lines = (
            self.host and f"Attach only to {one(self.host.title())} VT.",
            self.pl and f"Its VT has {signed(self.pl)} PL.",
            self.blocks_advantage and "The enemy gets no elemental advantage over its VT.",
        )
        return [line for line in lines if line]

    def stats(self) -> dict[str, Any]:
        return {"host_element": self.host, "host_pl": self.pl, "blocks_advantage": self.blocks_advantage}


class BoostEntry(Entry):
    type = Type.BOOST

    snap: Ability

    def abilities(self) -> dict[Trigger, Ability]:
        return {Trigger.SNAP: self.snap}


class ReinforcementEntry(Entry):
    type = Type.REINFORCEMENT

    response: Response

    def abilities(self) -> dict[Trigger, Ability]:
        return {Trigger(self.response.on): self.response}


def _parts(written: object) -> Iterator[Model]:
    """A model and every model within it."""
    if isinstance(written, Model):
        yield written
        written = tuple(getattr(written, name) for name in type(written).model_fields)
    if isinstance(written, tuple):
        for each in written:
            yield from _parts(each)


class SetFile(Model):
    code: str = Field(pattern=r"^[A-Z][A-Z0-9]{0,7}$")
    name: str
    notice: str
    elements: tuple[str, ...]
    line: tuple[LineEntry, ...] = ()
    mascot: tuple[MascotEntry, ...] = ()
    ally: tuple[AllyEntry, ...] = ()
    boost: tuple[BoostEntry, ...] = ()
    reinforcement: tuple[ReinforcementEntry, ...] = ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.line, *self.mascot, *self.ally, *self.boost, *self.reinforcement)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problems := [*self._clashes(), *self._loose_ends()]:
            raise ValueError("; ".join(problems))
        return self

    def _clashes(self) -> list[str]:
        numbers = [entry.number for entry in self.entries]
        numbers += [line.number + step for line in self.line for step in (1, 2)]
        # A line may share its name with another kind of card, since its titles end in a level.
        names = [
            f"{entry.name} PL8" if isinstance(entry, LineEntry) else entry.name for entry in self.entries
        ]
        uses = Counter([*(f"number {number}" for number in numbers), *names])
        return [f"{what} is used {times} times" for what, times in uses.items() if times > 1]

    def _loose_ends(self) -> Iterator[str]:
        """A misspelt name would otherwise make a card that quietly does nothing."""
        for mascot in self.mascot:
            if all(line.number != mascot.partner for line in self.line):
                yield f"{mascot.name}'s partner {mascot.partner} is no PL8"
        for entry in self.entries:
            for part in _parts(entry):
                yield from (f"{entry.name}: {problem}" for problem in self._problems(entry, part))

    def _problems(self, entry: Entry, part: Model) -> Iterator[str]:
        for field in ("element", "strong_against", "host"):
            if (element := getattr(part, field, None)) and element not in self.elements:
                yield f"{element!r} is not in elements"
        if isinstance(part, Selector) and part.line not in (None, *(line.name for line in self.line)):
            yield f"{part.line!r} is no line"
        if isinstance(part, Beside) and all(ally.name != part.beside for ally in self.ally):
            yield f"{part.beside!r} is no Ally"
        if isinstance(part, Cancel | Copy) and Trigger.ENEMY_SUPPORT not in entry.abilities():
            yield "only a response to a Support can cancel or duplicate"

    def card_id(self, number: int) -> str:
        return f"{self.code}-{number:03}"


def _badge(entry: Entry, trigger: Trigger) -> str:
    if not isinstance(entry, PieceEntry):
        return ""
    return "Passive" if trigger in _OCCASIONS else trigger.title()


def _ability_text(entry: Entry, trigger: Trigger, ability: Ability) -> str:
    text = ability.words(Voice(this=entry.this))
    if trigger in _OCCASIONS:
        text = f"{_OCCASIONS[trigger]}, {text[0].lower()}{text[1:]}"
    return " — ".join(filter(None, (_badge(entry, trigger), text)))


def _minds_neighbours(ability: Ability) -> bool:
    return any(
        isinstance(part, Chain) or (isinstance(part, Selector) and part.adjacent) for part in _parts(ability)
    )


def _compile(file: SetFile, entry: Entry) -> Iterator[VCard]:
    card_id, abilities = file.card_id(entry.number), entry.abilities()
    programs = {
        trigger: Program(f"{card_id}/{trigger}", ability, card_id) for trigger, ability in abilities.items()
    }
    steps = [
        (program.name, at, step)
        for program in programs.values()
        for at, step in enumerate(program.ability.do)
    ]
    lines = entry.standing_text() + [_ability_text(entry, *timed) for timed in abilities.items()]
    stats: dict[str, Any] = {"title": entry.name, "type_line": entry.type.value} | entry.stats()
    if isinstance(entry, LineEntry):
        stats |= _level_stats(file, entry, entry.name, BASIC_LEVEL)
    elif isinstance(entry, MascotEntry):
        partner = next(line for line in file.line if line.number == entry.partner)
        stats |= {"line": file.card_id(partner.number), "line_name": partner.name}
        stats["type_line"] = f"{entry.element.title()} Mascot · partner {partner.name}"
    badges = [badge for trigger in abilities if (badge := _badge(entry, trigger))]
    yield VCard(
        id=card_id,
        number=entry.number,
        name=entry.name,
        type=entry.type,
        text="\n".join(lines),
        notice=file.notice,
        ability_keys=(card_id,) if lines else (),
        badges=(*badges, *(["Passive"] if stats.get("keeps_coins") else [])),
        calls_itself=entry.this,
        abilities=programs,
        lock=abilities.get(Trigger.LOCK),
        halves={
            half: block_name(name, at, half)
            for name, at, step in steps
            if isinstance(step, Polarity)
            for half in step.blocks()
        },
        minds_neighbours=any(map(_minds_neighbours, abilities.values())),
        copies=any(isinstance(step, Copy) for _, _, step in steps),
        **stats,
    )
    if isinstance(entry, LineEntry):
        yield from _evolutions(file, entry)


def _level_stats(file: SetFile, line: LineEntry, name: str, level: int) -> dict[str, Any]:
    return {
        "title": f"{name} PL{level}",
        "type_line": f"{line.element.title()} VT · strong against {line.strong_against.title()}",
        "level": level,
        "element": line.element,
        "strong_against": line.strong_against,
        "line": file.card_id(line.number),
        "line_name": line.name,
    }


def _evolutions(file: SetFile, line: LineEntry) -> Iterator[VCard]:
    names = (line.name, line.pl9_name or line.name, line.pl10_name or line.name)
    for step in (1, 2):
        yield VCard(
            id=file.card_id(line.number + step),
            number=line.number + step,
            name=names[step],
            type=Type.VT,
            text=f"Evolves from {names[step - 1]} PL{BASIC_LEVEL + step - 1}. Draw {counted(step, 'card')}.",
            notice=file.notice,
            ability_keys=(),
            abilities={},
            halves={},
            **_level_stats(file, line, names[step], BASIC_LEVEL + step),
        )


def compile_set(data: Mapping[str, Any]) -> CardSet[VCard]:
    file = SetFile.model_validate(data, context=LANGUAGE)
    cards = sorted((card for entry in file.entries for card in _compile(file, entry)), key=lambda c: c.number)
    programs: dict[str, Block] = {
        name: block
        for card in cards
        for program in card.abilities.values()
        for name, block in program.blocks()
    }
    return CardSet(file.name, as_source(data), tuple(cards), programs)
