"""Verbs that decide when, or in which form, other steps happen."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from rules.core.effects import lasting, picking
from rules.core.effects.players import owner_words, seats
from rules.core.effects.selectors import AnyCards, Pieces
from rules.core.effects.terms import (
    Block,
    EffectContext,
    Step,
    TargetedStep,
    any_possible,
    clauses,
    sentences,
    steps_of,
)
from rules.core.effects.vocabulary import CARD, TURN_END, TURN_START, Vocabulary
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Frame, Held, Lasting
from rules.core.text.voice import Voice
from rules.core.text.wording import counted
from rules.vcard.effects.conditions import is_high_tide
from rules.vcard.effects.vocabulary.selecting import host_words
from rules.vcard.mechanics import triggers
from rules.vcard.model.cards import Type
from rules.vcard.model.names import name_of
from rules.vcard.model.state import ACTIVE, VT, Fx, Piece

_HALVES = ("positive", "negative")


class _EitherOr(Step):
    """Each field is a block, and the state of the match decides which one runs."""

    @classmethod
    def keys(cls, vocabulary: Vocabulary) -> tuple[str, ...]:
        return tuple(cls.model_fields)

    def _now(self, fx: Fx) -> str:
        raise NotImplementedError

    def run(self, fx: Fx) -> None:
        fx.enter(self._now(fx))

    def possible(self, fx: Fx) -> bool:
        return any_possible(getattr(self, self._now(fx)), fx)

    def blocks(self) -> Mapping[str, Block]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    @property
    def has_a_heading(self) -> bool:
        return True

    def _written(self, voice: Voice) -> list[tuple[str, Block]]:
        return [(name.replace("_", " ").title(), block) for name, block in self.blocks().items() if block]

    def words(self, voice: Voice) -> str:
        written = self._written(voice)
        return "; ".join(
            f"{name}: {clauses(block, voice, closed=at < len(written))}"
            for at, (name, block) in enumerate(written, 1)
        )

    def closing_words(self, voice: Voice) -> str:
        return " ".join(
            f"{name}: {sentences(block, voice, closing=True)}" for name, block in self._written(voice)
        )


class Tide(_EitherOr):
    """One effect on turns 1 to 3 of a round, and another from turn 4 until the next round."""

    example = "{ low_tide = { draw = 1 }, high_tide = { mill = 2 } }"

    low_tide: Block = ()
    """The steps on turns 1 to 3."""
    high_tide: Block = ()
    """The steps from turn 4."""

    def _now(self, fx: Fx) -> str:
        return "high_tide" if is_high_tide(fx) else "low_tide"


class Polarity(_EitherOr):
    """One effect for a VT in the Active spot, and another Backstage."""

    example = "{ positive = { draw = 1 }, negative = { mill = 2 } }"

    positive: Block = ()
    """The steps in the Active spot."""
    negative: Block = ()
    """The steps Backstage."""

    def _now(self, fx: Fx) -> str:
        vt = fx.match.state.vt(fx.origin.piece, fx.seat)
        return "positive" if vt and vt.spot == ACTIVE else "negative"

    def _written(self, voice: Voice) -> list[tuple[str, Block]]:
        host_words(voice)
        return super()._written(voice)


class Use(TargetedStep):
    """Resolve another card's ability, or one half of it, wherever the card stands and without locking it."""

    example = '{ use = "snap", of = { vts = "own", other = true, pick = 1 } }'

    use: Literal["positive", "negative", "snap", "echo", "lock"]
    """Which ability. Its condition must hold, and its cost is paid."""
    of: Pieces
    """Which cards'."""

    def _half(self, fx: Fx, vt: Piece) -> Frame:
        origin = fx.origin._replace(card=vt.card, piece=vt.uid)
        return Frame(fx.match.cards[vt.card].halves[self.use], fx.seat, 0, origin)

    def _would_act(self, fx: Fx, piece: Piece) -> bool:
        if self.use not in _HALVES:
            return bool(piece.uid and triggers.holders(fx.match, piece, self.use))
        if not isinstance(piece, VT) or piece.face_down or not fx.match.cards[piece.card].halves:
            return False
        half = self._half(fx, piece)
        return any_possible(
            steps_of(fx.match.pool, half.program), EffectContext(fx.match, fx.seat, half.origin, {})
        )

    def candidates(self, fx: Fx) -> list[Piece]:
        return [piece for piece in self.of.matches(fx) if self._would_act(fx, piece)]

    def run(self, fx: Fx) -> None:
        match = fx.match
        for piece in self.of.choose(fx, self.candidates(fx)):
            if not lasting.may_trigger(match.state, f"{fx.seat} use"):
                return
            match.say(f"{name_of(match, piece)}'s {self.use.title()} effect resolves.")
            if self.use in _HALVES:
                match.then(self._half(fx, piece))
            else:
                card = triggers.holders(match, piece, self.use)[-1]
                triggers.start(
                    EffectContext(match, fx.seat, match.origin(fx.seat, card, piece.uid), {}), self.use
                )

    def words(self, voice: Voice) -> str:
        return f"{voice.does('use')} the {self.use.title()} effect of {self.of.words(voice.naming_sides())}"


class Replay(TargetedStep):
    """Resolve the effect of a Boost that is face up and not in play. It stays there, and its cost is paid."""

    example = '{ replay = { in = "discard", type = "Boost", pick = 1 } }'
    replay: AnyCards
    """Which cards. Any that is no Boost is passed over."""

    @staticmethod
    def _is_boost(fx: Fx, card: Held) -> bool:
        return card.shown and fx.match.cards[card.top].type is Type.BOOST

    def candidates(self, fx: Fx) -> list[Held]:
        return [each for each in picking.in_reach(self.replay, fx) if self._is_boost(fx, each)]

    def run(self, fx: Fx) -> None:
        match = fx.match
        for card in picking.pick_cards(self.replay, fx, fits=partial(self._is_boost, fx)):
            if lasting.may_trigger(match.state, f"{fx.seat} use"):
                match.say(f"{match.cards[card.top].name}'s effect resolves.")
                triggers.start(EffectContext(match, fx.seat, match.origin(fx.seat, card.top), {}), "snap")

    def words(self, voice: Voice) -> str:
        self.replay.must_be(frozenset({CARD}), voice, "replay")
        if self.replay.secret(voice):
            voice.refuse('reveal the cards first with show, and select "those"')
        return f"{voice.does('use')} the Boost effect of {self.replay.words(voice)}"


class Waiting(TargetedStep):
    """Resolve at once, or cancel, all of a player's Grow effects or Aftershocks that are waiting."""

    example = '{ waiting = "grow" }'
    waiting: Literal["grow", "aftershock"]
    """Which."""
    of: Literal["own", "enemy"] = "own"
    """Whose."""
    cancelled: bool = False
    """They are cancelled, and not resolved."""

    def candidates(self, fx: Fx) -> list[Lasting]:
        point, (seat,) = TURN_START if self.waiting == "grow" else TURN_END, seats(fx, self.of)
        return [
            each
            for each in fx.match.state.lasting
            if each.key == lasting.LATER
            and (each.until.point, each.until.seat, each.frame.seat) == (point, seat, seat)
        ]

    def run(self, fx: Fx) -> None:
        match, due = fx.match, self.candidates(fx)
        if not (due and lasting.may_trigger(match.state, f"{fx.seat} use")):
            return
        for each in due:
            lasting.drop(match.state, each)
        if self.cancelled:
            match.say(
                f"{PLAYER[due[0].frame.seat]} loses {counted(len(due), f'{self.waiting.title()} effect')}."
            )
        else:
            triggers.resolve_delayed(match, due)

    def words(self, voice: Voice) -> str:
        effects = f"{owner_words(voice, self.of)} waiting {self.waiting.title()} effects"
        return (
            f"{voice.does('cancel')} {effects}"
            if self.cancelled
            else f"{voice.does('resolve')} {effects} now"
        )


class Grow(Step):
    """Do these at the start of the player's next turn, before the draw."""

    example = "{ grow = { draw = 1 } }"

    grow: Block
    """The steps that wait."""

    def means(self) -> Any:
        return {"later": self.grow, "at": "next_turn_start"}


class Aftershock(Step):
    """Do these at the end of the player's next turn."""

    example = "{ aftershock = { draw = 1 } }"

    aftershock: Block
    """The steps that wait."""

    def means(self) -> Any:
        return {"later": self.aftershock, "at": "next_turn_end"}


TERMS = (Tide, Polarity, Use, Replay, Waiting, Grow, Aftershock)
