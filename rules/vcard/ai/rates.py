"""What VCard's lasting changes and delayed steps are worth, where 1 is about a PL on a good Backstage VT."""

from rules.core.effects.valuation import Valuation, Verb, When, rates
from rules.vcard.mechanics.triggers import lock_of
from rules.vcard.model.state import ACTIVE, TURNS_EACH, VT, Phase, Piece, VCardMatch, VCardState, cards_of

OWN, COMING, OPPOSING, ALWAYS = When

_IN_PL = {
    **rates(ALWAYS, 0.5, "pl", "combat_pl"),
    **rates(ALWAYS, 0.2, "advantage", "mascot_bonus", "food_bonus", "strong_against"),
    **rates(ALWAYS, 0.1, "counts_as", "cannot:be_at_disadvantage", "ignore:burn"),
    **rates(ALWAYS, -0.2, "burn_penalty", "cannot:have_advantage", "cannot:get_mascot_bonus"),
}
"""These show in a VT's PL."""

_OF_LOCKS = ("cannot:use_lock", "cannot:unlock", "cannot:unlock_after_combat", "cannot:be_locked", "lock")

_CHANGES = {
    **_IN_PL,
    **rates(COMING, 0.7, "draws"),
    **rates(OWN, 0.2, "supports", "evolution_draws", "ignore:evolution_limit"),
    **rates(OWN, 0.1, "mascots", "tide_is", "ignore:bolster"),
    **rates(OWN, 0.15, "ignore:jolt", "ignore:circuit", "ignore:chain", "ignore:ash"),
    **rates(OWN, -0.15, "coin_cost"),
    **rates(ALWAYS, 0.1, "hand_limit", "coins_kept", "ignore:decay"),
    **rates(ALWAYS, 0.3, "wins"),
    **rates(OWN, -1.5, "cannot:play", "limit:cards_played"),
    **rates(COMING, -0.8, "cannot:draw", "prevent:draws", "limit:cards_drawn"),
    **rates(OWN, -0.4, "limit:supports", "cannot:lock", "cannot:evolve", "cannot:use_lock"),
    **rates(OWN, -0.2, "limit:mascots", "limit:evolution_draws", "cannot:draw_by_effect", "cannot:search"),
    **rates(OWN, -0.2, "cannot:gain_coins", "cannot:get_allies", "cannot:gain_pl", "prevent:pl_gain"),
    **rates(OWN, -0.1, "cannot:use_snap", "cannot:be_fed"),
    **rates(OWN, -0.1, "cannot:be_bolstered", "cannot:swap", "cannot:move"),
    **rates(ALWAYS, -0.4, "cannot:use_abilities", "limit:hand_limit"),
    **rates(ALWAYS, -0.1, "cannot:unlock", "cannot:unlock_after_combat"),
    **rates(ALWAYS, -0.1, "cannot:use_echo", "cannot:be_promoted"),
    **rates(OPPOSING, 0.7, "cannot:be_chosen", "cannot:lose_pl", "prevent:effects", "prevent:pl_loss"),
    **rates(OPPOSING, 0.3, "cannot:leave", "cannot:devolve", "cannot:be_burned", "cannot:be_locked"),
    **rates(OPPOSING, 0.3, "cannot:gain_status", "prevent:statuses", "prevent:removal"),
    **rates(OPPOSING, 0.3, "prevent:discards", "prevent:burns"),
    **rates(ALWAYS, 0.2, "cannot:lose_food"),
    **rates(ALWAYS, 1.0, "cannot:leave_after_combat"),
}

_VERBS = {
    "draw": Verb(0.7, "draw"),
    "coins": Verb(0.35, "coins"),
    "pay": Verb(-0.3, "pay"),
    "points": Verb(40.0),
    "pl": Verb(1.2, "pl", "to"),
    "feed": Verb(0.6, "times", "feed"),
    "decay": Verb(-0.8, "decay", "to"),
    "submerge": Verb(-0.3, target="submerge"),
    "bolster": Verb(0.3, target="bolster"),
    "burn_spot_of": Verb(-1.5, target="burn_spot_of"),
    "lock": Verb(-0.3, target="lock"),
    "unlock": Verb(0.3, target="unlock"),
    "devolve": Verb(-1.2, target="devolve"),
}


def _relevance(match: VCardMatch, key: str, piece: Piece) -> float:
    if key in _OF_LOCKS:
        return float(bool(cards_of(piece) and lock_of(match, piece).lock))
    if key == "cannot:use_abilities":
        return float(any(match.cards[card].ability_keys for card in cards_of(piece)))
    return 0.6 if isinstance(piece, VT) and piece.spot != ACTIVE else 1.0


def turns_to_combat(state: VCardState, point: str = "") -> int:
    """This turn included."""
    return 2 * TURNS_EACH - state.turns_taken + 1 if state.phase is Phase.TURNS else 0


VALUATION = Valuation(
    changes=_CHANGES,
    counted=frozenset({*_IN_PL, "coins_kept"}),
    verbs=_VERBS,
    zones={"": 2.0, "hand": 0.8, "deck": 0.15, "discard": 0.0, "removed": -0.05},
    relevance=_relevance,
    turns_to=turns_to_combat,
)
