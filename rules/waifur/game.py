"""PROJECT:WAIFUR, as the rest of Duelhall sees it."""

from rules.core.game import Game
from rules.waifur import deck_odds, deck_rules, invariants
from rules.waifur.ai import budgeting, evaluation, forecast, hidden_cards
from rules.waifur.model.state import HouseRules, WaifurState
from rules.waifur.model.view import BoardView
from rules.waifur.reading.cards import read_printed
from rules.waifur.set_format import compiler, upgrading
from rules.waifur.set_format.language import LANGUAGE
from rules.waifur.set_format.schema import SetFile
from rules.waifur.set_format.sheet import SHEET
from rules.waifur.set_format.sheet_rows import SHEET_ROWS
from rules.waifur.turn import flow, responses
from rules.waifur.views import build, labels, listing, tips, workings

WAIFUR = Game(
    key="waifur",
    name="PROJECT:WAIFUR",
    package="rules.waifur",
    primer=(
        "You have three waifur. Deleting one takes her LEVEL + 1 cards from her owner's SCORE. You win by "
        "deleting one when that SCORE is empty, or by leaving your opponent none face up, or if they must "
        "draw from an empty deck.\n"
        "Each turn: draw; SUMMON or UPGRADE one waifur; CHARGE any cards from your hand; then download "
        "programs and attack with them. A card that pays a cost comes back to your hand three turns "
        "later, through COOLDOWN.\n"
        "Leave 1 CHARGE on each waifur: next turn she can spend it to draw an extra card.\n"
        "To download a program, one waifur needs its LEVEL, its COST in her own CHARGE, and free MB. Her "
        "MASTERY icons waive the matching EXTRA-COST.\n"
        "An ATTACK deals its CRIT, less SHIELD, to a waifur's HP (CDMG), and its PWR to the PP of one of "
        "her programs (PDMG). PRIORITY programs are hit first and HIDDEN ones last. A weapon attacks once "
        "a turn.\n"
        "When your opponent downloads, a waifur of yours of that LEVEL may pay its full cost to CANCEL "
        "it. A REVERSAL can be downloaded in response. On the QUEUE the newest action resolves first.\n"
        "Manual effects are yours to use. Auto effects happen by themselves while the card is enabled, "
        "and global ones always. UNIQUE: once a turn for all cards of that name.\n"
        "These cards are Duelhall's own, and not the publisher's."
    ),
    details="which CHARGE pays, the order of HITs and triggers, and responding to your own actions",
    house_rules=HouseRules,
    state_type=WaifurState,
    board_type=BoardView,
    opening=flow.set_up(),
    compile_set=compiler.compile_set,
    upgrade_set=upgrading.upgrade_set,
    upgrade_state=upgrading.upgrade_state,
    sheet_rows=SHEET_ROWS,
    set_model=SetFile,
    language=LANGUAGE,
    sheet=SHEET,
    read_printed=read_printed,
    listings=listing.listings,
    sections=listing.SECTIONS,
    deck_rule_problems=deck_rules.deck_rule_problems,
    deck_warnings=deck_rules.deck_warnings,
    deck_kind=deck_rules.deck_kind,
    deck_kind_heading="Characters",
    random_deck=deck_rules.random_deck,
    deck_around=deck_rules.deck_around,
    odds=deck_odds.DECK_ODDS,
    new_state=flow.new_state,
    visible=build.visible,
    label=labels.label,
    refusals=labels.refusals,
    workings=workings.workings,
    tips=tips.tips,
    figures=labels.figures,
    might_respond=responses.might_respond,
    resample_hidden=hidden_cards.resample_hidden,
    evaluate=evaluation.evaluate,
    is_wasteful=evaluation.is_wasteful,
    forecast=forecast.FORECAST,
    suggested_batch=budgeting.suggested_batch,
    batches=budgeting.batches,
    owned=invariants.owned,
    invariants=invariants.checks,
)
