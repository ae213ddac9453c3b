"""Why an entry is not a card, in words that say what to write instead."""

from collections.abc import Iterator, Sequence

from rules.core.engine.cards import Card
from rules.core.text.wording import listed
from rules.decklists.counts import MOST_COPIES, copies
from rules.decklists.entries import ID, REMARK, Entry
from rules.games import GAMES
from rules.lookup.catalogue import Catalogue, catalogue
from rules.lookup.catalogue.folding import key, words

_LONGEST_QUOTE = 60
_MOST_OFFERED = 5


def quoted(text: str) -> str:
    text = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return f"“{text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + '…'}”"


def entry_errors(cards: Catalogue, entry: Entry) -> Iterator[str]:
    if not entry.name:
        yield "This row has no card name."
        return
    if entry.unclear_levels:
        yield (
            f"{quoted(entry.name)} does not say how many of each level. "
            f"Give {_choices(cards, entry.cards, 'and')} a line each."
        )
        return
    if entry.count == "":
        yield f"{quoted(entry.name)} has no count."
    elif entry.count and copies(entry.count) is None:
        yield (
            f"{quoted(entry.count)} is not a count for {quoted(entry.name)}. "
            f"Use a whole number from 1 to {MOST_COPIES}."
        )
    if len(entry.cards) > 1:
        yield _question(cards, entry)
    elif not entry.cards:
        yield from_elsewhere(cards, entry.name) or _unknown(cards, entry.name)


def from_elsewhere(cards: Catalogue, name: str) -> str:
    """Says so if the name is of another game's card, or of a card in a set that is not loaded."""
    for game in GAMES.values():
        if game is not cards.game and catalogue(game).named(name) and not name.isdecimal():
            return f"{quoted(name)} is a {game.name} card, and this is a {cards.game.name} deck."
    if (written := ID.search(name)) and not _knows_ids_like(cards, written["set"] or written["series"]):
        return f"{quoted(name)} is from a set that is not loaded here."
    remarked = REMARK.fullmatch(name[: 2 * _LONGEST_QUOTE])
    if remarked and name.endswith((")", "]")) and _could_be_a_set(cards, remarked["remark"]):
        return f"{quoted(name)} names {quoted(remarked['remark'])}, which is not a set that is loaded here."
    return ""


def _knows_ids_like(cards: Catalogue, prefix: str) -> bool:
    return cards.has_set(prefix) or any(words(card)[:1] == words(prefix) for card in cards.listings)


def _could_be_a_set(cards: Catalogue, remark: str) -> bool:
    facts = {word for facet in ("type", "element") for word in words(" ".join(cards.values(facet)))}
    said = words(remark)
    return bool(said) and not (cards.has_set(remark) or facts.issuperset(said) or said[-1].isdecimal())


def _choices(cards: Catalogue, choices: Sequence[Card], joiner: str = "or") -> str:
    labels = [cards.label(card) for card in choices[:_MOST_OFFERED]]
    if len({key(label) for label in labels}) < len(labels):
        labels = [f"{label} ({card.id})" for label, card in zip(labels, choices, strict=False)]
    more = len(choices) - len(labels)
    return listed([*labels, f"one of {more} more"] if more else labels, joiner)


def _question(cards: Catalogue, entry: Entry) -> str:
    lines = {cards.listings[card.id].line or card.id for card in entry.cards}
    if len(lines) == 1:
        return f"Which level of {entry.cards[0].name}: {_choices(cards, entry.cards)}?"
    return f"{quoted(entry.name)} could be more than one card. Is it {_choices(cards, entry.cards)}?"


def _unknown(cards: Catalogue, name: str) -> str:
    near = _near(cards, name)
    offer = f" Did you mean {_choices(cards, near)}?" if near else ""
    return f"There is no card {quoted(name)}.{offer}"


def _near(cards: Catalogue, name: str) -> list[Card]:
    """By the whole name, or else by either side of an id, or else without a level that it lacks."""
    written = ID.search(name)
    parts = [written[0].partition("-")[2], ID.sub("", name), written[0]] if written else []
    for query in (name, *(part for part in parts if not part.isdecimal())):
        found = cards.find(query)
        if near := [card for card in (found.card, *found.suggestions) if card]:
            return near
    return cards.complete(name) if name.strip() and not written else []
