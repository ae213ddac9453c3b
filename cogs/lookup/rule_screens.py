"""Answers to /rule."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.services.lookup.answers import Lookup
from bot.services.lookup.rule_search import Answer, Reply
from cogs.lookup.answer_screens import SOURCES, Reader, byline, example_buttons, finish, ruling_note
from cogs.ui.layout import Button, Screen, button, notice
from cogs.ui.text import clipped, plain, sharing
from rules.core.game import AnyGame
from rules.games import LAYOUTS
from rules.lookup.catalogue import catalogue
from rules.lookup.rulebook import Entry, Source
from rules.sandbox.interactions import Topic

NEAR_ANSWERS = 3
MOST_CARDS = 3
CARD_TEXTS = 600
RULINGS_BESIDE_ANOTHER_GAME = 600
_ROOM_FOR_ENTRY_IDS = 78


def reply_screen(reader: Reader, question: str, reply: Reply) -> Screen:
    if not reply.shown:
        screen = _no_rule_screen(reader, question, reply)
    elif len(reply.shown) == 1:
        screen = rule_screen(reader, reply.shown[0], reply.others)
    else:
        screen = _several_games_screen(reader, reply.shown)
    _add_named_cards(screen, reply)
    return screen


def _add_named_cards(screen: Screen, reply: Reply) -> None:
    """No rule says what one card does. An interaction needs the cards' text, so there it is shown."""
    named = [(each, card) for each in reply.answers for card in each.named.cards]
    if reply.shown:  # a word of another game's card is no name in a question about this one
        named = [(each, card) for each, card in named if each in reply.shown or each.is_one_card]
    named = named[:MOST_CARDS]
    if interaction := next((each for each in reply.shown if each.named.is_interaction), None):
        stacks = [(*catalogue(each.game).listings[card.id].inherits, card) for each, card in named]
        whole = [" ".join(each.text.replace("\n", " ") for each in stack) for stack in stacks]
        texts = sharing(whole, CARD_TEXTS)
        screen.divider()
        screen.text(
            *(
                f"**{plain(card.title)}**: {plain(text)}"
                for (_, card), text in zip(named, texts, strict=True)
            ),
            *dict.fromkeys(f"-# {plain(card.notice)}" for _, card in named),
        )
        if len(named) > 1:  # a phone has no room for the buttons of cards whose texts are all here
            named = [each for each, text, full in zip(named, texts, whole, strict=True) if text != full]
    cards = [button(f"Card: {card.name}", "look_up", each.game.key, card.id) for each, card in named]
    screen.buttons([*(_play_it_out(interaction) if interaction else ()), *cards])


def _play_it_out(answer: Answer) -> list[Button]:
    """Of several keywords a status comes first, since "Lock" is often only part of the question."""
    game, named = answer.game, answer.named
    keywords = [each for each in named.keywords if each.source is not Source.SERVER]
    keywords.sort(key=lambda each: each.id not in LAYOUTS[game.key].keywords)
    cards = named.cards * (1 + named.is_against_itself)
    topics = [*(Topic(card.id) for card in cards), *(Topic(entry=each.id) for each in keywords)]
    references = [each.reference(game) for each in topics[:2]]
    return [button("Play it out", "sb_meet", game.key, *references, style=ButtonStyle.success)] * (
        len(topics) > 1
    )


def _entry_lines(lookup: Lookup, game: AnyGame, entry: Entry, *, names_game: bool = True) -> list[str]:
    ruling = lookup.ruling_behind(entry)
    where = entry.defined_in and f", from the set {plain(entry.defined_in)}"
    return [
        f"### {game.name}: {plain(entry.title)}" if names_game else f"### {plain(entry.title)}",
        plain(entry.text),
        f"-# {byline(ruling) if ruling else SOURCES[entry.source]}{where}",
    ]


def _to_game(other: Answer, here: Answer) -> Button:
    if not (entry := next(iter(other.entries), other.nearest)):
        unanswered = button(f"Nothing in {other.game.name}", "no_rule", other.game.key)
        unanswered.disabled = True
        return unanswered
    label = f"{other.game.name} instead" if other.entries else f"Nearest in {other.game.name}"
    return button(label, "rule", other.game.key, entry.id, here.game.key, here.entries[0].id)


def rule_screen(reader: Reader, answer: Answer, others: Sequence[Answer] = (), page: int = 0) -> Screen:
    lookup, game, screen = reader.lookup, answer.game, Screen()
    in_full = list(answer.entries[: answer.needed])
    while len(shared := ",".join(each.id for each in in_full)) > _ROOM_FOR_ENTRY_IDS:
        in_full.pop()
    rulings = [ruling for each in in_full for ruling in lookup.rulings_on(game, "rule", each.id)]
    first = in_full[0]
    for entry in in_full:
        screen.text(*_entry_lines(lookup, game, entry, names_game=entry is first))
    # A card's name settles the game, unless the other game has an answer too.
    more = [_to_game(other, answer) for other in others if other.entries or not answer.named.is_interaction]
    more += example_buttons([*rulings, *filter(None, map(lookup.ruling_behind, in_full))])
    if reader.is_judge and first.claims:
        more.append(button("Add an entry", "entry_add", game.key, ""))
    if first.source in (Source.SERVER, Source.SET) or len(in_full) > 1:
        reader = replace(reader, is_judge=False)  # a ruling is on one of the built-in entries
    finish(screen, reader, [ruling_note(each) for each in rulings], page, ("rule", game.key, shared), more)
    near = [each for each in answer.entries[len(in_full) :] if lookup.ruling_behind(each) not in rulings]
    if answer.named.is_interaction:
        near = [each for each in near if each.source is Source.SERVER]
    # Only their titles, since a chat shows the bottom of a message and the answer is at the top.
    screen.buttons(
        button(
            f"{'Ruling' if each.source is Source.SERVER else 'See'}: {each.title}",
            "rule_notes",
            game.key,
            each.id,
            0,
        )
        for each in near[: 1 if answer.named.is_interaction else NEAR_ANSWERS]
    )
    return screen


def _several_games_screen(reader: Reader, answers: Sequence[Answer]) -> Screen:
    screen = Screen()
    screen.text("-# That question fits more than one game.")
    for answer in answers:
        game, entry = answer.game, answer.entries[0]
        if answer is not answers[0]:
            screen.divider()
        rulings = reader.lookup.rulings_on(game, "rule", entry.id)
        latest = [each.but(text=clipped(each.text, RULINGS_BESIDE_ANOTHER_GAME)) for each in rulings[-1:]]
        screen.text(*_entry_lines(reader.lookup, game, entry), *map(ruling_note, latest))
        buttons = [button("Show the channel", "show_rule", game.key, entry.id, style=ButtonStyle.primary)]
        buttons += example_buttons(filter(None, (*latest, reader.lookup.ruling_behind(entry))))
        if [each.text for each in latest] != [each.text for each in rulings]:
            buttons.append(button("All rulings", "rule_notes", game.key, entry.id, 0))
        if reader.is_judge and entry.source in (Source.RULEBOOK, Source.RULING):
            buttons.append(button("Add a ruling", "ruling_add", "rule", game.key, entry.id))
        screen.buttons(buttons)
    return screen


def _no_rule_screen(reader: Reader, question: str, reply: Reply) -> Screen:
    """A game that was not asked about may have an answer."""
    unanswered = [each.game for each in reply.others if reply.asked in (None, each.game.key)]
    buttons = [
        button(f"{each.game.name} instead", "rule_notes", each.game.key, each.entries[0].id, 0)
        for each in reply.others
        if each.entries
    ]
    if reader.is_judge:
        buttons.append(button("Add an entry", "entry_add", reply.asked or "", ""))
    return notice(
        f"I have no {' or '.join(game.name for game in unanswered)} rule that answers "
        f"“{plain(clipped(question, 150))}”.\n"
        "-# Try a keyword or other words, /card for one card, or ask a judge.",
        *buttons,
    )
