"""VCard, as the rest of Duelhall sees it."""

from rules.core.game import Game
from rules.vcard import deck_odds, deck_rules, invariants
from rules.vcard.ai import evaluation, forecast, hidden_cards
from rules.vcard.model.state import HouseRules, VCardState
from rules.vcard.model.view import BoardView
from rules.vcard.reading.cards import read_printed
from rules.vcard.set_format import compiler, upgrading
from rules.vcard.set_format.language import LANGUAGE
from rules.vcard.set_format.schema import SetFile
from rules.vcard.set_format.sheet import SHEET
from rules.vcard.set_format.sheet_rows import SHEET_ROWS
from rules.vcard.turn import flow, responses
from rules.vcard.views import build, labels, listing, outcomes, tips, workings

VCARD = Game(
    key="vcard",
    name="VCard",
    package="rules.vcard",
    primer=(
        "VTs are your fighters, and PL is their power level. One is Active, and up to four wait Backstage.\n"
        "After six turns each, the two Active VTs fight: the higher PL scores a point, and both are "
        "discarded. Three points win.\n"
        "On your turn you draw, then in any order: play PL8 VTs, evolve each VT once (PL8, PL9, PL10), "
        "play one Mascot and two Supports, and lock cards to use their Lock abilities. Cards unlock after "
        "combat.\n"
        "A Mascot gives your Active VT +1 PL if their elements match, and +1 more if it is the partner. "
        "An Active VT that is strong against the other's element gets +1.\n"
        "Backstage VTs break ties and take over after combat, so build up the next fighter too.\n"
        "Snap: when played. Echo: when played and after each combat. Grow: at the start of your next turn. "
        "Aftershock: at the end of your next turn. Tide: Low on turns 1–3, High on 4–6. "
        "Positive: in the Active spot. Negative: Backstage. Circuit: you have both.\n"
        "Jolt: if it is your first card this turn. Chain: if placed next to its own element. "
        "Ash N: if the discard pile has N cards or more.\n"
        "Feed: +1 PL until after combat. Decay: PL lost after each combat. Burn: −2 PL on that spot. "
        "Submerge: no new Allies. Undertow: locks a card without its effect. "
        "Bolster: cancels the next enemy effect on that VT. Coins are lost after combat."
    ),
    details="Backstage spots",
    house_rules=HouseRules,
    state_type=VCardState,
    board_type=BoardView,
    opening=flow.deal(),
    compile_set=compiler.compile_set,
    upgrade_set=upgrading.upgrade_set,
    upgrade_state=upgrading.upgrade_state,
    sheet_rows=SHEET_ROWS,
    set_model=SetFile,
    language=LANGUAGE,
    sheet=SHEET,
    read_printed=read_printed,
    pool_problems=compiler.pool_problems,
    listings=listing.listings,
    sections=listing.SECTIONS,
    deck_rule_problems=deck_rules.deck_rule_problems,
    deck_warnings=deck_rules.deck_warnings,
    deck_kind=deck_rules.deck_kind,
    deck_kind_heading="Elements",
    random_deck=deck_rules.random_deck,
    deck_around=deck_rules.deck_around,
    odds=deck_odds.DECK_ODDS,
    new_state=flow.new_state,
    visible=build.visible,
    label=labels.label,
    refusals=labels.refusals,
    workings=workings.workings,
    tips=tips.tips,
    figures=outcomes.figures,
    warning=outcomes.warning,
    might_respond=responses.might_respond,
    resample_hidden=hidden_cards.resample_hidden,
    evaluate=evaluation.evaluate,
    is_wasteful=evaluation.is_wasteful,
    forecast=forecast.FORECAST,
    owned=invariants.owned,
    invariants=invariants.checks,
)
