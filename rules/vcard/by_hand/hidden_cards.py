"""By-hand steps that show somebody a hidden card, so that a draft cannot go back on them."""

from rules.core.effects.tools.steps import ManualContext
from rules.core.engine.events import PLAYER
from rules.vcard.effects.conditions import side_of


def search(fx: ManualContext) -> None:
    fx.match.mark_irreversible()
    fx.do({"send": {"in": "deck", "pick": 1}, "to": "hand", "reveal": True})


def opponent_searches(fx: ManualContext) -> None:
    """They may take nothing, so their choice is their consent."""
    searcher = fx.acting_as(1 - fx.seat)
    searcher.label = "you may take a card from your deck, and show it"
    search(searcher)


def opponent_discards(fx: ManualContext) -> None:
    """They may discard nothing, so their choice is their consent."""
    theirs, held = fx.acting_as(1 - fx.seat), len(side_of(fx, "opponent").hand)
    theirs.label = f"{PLAYER[fx.seat]} has you discard a card. {fx.match.cards[fx.origin.card].text}".rstrip(
        "."
    )
    theirs.do({"discard": {"up_to": 1}})
    if len(side_of(theirs).hand) == held:
        fx.match.say(f"{PLAYER[theirs.seat]} discards nothing.")
