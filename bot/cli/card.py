"""Look a card up by its name or number."""

import argparse
import json

from bot.cli.files import add_set_option, with_sets
from bot.errors import UserError
from rules.core.engine.cards import Card
from rules.games import GAMES
from rules.lookup import own_words
from rules.lookup.catalogue import Catalogue, Found, catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", metavar="QUERY", help='as in "shylily 9" or RS-023')
    parser.add_argument("--game", required=True, choices=GAMES)
    add_set_option(parser)
    parser.add_argument("--json", action="store_true", help="print the card and the suggestions as JSON")


def _facts(cards: Catalogue, card: Card) -> dict[str, object]:
    facts = {field: getattr(card, field) for field in ("id", "name", "title", "type_line", "text", "notice")}
    words = [
        {key: getattr(each, key) for key in ("name", "kind", "reminder", "meaning")}
        for each in card.definitions
    ]
    inherits = [
        {"id": each.id, "title": each.title, "text": each.text} for each in cards.listings[card.id].inherits
    ]
    return {**facts, "definitions": words, "inherits": inherits}


def _described(cards: Catalogue, found: Found) -> str:
    others = [f"  {cards.label(card)} ({card.id})" for card in found.suggestions]
    if not (card := found.card):
        return "\n".join(["Which of these?", *others])
    lines = [
        f"{cards.label(card)} ({card.id})",
        card.type_line,
        card.text,
        *(f"From {each.title}: {each.text}" for each in cards.listings[card.id].inherits),
        *own_words.reminders(card),
        card.notice,
    ]
    return "\n".join(filter(None, [*lines, "Also:" if others else "", *others]))


def main(options: argparse.Namespace) -> int:
    cards, query = catalogue(with_sets(GAMES[options.game], options.set)), " ".join(options.query)
    found = cards.look_up(query)
    if options.json:
        suggestions = [_facts(cards, card) for card in found.suggestions]
        print(json.dumps({"card": found.card and _facts(cards, found.card), "suggestions": suggestions}))
        return 0
    if not (found.card or found.suggestions):
        raise UserError(f"No {cards.game.name} card matches {query!r}.")
    print(_described(cards, found))
    return 0 if found.card else 1
