"""Noun phrases, and the selectors that they become once it is said how many are meant."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    EXACT,
    FALLBACK,
    NOUN,
    PLACELESS,
    PLURAL,
    PRONOUN,
    SIDE,
    WORD,
    BySide,
    Draft,
    Side,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.style import Style
from rules.core.reading.tokens import literal

AMONG, IN_PLAY, DEFINITE, SCOPE = "@among", "@in_play", "@definite", "@scope"
ANY = "@any"
"""It was counted with "any". On a count, it is false if no number followed."""
HOW = "@how"
"""On a pronoun: what is said to have been done with its cards."""
UNSAID = "@unsaid"
"""The head of a selector whose side was not said, so that a verb can supply one."""
ONE_OF = "@one_of"
"""A card that a relation names with "a"."""
_PICKS = ("pick", "up_to", "random")


def as_filter(phrase: Draft | None) -> Draft | None:
    """For a phrase that says what a card is like, and nothing of where it is."""
    if phrase is None or phrase.keys() & {SIDE, AMONG, IN_PLAY, SCOPE, "in", "highest", "lowest", "@random"}:
        return None
    described = without(phrase, NOUN, PLURAL, "@either", "@family", "@proper")
    return described if phrase[NOUN] == "card" else merged({"type": phrase[NOUN]}, described)


def picks(selector: Draft) -> bool:
    return any(key in selector for key in _PICKS)


def is_in_a_zone(selector: Draft) -> bool:
    return (
        "in" in selector
        or selector.get(PRONOUN) in ("seen", "sent")
        or (
            selector.get(PRONOUN) is not None
            and "@many" in selector
            and selector.get("@of_noun", "") in ("", "card")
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
    return without(selector, UNSAID) | style.scope(head, {SIDE: side}) | {SIDE: BySide(side)}


def selector_of(style: Style, at: int, phrase: Draft | None) -> Draft | None:
    """Every card that the phrase describes."""
    if phrase is None:
        return None
    noun, side = phrase[NOUN], phrase.get(SIDE)
    rest = without(phrase, SIDE, AMONG, IN_PLAY, SCOPE) | {AT: at}
    typed = {} if noun == "card" else {"type": noun}
    if AMONG in phrase or "in" in phrase:
        return _of_cards(merged(rest, typed), phrase)
    head = (
        style.heads.get(noun if isinstance(noun, str) else "") or style.heads[phrase.get("@family", "card")]
    )
    if "@said_in_play" in phrase and style.vocabulary.heads[head].one_type:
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
    return without(among, NOUN, PLURAL, AT, DEFINITE) | {
        "@of_noun": among.get("@of_noun", among.get(NOUN, ""))
    }


def _counted(selector: Draft | None, count: Draft, manner: Draft | None, tail: Draft | None) -> Draft | None:
    """`count` is a table such as {"pick": 2}."""
    if selector is None or picks(selector):
        return None
    ((key, number),) = without(count, ANY, "@of").items()
    manner = merged(manner, {"@random": True} if "@random" in selector else None) or {}
    number = number if number == "any" and not tail else with_tail(number, tail)
    if number is None or ("@random" in manner and key != "pick"):
        return None
    if count.get(ANY) is False and PRONOUN in selector and "@of" in count:
        key, number = "up_to", "any"
    elif count.get(ANY) is False and selector[PLURAL] and "@of" not in count:
        return None
    # In "+1 to a card for each …", it is the 1 that is multiplied.
    selector = selector | ({ANY: True} if ANY in count else {}) | ({FALLBACK: True} if tail else {})
    single = {PLURAL: number != 1} | (
        {"@many": True} if PRONOUN in selector and "@many" not in selector else {}
    )
    return without(selector, DEFINITE) | manner | single | {"random" if "@random" in manner else key: number}


def _named_by(style: Style, at: int, phrase: Draft | None, *, owned: bool) -> Any:
    """With "the" or a possessive and no number: all of a plural, or the one that there is."""
    selector = selector_of(style, at, phrase)
    if selector is None or phrase is None or "@random" in phrase:
        return None
    if style.is_single(selector) and phrase.get(SIDE) not in (None, Side.BOTH):
        return selector | {DEFINITE: True}
    if phrase.get(PLURAL) and (owned or phrase.keys() & {SIDE, AMONG, "in", "highest", "lowest"}):
        return (
            None if "@either" in phrase and phrase.keys() & {"highest", "lowest"} else _numberless(selector)
        )
    if selector.keys() & {"highest", "lowest"}:
        return selector | {"pick": 1}
    # "Your opponent's Ally" is any one of them. "Your VT" might be the one that fights.
    fighter = style.vocabulary.host.noun.singular.lower()
    loose = owned and phrase.get(SIDE) is Side.OPPONENT and str(phrase[NOUN]).lower() not in (fighter, "card")
    return selector | {"pick": 1} if loose else None


def _add_owners(g: Grammar) -> None:
    g.add("opponent", "[your/the] opponent | the enemy [player]", Side.OPPONENT)
    g.table(
        "owner",
        {
            "your [own]": Side.YOU,
            "[your/the/a] opponent 's | [your/the] enemy 's": Side.OPPONENT,
            "their [own] | his or her | that player 's": Side.THEY,
            "their opponent 's": Side.THEIR_OPPONENT,
            "each/either/any player 's | both players ['s]": Side.BOTH,
        },
    )
    g.table("player", {"you": Side.YOU, "<opponent>": Side.OPPONENT, "they | that player": Side.THEY})
    g.add(
        "both_players",
        "each player | both players | all players | you and [your] opponent [each/both]",
        Side.BOTH,
    )


def _add_zones(g: Grammar, style: Style) -> None:
    g.add("zone_owner", "<owner>")
    g.add("zone_owner", "[the] enemy", Side.OPPONENT)
    for name, zone in style.vocabulary.zones.items():
        g.add(
            "pile_name" if zone.pile_of else "zone_name",
            style.patterns("zone", name, literal(zone.words)),
            name,
        )
    g.add(
        "zone",
        "[<zone_owner> | the] <zone_name>",
        lambda side, name: {"in": name, "of": BySide(side or Side.ACTOR, both="any")},
    )
    g.add("zone", "<holders> <pile_name>", lambda of, name: {"in": name, "of": of})
    g.add("zone", "the <pile_name> of <selector>", lambda name, of: {"in": name, "of": of})
    g.add("zone", "[the/your] <pile_name>", lambda name: {"in": name})
    g.add("holders", "<selector> 's", lambda of: of if of.get(DEFINITE) or of.get("pick") == 1 else None)
    g.table("end", {"top": "top", "bottom": "bottom"})

    def from_end(at: int, end: str, count: Any, zone: Draft, tail: Draft | None) -> Draft | None:
        count = with_tail(1 if count is None else count, tail)
        side = {SIDE: zone["of"]} if isinstance(zone.get("of"), BySide) else {}
        return count and {**zone, end: count, AT: at, NOUN: "card", PLURAL: count != 1, **side}

    g.add(
        "end_cards",
        "[the] <end> [<plain_count>] card/cards of/from/in <zone> [<tail>]",
        from_end,
        placed=True,
    )
    g.add(
        "end_cards",
        "(a | <plain_count>) card/cards from/off the <end> of <zone> [<tail>]",
        lambda at, count, end, zone, tail: from_end(at, end, count, zone, tail),
        placed=True,
    )
    g.add(
        "whole_zone",
        "[the rest of | all of] <zone>",
        lambda at, zone: {
            **zone,
            AT: at,
            NOUN: "card",
            PLURAL: True,
            **({SIDE: zone["of"]} if isinstance(zone.get("of"), BySide) else {}),
        },
        placed=True,
    )


def _either_noun(first: Draft, second: Draft) -> Draft | None:
    names = [
        each
        for noun in (first, second)
        for each in (noun[NOUN] if isinstance(noun[NOUN], list) else [noun[NOUN]])
    ]
    family = {"@family": first["@family"]} if first.get("@family", 1) == second.get("@family") else {}
    return None if "card" in names else {NOUN: names, PLURAL: second[PLURAL], **family}


def _any_of(first: Draft | None, rest: Draft) -> Draft | None:
    if first is None:
        return None
    options = [first, *(rest["any_of"] if rest.get("@listed") else [rest])]
    return {"any_of": options, "@listed": True} if all(options) else None


def _add_noun_phrases(g: Grammar) -> None:
    g.table("noun", {"card": {NOUN: "card", PLURAL: False}, "cards | card 's": {NOUN: "card", PLURAL: True}})
    g.add("noun", "<type_noun>")
    g.add("noun", "<type_noun> 's", lambda noun: None if noun[PLURAL] else noun | {PLURAL: True})
    g.add("noun", "<type_noun> card", lambda noun: noun | {PLURAL: False})
    g.add("noun", "<type_noun> cards", lambda noun: noun | {PLURAL: True})
    g.add(
        "either_noun",
        "<noun> [,] (or | and \\/ or) <noun:2> | <noun> , <either_noun>",
        lambda a, b, rest: _either_noun(a, b or rest),
    )
    g.table(
        "premodifier",
        {
            "other/different": {"other": True},
            "random": {"@random": True},
            "enemy/opposing | opponent ['s]": {SIDE: Side.OPPONENT},
            "friendly/allied": {SIDE: Side.YOU},
        },
    )
    g.add("bare_phrase", "<noun>")
    g.add("bare_phrase", "<either_noun>")
    g.add("bare_phrase", "<premodifier> <bare_phrase>", merged)
    g.add(
        "bare_phrase",
        "non <type_noun> <bare_phrase>",
        lambda noun, rest: merged({"not": {"type": noun[NOUN]}}, rest),
    )
    g.add(
        "qualifier",
        "[that] <player> control~/own~ | [that] <player> have~ in play",
        lambda side: {SIDE: side, IN_PLAY: True, "@controlled": True},
    )
    g.add(
        "qualifier",
        "on <owner> side/board/field [of the board/field]",
        lambda side: {SIDE: side, IN_PLAY: True},
    )
    g.add("qualifier", "on the field/board", {IN_PLAY: True})
    g.add("qualifier", "in play", {IN_PLAY: True, "@said_in_play": True})
    g.add("qualifier", "on either/each side | on both sides", {SIDE: Side.BOTH, IN_PLAY: True})
    g.add("qualifier", "in/from <zone>")
    g.add(
        "qualifier",
        "([from] among/amongst | from) (<several> | <end_cards>)",
        lambda named, end: {AMONG: (named or end) | {"@many": True}},
    )
    g.add("qualifier", "among <earlier>", lambda named: {AMONG: named | {"@many": False, EXACT: True}})
    g.add("qualifier", "from/in it | there", {AMONG: {PRONOUN: "seen"}})
    g.table(
        "done",
        {
            "discarded/milled": "discard",
            "drawn": "draw",
            "revealed": "show",
            "returned/moved/sent/taken/shuffled/searched/found": "send",
        },
    )
    g.add(
        "qualifier",
        "[that were~ | you | they] <done> [this way]",
        lambda how: {AMONG: {PRONOUN: "sent", HOW: how}},
    )
    g.add("qualifiers", "<qualifier> [[and] <qualifiers>]", merged)
    g.add("phrase", "<bare_phrase> [<qualifiers>]", merged)
    g.add("a_phrase", "a <phrase>")
    g.add("a_phrase", "another <phrase>", lambda phrase: merged(phrase, {"other": True}))
    g.add("one_like", "<a_phrase>", as_filter)
    g.add("one_like", "\\( <card_like> \\)")
    g.add("card_like", "<one_like>", lambda like: like or None)
    g.add("card_like", "<one_like> ([,] or | ,) <card_like>", _any_of)


def _add_counts(g: Grammar) -> None:
    g.add("how_many", "<plain_count> [target]", lambda count: {"pick": count})
    g.add("how_many", "a [target] | target | a single", {"pick": 1})
    g.add(
        "how_many",
        "any [<plain_count>]",
        lambda count: {"pick": 1 if count is None else count, ANY: count is not None},
    )
    g.add("how_many", "up to <plain_count> [target]", lambda count: {"up_to": count})
    g.add("how_many", "any number/amount of", {"up_to": "any"})
    g.add(
        "how_many_of",
        "<how_many> of",
        lambda count: None if count.get("up_to") == "any" else count | {"@of": True},
    )
    g.add("how_many_of", "any number of", {"up_to": "any"})
    g.add("manner", "at random", {"@random": True})
    g.add("manner", "of <owner> choice/choosing", lambda side: {"@chooser": BySide(side, True, None)})
    g.add("all", "each/all/every", True)


def _add_selectors(g: Grammar, style: Style) -> None:
    of = partial(selector_of, style)
    g.add("owned_phrase", "<owner> <phrase>", lambda side, phrase: merged(phrase, {SIDE: side}))
    g.add("owned_phrase", "the <phrase>")
    g.add(
        "selector",
        "(<how_many> <phrase> | <how_many_of> <owned_phrase>) [<manner>] [<tail>]",
        lambda at, count, phrase, share, owned, *rest: _counted(
            of(at, phrase or owned), count or share, *rest
        ),
        placed=True,
    )
    g.add(
        "selector",
        "<how_many> <bare_phrase> <manner> <qualifiers> [<tail>]",
        lambda at, count, bare, manner, more, tail: _counted(of(at, merged(bare, more)), count, manner, tail),
        placed=True,
    )
    g.add(
        "selector",
        "another (<phrase> | [1] of <owned_phrase>) [<manner>]",
        lambda at, phrase, owned, manner: _counted(
            of(at, merged(phrase or owned, {"other": True})), {"pick": 1}, manner, None
        ),
        placed=True,
    )
    g.add(
        "selector",
        "<how_many_of> <several> [<manner>] [<tail>]",
        lambda count, named, *rest: _counted(named, count, *rest),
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
        lambda at, phrase: _numberless(_all_of(of(at, phrase))) if phrase[PLURAL] else None,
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
            None if any(key[0] == "@" for key in said) else merged(without(named, DEFINITE), said)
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
        lambda at, phrase, owned: of(at, merged(phrase or owned, {"@anywhere": True})),
        placed=True,
    )
    g.add("related", "any of (<several> | <end_cards>)", lambda named, end: named or end)
    g.add(
        "related",
        "(<a_phrase> | target <phrase> | 1 <phrase> | 1 of <owned_phrase>)",
        lambda at, *phrases: (found := of(at, next(filter(None, phrases)))) and found | {ONE_OF: True},
        placed=True,
    )


def _numberless(selector: Draft | None) -> Draft | None:
    """With a noun whose plural is the same, it may be of one card or of all."""
    return {**selector, "@numberless": True} if selector and "@either" in selector else selector


def _all_of(selector: Draft | None) -> Draft | None:
    return None if selector is None or "@random" in selector else selector | {PLURAL: True}


def pronoun(at: int, kind: str, noun: Any = "", *, plural: bool = False) -> Draft:
    return {PRONOUN: kind, AT: at, NOUN: noun, PLURAL: plural, **({} if plural else {DEFINITE: True})}


def _add_pronouns(g: Grammar) -> None:
    def add(phrase: str, pattern: str, kind: str, noun: str = "") -> None:
        g.add(phrase, pattern, lambda at: pronoun(at, kind, noun, plural=phrase != "earlier"), placed=True)

    g.add("named", "<itself>", lambda at, it: {**it, AT: at, DEFINITE: True}, placed=True)
    g.add("named", "<earlier>")
    g.add("several", "<several_earlier>")
    g.add("possessor", "its", lambda at: pronoun(at, "any") | {WORD: "it"}, placed=True)
    g.add("owning", "<named> 's")
    g.add("owning", "its", lambda at: pronoun(at, "any") | {WORD: "it"}, placed=True)
    g.add("earlier", "it", lambda at: pronoun(at, "any") | {WORD: "it"}, placed=True)
    add("earlier", "the seen card", "seen")
    g.add(
        "earlier",
        "the <done> <noun>",
        lambda at, how, noun: None if noun[PLURAL] else pronoun(at, "sent", noun[NOUN]) | {HOW: how},
        placed=True,
    )
    g.add(
        "several_earlier",
        "the <done> <noun>",
        lambda at, how, noun: (
            pronoun(at, "sent", noun[NOUN], plural=True) | {HOW: how} if noun[PLURAL] else None
        ),
        placed=True,
    )
    g.add("earlier", "that 1", lambda at: pronoun(at, "any"), placed=True)
    g.add("earlier", "the other [card/1] | the remaining card", lambda at: pronoun(at, "seen"), placed=True)
    add("several_earlier", "both", "any")
    add("earlier", "the triggering card", "subject")
    add("several_earlier", "them", "any")
    add("several_earlier", "the seen cards | the rest | the others | the remaining/other cards", "seen")
    g.add(
        "earlier",
        "(that | the chosen/targeted/target/same/played/selected/locked) <noun>",
        lambda at, noun: None if noun[PLURAL] else pronoun(at, "any", noun[NOUN]) | {WORD: "that"},
        placed=True,
    )
    g.add(
        "several_earlier",
        "(those/these | the chosen/targeted) <noun>",
        lambda at, noun: pronoun(at, "any", noun[NOUN], plural=True) if noun[PLURAL] else None,
        placed=True,
    )
    g.add(
        "selector",
        "(<number> | up to <number:2>) [<manner>]",
        lambda at, exactly, most, manner: _counted(
            pronoun(at, "among", plural=True),
            {"pick": exactly} if most is None else {"up_to": most},
            manner,
            None,
        ),
        placed=True,
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_owners(g)
    _add_zones(g, style)
    _add_noun_phrases(g)
    _add_counts(g)
    _add_selectors(g, style)
    _add_pronouns(g)
