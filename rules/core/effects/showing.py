"""What lasts, as the board shows it: a badge on what has it, and a sentence with its end and its source."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from rules.core.effects import lasting
from rules.core.effects.durations import ending_in, moment_words
from rules.core.effects.lasting import ENDS, LATER, MARK, ON, AnyMachine
from rules.core.effects.terms import clauses, steps_of
from rules.core.effects.timing import Whenever
from rules.core.effects.vocabulary import TURN_END, Vocabulary
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Lasting, Thing, Until
from rules.core.engine.views import Badge
from rules.core.text.wording import capitalised, counted, listed, sentence, signed, third_person

FACE_DOWN = "a face-down card"

Namer = Callable[[Any, Any], str]
"""By match and piece: a public name that tells it from its player's other pieces."""


class Shown(NamedTuple):
    """One or more entries of `State.lasting` that read as one sentence."""

    entries: tuple[Lasting, ...]
    words: str


def _waits(each: Lasting) -> bool:
    return each.key == LATER or each.key.startswith(ON)


def _is_current(match: AnyMachine, each: Lasting) -> bool:
    """In force, or yet to be."""
    state = match.state
    if each.target > 0 and state.piece(each.target) is None:
        return False
    return each.until.during or lasting.is_active(state, each)


def _visible(match: AnyMachine, viewer: int | None) -> list[Lasting]:
    """A change to one card in hand ends when that card leaves, which only its owner may know."""
    return [
        each
        for each in match.state.lasting
        if _is_current(match, each) and (not each.card or ~each.target == viewer)
    ]


def _source(match: AnyMachine, each: Lasting) -> str:
    """A card that has since left play was seen as its effect resolved, so its name tells nothing."""
    origin = each.frame.origin
    piece = match.state.piece(origin.piece)
    return FACE_DOWN if piece and not piece.shown else lasting.name_of_source(match, origin)


def _quoted(match: AnyMachine, each: Lasting) -> str:
    """What a waiting effect will do, in its card's words. One that is played by hand has no steps."""
    frame = each.frame
    if _source(match, each) == FACE_DOWN:
        return ": its effect."
    if frame.program not in match.pool.programs:
        return ": its text, by hand."
    steps, voice = steps_of(match.pool, frame.program), match.cards[frame.origin.card].voice
    if each.key == LATER:
        return f": “{sentence(clauses(steps, voice))}”"
    step = steps[frame.at]
    assert isinstance(step, Whenever)
    return f": “{sentence(step.trigger_words(voice))}”"


def _end(vocabulary: Vocabulary, match: AnyMachine, each: Lasting) -> str:
    state, until, source = match.state, each.until, _source(match, each)
    if until.point == TURN_END and state.is_turn_of(until.seat) and state.turn > until.after:
        until = Until(TURN_END)  # the "next turn" has come
    if each.key == LATER:
        return moment_words(vocabulary, until, source, waiting=True)
    if until.point == lasting.FOREVER and (each.uses or each.key.startswith(MARK)):
        span = ""
    else:
        span = moment_words(vocabulary, until, source)
    uses = {0: "", 1: "once more"}.get(each.uses, f"{each.uses} more times")
    return " ".join(filter(None, (uses, span)))


def _predicate(match: AnyMachine, each: Lasting) -> str:
    if not each.key.startswith(MARK):
        return each.words
    is_counter = match.pool.marks[each.key.removeprefix(MARK)].kind == "counter"
    return f"have {counted(each.amount, each.words) if is_counter else each.words}"


def _subjects(match: AnyMachine, name: Namer, targets: Iterable[int]) -> list[str]:
    """A player is named once for all their pieces."""
    names, owner = [], None
    for target in targets:
        piece: Thing | None = match.state.piece(target) if target > 0 else None
        if piece is None:
            names.append(PLAYER[~target])
        else:
            names.append(f"{PLAYER[piece.seat]}'s " * (piece.seat != owner) + name(match, piece))
        owner = piece and piece.seat
    return names


def _joined(predicates: Iterable[str], *, plural: bool) -> str:
    """A verb that they share is said once."""
    by_verb: dict[str, list[str]] = {}
    for words in predicates:
        verb, _, rest = (words if plural else third_person(words)).partition(" ")
        by_verb.setdefault(verb, []).append(rest)
    return " and ".join(f"{verb} {listed(rests)}" for verb, rests in by_verb.items())


def _with_end(vocabulary: Vocabulary, clause: str, end: str) -> str:
    """As in a card's text, "each turn" gives way to an end that leaves only one."""
    moments = (each for each in vocabulary.moments.values() if end == (each.lasting or f"until {each.words}"))
    folds = {"each turn": end} if end.startswith("during") else next((each.folds for each in moments), {})
    for ending, folded in folds.items():
        if clause.endswith(ending):
            return ending_in(clause.removesuffix(ending), folded)
    return f"{clause} {end}".rstrip()


def _sentence(vocabulary: Vocabulary, match: AnyMachine, name: Namer, entries: list[Lasting]) -> str:
    first = entries[0]
    source, end = _source(match, first), _end(vocabulary, match, first)
    repeats = Counter((each.target, _predicate(match, each)) for each in entries)
    copies = f" ×{most}" if (most := max(repeats.values())) > 1 else ""
    subjects = _subjects(match, name, dict.fromkeys(target for target, _ in repeats))
    if _waits(first):
        when = f"when the Food on {listed(subjects, 'or')} is discarded" if first.target > 0 else end
        whose = f"{PLAYER[first.frame.seat]}'s {source.removeprefix('a ') if source == FACE_DOWN else source}"
        return f"{whose}{copies}{when and ', '}{when}{_quoted(match, first)}"
    if first.card:
        clause = f"{subjects[0]}'s {first.words}"
    else:
        clause = (
            f"{listed(subjects)} {_joined(dict.fromkeys(w for _, w in repeats), plural=len(subjects) > 1)}"
        )
    return f"{capitalised(source)}{copies}: {_with_end(vocabulary, clause, end)}."


def shown(
    vocabulary: Vocabulary, match: AnyMachine, viewer: int | None, name: Namer, *, apart: bool = False
) -> list[Shown]:
    """Oldest first. What one card did alike to several things is one sentence, unless kept `apart`."""
    by_target: dict[Any, list[Lasting]] = {}
    for each in _visible(match, viewer):
        step = (each.frame.program, each.frame.at, each.frame.seat) if _waits(each) else each.card
        alike = (_source(match, each), _end(vocabulary, match, each), step, apart and each.key)
        by_target.setdefault((alike, each.target), []).append(each)
    groups: dict[Any, list[Lasting]] = {}
    for (alike, target), entries in by_target.items():
        counts = Counter(_predicate(match, each) for each in entries)
        for count in dict.fromkeys(counts.values()):
            same = [each for each in entries if counts[_predicate(match, each)] == count]
            said = tuple(_predicate(match, each) for each in same)
            groups.setdefault((alike, said, target if apart else target > 0), []).extend(same)
    return [Shown(tuple(entries), _sentence(vocabulary, match, name, entries)) for entries in groups.values()]


def sentences(vocabulary: Vocabulary, match: AnyMachine, viewer: int | None, name: Namer) -> tuple[str, ...]:
    return tuple(each.words for each in shown(vocabulary, match, viewer, name)) if match.state.lasting else ()


def short_name(vocabulary: Vocabulary, key: str) -> str:
    """Of a stat, an action, a harm or an obstacle."""
    stat = vocabulary.stats.get(key)
    return (stat and (stat.brief or stat.label)) or key.replace("_", " ")


def _label(vocabulary: Vocabulary, key: str, amount: int) -> str:
    """Nothing if the changes cancel out."""
    kind, _, name = key.partition(":")
    words = short_name(vocabulary, name)
    if kind in vocabulary.traits:
        return capitalised(words) if amount > 0 else f"No {words}" * bool(amount)
    return {
        LATER: "Delayed",
        ON[:-1]: "Trigger",
        "cannot": f"Can't {words}",
        "prevent": f"Stops {words}",
        "ignore": f"Ignores {words}",
        "limit": f"Max {amount} {words}",
    }.get(kind, f"{signed(amount)} {short_name(vocabulary, key)}" * bool(amount))


def badges(
    vocabulary: Vocabulary, match: AnyMachine, target: int, drawn_elsewhere: Collection[str] = ()
) -> tuple[Badge, ...]:
    """Statuses and counters come first. `drawn_elsewhere` are keys that the game shows in its own way."""
    if not match.state.lasting:
        return ()
    amounts: dict[str, list[int]] = {}
    for each in _visible(match, None):
        if each.target == target and each.key not in drawn_elsewhere and not each.key.startswith(ENDS):
            amounts.setdefault(each.key, []).append(each.amount)
    marks, changes = [], []
    for key, each_amount in amounts.items():
        if key.startswith(MARK):
            word = match.pool.marks[key.removeprefix(MARK)]
            marks.append(Badge(word.name, is_mark=True, count=sum(each_amount) * (word.kind == "counter")))
        elif label := _label(vocabulary, key, (min if key.startswith("limit:") else sum)(each_amount)):
            changes.append(Badge(label))
    return (*marks, *dict.fromkeys(changes))
