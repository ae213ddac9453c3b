"""The selectors that noun phrases become, once it is said how many are meant."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    FALLBACK,
    NOUN,
    ONE_OF,
    PLACELESS,
    PLURAL,
    PRONOUN,
    SIDE,
    BySide,
    Draft,
    Side,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import (
    ANYWHERE,
    ASSUMED,
    CHOOSER,
    DISTINCT,
    EITHER,
    FAMILY,
    LISTED,
    MANY,
    NUMBERLESS,
    OF_NOUN,
    OUT_OF,
    PROPER,
    RANDOM,
    SAID_IN_PLAY,
    TARGETED,
    THAN_ITSELF,
    UNCOUNTED,
)
from rules.core.reading.style import Style

AMONG = "@among"
"""The pronoun or the cards that it is some of."""
IN_PLAY = "@in_play"
"""Its words show that its cards are in play."""
SCOPE = "@scope"
"""Where it looks, if that is not a side."""
ANY = "@any"
"""It was counted with "any". On a count, it is false if no number followed."""
HOW = "@how"
"""On a pronoun: what is said to have been done with its cards."""
UNSAID = "@unsaid"
"""The head of a selector whose side was not said, so that a verb can supply one."""
_SAYS_WHICH = {SIDE, AMONG, "in", "highest", "lowest", "next_to", "adjacent", "attached_to"}
_PICKS = ("pick", "up_to", "random")


def as_filter(phrase: Draft | None) -> Draft | None:
    """For a phrase that says what a card is like, and nothing of where it is."""
    if phrase is None or phrase.keys() & {SIDE, AMONG, IN_PLAY, SCOPE, "in", "highest", "lowest", RANDOM}:
        return None
    described = without(phrase, NOUN, PLURAL, EITHER, FAMILY, PROPER)
    return described if phrase[NOUN] == "card" else merged({"type": phrase[NOUN]}, described)


def picks(selector: Draft) -> bool:
    return any(key in selector for key in _PICKS)


def is_in_a_zone(selector: Draft) -> bool:
    return (
        "in" in selector
        or selector.get(PRONOUN) in ("seen", "sent")
        or (
            selector.get(PRONOUN) is not None
            and MANY in selector
            and selector.get(OF_NOUN, "") in ("", "card")
        )
    )


def in_play(selector: Draft) -> Draft:
    """For a step that could only mean cards in play."""
    return without(selector, PLACELESS)


def assuming(selector: Draft, side: Side, style: Style) -> Draft:
    """With this side, if none was said."""
    if UNSAID not in selector:
        return selector
    head = selector[UNSAID]
    return without(selector, UNSAID) | style.scope(head, {SIDE: side}) | {SIDE: BySide(side), ASSUMED: head}


def selector_of(style: Style, at: int, phrase: Draft | None) -> Draft | None:
    """Every card that the phrase describes."""
    if phrase is None:
        return None
    noun, side = phrase[NOUN], phrase.get(SIDE)
    rest = without(phrase, SIDE, AMONG, IN_PLAY, SCOPE) | {AT: at}
    typed = {} if noun == "card" else {"type": noun}
    if AMONG in phrase or "in" in phrase:
        return _of_cards(merged(rest, typed), phrase)
    head = style.heads.get(noun if isinstance(noun, str) else "") or style.heads[phrase.get(FAMILY, "card")]
    if SAID_IN_PLAY in phrase and style.vocabulary.heads[head].one_type:
        head = style.heads["card"]
    is_its_noun = isinstance(noun, str) and style.vocabulary.heads[head].noun.singular.lower() == noun.lower()
    selector = merged(rest, {} if is_its_noun else typed)
    if selector is None:
        return None
    selector |= style.scope(head, phrase)
    nowhere = noun == "card" or not style.never_in_play.isdisjoint(noun if isinstance(noun, list) else [noun])
    if nowhere and not phrase.keys() & {
        IN_PLAY,
        SCOPE,
        "locked",
        "disabled",
        "damaged",
        "status",
        "attached_to",
    }:
        selector[PLACELESS] = True
    if side:
        return selector | {SIDE: BySide(side, both="any")}
    return selector | ({} if SCOPE in phrase else {UNSAID: head})


def _of_cards(selector: Draft | None, phrase: Draft) -> Draft | None:
    if selector is None or IN_PLAY in phrase or SCOPE in phrase:
        return None
    if AMONG in phrase:
        return None if SIDE in phrase else merged(_as_a_source(phrase[AMONG]), selector)
    owner, side = selector.get("of"), phrase.get(SIDE)
    if side and isinstance(owner, BySide) and owner.side is Side.ACTOR:
        selector["of"] = owner = BySide(side, both="any")
    elif side and not (isinstance(owner, BySide) and owner.side in (side, Side.THEY)):
        return None
    return selector | {SIDE: owner} if isinstance(owner, BySide) else selector


def _as_a_source(among: Draft) -> Draft:
    return without(among, NOUN, PLURAL, AT, DEFINITE) | {OF_NOUN: among.get(OF_NOUN, among.get(NOUN, ""))}


def counted(selector: Draft | None, count: Draft, manner: Draft | None, tail: Draft | None) -> Draft | None:
    """`count` is a table such as {"pick": 2}."""
    if selector is None or picks(selector):
        return None
    ((key, number),) = without(count, ANY, OUT_OF, TARGETED).items()
    manner = merged(manner, {RANDOM: True} if RANDOM in selector else None) or {}
    number = number if number == "any" and not tail else with_tail(number, tail)
    if number is None or (RANDOM in manner and key != "pick"):
        return None
    if count.get(ANY) is False and PRONOUN in selector and OUT_OF in count:
        key, number = "up_to", "any"
    elif count.get(ANY) is False and selector[PLURAL] and OUT_OF not in count:
        return None
    if DISTINCT in selector and number != 1:
        selector = without(selector, "other")
    # In "+1 to a card for each …", it is the 1 that is multiplied.
    selector = (
        selector | dict.fromkeys(count.keys() & {ANY, TARGETED}, True) | ({FALLBACK: True} if tail else {})
    )
    single = {PLURAL: number != 1} | ({MANY: True} if PRONOUN in selector and MANY not in selector else {})
    return without(selector, DEFINITE) | manner | single | {"random" if RANDOM in manner else key: number}


def _named_by(style: Style, at: int, phrase: Draft | None, *, owned: bool) -> Any:
    """With "the" or a possessive and no number: all of a plural, or the one that there is."""
    selector = selector_of(style, at, phrase)
    if selector is None or phrase is None or RANDOM in phrase:
        return None
    if style.is_single(selector) and (phrase.get(SIDE) not in (None, Side.BOTH) or "opposite" in phrase):
        return selector | {DEFINITE: True}
    if phrase.get(PLURAL) and (owned or phrase.keys() & _SAYS_WHICH):
        return None if EITHER in phrase and phrase.keys() & {"highest", "lowest"} else _numberless(selector)
    if selector.keys() & {"highest", "lowest"}:
        return selector | {"pick": 1}
    # "Your opponent's Ally" is any one of them. "Your VT" might be the one that fights.
    fighter = style.vocabulary.host.noun.singular.lower()
    loose = owned and phrase.get(SIDE) is Side.OPPONENT and str(phrase[NOUN]).lower() not in (fighter, "card")
    return selector | {"pick": 1} if loose else None


def _add_counts(g: Grammar) -> None:
    g.add("how_many", "<plain_count>", lambda count: {"pick": count})
    g.add("how_many", "a [single]", {"pick": 1})
    g.add("how_many", "[a | <plain_count>] target", lambda count: {"pick": count or 1, TARGETED: True})
    g.add("how_many", "up to <plain_count> target", lambda count: {"up_to": count, TARGETED: True})
    g.add(
        "how_many",
        "any [<plain_count>]",
        lambda count: {"pick": 1 if count is None else count, ANY: count is not None},
    )
    g.add("how_many", "up to <plain_count>", lambda count: {"up_to": count})
    g.add("how_many", "any number/amount of", {"up_to": "any"})
    g.add(
        "how_many_of",
        "<how_many> of",
        lambda count: None if count.get("up_to") == "any" else count | {OUT_OF: True},
    )
    g.add("how_many_of", "any number of", {"up_to": "any"})
    g.add("manner", "at random", {RANDOM: True})
    g.add("manner", "of <owner> choice/choosing", lambda side: {CHOOSER: BySide(side, True, None)})
    g.add("all", "each/all/every", True)


def _add_selectors(g: Grammar, style: Style) -> None:
    of = partial(selector_of, style)
    g.add("owned_phrase", "<owner> <phrase>", lambda side, phrase: merged(phrase, {SIDE: side}))
    g.add("owned_phrase", "the <phrase>")
    g.add(
        "selector",
        "(<how_many> <phrase> | <how_many_of> <owned_phrase>) [<manner>] [<tail>]",
        lambda at, count, phrase, share, owned, *rest: counted(
            of(at, phrase or owned), count or share, *rest
        ),
        placed=True,
    )
    g.add(
        "selector",
        "<how_many> <bare_phrase> <manner> <qualifiers> [<tail>]",
        lambda at, count, bare, manner, more, tail: counted(of(at, merged(bare, more)), count, manner, tail),
        placed=True,
    )
    g.add(
        "selector",
        "another ([target] <phrase> | [1] of <owned_phrase>) [<manner>]",
        lambda at, phrase, owned, manner: counted(
            of(at, merged(phrase or owned, {"other": True})), {"pick": 1}, manner, None
        ),
        placed=True,
    )
    g.add(
        "selector",
        "<how_many_of> <several> [<manner>] [<tail>]",
        lambda count, named, *rest: counted(named, count, *rest),
    )
    g.add(
        "every",
        "<all> (<phrase> | [of] <owned_phrase>)",
        lambda at, _, phrase, owned: _all_of(of(at, phrase or owned)),
        placed=True,
    )
    g.add("every", "(each/all/both of | both) <several>")
    g.add(
        "every",
        "any <phrase>",
        lambda at, phrase: (
            _all_of(of(at, phrase))
            if phrase[PLURAL] and phrase.keys() & {AMONG, "attached_to", "on"}
            else None
        ),
        placed=True,
    )
    g.add("every", "<several> [both/all/each]")
    g.add(
        "every",
        "<phrase>",
        lambda at, phrase: (
            _numberless(_all_of(of(at, phrase | {UNCOUNTED: True}))) if phrase[PLURAL] else None
        ),
        placed=True,
    )
    g.add(
        "every",
        "<owner> <phrase>",
        lambda at, side, phrase: _named_by(style, at, merged(phrase, {SIDE: side}), owned=True),
        placed=True,
    )
    g.add("every", "the <phrase>", partial(_named_by, style, owned=False), placed=True)
    g.add(
        "every",
        "<phrase>",
        lambda at, phrase: (
            None
            if phrase[PLURAL]
            else _named_by(style, at, phrase, owned=True)
            if phrase.get(SIDE) is Side.OPPONENT
            else None
        ),
        placed=True,
    )
    g.add("every", "<named>")
    g.add(
        "every",
        "<named> \\( if it <predicates> \\)",
        lambda named, said: (
            None
            if any(key[0] == "@" for key in said.keys() - {EXACT, THAN_ITSELF, LISTED})
            else merged(without(named, DEFINITE), said)
        ),
    )
    g.add("selector", "<every>")
    g.add("selector", "<end_cards>")
    g.add("group", "<every>", lambda selector: None if picks(selector) else selector)
    g.add("group", "<end_cards>")
    g.add("related", "<group>")
    g.add("related", "\\( <related> \\)")
    g.add(
        "related",
        "any (<phrase> | of <owned_phrase>)",
        lambda at, phrase, owned: of(at, merged(phrase or owned, {ANYWHERE: True})),
        placed=True,
    )
    g.add("related", "any of (<several> | <end_cards>)", lambda named, end: named or end)
    g.add(
        "related",
        "(<a_phrase> | target <phrase> | 1 <phrase> | 1 of <owned_phrase>) [of your choice]",
        lambda at, *phrases: (found := of(at, next(filter(None, phrases)))) and found | {ONE_OF: True},
        placed=True,
    )


def _numberless(selector: Draft | None) -> Draft | None:
    """With a noun whose plural is the same, it may be of one card or of all."""
    return {**selector, NUMBERLESS: True} if selector and EITHER in selector else selector


def _all_of(selector: Draft | None) -> Draft | None:
    return None if selector is None or RANDOM in selector else selector | {PLURAL: True}


def pronoun(at: int, kind: str, noun: Any = "", *, plural: bool = False) -> Draft:
    return {PRONOUN: kind, AT: at, NOUN: noun, PLURAL: plural, **({} if plural else {DEFINITE: True})}


def add_to(g: Grammar, style: Style) -> None:
    _add_counts(g)
    _add_selectors(g, style)
