"""Why?: what decided a line of the log, a number on the board or a refused move."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from discord import SelectOption

from bot.services.lookup.answers import Lookup
from bot.services.matches.summary import MatchSummary
from cogs.lookup.answer_screens import entry_note, ruling_note
from cogs.match.screens.reading import prefix_of, way_back
from cogs.ui.layout import SELECT_SIZE, Screen, address, button, option
from cogs.ui.paging import page_of
from cogs.ui.text import clipped, plain, sharing, told
from rules.core import house_rules
from rules.core.engine.events import UNKNOWN, Event, LogKind, closed, passages_of, with_names
from rules.core.engine.views import Working
from rules.lookup import citations, own_words, rulebook
from rules.lookup.citations import Citations
from rules.runner.undoing import is_notice

REFUSALS = "refusals"
"""Stands for them all. Any other pick is a letter and a position, as in "l12", or "e" and an entry's id."""
MOST_CARDS, MOST_ENTRIES, MOST_CHANGES = 3, 2, 4
MOST_REASONS = 10
SOURCES_IN_WORDS = 2400


Answer = tuple[list[str], Citations]
_NONE = Citations((), ())


@dataclass
class Why:
    match: MatchSummary
    events: Sequence[Event]
    workings: Sequence[Working]
    lookup: Lookup

    @cached_property
    def _told(self) -> list[Event]:
        """As the reader may know them."""
        seat = self.match.view.seat
        lines = (each.told_as(each.seen_by(seat).text) for each in self.events)
        return [each for each in lines if each.public]

    @cached_property
    def _log(self) -> str:
        return "\n".join(each.public for each in self._told)

    @cached_property
    def _passages(self) -> list[list[Event]]:
        return list(passages_of(self._told))

    def _text(self, text: str) -> str:
        return told(text, self.match.record.names)

    def _sources(self, cited: Citations) -> list[str]:
        """The cards and two entries fit a phone. Any judge's ruling is shown, as it comes before both."""
        game, lookup, today = (
            self.match.game,
            self.lookup,
            self.lookup.library.game(self.match.game.key).pool.cards,
        )
        cards, rules = (
            cited.cards[:MOST_CARDS],
            house_rules.parse(game.house_rules, self.match.record.terms.house_rules),
        )
        notes = [
            f"**{plain(card.title)}** (unofficial card text): {plain(' '.join(card.text.split()))}"
            for card in cards
        ]
        notes += [entry_note(rulebook.under(entry, rules)) for entry in cited.entries[:MOST_ENTRIES]]
        # A match keeps the sets that it began with, in which an id may be another card's.
        subjects = [
            ("card", card.id) for card in cards if card.id in today and today[card.id].title == card.title
        ]
        subjects += [("rule", entry.id) for entry in cited.entries]
        rulings = [ruling_note(each) for subject in subjects for each in lookup.rulings_on(game, *subject)]
        return sharing([*(f"-# {note}".replace("\n", "\n-# ") for note in notes), *rulings], SOURCES_IN_WORDS)

    def _of_a_passage(self, passage: Sequence[Event]) -> Answer:
        lines = [self._text(clipped(closed(" ".join(each.public for each in passage)), 700))]
        reasons = dict.fromkeys(reason.words for each in passage for reason in each.reasons)
        lines += sharing([f"- {plain(words)}" for words in list(reasons)[:MOST_REASONS]], 600)
        if not any(cited := citations.of_lines(self.match.game, passage, self._log)):
            older = passage[0].cause == UNKNOWN and not is_notice(passage[0].public)
            lines.append(f"-# {'I have no rule on record for that' if older else 'No rule decided that'}.")
        return lines, cited

    def _of_a_number(self, working: Working) -> Answer:
        cards, changes = (
            self.match.game.pool.cards,
            [each for each in self._told if working.uid in each.cause.about],
        )
        lines = [f"{self._text(working.subject)}: **{plain(working.figures)}**"]
        lines += sharing([f"- {plain(term)}" for term in working.terms], 600)
        for each in changes[-MOST_CHANGES:]:
            card = cards.get(each.cause.source or each.cause.card)
            source = f" ({plain(card.name)})" if card and card.name in self._log else ""
            lines.append(f"-# {self._text(clipped(each.public, 150))}{source}")
        return lines, citations.of_working(self.match.game, working, changes[-MOST_CHANGES:], self._log)

    def _of_the_refusals(self) -> Answer:
        subjects: dict[str, list[str]] = {}
        for refusal in self.match.view.refusals:
            subjects.setdefault(refusal.rule, []).append(f"**{plain(refusal.subject)}**")
        lines = [f"{', '.join(names)}\n{plain(rule)}" for rule, names in subjects.items()]
        return [clipped("\n".join(lines), 3500) or "You can play everything."], _NONE

    def _of_the_latest(self) -> Answer:
        """Most questions are about the last move or combat, and not the draw or the trigger that followed."""
        passages = self._passages
        deeds = [
            at
            for at, (first, *_) in enumerate(passages)
            if first.kind in (LogKind.ACTION, LogKind.SCORE) and not first.public.endswith(":")
        ]
        if not deeds:
            return self._of_a_passage(passages[-1]) if passages else (["Nothing has happened yet."], _NONE)
        at = deeds[-1]
        # A score is explained by what led to it.
        is_outcome = (
            passages[at][0].kind is LogKind.SCORE and at - 1 in deeds and passages[at][0].cause != UNKNOWN
        )
        return self._of_a_passage([*passages[at - 1] * is_outcome, *passages[at]])

    def _answer(self, picked: str) -> Answer:
        game, kind, key, refusals = self.match.game, picked[:1], picked[1:], self.match.view.refusals
        at = int(key) if key.isdecimal() and len(key) < 9 else sys.maxsize
        if picked == REFUSALS:
            return self._of_the_refusals()
        if kind == "r" and at < len(refusals):
            line = f"🚫 **{plain(refusals[at].subject)}**: {plain(refusals[at].rule)}"
            return [line], citations.of_refusal(game, refusals[at])
        if kind == "n" and at < len(self.workings):
            return self._of_a_number(self.workings[at])
        if kind == "l" and at < len(self._passages):
            return self._of_a_passage(self._passages[at])
        if kind == "e" and (entry := rulebook.entries(game).get(key) or own_words.entries(game).get(key)):
            return [], Citations((), (entry,))
        return self._of_the_latest()

    def _option(self, value: str, label: str, detail: str) -> SelectOption:
        names = self.match.record.names
        return option(with_names(label, names), value, with_names(detail, names))

    def screen(self, picked: str, page: int) -> Screen:
        """Pages go back in time, and on through the numbers and refusals of a crowded board."""
        match, screen, prefix = self.match, Screen(), prefix_of(self.match)
        lines, cited = self._answer(picked)
        screen.text("### Why can't I play this?" * (picked == REFUSALS), *lines)
        for source in self._sources(cited):
            screen.text(source)
        menus = {
            "Related rules…": [
                option(each.title, f"e{each.id}", each.text)
                for each in (*cited.entries[MOST_ENTRIES:], *cited.related)
            ],
            "A line of the log…": [
                self._option(
                    f"l{at}",
                    first.public if rest else closed(first.public),
                    " ".join(each.public for each in rest),
                )
                for at, (first, *rest) in reversed(list(enumerate(self._passages)))
            ],
            "A number on the board…": [
                self._option(f"n{at}", each.subject, each.figures) for at, each in enumerate(self.workings)
            ],
            "A move that I cannot make…": [
                self._option(f"r{at}", each.subject, each.rule) for at, each in enumerate(match.view.refusals)
            ],
        }
        pages = 1
        for number, (title, options) in enumerate(menus.items()):
            shown, _, count = page_of(options, page, SELECT_SIZE, wrap=True)
            pages = max(pages, count)
            if shown:
                screen.select(address(f"{prefix}why_menu", match.record.id, page, number), title, shown)
        more = button(
            f"More ({page % pages + 1} of {pages})", f"{prefix}why", match.record.id, (page + 1) % pages
        )
        screen.buttons([*way_back(match), *[more] * (pages > 1)])
        return screen
