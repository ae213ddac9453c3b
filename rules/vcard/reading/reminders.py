"""Reminders in brackets that only say again what a keyword of the game does, and so can be passed over.

A reminder that fits none of these is read as part of the ability, or stops it from being read.
"""

from collections.abc import Callable
from functools import partial

from rules.core.reading.grammar import Grammar

_Words = tuple[str, ...]

_TRIGGERS = "[[this/the] effect] [only] triggers/activates/happens [once] [only]"
_THEN_TRIGGER = "[, trigger this/the effect [once]]"
_STATUS = "[status [effect] :]"
_THE_VT = "(it | (this/that/the | target) vt)"


def _only_if(test: str) -> str:
    return f"[{_TRIGGERS}] if/when {test} {_THEN_TRIGGER}"


_PLAIN = {
    "jolt": _only_if(
        "(it | this) is the first card [that] you (play | played | have played) (this | in a | each) turn"
    ),
    "circuit": _only_if(
        "you have/control [both] a positive [vt] and [a] negative [vt] [on the/your board | in play]"
    ),
    "chain": _only_if("[it is] placed/played next/adjacent to a (matching element | vt of the same element)"),
    "positive": _only_if("[it is | this is] (in [the/your] active spot | active)"),
    "negative": _only_if("[it is | this is] [in/on [the/your]] backstage"),
    "grow": f"[{_TRIGGERS}] at the start/beginning of your next turn [[,] before you draw [a card]]",
    "aftershock": f"[{_TRIGGERS}] at the end of your next turn",
    "fuel": (
        "(if there is a attached (ally | support) [card] , you may discard it"
        " | you may discard a (attached ally | ally (attached to | from) this vt)) to trigger this/the effect"
    ),
    "feed": (
        "+ 1 pl [to (a different | another) vt] (until after combat"
        " | , this buff is/gets discarded after combat)"
    ),
    "burn": f"{_STATUS} (that/the | target [opponent ['s]]) [board] spot gets - 2 pl",
    "submerge": (
        f"{_STATUS} (prevents new (ally cards | allies) from attaching to {_THE_VT}"
        f" | (no new ally/allies can | new allies cannot) (attach | be attached) to {_THE_VT})"
    ),
    "bolster": (
        f"the next time your opponent affects {_THE_VT} , cancel that/the effect [done to {_THE_VT}]"
    ),
    "underto"
    "w": "(forces a opponent 's card to lock | lock a opponent 's card) [,] without triggering its effect",
    "pile": "(+ 1 to [your] coin pile | gain 1/a coin) [. coins are lost after combat]",
    "low": "[your] turns 1 (- | to) 3 [of the/a round]",
    "high": "[your] turns 4 (- | to) 6 [of the/a round]",
}
"""By a word of the keyword."""


def _names(keyword: str, before: _Words) -> bool:
    """It must be in the same sentence as the reminder, or in the one before."""
    stops = [at for at, word in enumerate(before[:-1]) if word == "."]
    return keyword in before[stops[-1] if stops else 0 :]


def _has(*forms: _Words) -> Callable[[_Words], bool]:
    return lambda before: any(
        before[-len(form) :] == form or (before[-len(form) - 1 : -1] == form and before[-1] in ".:")
        for form in forms
    )


def add_to(g: Grammar) -> None:
    """A reminder means a test of the words before it."""
    for keyword, pattern in _PLAIN.items():
        g.add("reminder", pattern, lambda keyword=keyword: partial(_names, keyword))
    g.add(
        "reminder",
        _only_if("you have (<number> or more | at least <number>) cards in your discard pile"),
        lambda n: _has(("ash", "self", n), ("ash", n)),
    )
    g.add(
        "reminder",
        _only_if("your opponent has (<number> or more | at least <number>) cards in their discard pile"),
        lambda n: _has(("ash", "opponent", n)),
    )
    g.add(
        "reminder",
        f"{_STATUS} (after each combat , ({_THE_VT} loses <number> pl | reduce ({_THE_VT} 's"
        " | its) pl by <number>)"
        f" | {_THE_VT} loses <number> pl after each combat)",
        lambda n: lambda before: _names("decay", before) and _has(("by", n), ("decay", n))(before),
    )
