"""Finds what "it", "that VT" and "that many" stand for: the latest thing named that they could be."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.reading.amounts import OF_STEP
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    MUST_BE,
    NOUN,
    ONE_OF,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    WORD,
    Draft,
    UnreadableError,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.filters import other_than
from rules.core.reading.joining import last_block
from rules.core.reading.mentions import (
    RESULTS,
    Antecedent,
    Mention,
    Path,
    comes_after,
    holds,
    how_moved,
    index_in,
    is_an_aside,
    is_around,
    is_from_hand,
    is_within,
    mentions_in,
    named_again,
    seen_from,
    step_of,
)
from rules.core.reading.moves import TO_SIDE
from rules.core.reading.notes import (
    BECOMES_IT,
    DONE,
    DRAWN,
    MANY,
    OF_NOUN,
    ONLY_A_NUMBER,
    OWN_CARD,
    OWNER,
    REPLACED,
    RESULT,
    SAID_NOUN,
    STANDS_FOR,
    THAN_ITSELF,
    THEIR,
)
from rules.core.reading.selectors import HOW, picks
from rules.core.reading.style import Style

_HAVE_AN_AMOUNT = ("send", "draw", "look_at", "show", "remove", "roll")
_DESCRIBED = "described"
"""A condition spoke of some cards, and picked none."""
_UNCLEAR = "it is unclear which card “it” or “that” means"


class Resolver:
    """Works on one ability's draft, in place. `choices` says which candidate each pronoun takes."""

    def __init__(self, style: Style, ability: Draft, choices: Sequence[int], unnamed: Draft | None) -> None:
        self._unnamed = unnamed
        self._style, self._ability, self._choices = style, ability, choices
        self._bare = style.vocabulary.bare
        self.counts: list[int] = []
        """How many candidates each pronoun had."""

    def run(self) -> None:
        self._pick_related()
        while pending := [each for each in self._all() if PRONOUN in each.table]:
            self._resolve(min(pending, key=lambda each: each.table[AT]))
        for mention in self._all():
            if mention.table.get("other") and THAN_ITSELF not in mention.table and NOUN in mention.table:
                self._other_than(mention)
        self._check_amounts()

    def _all(self) -> list[Mention]:
        ability = self._ability
        own = [Mention(ability, (), "")] if EVENT in ability and AT in ability else []
        return own + list(mentions_in(ability))

    def _pick_related(self) -> None:
        """In "each program on an enemy waifur", the player picks the waifur. So too for whose pile it is."""
        for table, path, key, _ in self._all():
            for field, inner in list(table.items()) if key and path else ():
                if type(inner) is dict and (
                    (inner.get(ONE_OF) and not picks(table)) or (field == "of" and picks(inner))
                ):
                    block, step = path[-1]
                    chosen = without(inner, ONE_OF) | ({} if picks(inner) else {"pick": 1})
                    block.insert(index_in(block, step), {"select": chosen})
                    table[field] = {**self._style.chosen(inner[NOUN]), DEFINITE: True}

    def _binder(self, mention: Mention) -> str:
        """The key of the selector that becomes "it" in the mention's step, or nothing if two do."""
        step = mention.path[-1][1] if mention.path else {}
        return next((key for name, key in self._style.binds.items() if name in step), mention.key)

    def _binds_it(self, mention: Mention) -> bool:
        table, key = mention.table, mention.key
        if (
            not key
            or key[0] == "@"
            or not mention.path
            or "in" in table
            or table.get(RESULT) in ("those", "seen")
        ):
            return key in ("put_into_play", BECOMES_IT)
        sets_it = picks(table) or key in ("select", "for_each") or self._style.vocabulary.every_step_sets_it
        return sets_it and self._binder(mention) in (key, "")

    def _antecedents(self, mention: Mention, later: list[Mention], said: Any) -> Iterator[Antecedent]:
        table, key = mention.table, mention.key
        at, noun, plural, side = table[AT], table.get(NOUN), table.get(PLURAL), table.get(SIDE)
        rebound = any(map(self._binds_it, later))
        if EVENT in table:
            yield from self._of_event(table, said, rebound=rebound)
        elif key and not self._binder(mention) and self._binds_it(mention):
            yield Antecedent(
                at, noun, True, side, None if rebound else self._style.chosen(noun), "it", mention
            )
            yield Antecedent(
                at, noun, False, side, named_again(table) if SELF in table and not plural else None
            )
        elif key in RESULTS and not (key == "send" and table.get(SELF)):
            result = "those" if key == "show" and table.get(RESULT) == "seen" else RESULTS[key]
            same = [each for each in later if RESULTS.get(each.key) == RESULTS[key]]
            selector = None if same else dict(self._bare[result])
            yield Antecedent(at, table.get("type", noun), plural, side, selector, result, mention)
        elif table.get(SELF) or (table.get(DEFINITE) and RESULT not in table):
            yield Antecedent(at, noun, plural, side, named_again(table))
        elif self._binds_it(mention) or RESULT in table:
            result = table.get(RESULT, "it") if not self._binds_it(mention) else "it"
            usable = not (rebound and result == "it") and REPLACED not in table
            selector = self._style.chosen(noun) if result == "it" else dict(self._bare[result])
            if key == "for_each":
                plural = False
            yield Antecedent(
                at,
                noun,
                plural,
                side,
                selector if usable else None,
                result,
                mention if self._binds_it(mention) else None,
            )
        elif picks(table):
            yield Antecedent(at, noun, plural, side, None)
        elif key and "in" not in table:
            yield Antecedent(at, noun, plural, side, named_again(table))
        elif not (key or mention.within):
            yield Antecedent(at, noun, plural, side, named_again(table), _DESCRIBED)
        else:
            yield Antecedent(at, noun, plural, side, None)

    def _of_event(self, pattern: Draft, said: Any, *, rebound: bool) -> Iterator[Antecedent]:
        style, at, by = self._style, pattern[AT], pattern.get("by")
        event = style.vocabulary.events[pattern[EVENT]]
        if not (about := event.piece or event.card):
            return
        noun, side = (
            (pattern.get("what") or {}).get("type", about.singular),
            "own" if by in ("this", "another", style.vocabulary.own) else by,
        )
        if pattern.get("itself") or (event.piece and by == "this"):
            is_host = about.singular == style.vocabulary.host.noun.singular and OWN_CARD not in pattern
            bare, noun = "host" if is_host else "this_card", pattern.get(OWN_CARD, noun)
            yield Antecedent(at, noun, False, "own", {**self._bare[bare], SELF: True if is_host else "card"})
        elif "did" not in pattern:
            noun = said if said not in ("", "card") and self._could_be(said, noun) else noun
            selector = self._bare["subject"] if rebound else style.event_result(event, noun)
            yield Antecedent(at, noun, False, side, dict(selector), "subject")
        elif (
            event.piece
            and by in (style.vocabulary.own, "enemy")
            and pattern["when"] in ("this_turn", "last_turn", "this_round")
        ):
            # Several may have done it, so the player says which.
            head = style.heads.get(noun, style.heads["card"])
            done = {
                **(pattern.get("what") or {}),
                f"did_{pattern['when']}": event.name,
                "pick": 1,
                DONE: event.name,
            }
            yield Antecedent(at, noun, False, side, {head: by, **done})
        else:
            yield Antecedent(at, noun, False, side, None)

    def _could_be(self, said: Any, found: Any) -> bool:
        if said in ("", "card") or found in ("", "card", None):
            return True
        broader = self._style.broader
        return any(
            each == said or broader.get(each) == said or broader.get(said) == each
            for each in (found if isinstance(found, list) else [found])
        )

    def _fits(self, pronoun: Draft, found: Antecedent) -> bool:
        kind, noun = pronoun[PRONOUN], pronoun.get(OF_NOUN, pronoun[NOUN])
        if kind == "among":
            # In "draw 2, then discard 1", the 1 is any card.
            return (bool(found.plural) and how_moved(found.mention) != "draw") or found.result == "seen"
        if kind == "sent":
            return how_moved(found.mention) in (
                (pronoun[HOW],) if pronoun[HOW] != "send" else ("send", "discard")
            )
        if kind != "any":
            return bool(found.result == kind)
        if found.plural is not None and found.plural != pronoun.get(MANY, pronoun[PLURAL]):
            return False
        if pronoun.get(WORD) == "that" and found.selector and found.selector.get(SELF) in ("both", "card"):
            # A card calls itself "this", and never "that".
            return False
        if (
            pronoun.get(WORD) == "her"
            and found.noun != noun
            and (found.result in ("those", "seen") or found.noun != "card")
        ):
            return False
        return isinstance(noun, str) and self._could_be(noun, found.noun)

    def _candidates(self, pronoun: Mention) -> list[Antecedent]:
        table = pronoun.table
        earlier = [
            each
            for each in self._all()
            if each.table[AT] < table[AT] and not each.table.keys() & {OF_STEP, PRONOUN}
        ]
        earlier.sort(key=lambda each: each.table[AT])
        found: list[tuple[Antecedent, Mention]] = []
        for at, mention in reversed(list(enumerate(earlier))):
            if is_an_aside(mention, pronoun) and (
                table.get(WORD) == "it" or table.get(OF_NOUN, table[NOUN]) in ("", "card")
            ):
                continue
            is_no_pick = mention.key == DRAWN or (mention.key == "send" and SAID_NOUN in mention.table)
            if is_around(mention, pronoun) or (is_no_pick and comes_after(mention, pronoun)):
                continue
            later = [
                each
                for each in earlier[at + 1 :]
                if not (is_within(each, pronoun) or is_around(each, pronoun))
            ]
            later = [each for each in later if self._binder(each) or step_of(each) is not step_of(mention)]
            fitting = (
                each for each in self._antecedents(mention, later, table[NOUN]) if self._fits(table, each)
            )
            each = next((seen_from(self._style, pronoun, mention, one) for one in fitting), None)
            if each and all(each.selector != other.selector for other, _ in found):
                found.append((each, mention))
        if not found:
            is_for_it = table.get(WORD) in (self._unnamed or {}).get(STANDS_FOR, ("it", "that", "her"))
            unnamed = self._unnamed and Antecedent(-1, self._unnamed[NOUN], False, "own", self._unnamed)
            return [unnamed] if unnamed and is_for_it and self._fits(table, unnamed) else []
        (first, named), *others = found
        is_torn = (
            others and step_of(others[0][1]) is step_of(named) and step_of(named) is not step_of(pronoun)
        )
        is_unpicked = first.result == _DESCRIBED and table[PRONOUN] != "among" and not first.plural
        likeliest = first._replace(selector=None) if is_torn or is_unpicked else first
        return [likeliest, *(each for each, _ in found[likeliest is first : 3] if each.selector)]

    def _resolve(self, pronoun: Mention) -> None:
        table = pronoun.table
        candidates = self._candidates(pronoun) or [Antecedent(-1, "", None, None, None)]
        if ONLY_A_NUMBER in table and pronoun.key == "send" and is_from_hand(pronoun, candidates[0]):
            del table[PRONOUN]
            table |= {"in": "hand", NOUN: "card", SIDE: "own"}
            return
        # Duelhall's own words name a result outright, wherever it came from.
        literal = [
            Antecedent(-1, table[NOUN], None, None, {**each, EXACT: True}) for each in self._literal(table)
        ]
        candidates += literal
        found = candidates[self._choose(len(candidates))]
        if found.selector is None or table.get(MUST_BE, found.side) != found.side:
            raise UnreadableError(_UNCLEAR)
        if found.mention and found.result:
            self._bring_into_reach(pronoun, found)
        selector = found.selector
        if any(key[0] != "@" for key in selector.keys() & table.keys()):
            raise UnreadableError(_UNCLEAR)
        table[SAID_NOUN] = table[NOUN]
        del table[PRONOUN]
        notes = {SIDE: found.side, NOUN: table[NOUN] if table[NOUN] not in ("", "card") else found.noun}
        table.update(
            {
                **without(selector, AT, NOUN, PLURAL),
                **notes,
                **({RESULT: found.result} if found.result not in ("", _DESCRIBED) else {}),
            }
        )

    def _other_than(self, mention: Mention) -> None:
        """After a card has been picked or named by the event, "another" is one other than that."""
        table = mention.table
        named = {PRONOUN: "any", AT: table[AT], NOUN: table[NOUN], PLURAL: False}
        probe = Mention(named, mention.path, "")
        first = next(iter(self._candidates(probe)), None)
        if (
            first is None
            or not first.result
            or first.result == _DESCRIBED
            or (table.get(SIDE) not in (None, first.side) and first.side)
        ):
            return
        if self._choose(2) == 1:
            table[EXACT] = True
        elif (
            first.selector is None
            or "not" in table
            or (first.mention and not holds(mention.path, first.mention.path[-1][0]))
        ):
            raise UnreadableError("it is unclear which card “another” is other than")
        elif not (first.mention and step_of(first.mention) is step_of(mention)):
            del table["other"]
            table |= other_than(first.selector)

    def _choose(self, count: int) -> int:
        self.counts.append(count)
        return self._choices[len(self.counts) - 1] if len(self.counts) <= len(self._choices) else 0

    def _literal(self, pronoun: Draft) -> list[Draft]:
        kind, bare = pronoun[PRONOUN], self._bare
        if kind != "any":
            return [dict(bare[{"sent": "those", "among": "seen"}.get(kind) or str(kind)])]
        noun = pronoun.get(OF_NOUN, pronoun[NOUN])
        results = [
            dict(bare[name]) for name in (("seen",) if not noun else ("those",) if noun == "card" else ())
        ]
        return [*results, self._style.chosen(noun), *[self._style.chosen("card")] * (noun != "card")]

    def _bring_into_reach(self, pronoun: Mention, found: Antecedent) -> None:
        """A pick is known only to the later steps of its own block."""
        assert found.mention is not None
        path, (block, step) = pronoun.path, found.mention.path[-1]
        if path and path[-1][1] is step and found.result == "it" and found.mention.key != "for_each":
            # The step needs its card before it starts, as in "+1 PL to a VT for each Ally on it".
            key, inner = found.mention.key, dict(step)
            inner[key] = {**self._style.chosen(found.noun), DEFINITE: True}
            pieces = step[key]
            step.clear()
            step |= {"for_each": pieces, "do": [inner]}
        elif comes_after(found.mention, pronoun):
            self._pick_first(pronoun, found)
        elif holds(path, block):
            return
        elif not self._absorb(path, found.mention.path) and (
            found.result == "it" or any("later" in each for _, each in found.mention.path)
        ):
            raise UnreadableError(_UNCLEAR)

    def _pick_first(self, pronoun: Mention, found: Antecedent) -> None:
        assert found.mention is not None
        cards, (block, test) = found.mention.table, pronoun.path[-1]
        if found.result != "it" or found.plural or test.get("then", [None])[0] is not step_of(found.mention):
            raise UnreadableError(_UNCLEAR)
        block.insert(index_in(block, test), {"select": dict(cards)})
        notes = {key: each for key, each in cards.items() if key in (AT, NOUN, PLURAL, SIDE)}
        cards.clear()
        cards |= {**self._style.chosen(found.noun), **notes, RESULT: "it"}

    def _absorb(self, path: Path, picked_at: Path) -> bool:
        """In "You may pick a VT. Give it …", the second sentence is part of what may be done."""
        if len(picked_at) < 2:
            return False
        (outer, holder), (inner, _) = picked_at[-2:]
        step = next((each for block, each in path if block is outer), None)
        if step is None or index_in(outer, step) != index_in(outer, holder) + 1 or holder.get("else"):
            return False
        if "opponent" in holder and "select" in inner[-1] and _is_the_same_for_both(step):
            inner.append(outer.pop(index_in(outer, step)))
            return True
        if not holder.keys() & {"if", "may", "try", "later"}:
            return False
        (last_block(holder) or inner).append(outer.pop(index_in(outer, step)))
        return True

    def _check_amounts(self) -> None:
        """The language knows only the latest amount, so that must be the one that the words mean."""
        keys = (*_HAVE_AN_AMOUNT, *self._style.have_an_amount)
        steps = sorted(
            (t for t in tables(self._ability) if AT in t and t.keys() & set(keys)), key=lambda t: t[AT]
        )
        for each in self._all():
            if wanted := each.table.get(OF_STEP):
                before = [
                    s for s in steps if s[AT] < each.table[AT] and not (each.path and s is each.path[-1][1])
                ]
                if not (before[-1].keys() & set(wanted) if before else "event" in wanted):
                    raise UnreadableError("it is unclear which amount it means")

    def check_owners(self) -> None:
        for step in tables(self._ability):
            if to := step.get(TO_SIDE):
                side = step["send"].get(SIDE) if "send" in step else step.get(OWNER)
                if (
                    side != to
                    and EXACT not in step.get("send", ())
                    and not (step.get(THEIR) and to == "enemy" and side != "own")
                ):
                    raise UnreadableError("a card can only go to its owner's side")


def _is_the_same_for_both(step: Draft) -> bool:
    """It names only the one card, and no side or moment, so it does not matter who does it."""
    return len(list(tables(step))) == 2 and step.keys().isdisjoint(("until", "during", "move", "use"))
