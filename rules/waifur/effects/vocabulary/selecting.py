"""Where PROJECT:WAIFUR's selectors look, and what they filter by."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ValidationInfo

from rules.core.effects import memory
from rules.core.effects.language import language_in
from rules.core.effects.properties import Category, Flag, Number, Phrase, Relation, same_card
from rules.core.effects.selectors import pieces_bound, result_scopes, uid_of_source, uids_of_it
from rules.core.effects.vocabulary import CARD, CARDS, Head, Noun, Scope, by_name
from rules.core.engine.state import GameEvent, Held, Thing
from rules.core.text.voice import IT, SUBJECT, Referent, Voice
from rules.core.text.wording import did_you_mean, listed
from rules.waifur.effects.vocabulary.zones import COOLDOWN, COOLDOWN_ZONES
from rules.waifur.mechanics import stats
from rules.waifur.mechanics.zones import cooling_pile
from rules.waifur.model.cards import Type
from rules.waifur.model.events import PROGRAMS, WAIFUR
from rules.waifur.model.fields import Name, Word
from rules.waifur.model.names import ZONES, zone_of
from rules.waifur.model.state import (
    HOME,
    NO_SLOT,
    TARGETS,
    USUAL_COOLDOWN,
    Action,
    Fx,
    Installed,
    Item,
    Unit,
    Waifur,
    WaifurMatch,
)

A_WAIFUR, A_PROGRAM = frozenset({"waifur"}), frozenset({"program"})
UNITS = A_WAIFUR | A_PROGRAM
ANY = UNITS | {CARD}
_PROGRAM_CARDS = A_PROGRAM | {CARD}


def own_waifur(fx: Fx) -> Waifur:
    """The effect's own waifur. She is face down if she has been deleted since, or if the card has none."""
    slots = fx.bound[HOME]
    return fx.match.state.waifur[slots[0]] if slots else Waifur(0, fx.seat, NO_SLOT, "", face_up=False)


def incoming_attack(fx: Fx, style: str = "any") -> Item | None:
    """The newest enemy attack on the QUEUE that is still going to hit."""
    for item in reversed(fx.match.state.queue):
        if item.attack and item.seat != fx.seat and not item.misses and style in ("any", item.attack):
            return item
    return None


def _on_field(fx: Fx, uids: Sequence[int]) -> list[Unit]:
    return [unit for uid in dict.fromkeys(uids) if (unit := fx.match.state.unit(uid))]


def _source(fx: Fx) -> list[Unit]:
    return [source] if (source := fx.match.state.unit(fx.origin.piece)) else []


def _linked(fx: Fx) -> list[Unit]:
    source = fx.match.state.unit(fx.origin.piece)
    return _on_field(fx, source.links) if isinstance(source, Installed) else []


def _past_attack(fx: Fx) -> tuple[Sequence[int], Sequence[int]] | None:
    """The attacker and what it struck, for a trigger that outlasts an enemy ATTACK on the QUEUE."""
    event = fx.origin.event
    if event and event.name in ("hit", "hit_program") and event.seat != fx.seat:
        return (event.uid,), event.it
    if event and event.name in ("was_hit", "program_was_hit", "destroyed") and event.seat == fx.seat:
        return event.it, (event.uid,)
    return None


def _attacker(fx: Fx) -> list[Unit]:
    if past := _past_attack(fx):
        return _on_field(fx, past[0])
    return _on_field(fx, (attack.unit,)) if (attack := incoming_attack(fx)) else []


_HOST = Number(
    "host uid",
    "The waifur that a program is on.",
    kinds=A_PROGRAM,
    value=lambda match, program: match.state.waifur[program.slot].uid,
    unit=WAIFUR,
)


def _waifur_of(fx: Fx, uids: Sequence[int]) -> list[Waifur]:
    """For a program that has left the field, the one that it was on."""
    state = fx.match.state
    hosts = [state.unit(uid) or state.unit(memory.kept_number(state, (uid,), _HOST.name)) for uid in uids]
    return [state.waifur[slot] for slot in dict.fromkeys(each.slot for each in hosts if each)]


def _defenders(fx: Fx) -> list[Any]:
    if past := _past_attack(fx):
        return _waifur_of(fx, past[1])
    attack = incoming_attack(fx)
    return _on_field(fx, attack.frame.bound[TARGETS]) if attack and attack.frame else []


def _its_waifur(voice: Voice) -> Referent:
    it = voice.referent(IT)
    return Referent(f"the waifur of {it.words}", it.plural)


def _programs_of(side: int, *, other: bool = False) -> Callable[[Fx], list[Installed]]:
    def reach(fx: Fx) -> list[Installed]:
        seat, other_than = fx.seat ^ side, fx.origin.piece if other else 0
        return [each for each in fx.match.state.programs if each.seat == seat and each.uid != other_than]

    return reach


def _programs_here(*, other: bool = False) -> Callable[[Fx], list[Installed]]:
    def reach(fx: Fx) -> list[Installed]:
        slots, other_than = fx.bound[HOME], fx.origin.piece if other else 0
        return [each for each in fx.match.state.programs if each.slot in slots and each.uid != other_than]

    return reach


def _named(words: str, *, plural: bool = False) -> Callable[[Voice], Referent]:
    return lambda voice: Referent(words, plural)


def _cards_of(*sides: int) -> Callable[[Fx], list[Unit]]:
    return lambda fx: [
        u for side in sides for u in (*fx.match.state.active(fx.seat ^ side), *_programs_of(side)(fx))
    ]


def in_cooldown(fx: Fx, seat: int, card: str, event: GameEvent | None) -> list[Held]:
    """A face-up card that has left the field. An older copy may be further down the track."""
    went_to = (
        event.amount if event and event.name in ("delete", "discharged") and event.amount else USUAL_COOLDOWN
    )
    piles = (cooling_pile(zone, face_up=True) for zone in (went_to, *COOLDOWN_ZONES[::-1]))
    return [Held(card, seat, "cooldown", p) for p in piles if card in COOLDOWN.get(fx.match.state, seat, p)][
        :1
    ]


_RESULTS = result_scopes(UNITS, COOLDOWN)


def _subject(fx: Fx) -> list[Any]:
    found, event = _RESULTS[SUBJECT].reach(fx), fx.origin.event
    if event and found and not found[0].uid:
        return in_cooldown(fx, event.seat, event.card, event) or found
    return found


def _attacking_waifur(fx: Fx) -> list[Waifur]:
    if past := _past_attack(fx):
        return _waifur_of(fx, past[0])
    attacks = (item.unit for item in reversed(fx.match.state.queue) if item.attack and item.seat != fx.seat)
    return _waifur_of(fx, [next(attacks, 0)])


def _downloading_waifur(fx: Fx) -> list[Unit]:
    queue = reversed(fx.match.state.queue)
    return _on_field(
        fx, [next((i.unit for i in queue if i.action is Action.DOWNLOAD and i.seat != fx.seat), 0)]
    )


HEADS = by_name(
    Head(
        "card",
        'One that has a name: "this"; "it", last picked or in the event; "linked"; the "target" of '
        'this ATTACK; the "attacker" or "defender" in an enemy\'s; or a result. Or any on the field: "ally", '
        '"enemy" or "any".',
        noun=CARDS,
        kinds=UNITS,
        scopes={
            "this": Scope(
                reach=_source,
                refers=lambda voice: Referent(voice.this, whose="own", kinds=voice.kinds),
                uids=uid_of_source,
            ),
            "it": Scope(reach=pieces_bound(IT), refers=lambda voice: voice.referent(IT), uids=uids_of_it),
            "linked": Scope(reach=_linked, refers=_named("the linked card"), several="the linked cards"),
            "target": Scope(
                reach=lambda fx: _on_field(fx, fx.bound.get(TARGETS, ())),
                refers=_named("the attacked waifur"),
                several="the attacked waifur",
                kinds=A_WAIFUR,
            ),
            "attacker": Scope(
                reach=_attacker,
                refers=_named("the attacking program"),
                kinds=A_PROGRAM,
            ),
            "defender": Scope(
                reach=_defenders,
                refers=_named("the defending waifur"),
                several="the defending waifur",
                keeps=_HOST,
                kinds=A_WAIFUR,
            ),
            "ally": Scope(reach=_cards_of(0), whose="ally"),
            "enemy": Scope(reach=_cards_of(1), whose="enemy"),
            "any": Scope(reach=_cards_of(0, 1), whose="any", names_sides=True),
            **_RESULTS,
            SUBJECT: replace(_RESULTS[SUBJECT], reach=_subject),
        },
    ),
    Head(
        "waifur",
        'Face-up waifur: "ally", "another_ally", "enemy" or "any"; "this", the card\'s own or its host; '
        '"its", the waifur of "it"; "triggering", that of "subject"; '
        'or the enemy who is "attacking" or "downloading".',
        noun=WAIFUR,
        kinds=A_WAIFUR,
        scopes={
            "this": Scope(
                reach=lambda fx: [waifur] if (waifur := own_waifur(fx)).face_up else [],
                refers=lambda voice: Referent(voice.host),
                uids=lambda fx: (fx.origin.piece,) * bool(fx.match.cards[fx.origin.card].hp),
            ),
            "its": Scope(reach=lambda fx: _waifur_of(fx, uids_of_it(fx)), refers=_its_waifur, keeps=_HOST),
            "triggering": Scope(
                reach=lambda fx: _waifur_of(fx, [fx.origin.event.uid] if fx.origin.event else []),
                refers=lambda voice: Referent(f"the waifur of {voice.referent(SUBJECT).words}"),
                keeps=_HOST,
            ),
            "attacking": Scope(reach=_attacking_waifur, refers=_named("the attacking waifur"), keeps=_HOST),
            "downloading": Scope(reach=_downloading_waifur, refers=_named("the downloading waifur")),
            "ally": Scope(reach=lambda fx: fx.match.state.active(fx.seat), whose="ally"),
            "another_ally": Scope(
                reach=lambda fx: [
                    each for each in fx.match.state.active(fx.seat) if each.slot not in fx.bound[HOME]
                ],
                whose="ally",
                other=True,
            ),
            "enemy": Scope(reach=lambda fx: fx.match.state.active(1 - fx.seat), whose="enemy"),
            "any": Scope(
                reach=lambda fx: fx.match.state.active(fx.seat) + fx.match.state.active(1 - fx.seat),
                whose="any",
            ),
        },
    ),
    Head(
        "programs",
        'Programs: "ally", "another_ally", "enemy" or "any". "own" and "another" keep to this waifur.',
        noun=PROGRAMS,
        kinds=A_PROGRAM,
        scopes={
            "own": Scope(reach=_programs_here(), where=lambda voice: f"on {voice.host}"),
            "another": Scope(
                reach=_programs_here(other=True), where=lambda voice: f"on {voice.host}", other=True
            ),
            "ally": Scope(reach=_programs_of(0), whose="ally"),
            "another_ally": Scope(reach=_programs_of(0, other=True), whose="ally", other=True),
            "enemy": Scope(reach=_programs_of(1), whose="enemy"),
            "any": Scope(reach=lambda fx: fx.match.state.programs[:], whose="any", names_sides=True),
        },
    ),
)

BARE = {
    **{
        name: {"card": name}
        for name in ("this", "it", "linked", "target", "attacker", "defender", "subject", "those", "seen")
    },
    "this_card": {"card": "this"},
    "host": {"waifur": "this"},
}

TYPE_NAMES = (*(kind.value for kind in Type if kind is not Type.OTHER), "program")


def _known_type(written: str, info: ValidationInfo) -> str:
    known = [*TYPE_NAMES, *(name.lower() for name in language_in(info).types.values())]
    if written.lower() not in known:
        hint = did_you_mean(written.lower(), known) or f"; there are {listed(known)}"
        raise ValueError(f"no type is called {written!r}{hint}")
    return written.lower()


def _types(match: WaifurMatch, thing: Thing) -> tuple[str, ...]:
    card = match.cards[thing.top]
    if card.hp:
        return (card.type,)
    return (card.type, "program", card.rules.name.lower()) if card.rules else (card.type, "program")


def _own_type(match: WaifurMatch, thing: Thing) -> tuple[str]:
    card = match.cards[thing.top]
    return (card.rules.name.lower() if card.rules else card.type,)


def plural_of(kind: str) -> str:
    return kind if kind == "waifur" else f"{kind}es" if kind.endswith("s") else f"{kind}s"


def _is_face_up(fx: Fx, thing: Thing) -> bool:
    return (
        thing.zone.startswith("cooldown") and bool(thing.pile % 2) if isinstance(thing, Held) else thing.shown
    )


def _printed(
    name: str, meaning: str, kinds: frozenset[str], now: Callable[[WaifurMatch, Any], int], **more: Any
) -> Number:
    """On the field it is as it stands, and elsewhere as printed."""

    def value(match: WaifurMatch, thing: Thing) -> int:
        return int(getattr(match.cards[thing.top], name)) if isinstance(thing, Held) else now(match, thing)

    return Number(
        name, meaning, kinds=kinds, printed=True, value=value, unit=Noun(name.upper(), name.upper()), **more
    )


def _of_waifur(
    name: str, meaning: str, words: str, value: Callable[[WaifurMatch, Waifur], int], **more: Any
) -> Number:
    return Number(name, meaning, kinds=A_WAIFUR, value=value, unit=Noun(words, words), of="host", **more)


def _adjective(words: str, opposite: str = "") -> Phrase:
    return Phrase("are", words, adjective=True, opposite=opposite)


def _name(match: WaifurMatch, thing: Thing) -> tuple[str]:
    return (match.cards[thing.top].name,)


def _same(
    values: Callable[[WaifurMatch, Thing], Sequence[object]],
) -> Callable[[WaifurMatch, Thing, Thing], bool]:
    return lambda match, thing, other: values(match, thing)[0] == values(match, other)[0]


def _attacks(match: WaifurMatch, thing: Thing) -> list[str]:
    return [each.attack.style for each in match.cards[thing.top].manual if each.attack]


PROPERTIES = (
    Flag(
        "damaged",
        "It has damage.",
        kinds=UNITS,
        holds=lambda fx, unit: unit.damage > 0,
        words=_adjective("damaged", "undamaged"),
    ),
    Flag(
        "disabled",
        "It is disabled.",
        kinds=UNITS,
        holds=lambda fx, unit: not unit.enabled,
        words=_adjective("disabled", "enabled"),
    ),
    Flag(
        "face_up",
        "It is face up, on the field or in COOLDOWN.",
        kinds=_PROGRAM_CARDS,
        holds=_is_face_up,
        words=_adjective("face-up", "face-down"),
    ),
    Flag(
        "yours",
        "The player owns it, whichever waifur it is on.",
        kinds=ANY,
        holds=lambda fx, thing: thing.seat == fx.seat,
        words=Phrase("are", "owned by you"),
    ),
    Flag(
        "defending",
        "The newest enemy ATTACK on the QUEUE is aimed at her.",
        kinds=A_WAIFUR,
        holds=lambda fx, waifur: any(each is waifur for each in HEADS["card"].scopes["defender"].reach(fx)),
        words=Phrase("are", "being attacked"),
    ),
    Flag(
        "leader",
        "She is in the centre.",
        kinds=A_WAIFUR,
        holds=lambda fx, waifur: zone_of(waifur) == "centre",
        words=_adjective("LEADER"),
    ),
    Category(
        "position",
        '"left", "centre" or "right": her zone, or its waifur\'s.',
        kinds=UNITS,
        annotation=Literal[ZONES],
        values=lambda match, unit: (zone_of(unit),),
        words=str,
    ),
    Category(
        "attacks",
        '"melee" or "ranged": it has such an ATTACK.',
        kinds=_PROGRAM_CARDS,
        printed=True,
        annotation=Literal["melee", "ranged"],
        values=_attacks,
        words=str.upper,
    ),
    Category(
        "tag",
        "A tag, printed or given.",
        kinds=ANY,
        printed=True,
        annotation=Word,
        values=stats.all_tags,
        words=lambda tag: f"[{tag.upper()}]",
        unit=Noun("tag", "tags"),
    ),
    Category(
        "type",
        "waifur, program, weapon, support, skill, virus, or one of the set's own.",
        kinds=ANY,
        printed=True,
        annotation=Annotated[Name, AfterValidator(_known_type)],
        values=_own_type,
        matched=_types,
        words=str,
        plural=plural_of,
        unit=Noun("type", "types"),
    ),
    Category(
        "name",
        "Its name.",
        kinds=ANY,
        printed=True,
        annotation=Name,
        values=_name,
        words=lambda name: f"“{name}”",
        template="named {}",
        unit=Noun("name", "names"),
    ),
    Category(
        "character",
        "Whose pack it is from.",
        kinds=ANY,
        printed=True,
        annotation=Name,
        values=lambda match, thing: (match.cards[thing.top].character,),
        words=lambda name: f"“{name}”",
        template="of the {} pack",
    ),
    Category(
        "mastery",
        "A MASTERY icon that she has.",
        kinds=A_WAIFUR | {CARD},
        printed=True,
        annotation=Word,
        values=lambda match, it: (
            stats.mastery(match, it) if isinstance(it, Waifur) else match.cards[it.top].mastery
        ),
        words=str.title,
        template="{} MASTERY",
        verb="have",
        unit=Noun("MASTERY icon", "MASTERY icons"),
    ),
    Category(
        "extra_cost",
        "An icon of its EXTRA-COST.",
        kinds=_PROGRAM_CARDS,
        printed=True,
        annotation=Word,
        values=lambda match, it: [icon for icon, _ in match.cards[it.top].extra_cost],
        words=str.title,
        template="{} EXTRA-COST",
        verb="have",
    ),
    _printed(
        "level",
        "Its LEVEL.",
        ANY,
        lambda match, unit: match.cards[unit.card].level,
        rank=True,
        adjective="LEVEL{}",
    ),
    _printed(
        "cost",
        "Its printed COST, without EXTRA-COST.",
        _PROGRAM_CARDS,
        lambda match, unit: match.cards[unit.card].cost,
    ),
    _printed("crit", "Its CRIT.", _PROGRAM_CARDS, stats.crit),
    _printed("pwr", "Its PWR.", _PROGRAM_CARDS, stats.pwr),
    _printed("hp", "Her HP, before damage.", A_WAIFUR | {CARD}, stats.toughness, of="host"),
    _printed("pp", "Its PP, before damage.", _PROGRAM_CARDS, stats.toughness),
    _printed(
        "mb",
        "Her room for programs, or what it takes up.",
        ANY,
        lambda match, unit: (
            stats.capacities(match)[unit.slot] if isinstance(unit, Waifur) else stats.size(match, unit)
        ),
    ),
    _printed(
        "shield",
        "Her SHIELD with her programs', or what is printed on it.",
        ANY,
        lambda match, unit: (
            stats.shield(match, unit) if isinstance(unit, Waifur) else match.cards[unit.card].shield
        ),
        of="host",
    ),
    Number(
        "damage",
        "Her CDMG, or its PDMG.",
        kinds=UNITS,
        value=lambda match, unit: unit.damage,
        unit=Noun("damage", "damage"),
        countable=True,
    ),
    Number(
        "health",
        "Her HP or its PP, less damage.",
        kinds=UNITS,
        value=lambda match, unit: stats.toughness(match, unit) - unit.damage,
        unit=Noun("remaining health", "remaining health"),
    ),
    _of_waifur(
        "free_mb",
        "Her MB that is not in use.",
        "free MB",
        lambda match, w: stats.free_room(match)[w.slot],
        countable=True,
    ),
    _of_waifur(
        "charge",
        "The cards in her CHARGE.",
        "CHARGE",
        lambda match, waifur: len(waifur.charge),
        countable=True,
    ),
    _of_waifur(
        "cache", "The cards in her CACHE.", "CACHE", lambda match, waifur: len(waifur.cache), countable=True
    ),
    Number(
        "program_count",
        "How many programs are on her.",
        kinds=A_WAIFUR,
        value=lambda match, waifur: len(match.state.installed_on(waifur.slot)),
        unit=Noun("installed program", "installed programs"),
        countable=True,
        of="host",
    ),
    Relation(
        "hosts",
        "A program that is on her.",
        kinds=A_WAIFUR,
        others=A_PROGRAM,
        related=lambda _, a, b: a.slot == b.slot,
        template="hosting {}",
    ),
    Relation(
        "on",
        "The waifur that it is on.",
        kinds=A_PROGRAM,
        others=A_WAIFUR,
        related=lambda _, a, b: a.slot == b.slot,
        template="installed on {}",
    ),
    Relation(
        "next_to",
        "A waifur in the zone beside hers.",
        kinds=A_WAIFUR,
        others=A_WAIFUR,
        related=lambda _, a, b: a.seat == b.seat and abs(a.slot - b.slot) == 1,
        template="next to {}",
    ),
    Relation(
        "linked_to",
        "A card that it is linked to.",
        kinds=A_PROGRAM,
        others=UNITS,
        related=lambda _, a, b: b.uid in a.links,
        template="linked to {}",
    ),
    same_card(UNITS),
    *(
        Relation(
            f"same_{name}_as",
            f"A card whose {name} it shares.",
            kinds=ANY,
            others=ANY,
            printed=True,
            related=_same(values),
            template=f"the same {name} as {{}}",
            verb="have",
        )
        for name, values in (("name", _name), ("type", _types))
    ),
)
