"""Reads when an ability happens from the words printed on its card."""

import re

from rules.vcard.model.cards import Trigger

_OPENING = r"^\W*(?:passive\W*)?"
_PIECE_TIMINGS = {
    Trigger.SNAP: r"^\W*(snap|jolt|chain|grow|aftershock|on play|when played)\b",
    Trigger.ECHO: r"^\W*echo\b",
    Trigger.LOCK: r"^\W*lock(\s*[^\w\s]|$)",
    Trigger.AFTER_COMBAT: _OPENING + r"after (each |every )?combat\b",
    Trigger.WIN: _OPENING + r"(win$|(on |when(ever)? you )win( a| the)?( combat)?(\s*[^\w\s]|$))",
    Trigger.MOVE: _OPENING + r"(move$|on move\b|when(ever)? this( vt| card)? (moves|changes spots)\b)",
    Trigger.CHAIN: r"^\W*on chain\b",
    Trigger.ALWAYS: r"^\W*(passive|always|static|continuous|ongoing)\b",
}
_WHENEVER = r"\b(when(ever)?|(each|every) time|after|if|trigger:) "
_EVENTS = {
    Trigger.WIN: _WHENEVER + r"(you win|winning)\b(?! (the|a|this) (match|game|coin|flip))",
    Trigger.CHAIN: r"\b(when(ever)?|(each|every) time) (you|.{0,20}vts?) ((sets? off|triggers?) a )?chain",
    Trigger.MOVE: _WHENEVER + r"this( vt| card)? (moves|is moved|(changes|switches) (spot|position))",
    Trigger.AFTER_COMBAT: r"(?<!until )\b(after|at the end of) (each |every |a )?combat\b",
}
_KEEPS_COINS = re.compile(r"\b(keep|retain|lose)\b.*\bcoin", re.IGNORECASE)
_ANSWERED = {
    Trigger.ENEMY_MASCOT: r"\bmascots?\b",
    Trigger.ENEMY_SUPPORT: r"\b(supports?|boosts?|ally|allies|reinforcements?)\b",
    Trigger.ENEMY_LOCK: r"\block(s|ed|ing)?\b",
}
_KEYWORDS = "snap|echo|lock|passive"
_NEXT_ABILITY = re.compile(
    rf"(?:(?<=[.!)])\s+|\n)(?=\[(?:{_KEYWORDS})\]|(?:{_KEYWORDS}|after combat)\s*[:–—-])", re.IGNORECASE
)
_DELAY = re.compile(rf"\W*(?:(?:{_KEYWORDS})\W+)?(grow|aftershock)(?:\s*[^\w\s]|$)", re.IGNORECASE)


def abilities_in(text: str) -> list[str]:
    """Splits "Snap: … Lock: …" in two."""
    return [part.strip() for part in _NEXT_ABILITY.split(text) if part.strip()]


def piece_timing(words: str) -> Trigger | None:
    """The timing that these words begin with."""
    return next(
        (when for when, sign in _PIECE_TIMINGS.items() if re.search(sign, words, re.IGNORECASE)), None
    )


def passive_timing(words: str) -> Trigger:
    """The event that a passive's first sentence names, anywhere in it."""
    first = words.partition(".")[0]
    named = next((when for when, sign in _EVENTS.items() if re.search(sign, first, re.IGNORECASE)), None)
    # Coins are gone before after-combat text comes up, so keeping them has to be applied ahead.
    too_late = named is Trigger.AFTER_COMBAT and _KEEPS_COINS.search(first)
    return named if named and not too_late else Trigger.ALWAYS


def answered(words: str) -> Trigger | None:
    """The one action of the opponent's that these words name."""
    named = [when for when, sign in _ANSWERED.items() if re.search(sign, words, re.IGNORECASE)]
    if Trigger.ENEMY_LOCK in named and not re.search(r"\bplay(s|ed)\b", words, re.IGNORECASE):
        return Trigger.ENEMY_LOCK  # the types named are those of the card that is locked
    return named[0] if len(named) == 1 else None


def response_timing(text: str) -> Trigger | None:
    """What a Reinforcement's text says that it answers."""
    event = re.search(r"\b(when(ever)?|after|if|response to)\b[^,.:;]*", text, re.IGNORECASE)
    return answered(event[0]) if event else None


def delay_of(words: str) -> str:
    """The key of the step that delays these words, if they begin with Grow or Aftershock."""
    found = _DELAY.match(words)
    return found[1].lower() if found else ""
