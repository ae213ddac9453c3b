"""The numbers and rules of PROJECT:WAIFUR that a card can change, and how long that can last."""

from typing import Any, Literal

from rules.core.effects import drawing, lasting
from rules.core.effects.vocabulary import (
    COMMON_MOMENTS,
    PLAYER_KIND,
    Action,
    Mark,
    Moment,
    Noun,
    Stat,
    Trait,
    by_name,
)
from rules.core.engine.state import Until
from rules.waifur.effects.vocabulary.selecting import A_PROGRAM, A_WAIFUR, UNITS
from rules.waifur.model.events import PHASES, PROGRAMS
from rules.waifur.model.fields import Word
from rules.waifur.model.state import ATTACK_END, TARGETS, Fx, Unit, WaifurMatch

_PLAYER = frozenset({PLAYER_KIND})
_CHARGE = Noun("CHARGE", "CHARGE")
_SOURCES = {"attack": "attacks", "melee": "MELEE attacks", "ranged": "RANGED attacks", "effect": "effects"}
_OtherZone = Literal["cooldown1", "cooldown2", "cooldown4"]


class _OfThisAttack(Moment):
    def seen_from(self, fx: Fx, *, during: bool = False) -> Until:
        """The effect's own ATTACK, or else the newest on the QUEUE, or else the next."""
        queued = (item.unit for item in reversed(fx.match.state.queue) if item.attack)
        return Until(ATTACK_END, after=fx.origin.piece if fx.bound.get(TARGETS) else next(queued, 0))


class _OfTheNextTurn(Moment):
    def seen_from(self, fx: Fx, *, during: bool = False) -> Until:
        state = fx.match.state
        return Until(self.point, 1 - state.player, state.turn, during)


MOMENTS = by_name(
    *COMMON_MOMENTS,
    _OfThisAttack(
        ATTACK_END,
        "The end of the ATTACK that is under way, or else of the next this turn",
        point=ATTACK_END,
        words="the end of this ATTACK",
        lasting="for this ATTACK",
        waits=False,
    ),
    *(
        _OfTheNextTurn(
            f"following_turn_{end}",
            f"The {end} of the next turn, whoever's it is",
            point=f"turn_{end}",
            whose=1,
            words=f"the {end} of the following turn",
        )
        for end in ("start", "end")
    ),
    *(
        Moment(
            f"{prefix}{phase}_phase",
            f"The start of {whose} next {phase.upper()}-PHASE",
            point=f"{phase}_phase",
            whose=side,
            words=f"the start of {whose} next {phase.upper()}-PHASE",
            maybe_this_turn=True,
        )
        for side, (prefix, whose) in enumerate((("next_", "your"), ("enemy_", "your opponent's")))
        for phase in PHASES
    ),
)


def _labelled(name: str, meaning: str, kinds: frozenset[str], **more: Any) -> Stat:
    return Stat(name, meaning, kinds=kinds, **{"label": name.upper(), **more})


STATS = by_name(
    _labelled("crit", "The CDMG of each HIT.", A_PROGRAM, used=True),
    _labelled("pwr", "The PDMG of each HIT.", A_PROGRAM, used=True),
    _labelled("hits", "How often its ATTACK HITs each target.", A_PROGRAM, label="HIT", used=True),
    _labelled("shield", "Taken off each HIT on her, or on its waifur.", UNITS),
    *(
        _labelled(
            f"{style}_shield",
            f"The same, for {kind} HITs only.",
            UNITS,
            label=f"SHIELD against {kind} attacks",
            brief=f"{kind} SHIELD",
        )
        for style, kind in (("melee", "MELEE"), ("ranged", "RANGED"))
    ),
    _labelled("mb", "Her room for programs.", A_WAIFUR),
    _labelled("size", "The MB that it takes up.", A_PROGRAM, label="MB size"),
    _labelled("hp", "Her HP.", A_WAIFUR),
    _labelled("pp", "Its PP.", A_PROGRAM),
    _labelled(
        "cost", 'Its own COST, for a standing effect with to = "this". It works in the HAND.', A_PROGRAM
    ),
    _labelled(
        "cost_to_cancel", "The same, for what a CANCEL of it takes.", A_PROGRAM, label="COST to CANCEL"
    ),
    *(
        Stat(
            f"{kind}_dealt",
            f"Added to the {kind.upper()} of its effects, or of all a player's. An ATTACK is no effect.",
            kinds=UNITS | _PLAYER,
            unit=Noun(kind.upper(), kind.upper()),
            does="deal {} with each effect that deals any",
        )
        for kind in ("cdmg", "pdmg")
    ),
    Stat(
        "repair_taken",
        "Added to any REPAIR of it.",
        kinds=UNITS,
        unit=Noun("damage", "damage"),
        does="lose {} to each REPAIR",
    ),
    Stat(
        "cdmg_taken",
        "Added to any CDMG that she takes.",
        kinds=A_WAIFUR,
        unit=Noun("CDMG", "CDMG"),
        does="take {} each time",
        changes=("grant", "limit"),
    ),
    Stat(
        "pdmg_taken",
        "Added to any PDMG that it takes.",
        kinds=A_PROGRAM,
        unit=Noun("PDMG", "PDMG"),
        does="take {} each time",
        changes=("grant", "limit"),
    ),
    Stat(
        "download_cost",
        "What a waifur, or each of a player's, pays to download.",
        kinds=A_WAIFUR | _PLAYER,
        brief="COST",
        unit=_CHARGE,
        card=PROGRAMS,
        does="pay {} to download {what}",
        used=True,
    ),
    Stat(
        "cancel_cost",
        "The same, to CANCEL.",
        brief="CANCEL cost",
        kinds=A_WAIFUR | _PLAYER,
        unit=_CHARGE,
        card=PROGRAMS,
        does="pay {} to CANCEL {what}",
        used=True,
    ),
    *(
        Stat(
            f"{action}_level",
            f"The LEVEL that a waifur, or each of a player's, counts as to {verb}.",
            kinds=A_WAIFUR | _PLAYER,
            unit=Noun("LEVEL", "LEVELs"),
            card=PROGRAMS,
            does=f"count as having {{}} to {verb} {{what}}",
            used=True,
        )
        for action, verb in (("download", "download"), ("cancel", "CANCEL"))
    ),
    Stat(
        "cancels",
        "Her CANCELs in a turn.",
        kinds=A_WAIFUR,
        unit=Noun("CANCEL", "CANCELs"),
        does="may make {} each turn",
    ),
    Stat(
        "updates",
        "A player's SUMMONs and UPGRADEs in the UPDATE-PHASE.",
        kinds=_PLAYER,
        unit=Noun("time", "times"),
        does="may SUMMON or UPGRADE {} in each UPDATE-PHASE",
    ),
    Stat(
        "score_lost",
        "The SCORE that her player takes when she is deleted.",
        kinds=A_WAIFUR,
        unit=Noun("SCORE", "SCORE"),
        does="cost {} when deleted",
    ),
    Stat(
        "downloads",
        "A player's downloads in a turn.",
        kinds=_PLAYER,
        unit=PROGRAMS,
        does="may download {} each turn",
        changes=("limit",),
    ),
    Stat(
        "attacks",
        "A player's attacks in a turn.",
        kinds=_PLAYER,
        unit=Noun("ATTACK", "ATTACKs"),
        does="may make {} each turn",
        changes=("limit",),
    ),
    *drawing.STATS,
)

TRAITS = by_name(
    Trait(
        "tag",
        "A tag to give.",
        kinds=A_PROGRAM,
        annotation=Word,
        gains=lambda tag: f"have [{tag.upper()}]",
        loses=lambda tag: f"lose [{tag.upper()}]",
    ),
    Trait(
        "mastery",
        "A MASTERY icon to give.",
        kinds=A_WAIFUR,
        annotation=Word,
        gains=lambda icon: f"have {icon.title()} MASTERY",
        loses=lambda icon: f"lose {icon.title()} MASTERY",
    ),
    Trait(
        "must",
        '"be_attacked": while any such waifur can be attacked, no other can.',
        kinds=A_WAIFUR,
        annotation=Literal["be_attacked"],
        gains=lambda _: "have to be attacked first",
    ),
    Trait(
        "deleted_to",
        "Where it goes when it is deleted, unless the effect or the attacker that deletes it says.",
        kinds=A_PROGRAM,
        annotation=_OtherZone,
        gains=lambda zone: f"go to {zone.upper()} when deleted",
    ),
    Trait(
        "deletes_to",
        "Where the programs go that its ATTACK deletes.",
        kinds=A_PROGRAM,
        annotation=_OtherZone,
        gains=lambda zone: f"delete programs to {zone.upper()} when attacking",
    ),
    Trait(
        "discharges_to",
        "Where the cards go that she discharges.",
        kinds=A_WAIFUR,
        annotation=_OtherZone,
        gains=lambda zone: f"DISCHARGE to {zone.upper()}",
    ),
    Trait(
        "skip",
        "A phase that does not happen, and sets nothing off.",
        kinds=_PLAYER,
        annotation=Literal["cooldown", "draw", "update", "charge"],
        gains=lambda phase: f"skip the {phase.upper()}-PHASE",
    ),
)

_EITHER = A_WAIFUR | _PLAYER

ACTIONS = by_name(
    Action(
        "attack", "ATTACK. For a waifur or a player, with any program.", kinds=UNITS | _PLAYER, words="ATTACK"
    ),
    Action("download", "Download programs.", kinds=_EITHER, words="download {}", card=PROGRAMS),
    Action("cancel", "CANCEL downloads.", kinds=_EITHER, words="CANCEL {}", card=PROGRAMS),
    Action(
        "be_cancelled",
        "Have its own download, or her or their downloads, cancelled.",
        kinds=UNITS | _PLAYER,
        words="be cancelled",
    ),
    Action(
        "have_cancelled",
        "Have her or their downloads of some programs cancelled.",
        kinds=_EITHER,
        words="have downloads of {} cancelled",
        card=PROGRAMS,
    ),
    Action(
        "host",
        "Have programs installed on her, or moved to her.",
        kinds=A_WAIFUR,
        words="host new {}",
        card=PROGRAMS,
    ),
    Action(
        "be_downloaded",
        'Be downloaded, for a standing effect with to = "this". It works in the HAND.',
        kinds=A_PROGRAM,
        words="be downloaded",
    ),
    Action(
        "be_disabled_by_attacking",
        "Be disabled once its ATTACK is over.",
        kinds=A_PROGRAM,
        words="be disabled by attacking",
    ),
    Action("summon", "SUMMON.", kinds=_PLAYER, words="SUMMON"),
    Action("upgrade", "Be upgraded, or for a player, UPGRADE anyone.", kinds=_EITHER, words="UPGRADE"),
    Action("charge", "Be charged in the CHARGE-PHASE.", kinds=_EITHER, words="CHARGE"),
    Action(
        "escalation",
        "Get cards back by ESCALATION. They stay in COOLDOWN1.",
        kinds=_PLAYER,
        words="perform ESCALATION",
    ),
    *drawing.ACTIONS,
    Action(
        "use_manual",
        "Use manual effects, ATTACKs included.",
        kinds=UNITS | _PLAYER,
        words="use manual effects",
    ),
    Action("use_abilities", "Use any effect, of any kind.", kinds=UNITS, words="use effects"),
    Action("be_attacked", "Be the target of an ATTACK.", kinds=A_WAIFUR, words="be attacked", caused=True),
    Action("be_chosen", "Be picked by an effect.", kinds=UNITS, words="be chosen", caused=True),
    Action("be_enabled", "Be enabled, as a turn starts or by an effect.", kinds=UNITS, words="be enabled"),
    Action(
        "enable_at_turn_start",
        "Be enabled as a turn starts. An effect can still do it.",
        kinds=UNITS,
        words="be enabled at TURN-START",
    ),
    Action("be_disabled", "Be disabled by an effect.", kinds=UNITS, words="be disabled", caused=True),
    Action("be_repaired", "Be repaired.", kinds=UNITS, words="be repaired", caused=True),
    Action("be_discharged", "Lose CHARGE to an effect.", kinds=A_WAIFUR, words="be discharged", caused=True),
    Action(
        "leave",
        "Be deleted or moved by an effect. Damage still deletes it.",
        kinds=UNITS,
        words="be removed from the field",
        caused=True,
    ),
)


def _damage(name: str, meaning: str, kinds: frozenset[str], words: str) -> Action:
    return Action(
        name, meaning, kinds=kinds, words=words, onto="to", caused=True, amount=True, sorts=_SOURCES
    )


HARMS = by_name(
    Action(
        "effects",
        "Anything that an effect, but not an ATTACK, would do to the card.",
        kinds=UNITS,
        words="effects",
        onto="on",
        caused=True,
    ),
    _damage("damage", "CDMG or PDMG.", UNITS, "damage"),
    _damage("cdmg", "CDMG.", A_WAIFUR, "CDMG"),
    _damage("pdmg", "PDMG.", A_PROGRAM, "PDMG"),
    Action(
        "deletion",
        "Being deleted. If damage would do it, the card is left with 1 HP or PP.",
        kinds=UNITS,
        words="deletion",
        onto="of",
        caused=True,
        sorts={"effect": "effects", "damage": "damage"},
    ),
    Action(
        "cancels",
        "A CANCEL of a download, once it has been paid for.",
        kinds=_EITHER,
        words="CANCELs",
        onto="against",
    ),
    drawing.HARM,
)

IGNORABLE = by_name(
    *(
        Action(
            name,
            f"Its attacks, or her or their programs', pass over {words}.",
            kinds=UNITS | _PLAYER,
            words=words,
            used=True,
        )
        for name, words in (("shield", "SHIELD"), ("priority", "[PRIORITY]"), ("hidden", "[HIDDEN]"))
    ),
    Action(
        "extra_cost",
        "She, or each of a player's waifur, downloads as if she had every MASTERY.",
        kinds=_EITHER,
        words="the EXTRA-COST of {}",
        card=PROGRAMS,
    ),
)


def _remove_statuses(match: WaifurMatch, unit: Unit, amount: int) -> None:
    for name in lasting.own_statuses(match, unit):
        lasting.remove_own_status(name, match, unit)


MARKS = by_name(
    Mark(
        "any",
        "Any status of the set's own.",
        unit=Noun("status", "statuses"),
        kinds=UNITS,
        amount=lambda match, unit: len(lasting.own_statuses(match, unit)),
        remove=_remove_statuses,
    )
)
