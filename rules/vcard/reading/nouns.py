"""VCard's own ways to name and describe cards, and its own conditions."""

from rules.core.reading.amounts import that
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    FALLBACK,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    merged,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import GRANT, OF_NOUN, PROPER
from rules.core.reading.selectors import IN_PLAY, SCOPE, as_filter, selector_of
from rules.core.reading.style import Style

ITS_VT = "@its_vt"
"""On a pronoun: it stands for a card on a VT, and that VT is meant."""
_PLAYER = {"own": "own", "enemy": "opponent"}


def _add_places(g: Grammar, style: Style) -> None:
    g.table(
        "spot_of",
        {
            "[on/in] [the] backstage | in/on a backstage spot": "backstage",
            "in/on the active spot/position": "active",
        },
    )
    g.add("state", "<spot_of>", lambda spot: {"spot": spot})
    g.add("state", "on/in <owner> backstage", lambda side: {"spot": "backstage", SIDE: side})
    g.add("state", "in/on <owner> active spot", lambda side: {"spot": "active", SIDE: side})
    g.add("state", "<owner> active vt", lambda side: {"spot": "active", SIDE: side, "@predicate": True})
    g.add("state", "the active vt", {"spot": "active", "@predicate": True})
    g.add("host", "<related>", lambda vt: vt if vt.get(NOUN) == "VT" else None)
    g.add("had", "<hosted> attached [to it/them]", lambda ally: {"hosts": ally})
    g.add(
        "had",
        "[a/any] ally/allies attached [to it/them] | [a/any] attached ally/allies",
        {"ally_count_at_least": 1},
    )
    g.add(
        "had",
        "<bound> (ally/allies attached [to it/them] | attached ally/allies)",
        lambda bound: {"ally_count" + f"_{bound[0]}" * (bound[0] != "exactly"): bound[1]},
    )
    g.add("hosted", "<name>", lambda name: {"allies": "any", "name": name})
    g.add("premodifier", "attached", {SCOPE: "attached"})
    g.add("premodifier", "discarded", {"in": "discard", "of": BySide(Side.ACTOR), "@discarded": True})
    g.table("marked", {"decayed/decaying": "decay", "submerged": "submerge", "bolstered": "bolster"})
    g.add("adjective", "fed", {"food": True})
    g.add("adjective", "burned/burning", {"burned": True})
    g.add("adjective", "neighbouring/neighboring", {"adjacent": True})
    g.add("adjective", "<element_list> element/type", lambda each: {"element": each if each[1:] else each[0]})
    g.add(
        "premodifier",
        "<polarity>",
        lambda half: {
            "spot": {"positive": "active", "negative": "backstage"}[half],
            "@polar": half,
            FALLBACK: True,
        },
    )
    g.table("polarity", {"positive": "positive", "negative": "negative"})
    g.add("state", "of the same element as <related>", lambda other: {"same_element_as": other})
    g.add(
        "predicate",
        "share~ (a | the same) element with <related> | match~ <possessor> element",
        lambda other, owner: {"same_element_as": other or owner},
    )

    def host_of(named: Draft) -> Draft | None:
        return (
            {**named, ITS_VT: True, NOUN: "VT", OF_NOUN: named[NOUN] or "Ally"} if PRONOUN in named else None
        )

    g.add("named", "the vt of <earlier> | the vt <earlier> (is | was) attached to", host_of)
    g.add(
        "named",
        "the vt of <itself>",
        lambda at, it: {
            **it,
            "cards": None,
            "vts": "it",
            NOUN: "VT",
            AT: at,
            DEFINITE: True,
            EXACT: True,
        },
        placed=True,
    )
    g.add("delay", "after this combat", "after_combat")
    g.add("several", "the vts of <several_earlier>", host_of)
    g.add("bare_phrase", "<name>", lambda name: {NOUN: "card", PLURAL: False, "name": name, PROPER: True})
    g.add("bare_phrase", "<line> vt", lambda line: {NOUN: "VT", PLURAL: False, "line": line})
    g.add("bare_phrase", "<line> vts", lambda line: {NOUN: "VT", PLURAL: True, "line": line})
    g.add("bare_phrase", "<level_rank>", lambda level: {NOUN: "VT", PLURAL: False, "level": level})
    g.add(
        "a_phrase",
        "<name> [<qualifiers>]",
        lambda name, more: merged({NOUN: "card", PLURAL: False, "name": name, PROPER: True}, more),
    )
    g.add(
        "every",
        "both active vts | each active vt",
        lambda at: selector_of(
            style, at, {NOUN: "VT", PLURAL: True, "spot": "active", SIDE: Side.BOTH, IN_PLAY: True}
        ),
        placed=True,
    )


def _add_conditions(g: Grammar) -> None:
    for keyword in ("jolt", "circuit", "chain"):
        g.add("condition_keyword", keyword, {keyword: True})
    g.table("ash_of", {"self | \\( self \\)": "own", "opponent ['s] | \\( opponent ['s] \\)": "opponent"})
    g.add(
        "condition_keyword",
        "ash (<ash_of> <number> | <number> [<ash_of>])",
        lambda of, n: {"ash": n, "of": of if of != "own" else None},
    )
    g.add("condition", "this is the first card you (play | played | have played) this turn", {"jolt": True})
    g.add("condition", "you have both a positive and [a] negative vt", {"circuit": True})
    g.add(
        "condition",
        "<named> is in a chain",
        lambda vt: {"chain": True} if vt.get(SELF) in ("both", "host") else None,
    )
    g.table("tide", {"low tide": "low", "high tide": "high"})
    g.add("condition", "it is <tide>", lambda tide: {"tide": tide})
    g.add("while", "during/at/in <tide>", lambda tide: [{"tide": tide}])
    g.table("outcome", {"won": ("won", "lost"), "lost": ("lost", "won"), "tied": ("tied", "tied")})
    g.add(
        "condition",
        "<player> <outcome> [the] last/previous combat",
        lambda side, outcome: {"last_combat": BySide(side, *outcome)},
    )
    g.add("condition", "you went first this round", {"went_first": True})
    g.add("condition", "you went second this round", {"not": {"went_first": True}})
    g.add("condition", "<player> are~ ahead/winning (on/in points)", lambda side: _points(side, "above"))
    g.add("condition", "<player> are~ behind/losing (on/in points)", lambda side: _points(side, "below"))
    g.add(
        "condition",
        "<owner> coin pile (is | has) <bound> [coin/coins]",
        lambda side, bound: {"count": "coins", "of": BySide(side), bound[0]: bound[1]},
    )
    g.add(
        "condition",
        "<named> is <polarity>",
        lambda vt, half: {"polarity": half} if vt.get(SELF) in ("both", "host") else None,
    )
    g.add(
        "turn_of_six",
        "your/the <ordinal> turn [of the/this round] | turn <number>",
        lambda place, number: {"count": "turn", "exactly": place or number},
    )
    g.add("condition", "it is <turn_of_six> | this is <turn_of_six>")
    g.add("while", "on/during <turn_of_six>", lambda test: [test])
    g.add("condition", "<player> are~ winning/ahead", lambda side: _points(side, "above"))
    g.add("condition", "<player> are~ losing/behind", lambda side: _points(side, "below"))
    g.add(
        "condition",
        "<owner> active spot is burned | <owner> active spot has [a] burn",
        lambda at, side: {
            "exists": {
                "vts": BySide(side),
                "spot": "active",
                "burned": True,
                AT: at,
                NOUN: "VT",
                PLURAL: False,
                DEFINITE: True,
                SIDE: BySide(side),
            }
        },
        placed=True,
    )
    g.add(
        "condition",
        "<owner> backstage is full",
        lambda side: {"count": {"vts": BySide(side), "spot": "backstage"}, "at_least": 4},
    )
    g.add(
        "condition",
        "<owner> backstage is empty",
        lambda side: {"not": {"exists": {"vts": BySide(side), "spot": "backstage"}}},
    )
    g.add(
        "condition",
        "(its | this mascot 's) partner is <being>",
        lambda at, said: (
            (
                (like := as_filter({NOUN: "card", PLURAL: False, **without(said, SIDE, "@predicate")}))
                is not None
                and said.get(SIDE, Side.YOU) is Side.YOU
                and {
                    "exists": {
                        "vts": "own",
                        "partner_of": {"cards": "this"},
                        **like,
                        AT: at,
                        NOUN: "VT",
                        PLURAL: False,
                        DEFINITE: True,
                    }
                }
            )
            or None
        ),
        placed=True,
    )
    g.add("test", "<tide> :", lambda tide: [{"tide": tide}])


def _points(side: Side, comparison: str) -> Draft:
    return {
        "count": "points",
        "of": BySide(side),
        comparison: {"count": "points", "of": BySide(side, "enemy", "own")},
    }


def _add_events(g: Grammar, style: Style) -> None:
    def about(name: str, at: int, piece: Draft, kind: str | None, cause: str | None) -> Draft | None:
        subject = style.event_subject(style.vocabulary.events[name], piece)
        return subject and {EVENT: name, AT: at, **subject, "kind": kind, "cause": cause}

    g.table("gained", {"fed": "food", "decayed": "decay", "submerged": "submerge", "bolstered": "bolster"})
    g.add("gained", "<own_marked>")
    g.add(
        "event",
        "<event_piece> are~/become~/get~ <gained> [<cause>]",
        lambda *found: about("gain_status", *found),
        placed=True,
    )
    g.add(
        "past_event",
        "<event_piece> (were~ | became) <gained> [<cause>]",
        lambda *found: about("gain_status", *found),
        placed=True,
    )
    g.table("left_for", {"discarded": "discard", "returned to [your/their] hand": "hand"})
    g.add(
        "event",
        "<event_piece> are~ <left_for> [from (play | a vt)] [<cause>]",
        lambda *found: about("leave", *found),
        placed=True,
    )
    g.add(
        "event",
        "<event_player> search~ your/their deck",
        lambda at, side: {EVENT: "search", AT: at, "kind": "own", "by": BySide(side, both="any")},
        placed=True,
    )
    g.add(
        "event",
        "<event_player> swap~ [the position/positions of] [2 [of]] [your/their] vts/vt ['s]"
        " | <event_player> swap~",
        lambda at, side: {EVENT: "swap", AT: at, "by": BySide(side, both="any")},
        placed=True,
    )
    g.table(
        "would",
        {
            "affect~/target~": "",
            "lower~/reduce~ the pl of": "lose_pl",
            "discard~": "discard",
            "move~": "move",
            "lock~/undertow~": "lock",
            "(apply/applies | give~) a status [effect] to": "status",
        },
    )
    g.add(
        "event",
        "<opponent> (would <would> | <targets>) <event_piece> [with a effect/card]",
        lambda at, _, kind, targets, piece: about("would", at, {SIDE: Side.YOU} | piece, kind or None, None),
        placed=True,
    )
    g.add(
        "event",
        "a <opponent> 's (effect | card [effect]) (would <would> | <targets>) <event_piece>",
        lambda at, _, kind, targets, piece: about("would", at, {SIDE: Side.YOU} | piece, kind or None, None),
        placed=True,
    )
    g.add("targets", "targets/affects", True)
    g.add(
        "event",
        "<opponent> (applies | gives) a status [effect] to <event_piece>",
        lambda at, _, piece: about("gain_status", at, piece, None, "enemy"),
        placed=True,
    )
    g.table(
        "would_be",
        {
            "be affected/targeted": "",
            "lose pl": "lose_pl",
            "be discarded": "discard",
            "be moved": "move",
            "be locked": "lock",
            "(gain | be given) a status [effect]": "status",
            "be returned to [your] hand": "hand",
        },
    )
    g.add(
        "event",
        "<event_piece> (would <would_be> | is targeted) <cause>",
        lambda at, piece, kind, cause: (
            about("would", at, piece, kind or None, None) if cause == "enemy" else None
        ),
        placed=True,
    )
    g.add(
        "passive",
        "if/when <group> would lose pl [<cause>] , (<clauses> instead | instead [,] <clauses>)",
        lambda to, cause, steps: [{"prevent": "pl_loss", "to": to, "by": cause, "instead": steps}],
    )
    g.add(
        "event",
        "<event_piece> (is | are) discarded after combat",
        lambda at, piece: about("leave_after_combat", at, piece, None, None),
        placed=True,
    )
    g.add("played_card", "<level_rank>", lambda level: {"level": level})
    g.add(
        "event",
        "<opponent> makes you discard <played_card> [from your hand]",
        lambda at, _, what: {
            EVENT: "discard",
            AT: at,
            "by": "own",
            "what": what or None,
            "cause": "enemy",
        },
        placed=True,
    )
    g.add(
        "event",
        "(you burn a [enemy | <opponent> 's] spot | (a <opponent> 's | a enemy) spot is/becomes burned)",
        lambda at, _: {EVENT: "burn", AT: at, "by": "enemy"},
        placed=True,
    )
    g.add(
        "event",
        "you <status_deed> <event_piece>",
        lambda at, kind, piece: about("gain_status", at, piece, kind, "own"),
        placed=True,
    )
    g.table("status_deed", {"feed": "food", "decay": "decay", "submerge": "submerge", "bolster": "bolster"})
    g.add(
        "event",
        "you undertow [a card | a <opponent> 's card]",
        lambda at, _: {EVENT: "locked", AT: at, "by": "enemy", "cause": "own"},
        placed=True,
    )


def _add_amounts(g: Grammar) -> None:
    g.add("things", "coin/coins [you] spent/paid [this way]", lambda at: that(at, "pay"), placed=True)
    g.add("things", "coin/coins [they] lost [this way]", lambda at: that(at, "lose_coins"), placed=True)
    g.add(
        "things",
        "(status [effect/effects] | statuses | burn/burns) removed [this way]",
        lambda at: that(at, "cleanse"),
        placed=True,
    )
    g.add("things", "coin/coins in <owner> coin pile", lambda side: {"count": "coins", "of": BySide(side)})
    g.add(
        "things",
        "(burn/burns | burned spot/spots) on <owner> side/board",
        lambda side: {"count": "burns", "of": BySide(side, both="each_player")},
    )
    g.add(
        "things",
        "empty spot/spots on <owner> side/board",
        lambda side: {"count": "empty_spots", "of": BySide(side, both="each_player")},
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_places(g, style)
    _add_conditions(g)
    _add_events(g, style)
    _add_amounts(g)
    g.add("trait", "win~ ties", [{"wins": "ties", GRANT: True}])
    g.add("change", "<trait>")
    g.add("trait", "count~ it as <tide>", lambda tide: [{"tide_is": tide, GRANT: True}])
    g.add(
        "trait",
        "count~ as <element> (too | as well) | (also count~ as | are~ also) [a] <element> [vt]",
        lambda each: [{"counts_as": each, GRANT: True}],
    )
    g.add(
        "trait",
        "are~ [also] strong against <element> [vts]",
        lambda each: [{"strong_against": each, GRANT: True}],
    )
    g.add("trait", "are~ not <element>", lambda each: [{"remove_counts_as": each, GRANT: True}])
    g.add(
        "trait",
        "are~ not strong against <element>",
        lambda each: [{"remove_strong_against": each, GRANT: True}],
    )
    g.add(
        "change",
        "(cannot be | are~ immune to) <status_given> [by <sources>]",
        lambda kind, sources: [{"prevent": "statuses", "kind": kind, **(sources or {})}],
    )
    g.table("status_given", {"decay/decayed": "decay", "submerge/submerged": "submerge"})
    g.add(
        "change",
        "(are~ not affected by | are~ immune to | are~ unaffected by) burn/burns",
        [{"ignore": "burn"}],
    )
    g.add("change", "get~/have~ no [elemental] advantage", [{"cannot": "have_advantage"}])
    g.add("change", "lose~ [all [of]] its/their ability/abilities/effects", [{"cannot": "use_abilities"}])
    g.add(
        "change",
        "(do~ not | cannot) unlock after the next combat",
        [{"cannot": "unlock_after_combat", "until": "after_combat"}],
    )
    g.add(
        "change",
        "cannot be (discarded or returned to hand | removed) [by <sources>]",
        lambda sources: [{"cannot": "leave", **(sources or {})}],
    )
    g.add(
        "changed", "it is always <tide> for (you | your cards)", lambda tide: [{"tide_is": tide, "to": "you"}]
    )
    g.add(
        "changed",
        "food on <group> is not discarded after combat",
        lambda to: [{"cannot": "lose_food", "to": to}],
    )
    g.add(
        "changed",
        "[each] food on <group> gives + <number> pl instead [of + 1 [pl]]",
        lambda to, pl: [{"grant": {"food_bonus": pl - 1}, "to": to}],
    )
    g.add(
        "changed",
        "<owner> (max hand size | hand limit/size) is <raised> by <number>",
        lambda side, sign, count: [{"grant": {"hand_limit": sign * count}, "to": BySide(side)}],
    )
    g.table("raised", {"increased": 1, "reduced/decreased": -1})
