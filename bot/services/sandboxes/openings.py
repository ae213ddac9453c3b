"""The positions that a sandbox can start from. Each method opens one, and returns its id."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import shorten

from pydantic import BaseModel

from bot.errors import UserError
from bot.records.base import FieldOf
from bot.records.sandboxes import NAMES, SandboxRecord
from bot.services.analyses import Analyses
from bot.services.replays import Viewing
from bot.services.sandboxes.service import Owner, Sandboxes
from bot.services.sets.server_cards import Library
from bot.store import Store
from rules.ai.review import Mistake
from rules.core import house_rules
from rules.core.engine.cards import Card, Deck
from rules.core.engine.events import LogKind, closed, passages_of, with_names
from rules.core.engine.state import SEATS
from rules.core.game import AnyGame
from rules.core.layouts import LayoutError
from rules.core.match import AnyMatch
from rules.core.text.wording import listed
from rules.runner.undoing import is_notice
from rules.sandbox import interactions, tables
from rules.sandbox.card_lists import Adder, title_of
from rules.sandbox.card_names import cards_known
from rules.sandbox.interactions import Topic
from rules.sandbox.reports import PlayedOut
from rules.sandbox.tables import Step


def _house_rules(library: Library, game: AnyGame) -> BaseModel:
    return house_rules.parse(game.house_rules, library.server.house_rules.get(game.key, ""))


def _laid_out(library: Library, game: AnyGame, lay: Callable[[AnyMatch], object]) -> list[Step]:
    return [Step.of(tables.laid_out(tables.with_blanks(game), _house_rules(library, game), lay))]


def _at_hand(library: Library, game: AnyGame, cards: Sequence[Card]) -> list[Step]:
    def lay(table: AnyMatch) -> None:
        for card in cards:
            try:
                tables.layout_of(game).put_at_hand(table, 0, card)
            except LayoutError:
                game.language.vocabulary.places["hand"].put(table, 0, 0, [card.id], False)

    return _laid_out(library, game, lay)


def game_of_cards(library: Library, text: str) -> AnyGame:
    games = library.games.values()
    return max(games, key=lambda game: (cards_known(game, text), game.key == library.server.default_game))


def _verdict(played: PlayedOut) -> str:
    examples = [f"{title} shows {keyword}." for keyword, title in played.examples]
    if played.otherwise:
        name, lines = played.otherwise
        examples.append(f"If {name} did nothing, the same moves would give: {' '.join(lines)}")
    return " ".join(examples)


def _summary(played: PlayedOut) -> tuple[str, ...]:
    return tuple(
        "▸ " * (passage[0].kind is LogKind.HEADING) + closed(" ".join(each.public for each in passage))
        for passage in passages_of(played.lines)
    )


@dataclass
class Openings:
    _store: Store
    _sandboxes: Sandboxes
    _analyses: Analyses
    _new_seed: Callable[[], str]

    async def _open(
        self,
        owner: Owner,
        library: Library,
        game: AnyGame,
        title: str,
        steps: Sequence[Step],
        **fields: FieldOf[SandboxRecord],
    ) -> int:
        written = library.server.house_rules.get(game.key, "")
        return await self._sandboxes.create(owner, game, steps, title, house_rules=written, **fields)

    async def empty(self, owner: Owner, library: Library, game: AnyGame) -> int:
        steps = _laid_out(library, game, lambda table: None)
        return await self._open(owner, library, game, title_of(()), steps, editing=True, named_for=())

    async def with_cards(self, owner: Owner, library: Library, game: AnyGame, text: str) -> int:
        adder = Adder(game)
        steps = _laid_out(library, game, lambda table: adder.at_hand(table, text))
        if not adder.added:
            raise UserError(adder.report() or "Name some cards, with commas between them.")
        title = title_of([[card for at, card in adder.added if at == seat] for seat in SEATS])
        extras = shorten(
            with_names(" ".join(dict.fromkeys(adder.side_effects)), NAMES), 600, placeholder=" And more."
        )
        return await self._open(owner, library, game, title, steps, note=f"{adder.report()} {extras}".strip())

    async def with_decks(self, owner: Owner, library: Library, game: AnyGame, decks: Sequence[Deck]) -> int:
        steps = [Step.of(tables.dealt(game, _house_rules(library, game), decks, self._new_seed()))]
        return await self._open(owner, library, game, "Two decks", steps, holds_decks=True)

    async def position_in(
        self, viewing: Viewing, at: int, change: int | None = None
    ) -> tuple[AnyMatch, bool]:
        """With only the cards that the viewer could see, and whether it is exact."""
        record, replay = viewing.record, viewing.replay
        scene = replay.scenes[min(at, len(replay.scenes) - 1)]
        positions = await self._store.histories.positions(record.id)
        change = scene.change if change is None else change
        if snapshot := next(iter(positions[change : change + 1]), None):
            return tables.as_seen(replay.game, snapshot, viewing.seat, scene.hands, self._new_seed()), True
        rules = house_rules.parse(replay.game.house_rules, record.terms.house_rules)
        return tables.from_board(replay.game, rules, replay.board(scene), scene.hands), False

    async def from_replay(self, owner: Owner, viewing: Viewing, at: int) -> int:
        """The last step is the result, so from there it opens the one before."""
        return await self._from_scene(owner, viewing, max(0, min(at, len(viewing.replay.scenes) - 2)))

    async def from_review(self, owner: Owner, viewing: Viewing, mistake: Mistake) -> int:
        at = viewing.replay.scene_at(mistake.position)
        return await self._from_scene(
            owner,
            viewing,
            at,
            mistake.position,
            f"Better here: {with_names(mistake.better, viewing.record.names)}. ",
        )

    async def _from_scene(
        self, owner: Owner, viewing: Viewing, at: int, change: int | None = None, note: str = ""
    ) -> int:
        match, is_exact = await self.position_in(viewing, at, change)
        note += "Cards that you could not see are blanks."
        if not is_exact:
            note += " This older replay kept only the board: piles are blanks, and lasting effects are gone."
        story = [event for scene in viewing.replay.scenes[: at + 1] for event in scene.events]
        return await self._sandboxes.create(
            owner,
            viewing.replay.game,
            [
                Step(
                    match.snapshot(), (*(each for each in story if not is_notice(each.public)), *match.events)
                )
            ],
            f"Match {viewing.record.id}, step {at + 1}",
            house_rules=viewing.record.terms.house_rules,
            match_id=viewing.record.id,
            seat=viewing.seat or 0,
            flipped=viewing.seat is not None,
            holds_decks=True,
            note=note,
        )

    async def trying(self, owner: Owner, library: Library, game: AnyGame, card: Card) -> int:
        if ready := await self._analyses.run(
            game, interactions.ready_to_use, _house_rules(library, game), card.id
        ):
            idle = f"I found no position in which the text of {card.title} has an effect."
            note = "" if ready.has_effect else idle
            return await self._open(owner, library, game, card.title, [ready.step], note=note)
        note = f"I found no position in which {card.title} can be used. It is in your hand."
        return await self._open(owner, library, game, card.title, _at_hand(library, game, [card]), note=note)

    async def playing_out(
        self, owner: Owner, library: Library, game: AnyGame, topics: Sequence[Topic]
    ) -> int:
        title = " and ".join(interactions.name_of(game, topic) for topic in topics)
        if played := await self._analyses.run(
            game, interactions.play_out, _house_rules(library, game), topics
        ):
            return await self._open(
                owner, library, game, title, played.steps, summary=_summary(played), verdict=_verdict(played)
            )
        cards: list[Card] = [game.pool.cards[each.card] for each in topics if each.card]
        by_hand = [card.title for card in cards if card.by_hand or card.look_up_only]
        for topic in (each for each in topics if each.entry):
            cards += list(filter(None, interactions.examples(game, topic)))[:1]
        why = (
            f"I cannot play the text of {listed(by_hand)}"
            if by_hand
            else f"I found no position in which {title} meet"
        )
        note = f"{why}. The cards are in your hand, to try for yourself."
        return await self._open(owner, library, game, title, _at_hand(library, game, cards), note=note)
