"""The events that effects can trigger on or look back on."""

from typing import Any

from rules.core.effects.vocabulary import CARDS, EventType, Noun, by_name
from rules.core.text.wording import third_person

WAIFUR, PROGRAMS = Noun("waifur", "waifur"), Noun("program", "programs")
PHASES = ("cooldown", "draw", "update", "charge", "action")

_STYLES = {"": "", "melee": "in MELEE", "ranged": "at RANGE"}
_SOURCES = {"": "", "attack": "from an ATTACK", "effect": "from an effect"}
_DELETIONS = {
    "": "",
    "pdmg": "by PDMG",
    "effect": "by an effect",
    "cancel": "by a CANCEL",
    "waifur": "with its waifur",
}
_VICTIMS = {"": "an enemy card", "program": "an enemy program", "waifur": "an enemy waifur"}

LEFT_BEHIND = {"deleted_with_charge": "charge", "deleted_with_cache": "cache"}
"""Events whose triggers call a deleted waifur's pile "those"."""
ARRIVALS = ("drawn", "taken_from_score")
"""Events of a card that has just reached the HAND, which only its owner knows of."""
OF_ATTACKERS = ("attack", "hit", "hit_program", "deletes", "after_attack", "miss")
"""Events of a program that are also said of its waifur, who attacks with it."""


def _of(piece: Noun, name: str, does: str, did: str, it: str = "", **more: Any) -> EventType:
    meaning = f"A {piece.singular} {third_person(does.format(more.get('kinds', {}).get('', '')).strip())}."
    return EventType(name, meaning, piece=piece, does=does, did=did, it=it, **more)


def _passive(piece: Noun, name: str, done: str, it: str = "", **more: Any) -> EventType:
    return _of(piece, name, f"are {done}", f"were {done}", it, **more)


EVENTS = by_name(
    _passive(PROGRAMS, "downloaded", "downloaded"),
    _passive(PROGRAMS, "install", "installed", "that program"),
    _passive(PROGRAMS, "delete", "deleted {}", kinds=_DELETIONS, caused=True),
    _passive(CARDS, "destroyed", "deleted by an ATTACK", "the attacker"),
    _passive(PROGRAMS, "flip", "turned FACE-DOWN", "that program", caused=True),
    _passive(PROGRAMS, "move", "moved to another waifur", "that program", caused=True),
    _of(PROGRAMS, "link", "LINK to a card", "LINKed to a card", "the newly linked card"),
    _passive(PROGRAMS, "cancelled", "cancelled"),
    EventType(
        "discharged",
        "This program is discharged, which turns it face up. Its waifur is the one who discharged it.",
        piece=PROGRAMS,
        does="are discharged",
        did="were discharged",
    ),
    _of(PROGRAMS, "return", "return face up by ESCALATION", "returned face up by ESCALATION"),
    _of(PROGRAMS, "attack", "attack {}", "attacked {}", "the target", kinds=_STYLES),
    _of(PROGRAMS, "hit", "HIT {}", "HIT {}", "the waifur hit", kinds=_STYLES, amount=True),
    _of(
        PROGRAMS,
        "hit_program",
        "deal PDMG with a HIT {}",
        "dealt PDMG with a HIT {}",
        "the program hit",
        kinds=_STYLES,
        amount=True,
    ),
    _of(
        PROGRAMS,
        "deletes",
        "delete {} with an ATTACK",
        "deleted {} with an ATTACK",
        "that program",
        kinds=_VICTIMS,
    ),
    _of(PROGRAMS, "after_attack", "finish an ATTACK", "finished an ATTACK", "that program"),
    _passive(PROGRAMS, "program_was_hit", "HIT {}", "the attacker", kinds=_STYLES, amount=True),
    _of(PROGRAMS, "miss", "miss", "missed", "that program"),
    _of(
        PROGRAMS,
        "pdmg",
        "take PDMG {}",
        "took PDMG {}",
        "that program",
        kinds=_SOURCES,
        amount=True,
        caused=True,
    ),
    _passive(WAIFUR, "summon", "summoned", "her"),
    _passive(
        WAIFUR, "upgrade", "upgraded {}", "her", kinds={"": "", "cross": "by a CROSS-UPGRADE"}, becomes="to"
    ),
    _of(WAIFUR, "swap", "change zones", "changed zones", "her", caused=True),
    _of(WAIFUR, "download", "download a program", "downloaded a program", "her"),
    _of(WAIFUR, "cancel", "CANCEL a download", "CANCELled a download", "her"),
    _of(WAIFUR, "pay_cancel", "pay for a CANCEL", "paid for a CANCEL", "the downloading waifur", amount=True),
    _passive(WAIFUR, "attacked", "attacked {}", "the attacker", kinds=_STYLES),
    _passive(WAIFUR, "was_hit", "HIT {}", "the attacker", kinds=_STYLES, amount=True),
    _of(WAIFUR, "cdmg", "take CDMG {}", "took CDMG {}", "her", kinds=_SOURCES, amount=True, caused=True),
    _of(WAIFUR, "charge", "gain CHARGE", "gained CHARGE", "her", amount=True, caused=True),
    _of(WAIFUR, "discharge", "DISCHARGE", "DISCHARGEd", "her", amount=True, caused=True),
    _of(WAIFUR, "cache", "gain CACHE", "gained CACHE", "her", amount=True, caused=True),
    _passive(
        WAIFUR, "waifur_deleted", "deleted {}", kinds={"": "", "cdmg": "by CDMG", "effect": "by an effect"}
    ),
    *(
        _passive(WAIFUR, name, f"deleted with {pile.upper()}", amount=True)
        for name, pile in LEFT_BEHIND.items()
    ),
    _passive(CARDS, "repair", "repaired", "the chosen card", amount=True, caused=True),
    _passive(CARDS, "enable", "enabled by an effect", "the chosen card", caused=True),
    _passive(CARDS, "disable", "disabled by an effect", "the chosen card", caused=True),
    _of(CARDS, "use", "use a manual effect", "used a manual effect", "the chosen card"),
    *(
        _of(
            CARDS,
            f"{verb}_{what}",
            f"{verb} {{}}",
            f"{past} {{}}",
            "the chosen card",
            kinds={"": f"a {what}"}
            | (
                {stat: stat.upper() for stat in ("crit", "pwr", "shield", "mb", "hp", "pp")}
                if what == "stat"
                else {}
            ),
            of_marks=what == "status",
            amount=True,
            caused=True,
        )
        for what in ("stat", "status")
        for verb, past in (("gain", "gained"), ("lose", "lost"))
    ),
    EventType("draw", "A player draws.", does="DRAW", did="drew", amount=True, caused=True),
    EventType("drawn", "This card is drawn.", does="DRAW this card", did="drew this card"),
    EventType(
        "taken_from_score",
        "This card goes from SCORE to the HAND.",
        does="take this card from SCORE",
        did="took this card from SCORE",
    ),
    EventType(
        "discard",
        "Cards go from a HAND to COOLDOWN.",
        does="discard",
        did="discarded",
        amount=True,
        caused=True,
    ),
    EventType("search", "A player searches a deck.", does="search", did="searched"),
    EventType(
        "escalation",
        "Cards return by ESCALATION.",
        does="perform ESCALATION",
        did="performed ESCALATION",
        amount=True,
    ),
    EventType("score", "Cards leave a SCORE.", does="lose SCORE", did="lost SCORE", amount=True, caused=True),
    EventType("turn_start", "A turn begins.", point="at the start of {} turn"),
    *(
        EventType(
            f"{phase}_phase",
            f"The {phase.upper()}-PHASE begins.",
            point=f"at the start of {{}} {phase.upper()}-PHASE",
        )
        for phase in PHASES
    ),
    EventType("turn_end", "A turn ends.", point="at the end of {} turn"),
)
