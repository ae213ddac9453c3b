"""Verbs that change a VT where it stands: PL, Food, statuses and Bolster."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from rules.core.effects import lasting
from rules.core.effects.amounts import Positive, Signed, chosen, spelt, value_of
from rules.core.effects.durations import NamedMoment, Timed
from rules.core.effects.selectors import Pieces, Selector
from rules.core.effects.terms import Block, Step, TargetedStep, clauses
from rules.core.engine.state import Until
from rules.core.text.voice import Voice
from rules.core.text.wording import listed, signed
from rules.vcard.effects.vocabulary.selecting import A_VT
from rules.vcard.mechanics import statuses, triggers
from rules.vcard.mechanics.statuses import touched_vts
from rules.vcard.model.names import name_for
from rules.vcard.model.state import VT, Fx, Piece


def report(fx: Fx, pieces: Sequence[Piece], singular: str, plural: str) -> None:
    if pieces:
        names = listed([name_for(fx.match, piece, fx.origin.seat) for piece in pieces])
        fx.match.say(
            f"{names} {singular if len(pieces) == 1 else plural}.",
            about=tuple([piece.uid for piece in pieces]),
        )


def vts_of(selector: Selector, fx: Fx) -> list[VT]:
    return [piece for piece in selector.matches(fx) if isinstance(piece, VT)]


def vt_words(selector: Selector, voice: Voice, key: str) -> str:
    selector.must_be(A_VT, voice, key)
    return selector.words(voice)


def second_words(first: Selector, second: Selector, voice: Voice) -> str:
    """In the second's filters "it" is the first VT, but "it" alone can only be an earlier one."""
    if not second.is_bare("it"):
        return vt_words(second, first.leaves(voice), "with")
    if second.plural(voice):
        voice.refuse('"it" is several VTs here: name the one that you mean with select')
    return vt_words(second, voice, "with")


class ChangePL(Timed, Step):
    """Change PL, for good unless `until` or `during` says otherwise."""

    written_as = "pl"
    example = '{ pl = 1, to = { vts = "own", pick = 1 } }'

    pl: Signed
    """How much is gained, or if negative lost."""
    to: Pieces
    """Which VTs."""

    def means(self) -> Any:
        given = self.given
        return {"grant": {"pl": given.pop("pl")}, **given} if self.is_timed else None

    def run(self, fx: Fx) -> None:
        amount = value_of(self.pl, fx)
        changed: dict[int, list[VT]] = {}
        for vt in touched_vts(fx, self.to.choose(fx)):
            if change := statuses.change_pl(fx.match, vt, amount, fx):
                changed.setdefault(change, []).append(vt)
        for change, vts in changed.items():
            report(fx, vts, f"gets {signed(change)} PL", f"get {signed(change)} PL")

    def possible(self, fx: Fx) -> bool:
        return bool(self.to.matches(fx)) and value_of(self.pl, fx) != 0

    def words(self, voice: Voice) -> str:
        number, each = spelt(self.pl, voice), " each" if self.to.picks and self.to.plural(voice) else ""
        return (
            f"{voice.does('give')} {number.signed} PL{each} to {vt_words(self.to, voice, 'pl')}{number.tail}"
        )


class Feed(TargetedStep):
    """+1 PL until after combat, never for the source itself. `when_discarded` waits on that Food."""

    example = '{ feed = { vts = "own", up_to = 2 } }'

    feed: Pieces
    """Which VTs."""
    times: Positive = 1
    """How much Food each gets."""
    when_discarded: Block = ()
    """Steps for when that Food is discarded."""

    def candidates(self, fx: Fx) -> list[Piece]:
        return [vt for vt in self.feed.matches(fx) if vt.uid != fx.origin.piece]

    def run(self, fx: Fx) -> None:
        before = fx.copy()
        picked, times = self.feed.choose(fx, self.candidates(fx)), chosen(self.times, before)
        vts = statuses.open_to(fx, picked, "be_fed", "being Fed") if times else []
        for vt in vts:
            vt.food += times
            if self.when_discarded:
                triggers.delay(fx.match, Until(triggers.FOOD_GONE), fx.frame("when_discarded"), "", vt.uid)
            statuses.gained(fx, vt, "food", times)
        report(fx, vts, f"gets {times} Food", f"get {times} Food")

    def blocks(self) -> Mapping[str, Block]:
        return {"when_discarded": self.when_discarded}

    def leaves(self, voice: Voice) -> Voice:
        return self.feed.leaves(voice)

    def prompt(self, voice: Voice) -> str:
        number = spelt(self.times, voice)
        times = {"1": " once" * bool(number.tail), "2": " twice"}.get(
            number.number, f" {number.number} times"
        )
        return f"{voice.does('Feed')} {vt_words(self.feed, voice, 'feed')}{times}{number.tail}"

    def words(self, voice: Voice) -> str:
        if self.feed.is_bare("this") and voice.this == voice.host:
            voice.refuse("a VT cannot Feed itself")
        later = f"; when that Food is discarded, {clauses(self.when_discarded, self.leaves(voice))}"
        return self.prompt(voice) + later * bool(self.when_discarded)


class MayEnd(Step):
    """It gives a status of the game's own."""

    until: NamedMoment | None = None
    """When it ends, if it is not to stay."""

    def _end_later(self, fx: Fx, target: int, amount: int, words: str) -> None:
        if self.until:
            lasting.add(
                fx,
                lasting.ENDS + self.key().partition("_")[0],
                target,
                amount,
                self.until.seen_from(fx),
                words,
            )

    def _for_so_long(self, words: str, voice: Voice) -> str:
        return Timed.model_construct(until=self.until).for_so_long(words, voice)


class Decay(MayEnd):
    """A status: the VT loses this much PL after each combat. Amounts add up."""

    written_as = "decay"
    example = '{ decay = 1, to = { vts = "enemy", pick = 1 } }'

    decay: Positive
    """The PL lost each time."""
    to: Pieces
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        before = fx.copy()
        picked, amount = self.to.choose(fx), chosen(self.decay, before)
        for vt in touched_vts(fx, picked) if amount else ():
            if vt.submerged:
                report(fx, [vt], "has Submerge, so gets no Decay", "")
            elif statuses.may_gain(fx, vt, "decay"):
                vt.decay += amount
                report(fx, [vt], f"gets Decay {amount}", "")
                self._end_later(fx, vt.uid, amount, f"have Decay {amount}")
                statuses.gained(fx, vt, "decay", amount)

    def possible(self, fx: Fx) -> bool:
        return any(vt.bolstered or not vt.submerged for vt in vts_of(self.to, fx))

    def words(self, voice: Voice) -> str:
        number = spelt(self.decay, voice)
        to = vt_words(self.to, voice.naming_sides(), "decay")
        given = f"{voice.does('give')} Decay {number.number} to {to}{number.tail}"
        return self._for_so_long(given, voice)


class Submerge(MayEnd):
    """A status: no new Ally can attach to the VT."""

    written_as = "submerge"
    example = '{ submerge = { vts = "enemy", pick = 1 } }'

    submerge: Pieces
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        for vt in touched_vts(fx, self.submerge.choose(fx)):
            if vt.decay:
                report(fx, [vt], "has Decay, so is not Submerged", "")
            elif statuses.may_gain(fx, vt, "submerge"):
                report(fx, [vt], "is Submerged", "")
                if not vt.submerged:
                    vt.submerged = True
                    self._end_later(fx, vt.uid, 1, "are Submerged")
                    statuses.gained(fx, vt, "submerge")

    def possible(self, fx: Fx) -> bool:
        return any(vt.bolstered or not (vt.decay or vt.submerged) for vt in vts_of(self.submerge, fx))

    def words(self, voice: Voice) -> str:
        return self._for_so_long(
            f"{voice.does('Submerge')} {vt_words(self.submerge, voice.naming_sides(), 'submerge')}", voice
        )


class Bolster(MayEnd):
    """The next enemy effect on the VT is cancelled."""

    written_as = "bolster"
    example = '{ bolster = { vts = "own", pick = 1 } }'

    bolster: Pieces
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        vts = statuses.open_to(fx, self.bolster.choose(fx), "be_bolstered", "being Bolstered")
        report(fx, vts, "is Bolstered", "are Bolstered")
        for vt in vts:
            if not vt.bolstered:
                vt.bolstered = True
                self._end_later(fx, vt.uid, 1, "are Bolstered")
                statuses.gained(fx, vt, "bolster")

    def possible(self, fx: Fx) -> bool:
        return any(not vt.bolstered for vt in vts_of(self.bolster, fx))

    def words(self, voice: Voice) -> str:
        return self._for_so_long(f"{voice.does('Bolster')} {vt_words(self.bolster, voice, 'bolster')}", voice)


class Clear(Step):
    """Remove every status of one kind from the VTs on both sides."""

    example = '{ clear = "decay" }'

    clear: Literal["decay", "submerge"]
    """Which status."""

    def means(self) -> Any:
        return {"remove": self.clear, "from": {"vts": "any"}}


TERMS = (ChangePL, Feed, Decay, Submerge, Bolster, Clear)
