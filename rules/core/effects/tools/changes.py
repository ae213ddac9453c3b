"""Lasting changes by hand: any that a card could make, a set's own statuses and counters, and ending one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.effects import lasting, showing
from rules.core.effects.players import PLAYERS
from rules.core.effects.terms import Step
from rules.core.effects.tools.steps import ManualContext, ManualStep, in_play
from rules.core.effects.vocabulary import PLAYER_KIND, Action, Mark
from rules.core.engine.cards import MARK_KINDS
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Choice, Option, Tone
from rules.core.engine.state import Until
from rules.core.text.wording import capitalised, signed

_AMOUNTS = {signed(sign * amount): sign * amount for sign in (1, -1) for amount in (1, 2, 3, 4, 5, 10)}
_MOST = 9
_FORBIDDEN = ("Something that it does", "Something that is done to it")
_OWN_MARKS = "The sets' own"
_LONGEST_LABEL = 80
_ENDED = Until("ended by hand")
_SPANS: dict[str, dict[str, Any]] = {
    "Until your next turn": {"until": "next_turn_start"},
    "Through your next turn": {"until": "next_turn_end"},
    "Through their next turn": {"until": "enemy_turn_end"},
    "Only in your next turn": {"during": "next_turn"},
    "Only in their next turn": {"during": "enemy_turn"},
}
_ONCE: dict[str, dict[str, Any]] = {
    "Next time this turn": {"until": "turn_end", "uses": 1},
    "Next time": {"uses": 1},
}

Written = dict[str, Any]


def ask_whom(fx: ManualContext, prompt: str, things: Sequence[Any]) -> Any:
    """One piece or player, or all of one side's pieces. Returns the `to` of a step."""
    vocabulary, own = fx.kit.vocabulary, fx.seat
    pieces = [each for each in things if each.uid > 0]
    targets: dict[Option, Any] = {vocabulary.option(each): [each] for each in pieces}
    labels = {}
    for seat, side, player, tone in (
        (own, "yours", "You", Tone.OWN),
        (1 - own, "enemy's", "Opponent", Tone.ENEMY),
    ):
        group = "Yours" if seat == own else "Enemy"
        if len(theirs := [each for each in pieces if each.seat == seat]) > 1:
            targets[option := Option("side", ref=seat)] = theirs
            labels[option] = Choice(
                f"All {len(theirs)} of {'' if seat == own else 'the '}{side}", "", group, tone
            )
        if PLAYERS[seat] in things:
            targets[option := Option("player", ref=seat)] = player.lower()
            labels[option] = Choice(player, "", group, tone)
    (pick,) = fx.ask(targets, prompt, labeller=labels.get)
    return targets[pick] if isinstance(targets[pick], str) else fx.aim_at(targets[pick])


def _has_any(kinds: Iterable[str], fx: ManualContext) -> bool:
    return bool(_things(fx, kinds))


def _things(fx: ManualContext, kinds: Iterable[str]) -> list[Any]:
    return [each for each in (*in_play(fx), *PLAYERS) if each.kind in kinds]


def _phrase(action: Action) -> str:
    return capitalised(action.words.format(action.card.plural if action.card else ""))


@dataclass(frozen=True, eq=False, kw_only=True)
class Changer:
    """A game's lasting changes."""

    common: Mapping[str, str]
    """The stats and traits that have a button of their own, with its label."""
    standing_only: Sequence[str] = ()
    """The stats and actions that only a passive can change."""
    moments: Mapping[str, str]
    """The game's own ends, by label."""
    values: Callable[[ManualContext, str], Mapping[str, str]]
    """Those that a trait can have, with their labels."""
    expire: Callable[[Any, str], None]

    def steps(self, fx: ManualContext) -> Iterator[ManualStep]:
        vocabulary = fx.kit.vocabulary
        for name, label in self.common.items():
            is_stat = name in vocabulary.stats
            kinds = (vocabulary.stats[name] if is_stat else vocabulary.traits[name]).kinds
            run = partial(self._grant if is_stat else self._trait, name)
            yield ManualStep(label, run, partial(_has_any, kinds))
        yield ManualStep("Another change", self._another)
        yield ManualStep("Forbid", partial(self._rule, "forbid what?", {"cannot": vocabulary.actions}))
        tables = {"prevent": vocabulary.harms, "ignore": vocabulary.ignorable}
        yield ManualStep("Prevent or ignore", partial(self._rule, "which?", tables))
        yield ManualStep("End an effect", self._end, lambda fx: bool(_endable(fx)))

    def _offered(self, fx: ManualContext, table: Mapping[str, Any]) -> list[Any]:
        kinds = {each.kind for each in in_play(fx)} | {PLAYER_KIND}
        return [each for each in table.values() if each.kinds & kinds and each.name not in self.standing_only]

    def _another(self, fx: ManualContext) -> None:
        vocabulary, choices = fx.kit.vocabulary, {}
        for stat in self._offered(fx, vocabulary.stats):
            name = capitalised(showing.short_name(vocabulary, stat.name))
            if "grant" in stat.changes and stat.name not in self.common:
                choices[f"grant {stat.name}"] = Choice(name, stat.meaning, "Raise or lower")
            if "limit" in stat.changes:
                choices[f"limit {stat.name}"] = Choice(f"Limit: {name}", stat.meaning, "Set a limit")
        for trait in self._offered(fx, vocabulary.traits):
            if trait.name not in self.common:
                values = self.values(fx, trait.name)
                words = trait.gains(next(iter(values)) if len(values) == 1 else "…")
                choices[f"trait {trait.name}"] = Choice(capitalised(words), group="Other")
        how, name = fx.one_of("change what?", choices).split()
        {"grant": self._grant, "limit": self._limit, "trait": self._trait}[how](name, fx)

    def _grant(self, stat: str, fx: ManualContext) -> None:
        name = showing.short_name(fx.kit.vocabulary, stat)
        amount = fx.among(f"change {name} by how much?", _AMOUNTS)
        self._apply(fx, f"{amount} {name}", {"grant": {stat: _AMOUNTS[amount]}})

    def _limit(self, stat: str, fx: ManualContext) -> None:
        name = showing.short_name(fx.kit.vocabulary, stat)
        most = fx.how_many(f"{name}: at most how many?", _MOST, fewest=0)
        self._apply(fx, f"at most {most} {name}", {"limit": {stat: most}})

    def _trait(self, name: str, fx: ManualContext) -> None:
        values, trait = self.values(fx, name), fx.kit.vocabulary.traits[name]
        ways = {name: "Give", f"remove_{name}": "Take away"} if trait.loses else {name: "Give"}
        choices = {
            f"{key} {value}": Choice(f"{way} {label}" if trait.loses else label, group=way)
            for key, way in ways.items()
            for value, label in values.items()
        }
        picked = fx.one_of("which?", choices)
        key, _, value = picked.partition(" ")
        self._apply(fx, choices[picked].label, {key: value})

    def _rule(self, prompt: str, tables: Mapping[str, Mapping[str, Action]], fx: ManualContext) -> None:
        choices = {
            f"{key} {each.name}": Choice(
                _phrase(each) if key == "cannot" else f"{key.title()} {each.words}",
                each.meaning,
                _FORBIDDEN[each.words.startswith("be ")] if key == "cannot" else key.title(),
            )
            for key, table in tables.items()
            for each in self._offered(fx, table)
        }
        picked = fx.one_of(prompt, choices)
        key, name = picked.split()
        written: Written = {key: name}
        if tables[key][name].amount:
            amount = fx.among("how much of it, each time?", ["All", *map(str, range(1, _MOST + 1))])
            written |= {} if amount == "All" else {"amount": int(amount)}
        self._apply(fx, f"{'Forbid: ' * (key == 'cannot')}{choices[picked].label}", written)

    def spans(self, fx: ManualContext) -> dict[str, Written]:
        spans = {"This turn": {"until": "turn_end"}, **{k: {"until": v} for k, v in self.moments.items()}}
        if fx.match.state.piece(fx.origin.piece):
            spans["While this card is in play"] = {"until": lasting.SOURCE_LEAVES}
        return {**spans, **_SPANS, "From now on": {"until": lasting.FOREVER}}

    def _apply(self, fx: ManualContext, label: str, written: Written) -> None:
        change = fx.step(written)
        to = ask_whom(fx, f"{label}, for whom?", _things(fx, change.kinds))
        spans = self.spans(fx) | (_ONCE if change.can_be_used_up else {})
        fx.do({**written, "to": to, **spans[fx.among(f"{label}, for how long?", spans)]})

    def _end(self, fx: ManualContext) -> None:
        effects, state = _endable(fx), fx.match.state
        choices = {str(at): _as_choice(each.words, fx.seat) for at, each in enumerate(effects)}
        effect = effects[int(fx.one_of("end which?", choices))]
        fx.match.say(f"This ends: {effect.words}")
        for each in effect.entries:
            lasting.drop(state, each)
            state.lasting += (each._replace(until=_ENDED),) * (each.key != lasting.LATER)
        self.expire(fx.match, _ENDED.point)

    def marks(self, fx: ManualContext) -> Iterator[ManualStep]:
        """For each status and counter that some set defines. Those that the card names come first."""
        card = fx.match.cards.get(fx.origin.card)
        used = {word.name for word in card.definitions} if card else set()
        for word in sorted(fx.match.pool.marks.values(), key=lambda word: word.name not in used):
            mark, name = word.mark, word.mark.unit.plural
            yield ManualStep(f"Give {name}", partial(self._give, mark), group=_OWN_MARKS)
            yield ManualStep(
                f"Remove {name}", partial(_remove, mark), partial(_is_held, mark), group=_OWN_MARKS
            )

    def _give(self, mark: Mark, fx: ManualContext) -> None:
        amount = fx.how_many("how many?", min(_MOST, mark.most)) if mark.counted else 1
        to = ask_whom(fx, f"{fx.label} to whom?", _things(fx, mark.kinds))
        spans = self.spans(fx)
        if not mark.until:
            del spans["From now on"]
        spans = {"As its rules say" if mark.until else "Until it is removed": {}, **spans}
        # Counters nearly always stay.
        span = spans[fx.among("for how long?", spans, has_default=mark.counted)]
        _run(fx, {"give": mark, "amount": amount, "to": to, **span})


def _run(fx: ManualContext, written: Written) -> None:
    """For a step that holds a set's own word, and so is not worth caching."""
    fx.kit.vocabulary.language.read(Step, written).run(fx)


def uses_marks(card: Any) -> bool:
    return any(word.kind in MARK_KINDS for word in card.definitions)


def _having(mark: Mark, fx: ManualContext) -> list[Any]:
    return [each for each in _things(fx, mark.kinds) if mark.amount(fx.match, each)]


def _is_held(mark: Mark, fx: ManualContext) -> bool:
    return bool(_having(mark, fx))


def _remove(mark: Mark, fx: ManualContext) -> None:
    holders = _having(mark, fx)
    holder = ask_whom(fx, f"{fx.label} from whom?", holders)
    most = max(mark.amount(fx.match, each) for each in holders)
    labels = [*map(str, range(1, min(most, _MOST + 1))), "All"]
    amount = fx.among("how many?", labels)
    _run(fx, {"remove": mark, "from": holder, "amount": "all" if amount == "All" else int(amount)})


def _endable(fx: ManualContext) -> list[showing.Shown]:
    """A status or a counter is removed, which cards can answer, and does not just end."""
    effects = showing.shown(fx.kit.vocabulary, fx.match, None, fx.kit.name, apart=True)
    return [each for each in effects if not each.entries[0].key.startswith(lasting.MARK)]


def _as_choice(words: str, seat: int) -> Choice:
    """A label cannot hold a player's name."""
    for player, whose, who in ((seat, "your", "your side"), (1 - seat, "enemy", "the enemy")):
        words = words.replace(f"{PLAYER[player]}'s", whose).replace(PLAYER[player], who)
    words = capitalised(words)
    if len(words) <= _LONGEST_LABEL:
        return Choice(words)
    cut = words.rindex(" ", 0, _LONGEST_LABEL) if " " in words[:_LONGEST_LABEL] else _LONGEST_LABEL - 1
    return Choice(f"{words[:cut]}…", f"…{words[cut:].lstrip()}")
