"""What can happen in VCard, and the points in a round that something can last until."""

from dataclasses import replace

from rules.core.effects.vocabulary import CARDS, COMMON_MOMENTS, WOULD, EventType, Moment, by_name
from rules.vcard.effects.vocabulary import announcing
from rules.vcard.effects.vocabulary.selecting import LOCKED_CARD, VTS
from rules.vcard.mechanics.triggers import AFTER_COMBAT, COMBAT

_THAT_VT = "that VT"
_STATUS = {"": "a status"}


def _of_vt(name: str, meaning: str, does: str, did: str, *, caused: bool = False) -> EventType:
    return EventType(name, meaning, does=does, did=did, piece=VTS, it=_THAT_VT, caused=caused)


_EVENTS = (
    EventType(
        "play",
        "A player plays a card from hand.",
        does="play {}",
        did="played {}",
        card=CARDS,
        it="the played card",
    ),
    EventType(
        "lock",
        "A player locks a card to use it.",
        does="lock {}",
        did="locked {}",
        card=CARDS,
        it=LOCKED_CARD,
    ),
    EventType("draw", "A player draws.", does="draw", did="drew", amount=True, caused=True),
    EventType(
        "discard",
        "A card is discarded from a hand.",
        does="discard {}",
        did="discarded {}",
        card=CARDS,
        caused=True,
    ),
    EventType(
        "mill", "A card is discarded from a deck.", does="mill {}", did="milled {}", card=CARDS, caused=True
    ),
    EventType(
        "recover",
        "A card leaves a discard pile.",
        does="recover {}",
        did="recovered {}",
        card=CARDS,
        caused=True,
    ),
    EventType(
        "search",
        'A player searches a deck. `kind` says whose: their "own", or the "other".',
        does="search {}",
        did="searched {}",
        kinds={"": "a deck", "own": "your own deck", "other": "the other player's deck"},
    ),
    EventType(
        "swap",
        "A player's effect Swaps two VTs.",
        does="Swap {}",
        did="Swapped {}",
        kinds={"": "two VTs", "own": "two of your own VTs", "other": "two of the other player's VTs"},
    ),
    EventType("lose_burn", "One of a player's spots loses its Burn.", does="lose a Burn", did="lost a Burn"),
    EventType(
        "lose_coins",
        "A player loses Coins, to an effect or after combat.",
        does="lose Coins",
        did="lost Coins",
        amount=True,
    ),
    EventType("gain_coins", "A player gains Coins.", does="gain Coins", did="gained Coins", amount=True),
    EventType("pay_coins", "A player pays Coins.", does="pay Coins", did="paid Coins", amount=True),
    EventType("burn", "One of a player's spots is Burned.", does="get a Burn", did="got a Burn", caused=True),
    EventType(
        "win",
        "A player wins a combat. The fighters are still there, and the amount is the margin in PL.",
        does="win a combat",
        did="won a combat",
        amount=True,
    ),
    EventType(
        "lose",
        "A player loses a combat. The fighters are still there, and the amount is the margin in PL.",
        does="lose a combat",
        did="lost a combat",
        amount=True,
    ),
    EventType("tie", "A combat ends in a full tie.", does="tie a combat", did="tied a combat"),
    EventType(
        "evolve", "A VT evolves.", does="evolve", did="evolved", piece=VTS, it=_THAT_VT, becomes="into"
    ),
    EventType("move", "A VT changes spots.", does="move", did="moved", piece=VTS, it=_THAT_VT, caused=True),
    EventType(
        "chain",
        "A VT sets off a Chain.",
        does="set off a Chain",
        did="set off a Chain",
        piece=VTS,
        it=_THAT_VT,
        by="own",
    ),
    EventType(
        "attach",
        "An Ally is attached to a VT.",
        does="get an Ally",
        did="got an Ally",
        piece=VTS,
        it=_THAT_VT,
    ),
    EventType(
        "gain_pl",
        "An effect gives a VT PL.",
        does="gain PL",
        did="gained PL",
        piece=VTS,
        it=_THAT_VT,
        amount=True,
        caused=True,
    ),
    EventType(
        "lose_pl",
        "An effect or Decay takes PL.",
        does="lose PL",
        did="lost PL",
        piece=VTS,
        it=_THAT_VT,
        amount=True,
        caused=True,
    ),
    *(
        EventType(
            f"{verb}_status",
            f"A VT {verb}s a status. `kind` names one, or else Food, Bolster or a counter.",
            does=f"{verb} {{}}",
            did=f"{past} {{}}",
            piece=VTS,
            it=_THAT_VT,
            kinds=_STATUS,
            of_marks=True,
            amount=True,
            caused=True,
        )
        for verb, past in (("gain", "gained"), ("lose", "lost"))
    ),
    EventType(
        "locked",
        "A card is locked, in any way.",
        does="are locked",
        did="were locked",
        piece=CARDS,
        it="the chosen card",
        caused=True,
    ),
    EventType(
        "unlocked",
        "An effect unlocks a card.",
        does="are unlocked",
        did="were unlocked",
        piece=CARDS,
        it="the chosen card",
        caused=True,
    ),
    EventType(
        "leave",
        'A card leaves play. `kind` says for where: "discard", "hand" or "deck".',
        does="leave play {}",
        did="left play {}",
        piece=CARDS,
        kinds={"": "", "discard": "for the discard pile", "hand": "for the hand", "deck": "for the deck"},
        caused=True,
    ),
    _of_vt("swapped", "A VT is one of the two in a Swap.", "are Swapped", "were Swapped", caused=True),
    _of_vt("promoted", "A VT fills the empty Active spot.", "are promoted", "were promoted"),
    _of_vt(
        "become_active",
        "A VT is moved, Swapped or promoted to the Active spot.",
        "become Active",
        "became Active",
        caused=True,
    ),
    _of_vt("go_backstage", "The Active VT goes Backstage.", "go Backstage", "went Backstage", caused=True),
    _of_vt(
        "get_neighbour",
        "Another VT is placed or moved next to a VT.",
        "get a new Adjacent VT",
        "got a new Adjacent VT",
    ),
    _of_vt("devolve", "A VT loses its top card.", "lose an evolution", "lost an evolution", caused=True),
    _of_vt("fuel", "An Ally on a VT is discarded as Fuel.", "use Fuel", "used Fuel"),
    _of_vt("detach", "A VT that stays in play loses an Ally.", "lose an Ally", "lost an Ally", caused=True),
    _of_vt("win_fight", "A VT wins a combat, and is still there.", "win in combat", "won in combat"),
    _of_vt("lose_fight", "A VT loses a combat, and is still there.", "lose in combat", "lost in combat"),
    _of_vt(
        "leave_after_combat",
        "A VT is about to be discarded for having fought. It and its Allies are still there.",
        "are about to be discarded after combat",
        "were about to be discarded after combat",
    ),
    EventType(
        "enter",
        "A card is played or put into play. Set-up and evolving do not count.",
        does="come into play",
        did="came into play",
        piece=CARDS,
        it="the chosen card",
    ),
    EventType(
        "replaced",
        "A card is discarded for another that takes its place.",
        does="are replaced",
        did="were replaced",
        piece=CARDS,
    ),
    EventType(
        "become_fuel",
        "An Ally is discarded as Fuel. Unlike `fuel`, this is the Ally's event.",
        does="are discarded as Fuel",
        did="were discarded as Fuel",
        piece=CARDS,
    ),
    EventType(
        WOULD,
        "An effect is about to act on a card of the other player's. `kind` says how.",
        does="are about to be {} by an opposing effect",
        did="were about to be {} by an opposing effect",
        piece=CARDS,
        it="the chosen card",
        kinds=announcing.KINDS,
    ),
    EventType(
        "would_lock",
        "A player has locked a card and paid its cost, and its effect is next.",
        does="are about to use a Lock ability",
        did="were about to use a Lock ability",
        piece=CARDS,
        it="the chosen card",
    ),
    EventType(
        "grow", "One of a player's Grow effects has resolved.", does="resolve a Grow", did="resolved a Grow"
    ),
    EventType(
        "aftershock",
        "One of a player's Aftershocks has resolved.",
        does="resolve an Aftershock",
        did="resolved an Aftershock",
    ),
    EventType("turn_start", "A turn begins, before its draw.", point="at the start of {} turn"),
    EventType("turn_end", "A turn ends.", point="at the end of {} turn"),
    EventType("round_start", "A round begins.", point="at the start of each round"),
    EventType(COMBAT, "Combat is about to be decided.", point="at the start of combat"),
    EventType(AFTER_COMBAT, "Combat is over, Decay has ticked, and Echoes are next.", point="after combat"),
)

_IN_COMBAT = (COMBAT, "win", "lose", "tie", "win_fight", "lose_fight", "leave_after_combat")
EVENTS = by_name(
    *(
        replace(each, delays={AFTER_COMBAT: "after this combat"}) if each.name in _IN_COMBAT else each
        for each in _EVENTS
    )
)

_KEYWORDS = {"next_turn_start": "Grow", "next_turn_end": "Aftershock"}

MOMENTS = by_name(
    *(replace(moment, keyword=_KEYWORDS.get(moment.name, "")) for moment in COMMON_MOMENTS),
    Moment(COMBAT, "The start of the next combat", point=COMBAT, words="the start of the next combat"),
    Moment(
        AFTER_COMBAT,
        "After the next combat",
        point=AFTER_COMBAT,
        words="after combat",
        delayed="after the next combat",
        folds={
            "after each combat": "after the next combat",
            "unlock after combat": "unlock after the next combat",
        },
    ),
)
