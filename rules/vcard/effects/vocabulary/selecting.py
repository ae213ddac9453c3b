"""Where VCard's selectors look, and what they filter by."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Literal

from rules.core.effects.properties import Category, Flag, Number, Phrase, Relation, same_card
from rules.core.effects.selectors import pieces_bound, result_scopes, uid_of_source, uids_of_it
from rules.core.effects.vocabulary import CARD, CARDS, Head, Noun, Scope, by_name
from rules.core.engine.state import Held, Thing
from rules.core.text.voice import IT, Referent, Voice
from rules.vcard.effects.vocabulary.zones import DISCARD
from rules.vcard.mechanics import board, stats
from rules.vcard.model.cards import BASIC_LEVEL, SUPPORTS, Type
from rules.vcard.model.references import KnownCard, KnownElement, KnownKeyword, KnownLine, KnownType
from rules.vcard.model.state import ACTIVE, VT, Fx, Piece, Side, VCardMatch, cards_of

VTS, ALLIES = Noun("VT", "VTs"), Noun("Ally", "Allies")
A_VT, PIECES = frozenset({"vt"}), frozenset({"vt", "ally", "mascot", "other"})
ANY = PIECES | {CARD}
_VT_CARDS = A_VT | {CARD}
LOCKED_CARD = "the locked card"


def host_words(voice: Voice) -> str:
    if not voice.host:
        voice.refuse('only a VT, or a card on one, has "this" VT: say "this_card" for the card itself')
    return voice.host or "this VT"


def _this_card(voice: Voice) -> Referent:
    if not voice.in_play:
        voice.refuse("this card is never in play, so it cannot select itself")
    return Referent(voice.this, whose="own")


def _that_vt(voice: Voice) -> Referent:
    it = voice.referent(IT)
    if it.words == LOCKED_CARD:
        return it._replace(words="that VT")
    if "VT" in it.words or it.words in ("it", "the target", voice.host):
        return it
    return it._replace(words=f"the {VTS.of(it.plural)} of {it.words}")


def _own_vt(fx: Fx) -> list[VT]:
    return [vt] if (vt := fx.match.state.vt(fx.origin.piece, fx.seat)) else []


def _those_vts(fx: Fx) -> list[VT]:
    # Two Allies may stand for one VT, and so does one that is being played on it.
    state = fx.match.state
    uids = [played.host if (played := state.play(uid)) else uid for uid in fx.bound.get(IT, ())]
    return list({vt.uid: vt for uid in uids if (vt := state.vt(uid))}.values())


def _by_side(of: Callable[[Side], list[Any]]) -> dict[str, Scope]:
    return {
        "own": Scope(reach=lambda fx: of(fx.match.state.sides[fx.seat]), whose="your"),
        "enemy": Scope(reach=lambda fx: of(fx.match.state.sides[1 - fx.seat]), whose="enemy"),
        "any": Scope(
            reach=lambda fx: of(fx.match.state.sides[fx.seat]) + of(fx.match.state.sides[1 - fx.seat]),
            whose="any",
        ),
    }


HEADS = by_name(
    Head(
        "vts",
        'VTs: "own", "enemy" or "any"; "this", the card\'s own or its host; or "it", those last chosen.',
        noun=VTS,
        kinds=A_VT,
        one_type=True,
        scopes={
            **_by_side(lambda side: [*filter(None, side.spots)]),
            "this": Scope(
                reach=_own_vt,
                refers=lambda voice: Referent(host_words(voice), whose="own"),
                uids=uid_of_source,
            ),
            "it": Scope(reach=_those_vts, refers=_that_vt, uids=uids_of_it),
        },
    ),
    Head(
        "allies",
        'Allies: "own", "enemy" or "any", or "attached" to this VT.',
        noun=ALLIES,
        kinds=frozenset({"ally"}),
        one_type=True,
        scopes={
            **_by_side(lambda side: side.allies[:]),
            "attached": Scope(
                reach=lambda fx: [ally for vt in _own_vt(fx) for ally in stats.allies_of(fx.match, vt)],
                where=lambda voice: f"on {host_words(voice)}",
            ),
        },
    ),
    Head(
        "mascots",
        'Mascots: "own", "enemy" or "any".',
        noun=Noun("Mascot", "Mascots"),
        kinds=frozenset({"mascot"}),
        one_type=True,
        single=True,
        scopes=_by_side(lambda side: [side.mascot] if side.mascot else []),
    ),
    Head(
        "cards",
        'Cards in play of any type: "own", "enemy" or "any"; "this", the card itself; "it"; or a result.',
        noun=CARDS,
        kinds=PIECES,
        scopes={
            **{
                name: replace(each, where=lambda voice: "in play")
                for name, each in _by_side(Side.pieces).items()
            },
            "this": Scope(
                reach=lambda fx: [piece] if (piece := fx.match.state.piece(fx.origin.piece)) else [],
                refers=_this_card,
                uids=uid_of_source,
            ),
            "it": Scope(reach=pieces_bound(IT), refers=lambda voice: voice.referent(IT), uids=uids_of_it),
            **result_scopes(PIECES, DISCARD),
        },
    ),
)

BARE = {
    **{name: {"vts": "this"} for name in ("this", "host")},
    "it": {"vts": "it"},
    "this_card": {"cards": "this"},
    "that_card": {"cards": "it"},
    **{name: {"cards": name} for name in ("subject", "those", "seen")},
}


def _types(match: VCardMatch, thing: Thing) -> tuple[str, ...]:
    card = match.cards[thing.top]
    if card.type is not Type.OTHER:
        return (card.type, "Support") if card.type in SUPPORTS else (card.type,)
    # A card with no zone is one that is being played.
    if isinstance(thing, Held) and not thing.zone and card.rules and card.rules.counts_as:
        return card.type_line, "Support" if card.is_support else card.rules.counts_as
    return (card.type_line,)


def _elements(match: VCardMatch, thing: Thing) -> Sequence[str]:
    if isinstance(thing, VT):
        return stats.elements_of(match, thing)
    return (element,) if (element := match.cards[thing.top].element) else ()


def _beats(match: VCardMatch, thing: Thing) -> Sequence[str]:
    return (
        stats.strong_against(match, thing) if isinstance(thing, VT) else match.cards[thing.top].strong_against
    )


def _line(match: VCardMatch, thing: Thing) -> tuple[str, ...]:
    card = match.cards[thing.top]
    return (card.line_name,) if card.level else ()


def _keywords(match: VCardMatch, thing: Thing) -> set[str]:
    cards = cards_of(thing) if isinstance(thing, Piece) else (thing.top,)
    return {word.lower() for card in cards for word in match.cards[card].keywords}


def _is_adjacent(fx: Fx, vt: VT) -> bool:
    return any(_are_neighbours(fx.match, vt, source) for source in _own_vt(fx))


def _are_neighbours(match: VCardMatch, vt: VT, other: VT) -> bool:
    return any(each is vt for each in board.neighbours(match.state.sides[other.seat], other.spot))


def _are_partners(match: VCardMatch, thing: Thing, other: Thing) -> bool:
    first, second = match.cards[thing.top], match.cards[other.top]
    return first.partner in second.known_as or second.partner in first.known_as


def _host_of(match: VCardMatch, piece: Thing) -> int:
    return getattr(piece, "host", 0)


def _same(values: Callable[[VCardMatch, Thing], Any]) -> Callable[[VCardMatch, Thing, Thing], bool]:
    return lambda match, thing, other: not set(values(match, thing)).isdisjoint(values(match, other))


def _name(match: VCardMatch, thing: Thing) -> tuple[str]:
    return (match.cards[thing.top].name,)


def _above_printed(match: VCardMatch, vt: VT) -> int:
    return stats.pl(match, vt) - BASIC_LEVEL - len(vt.evolutions)


def _adjective(words: str, opposite: str = "") -> Phrase:
    return Phrase("are", words, adjective=True, opposite=opposite)


PROPERTIES = (
    Flag(
        "evolved",
        "A PL9 or a PL10.",
        kinds=_VT_CARDS,
        printed_off_board=True,
        holds=lambda fx, it: (
            bool(it.evolutions) if it.uid else it.shown and fx.match.cards[it.top].level > BASIC_LEVEL
        ),
        words=_adjective("evolved", "unevolved"),
    ),
    Flag(
        "locked",
        "It is locked.",
        kinds=PIECES,
        holds=lambda fx, piece: piece.locked,
        words=_adjective("locked", "unlocked"),
    ),
    Flag(
        "adjacent", "Next to this VT Backstage.", kinds=A_VT, holds=_is_adjacent, words=_adjective("Adjacent")
    ),
    Category(
        "spot",
        '"active" or "backstage".',
        kinds=A_VT,
        annotation=Literal["active", "backstage"],
        values=lambda match, vt: ("backstage",) if vt.spot != ACTIVE else ("active",),
        words=str.title,
        single="active",
    ),
    Category(
        "element",
        "Its element.",
        kinds=ANY - {"ally"},
        printed=True,
        annotation=KnownElement,
        values=_elements,
        words=str.title,
        unit=Noun("element", "elements"),
    ),
    Number(
        "level",
        "The PL that is printed on its top card: 8, 9 or 10. It is 0 for any card but a VT.",
        kinds=_VT_CARDS,
        printed=True,
        value=lambda match, it: match.cards[it.top].level,
        unit=Noun("level", "level"),
        rank=True,
        adjective="PL{}",
    ),
    Category(
        "type",
        "VT, Mascot, Ally, Boost, Reinforcement, Support, or one of the set's own.",
        kinds=ANY,
        printed=True,
        annotation=KnownType,
        values=_types,
        words=str,
        plural=lambda name: (
            f"{name[:-1]}ies" if name.endswith("y") and name[-2] not in "aeou" else f"{name}s"
        ),
        unit=Noun("type", "types"),
    ),
    Category(
        "name",
        "The name on its top card.",
        kinds=ANY,
        printed=True,
        annotation=KnownCard,
        values=_name,
        words=str,
        template="named {}",
        unit=Noun("name", "names"),
    ),
    Category(
        "line",
        "The name of its PL8, in whichever set.",
        kinds=_VT_CARDS,
        printed=True,
        annotation=KnownLine,
        values=_line,
        words=str,
        template="of the {} line",
        unit=Noun("line", "lines"),
    ),
    Category(
        "keyword",
        'A timing or keyword in its text, such as "lock" or "chain".',
        kinds=ANY,
        printed=True,
        annotation=KnownKeyword,
        values=_keywords,
        words=str.title,
        template="the keyword {}",
        verb="have",
    ),
    Flag("food", "It has Food.", kinds=A_VT, holds=lambda fx, vt: vt.food > 0, words=Phrase("have", "Food")),
    Flag(
        "burned",
        "Its spot has Burn.",
        kinds=A_VT,
        holds=lambda fx, vt: vt.spot in fx.match.state.sides[vt.seat].burned,
        words=Phrase("are", "on a Burned spot"),
    ),
    Number("pl", "Its PL now, not counting advantage.", kinds=A_VT, value=stats.pl, unit=Noun("PL", "PL")),
    Number(
        "ally_count",
        "How many Allies it has.",
        kinds=A_VT,
        value=lambda match, vt: len(stats.allies_of(match, vt)),
        unit=ALLIES,
        countable=True,
    ),
    Flag(
        "raised",
        "Its PL is above what is printed.",
        kinds=A_VT,
        holds=lambda fx, vt: _above_printed(fx.match, vt) > 0,
        words=Phrase("have", "raised PL"),
    ),
    Flag(
        "lowered",
        "Its PL is below what is printed.",
        kinds=A_VT,
        holds=lambda fx, vt: _above_printed(fx.match, vt) < 0,
        words=Phrase("have", "lowered PL"),
    ),
    Flag(
        "advantage",
        "It would get elemental advantage in combat now.",
        kinds=A_VT,
        holds=lambda fx, vt: stats.advantage(fx.match, vt) > 0,
        words=Phrase("have", "elemental advantage"),
    ),
    Flag(
        "face_down",
        "It has not been turned up since set-up.",
        kinds=A_VT,
        holds=lambda fx, vt: vt.face_down,
        words=_adjective("face-down", "face-up"),
    ),
    Number(
        "position",
        "0 for the Active spot, and 1 to 4 Backstage.",
        kinds=A_VT,
        value=lambda match, vt: vt.spot,
        unit=Noun("position", "position"),
        rank=True,
    ),
    Number(
        "neighbours",
        "How many VTs are next to it.",
        kinds=A_VT,
        value=lambda match, vt: len(board.neighbours(match.state.sides[vt.seat], vt.spot)),
        unit=Noun("neighbour", "neighbours"),
        countable=True,
    ),
    Relation(
        "opposite",
        "The VT in the same spot on the other side.",
        kinds=A_VT,
        others=A_VT,
        related=lambda match, vt, other: vt.spot == other.spot and vt.seat != other.seat,
        template="opposite {}",
    ),
    Relation(
        "can_take",
        "A card on another VT that could be moved to it.",
        kinds=A_VT,
        others=frozenset({"ally", "other"}),
        related=board.can_take,
        template="able to take {}",
    ),
    Relation(
        "hosts",
        "A card that is attached to it.",
        kinds=A_VT,
        others=frozenset({"ally", "other"}),
        related=lambda match, vt, other: _host_of(match, other) == vt.uid,
        template="hosting {}",
    ),
    Relation(
        "attached_to",
        "The VT that it is on.",
        kinds=frozenset({"ally", "other"}),
        others=A_VT,
        related=lambda match, piece, vt: _host_of(match, piece) == vt.uid,
        template="attached to {}",
    ),
    Relation(
        "next_to",
        "A VT beside it Backstage.",
        kinds=A_VT,
        others=A_VT,
        related=_are_neighbours,
        template="next to {}",
    ),
    Relation(
        "partner_of",
        "Its Mascot, or a Mascot's VT.",
        kinds=ANY - {"ally", "other"},
        others=ANY - {"ally", "other"},
        printed=True,
        related=_are_partners,
        template="partnered with {}",
    ),
    Relation(
        "evolves",
        "A VT whose next level it is.",
        kinds=frozenset({CARD}),
        others=A_VT,
        printed=True,
        related=lambda match, card, vt: board.can_evolve(match.state, vt, match.cards[card.top]),
        template="able to evolve {}",
    ),
    Relation(
        "beats",
        "A card whose element it is strong against.",
        kinds=_VT_CARDS,
        others=ANY,
        printed=True,
        related=lambda match, it, other: not set(_beats(match, it)).isdisjoint(_elements(match, other)),
        template="strong against {}",
    ),
    same_card(PIECES),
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
        for name, values in (
            ("element", _elements),
            ("line", _line),
            ("name", _name),
            ("type", lambda m, t: _types(m, t)[:1]),
        )
    ),
)
