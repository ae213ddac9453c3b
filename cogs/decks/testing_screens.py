"""The screens of /deck test: a sample hand with the curve, the odds, and a run of games."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from discord import ButtonStyle

from bot.services.decks.checks import DeckCheck
from bot.services.decks.runs import Run, RunLimits
from bot.services.decks.saved import reference_to
from cogs.ui.layout import CALM, OVER, YOUR_MOVE, Button, Screen, address, button, option
from cogs.ui.text import plain
from renderer.drawing.picture import Picture
from rules.ai.deck_tests import Score
from rules.core.engine.cards import Card, Deck
from rules.core.odds import Odds
from rules.core.text.wording import counted
from rules.lookup.catalogue import catalogue

BAR_WIDTH = 10
ODDS_SHOWN = 12
DEAD_SHOWN = 5
_BY_HAND = "✋ The computer cannot try this deck in games, as it has cards that are played by hand."


class Subject(NamedTuple):
    """A deck that is being tested."""

    deck: DeckCheck
    against: str
    """The reference of the opponent's deck, or nothing for the starters."""
    opponent: Deck | None

    @property
    def ids(self) -> tuple[str, str]:
        return reference_to(self.deck.saved), self.against

    @property
    def title(self) -> str:
        return f"### {plain(self.deck.saved.deck.name)}"

    @property
    def versus(self) -> str:
        return plain(self.opponent.name) if self.opponent else "the starters"


def _hand_button(subject: Subject, label: str = "Sample hand") -> Button:
    return button(label, "deck_test", *subject.ids)


def _odds_button(subject: Subject) -> Button:
    return button("Odds", "deck_odds", *subject.ids, 0, subject.deck.game.odds.usual_turn)


def _run_button(subject: Subject, label: str) -> Button:
    return button(label, "deck_run", *subject.ids, style=ButtonStyle.primary)


def _first_run(subject: Subject, limits: RunLimits) -> list[Button]:
    return [] if subject.deck.by_hand else [_run_button(subject, f"Play {counted(limits.games, 'game')}")]


def _curve(heading: str, steps: Mapping[str, int]) -> str:
    scale, width = BAR_WIDTH / max(BAR_WIDTH, *steps.values()), max(3, *map(len, steps))
    rows = (
        f"`{step:\u00a0<{width}}` {'▇' * math.ceil(count * scale)} {count}" for step, count in steps.items()
    )
    return "\n".join([f"-# {heading}", *rows])


def _titles(cards: Sequence[Card]) -> str:
    return ", ".join(plain(card.title) for card in cards)


def hand_screen(
    subject: Subject, hand: Sequence[Card], draws: Sequence[Card], picture: Picture | None, limits: RunLimits
) -> Screen:
    deck, screen = subject.deck, Screen(YOUR_MOVE)
    listings = catalogue(deck.game).listings
    types = Counter(listings[card.id].types[-1] for card in deck.cards)
    screen.text(
        subject.title, " · ".join(f"{plain(kind)}\u00a0**{count}**" for kind, count in types.most_common())
    )
    screen.text(*(_curve(*each) for each in deck.game.odds.curves(deck.cards).items()))
    screen.divider()
    screen.text("**Sample hand**", f"-# {deck.game.odds.deal}", "" if picture else _titles(hand))
    if picture:
        screen.picture("hand", picture)
    screen.text(f"Next draws: {_titles(draws)}", *dict.fromkeys(f"-# {plain(c.notice)}" for c in deck.cards))
    games = f"The computer can try it against {subject.versus}, for up to {limits.minutes} minutes."
    screen.text(f"-# {_BY_HAND if deck.by_hand else games}")
    screen.buttons([_hand_button(subject, "Redraw"), _odds_button(subject), *_first_run(subject, limits)])
    return screen


def _exact(chance: Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    if chance in (0, 1):
        return f"{int(chance):.0%}"
    return f"{min(max(float(chance), 0.001), 0.999):.1%}"


def _odds_rows(odds: Odds) -> list[str]:
    rows = [f"**{_exact(chance)}** {plain(what)}" for what, chance in odds[:ODDS_SHOWN]]
    return [*rows, f"-# And {len(odds) - ODDS_SHOWN} more." if len(odds) > ODDS_SHOWN else ""]


def odds_screen(subject: Subject, case: int, turn: int, limits: RunLimits) -> Screen:
    odds, cards, screen = subject.deck.game.odds, subject.deck.cards, Screen(YOUR_MOVE)
    screen.text(subject.title, f"-# {odds.cases[case]}. Exact odds, with no card's effect and no house rule.")
    screen.text(
        "**Your opening**", f"-# {odds.deal} {odds.opening_note}", *_odds_rows(odds.opening(cards, case))
    )
    if lines := sorted(odds.lines(cards, case, turn), key=lambda line: -line[1]):
        screen.divider()
        screen.text(f"**In play by your turn {turn}**", f"-# {odds.assumes}", *_odds_rows(lines))
        turns = [option(f"By turn {each}", str(each)) for each in odds.turns]
        screen.select(address("deck_odds_turn", *subject.ids, case, turn), "By another turn", turns)
    if len(odds.cases) > 1:
        cases = [option(name, str(at)) for at, name in enumerate(odds.cases)]
        screen.select(address("deck_odds_case", *subject.ids, case, turn), "Turn order and draws", cases)
    screen.buttons([_hand_button(subject), *_first_run(subject, limits)])
    return screen


def _range(score: Score) -> str:
    """Rounded outwards, so that it never claims more than the games show."""
    low, high = score.interval
    return f"{math.floor(round(low * 100, 6))}–{math.ceil(round(high * 100, 6))}%"


def _score_row(name: str, score: Score) -> str:
    return f"{plain(name)}: **{score.wins}**/{score.games} ({_range(score)})" if score.games else ""


def _add_results(screen: Screen, run: Run) -> None:
    results, total = run.results, run.results.total
    screen.text(
        f"**Won {total.wins / total.games:.0%}**, likely {_range(total)}",
        f"-# {total.wins} won, {total.losses} lost, {total.draws} drawn."
        + f" {results.unfinished} more did not end, and are left out." * bool(results.unfinished),
    )
    opponents = results.by_opponent if len(run.opponents) > 1 else {}
    screen.text(
        *map(_score_row, ("Going first", "Going second"), results.by_first),
        *(_score_row(f"vs {name}", score) for name, score in opponents.items()),
    )
    if run.is_over and results.dead:
        worst = sorted(results.dead.items(), key=lambda each: (-each[1], each[0]))[:DEAD_SHOWN]
        screen.divider()
        screen.text(
            "**Most often dead in hand**",
            "-# Turns a game with no way to play it, and their share of its turns in hand.",
            *(
                f"{plain(run.game.pool.cards[card].title)}: **{turns / total.games:.1f}** "
                f"({turns / results.held[card]:.0%})"
                for card, turns in worst
            ),
        )


def run_screen(subject: Subject, run: Run) -> Screen:
    limits, played = run.limits, run.results.played
    screen = Screen(OVER if run.is_over else CALM)
    done = BAR_WIDTH * played // limits.games
    progress = f"{played} of {counted(limits.games, 'game')}"
    if not run.is_over:
        progress = f"{'▰' * done}{'▱' * (BAR_WIDTH - done)} {progress}"
    elif run.cut_short:
        progress = f"Ended after {progress}. {run.cut_short}"
    else:
        progress = ""
    house = f" · House rules: {plain(run.house_rules)}" if run.house_rules else ""
    screen.text(subject.title, f"-# Against {subject.versus}{house}", progress)
    if run.results.total.games:
        _add_results(screen, run)
    elif run.results.unfinished:
        screen.text("No game has come to an end.")
    screen.text(
        f"-# These are a computer's results: its {limits.level} level played both sides. "
        "Ranges are 95% intervals."
    )
    if run.is_over:
        screen.buttons(
            [_hand_button(subject, "Hands"), _odds_button(subject), _run_button(subject, "Run again")]
        )
    else:
        screen.entry(
            f"-# It ends by itself within {limits.minutes} minutes. Stopping keeps the results so far.",
            button("Stop", "deck_run_stop", run.id, style=ButtonStyle.danger),
        )
    return screen
