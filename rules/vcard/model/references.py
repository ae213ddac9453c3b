"""Fields that name an element or another card. A misspelt one would make a card that quietly does nothing."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Annotated

from pydantic import AfterValidator, ValidationInfo

from rules.core.text.wording import did_you_mean, listed, suggesting
from rules.vcard.model.cards import KEYWORDS, PLAYABLE
from rules.vcard.model.fields import Element, Name, card_id, folded, near_miss

MOST_SUGGESTIONS = 100
"""Each compares a name with all the others, which is slow for a large set that is wrong throughout."""


class KnownNames:
    """Every name that one set may refer to. That includes its invalid cards."""

    def __init__(
        self,
        *,
        code: str,
        elements: Iterable[str],
        lines: Iterable[str],
        cards: Iterable[str],
        vts: Iterable[str],
    ) -> None:
        self.code = code
        self.known = {
            "element": dict.fromkeys(elements),
            "line": dict.fromkeys(lines),
            "card": dict.fromkeys(cards),
        }
        self._vts = frozenset(map(folded, vts))
        self._suggestions = count()

    def _may_suggest(self) -> bool:
        return next(self._suggestions) < MOST_SUGGESTIONS

    def check(self, noun: str, name: str) -> None:
        if name not in self.known[noun]:
            hint = did_you_mean(name, self.known[noun]) if self._may_suggest() else ""
            if noun == "element" and not hint:
                hint = "; list a new one in the set's elements"
            raise ValueError(f"no {noun} is called {name!r}{hint}")

    def partner(self, written: str) -> str:
        """Its name or id. One that is unknown here may be in another set, which only a pool can tell."""
        if folded(written) in self._vts:
            return written
        as_id = card_id(self.code, written)
        if folded(as_id) in self._vts:
            return as_id
        if not any(map(str.isalpha, written)):
            raise ValueError(f"no VT of this set has the number {written}")
        if (
            not written[-1].isdigit()
            and self._may_suggest()
            and (near := near_miss(written, self.known["line"]))
        ):
            raise ValueError(f"no VT is called {written!r}{suggesting(near)}")
        return written


def _known(noun: str) -> Callable[[str, ValidationInfo], str]:
    def check(name: str, info: ValidationInfo) -> str:
        if info.context and info.context.names:
            info.context.names.check(noun, name)
        return name

    return check


def _partner(written: str, info: ValidationInfo) -> str:
    return info.context.names.partner(written) if info.context and info.context.names else written


def _type(written: str, info: ValidationInfo) -> str:
    own = info.context.types.values() if info.context else ()
    known = {name.casefold(): name for name in (*(kind.value for kind in PLAYABLE), "Support", *own)}
    if written.casefold() not in known:
        hint = did_you_mean(written, known.values()) or f"; there are {listed(list(known.values()))}"
        raise ValueError(f"no type is called {written!r}{hint}")
    return known[written.casefold()]


def _keyword(written: str, info: ValidationInfo) -> str:
    own = [macro.name for macro in info.context.keywords.values()] if info.context else []
    known = [word.lower() for word in (*KEYWORDS, *own)]
    if written.lower() not in known:
        raise ValueError(f"no keyword is called {written!r}{did_you_mean(written.lower(), known)}")
    return written.lower()


KnownKeyword = Annotated[Name, AfterValidator(_keyword)]
KnownElement = Annotated[Element, AfterValidator(_known("element"))]
KnownLine = Annotated[Name, AfterValidator(_known("line"))]
KnownCard = Annotated[Name, AfterValidator(_known("card"))]
KnownType = Annotated[Name, AfterValidator(_type)]
Partner = Annotated[Name, AfterValidator(_partner)]
