"""What PROJECT:WAIFUR's lasting changes and delayed steps are worth, counted in cards in HAND."""

from rules.core.effects.valuation import Valuation, Verb, When, rates
from rules.waifur.model.state import Unit, Waifur, WaifurMatch

OWN, COMING, OPPOSING, ALWAYS = When

COOLING = (0.6, 0.45, 0.3, 0.2)
"""A card in each COOLDOWN zone."""
CHARGE, SCORE = 0.95, 3.0
USUAL_CRIT = 3

_OF_ATTACKS = {
    **rates(OWN, 1.2, "crit"),
    **rates(OWN, 0.4, "pwr", "ignore:shield"),
    **rates(OWN, 2.5, "hits"),
    **rates(OWN, 0.15, "ignore:priority", "ignore:hidden"),
    **rates(OWN, 1.0, "cannot:be_disabled_by_attacking"),
    **rates(OWN, -2.0, "cannot:attack"),
}
"""They matter as much as the weapons that they are about."""
_OF_USES = {
    **rates(OWN, -1.5, "cannot:use_manual", "cannot:use_abilities"),
    **rates(COMING, -1.5, "cannot:be_enabled", "cannot:enable_at_turn_start"),
    **rates(OPPOSING, 0.3, "cannot:be_disabled"),
}
"""They matter only to a card that does something."""

_CHANGES = {
    **_OF_ATTACKS,
    **_OF_USES,
    **rates(OPPOSING, 0.6, "shield"),
    **rates(OPPOSING, 0.3, "melee_shield", "ranged_shield", "hp", "cancels", "cost_to_cancel"),
    **rates(OPPOSING, 0.15, "pp", "cancel_level", "must"),
    **rates(OPPOSING, -0.6, "cdmg_taken", "score_lost"),
    **rates(OPPOSING, -0.2, "pdmg_taken", "cancel_cost"),
    **rates(ALWAYS, 0.6, "mb"),
    **rates(ALWAYS, -0.3, "size"),
    **rates(ALWAYS, 0.1, "tag", "repair_taken"),
    **rates(OWN, 0.4, "cdmg_dealt", "download_level", "mastery"),
    **rates(OWN, 0.2, "pdmg_dealt", "ignore:extra_cost"),
    **rates(ALWAYS, 0.1, "deleted_to", "deletes_to", "discharges_to"),
    **rates(COMING, -1.2, "skip"),
    **rates(OWN, -0.5, "download_cost"),
    **rates(OWN, 0.0, "cost", "cannot:be_downloaded"),
    **rates(COMING, 1.0, "draws", "updates"),
    **rates(COMING, -1.2, "cannot:draw", "prevent:draws", "limit:cards_drawn", "cannot:escalation"),
    **rates(COMING, -1.2, "cannot:summon", "cannot:upgrade", "cannot:charge"),
    **rates(OWN, -1.5, "cannot:download", "limit:downloads", "limit:attacks", "cannot:host"),
    **rates(OWN, -0.3, "cannot:draw_by_effect", "cannot:search", "cannot:be_repaired"),
    **rates(OWN, 0.4, "cannot:be_cancelled", "cannot:have_cancelled", "prevent:cancels"),
    **rates(OPPOSING, -0.4, "cannot:cancel"),
    **rates(OPPOSING, 1.5, "cannot:be_attacked", "prevent:damage", "prevent:cdmg", "limit:cdmg_taken"),
    **rates(OPPOSING, 0.6, "prevent:deletion", "prevent:effects", "cannot:be_chosen"),
    **rates(OPPOSING, 0.3, "prevent:pdmg", "limit:pdmg_taken", "cannot:leave", "cannot:be_discharged"),
}

_VERBS = {
    "draw": Verb(1.0, "draw"),
    "attack": Verb(2.5),
    "cdmg": Verb(-0.6, "cdmg", "to"),
    "pdmg": Verb(-0.3, "pdmg", "to"),
    "repair": Verb(0.3, "repair", "on"),
    "discharge": Verb(-CHARGE, "discharge", "source"),
    "delete": Verb(-3.0, target="delete"),
    "downgrade": Verb(-2.0, target="downgrade"),
    "flip": Verb(-1.5, target="flip"),
    "disable": Verb(-0.5, target="disable"),
    "enable": Verb(0.5, target="enable"),
}


def _relevance(match: WaifurMatch, key: str, unit: Unit) -> float:
    if key in _OF_USES:
        return float(bool(match.cards[unit.card].ability_keys) and unit.face_up)
    if key not in _OF_ATTACKS:
        return 1.0
    programs = match.state.installed_on(unit.slot) if isinstance(unit, Waifur) else [unit]
    cards = [match.cards[each.card] for each in programs if each.face_up and each.seat == unit.seat]
    return sum([card.crit for card in cards if any(each.attack for each in card.manual)]) / USUAL_CRIT


VALUATION = Valuation(
    changes=_CHANGES,
    counted=frozenset({"crit", "shield", "mb", "cost", "cannot:be_downloaded"}),
    verbs=_VERBS,
    zones={
        "": 3.0,
        "hand": 1.0,
        "deck": 0.1,
        "score": SCORE,
        "charge": CHARGE,
        "cache": 0.1,
        **{f"cooldown{number}": worth for number, worth in enumerate(COOLING, start=1)},
        "cooldown": COOLING[2],
    },
    relevance=_relevance,
    turns_to=lambda state, point: 1,
)
