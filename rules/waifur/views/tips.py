"""Terms that a new PROJECT:WAIFUR player meets in a match."""

from collections.abc import Iterator

from rules.core.engine.views import Tip, View

_TIPS = (
    Tip(
        "Cross-upgrade",
        "A CROSS-UPGRADE goes onto a waifur of another name, and CACHEs a card from your hand.",
    ),
    Tip("CACHE", "CACHE is cards kept under a waifur. It pays no COST, but some effects count or spend it."),
    Tip("PP", "PP is a program's health. It is deleted once it has taken that much PDMG."),
    Tip("MB", "MB is a waifur's room for programs. Each one that stays on her takes some up."),
)


def tips(view: View) -> Iterator[Tip]:
    return (tip for tip in _TIPS if view.decision and view.decision.mentions(tip.term))
