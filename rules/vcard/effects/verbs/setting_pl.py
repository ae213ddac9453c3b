"""Verbs that bring a VT's PL to a number. The difference is gained or lost like any other PL."""

from typing import Any

from pydantic import Field

from rules.core.effects import lasting
from rules.core.effects.amounts import Amount, noun_phrase, value_of
from rules.core.effects.durations import Timed
from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import Step
from rules.core.effects.vocabulary import WOULD
from rules.core.engine.state import Lasting
from rules.core.text.voice import IT, Referent, Voice
from rules.core.text.wording import signed
from rules.vcard.effects.verbs.in_play import report, second_words, vt_words, vts_of
from rules.vcard.mechanics import stats, statuses
from rules.vcard.model.state import VT, Fx


class _SetsPL(Timed, Step):
    def differences(self, fx: Fx, vts: list[VT]) -> list[tuple[VT, int]]:
        """What each of the chosen VTs is to gain."""
        raise NotImplementedError

    def _set(self, fx: Fx, differences: list[tuple[VT, int]]) -> None:
        match = fx.match
        for vt, difference in differences:
            if not (difference and statuses.reaches(fx, vt)):
                continue
            if change := statuses.allowed_change(match, vt, difference, fx):
                if self.is_timed:
                    lasting.add(fx, "pl", vt.uid, change, self.end(fx), f"have {signed(change)} PL")
                else:
                    vt.modifier += change
                report(fx, [vt], f"gets {signed(change)} PL", "")
                statuses.pl_changed(match, vt, change, fx)


class SetPL(_SetsPL):
    """Give or take as much PL as brings a VT to this. Later changes add to it."""

    written_as = "set_pl"
    example = '{ set_pl = 8, to = { vts = "enemy", pick = 1 } }'
    set_pl: Amount
    """The PL that it comes to."""
    to: Pieces
    """Which VTs."""

    def differences(self, fx: Fx, vts: list[VT]) -> list[tuple[VT, int]]:
        pl = value_of(self.set_pl, fx)
        return [(vt, pl - stats.pl(fx.match, vt)) for vt in vts]

    def run(self, fx: Fx) -> None:
        before = fx.copy()
        self._set(fx, self.differences(before, self.to.choose(fx, vts_of(self.to, fx))))

    def possible(self, fx: Fx) -> bool:
        return bool(vts_of(self.to, fx))

    def words(self, voice: Voice) -> str:
        whose, pl = vt_words(self.to, voice, "set_pl"), noun_phrase(self.set_pl, voice)
        return self.for_so_long(f"{voice.does('set')} the PL of {whose} to {pl}", voice)


class ResetPL(_SetsPL):
    """Give or take as much PL as brings each VT to its top card's printed PL, offsetting even Allies."""

    written_as = "reset_pl"
    example = '{ reset_pl = { vts = "any", spot = "active" } }'
    reset_pl: Pieces
    """Which VTs."""

    def differences(self, fx: Fx, vts: list[VT]) -> list[tuple[VT, int]]:
        return [(vt, fx.match.cards[vt.top].level - stats.pl(fx.match, vt)) for vt in vts]

    def run(self, fx: Fx) -> None:
        self._set(fx, self.differences(fx, self.reset_pl.choose(fx, vts_of(self.reset_pl, fx))))

    def possible(self, fx: Fx) -> bool:
        return bool(vts_of(self.reset_pl, fx))

    def words(self, voice: Voice) -> str:
        whose = vt_words(self.reset_pl, voice, "reset_pl")
        return self.for_so_long(f"{voice.does('set')} the PL of {whose} to its level", voice)


class ClearPL(Step):
    """Undo the +PL and −PL that steps and Decay left on each VT. Allies, Food and passives still count."""

    example = '{ clear_pl = { vts = "any", spot = "active" } }'
    clear_pl: Pieces
    """Which VTs."""

    def differences(self, fx: Fx, vts: list[VT]) -> list[tuple[VT, int]]:
        timed = [
            each for vt in vts for each in _timed_changes(fx, vt) if lasting.is_active(fx.match.state, each)
        ]
        return [
            (vt, -vt.modifier - sum(each.amount for each in timed if each.target == vt.uid)) for vt in vts
        ]

    def run(self, fx: Fx) -> None:
        match = fx.match
        for vt, difference in self.differences(fx, self.clear_pl.choose(fx, vts_of(self.clear_pl, fx))):
            if not ((vt.modifier or _timed_changes(fx, vt)) and statuses.reaches(fx, vt)):
                continue
            change = statuses.allowed_change(match, vt, difference, fx)
            if change == difference:
                vt.modifier = 0
                for each in _timed_changes(fx, vt):
                    lasting.drop(match.state, each)
            else:
                vt.modifier += change
            if change:
                report(fx, [vt], f"gets {signed(change)} PL", "")
                statuses.pl_changed(match, vt, change, fx)

    def possible(self, fx: Fx) -> bool:
        return any(vt.modifier or _timed_changes(fx, vt) for vt in vts_of(self.clear_pl, fx))

    def words(self, voice: Voice) -> str:
        whose = vt_words(self.clear_pl, voice, "clear_pl")
        return f"{voice.does('remove')} all +PL and −PL effects from {whose}"


def _timed_changes(fx: Fx, vt: VT) -> list[Lasting]:
    return [each for each in fx.match.state.lasting if (each.key, each.target) == ("pl", vt.uid)]


class ExchangePL(_SetsPL):
    """Each of two VTs comes to the PL that the other had."""

    written_as = "exchange_pl"
    example = '{ exchange_pl = "this", with = { vts = "enemy", pick = 1 } }'
    exchange_pl: Pieces
    """One VT."""
    other: Pieces = Field(alias="with")
    """The second VT."""

    def differences(self, fx: Fx, vts: list[VT]) -> list[tuple[VT, int]]:
        pairs = (vts, vts[::-1]) if len(vts) == 2 else ()
        return [(vt, stats.pl(fx.match, other) - stats.pl(fx.match, vt)) for vt, other in pairs]

    def _pair(self, fx: Fx) -> list[Any]:
        before = fx.copy()
        first = self.exchange_pl.take_pick(fx, vts_of(self.exchange_pl, fx))[:1]
        others = vts_of(self.other, before if self.other.is_bare("it") else fx)
        return first + self.other.take_pick(fx, [vt for vt in others if first and vt is not first[0]])[:1]

    def run(self, fx: Fx) -> None:
        # Both are announced together, since only then is it known which would lose PL.
        if WOULD in fx.match.pool.watches:
            pair = self.vocabulary.announce(fx, self.exchange_pl, None, lambda: self._pair(fx))
        else:
            pair = self._pair(fx)
        fx.bind(IT, [vt.uid for vt in pair])
        self._set(fx, self.differences(fx, pair))

    def possible(self, fx: Fx) -> bool:
        return any(a is not b for a in vts_of(self.exchange_pl, fx) for b in vts_of(self.other, fx))

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(IT, Referent("those VTs", plural=True))

    def words(self, voice: Voice) -> str:
        first = self.exchange_pl
        if not all(each.definite or each.count == 1 for each in (first, self.other)):
            voice.refuse("each selector must be of one VT")
        one, other = vt_words(first, voice, "exchange_pl"), second_words(first, self.other, voice)
        return self.for_so_long(f"{voice.does('exchange')} the PL of {one} with that of {other}", voice)


TERMS = (SetPL, ResetPL, ClearPL, ExchangePL)
