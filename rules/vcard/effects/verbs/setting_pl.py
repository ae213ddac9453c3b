"""Verbs that bring a VT's PL to a number. The difference is gained or lost like any other PL."""

from pydantic import Field

from rules.core.effects import lasting
from rules.core.effects.amounts import Amount, noun_phrase, value_of
from rules.core.effects.durations import Timed
from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import Step
from rules.core.text.voice import IT, Referent, Voice
from rules.core.text.wording import signed
from rules.vcard.effects.verbs.in_play import report, vt_words, vts_of
from rules.vcard.mechanics import stats, statuses
from rules.vcard.model.state import VT, Fx


class _SetsPL(Timed, Step):
    def _set(self, fx: Fx, wanted: list[tuple[VT, int]]) -> None:
        match = fx.match
        for vt, difference in [(vt, pl - stats.pl(match, vt)) for vt, pl in wanted]:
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

    def run(self, fx: Fx) -> None:
        pl = value_of(self.set_pl, fx)
        self._set(fx, [(vt, pl) for vt in self.to.choose(fx, vts_of(self.to, fx))])

    def possible(self, fx: Fx) -> bool:
        return bool(vts_of(self.to, fx))

    def words(self, voice: Voice) -> str:
        whose, pl = vt_words(self.to, voice, "set_pl"), noun_phrase(self.set_pl, voice)
        return self.for_so_long(f"{voice.does('set')} the PL of {whose} to {pl}", voice)


class ResetPL(_SetsPL):
    """Give or take as much PL as brings each VT to what is printed on its top card."""

    written_as = "reset_pl"
    example = '{ reset_pl = { vts = "any", spot = "active" } }'
    reset_pl: Pieces
    """Which VTs."""

    def run(self, fx: Fx) -> None:
        vts = self.reset_pl.choose(fx, vts_of(self.reset_pl, fx))
        self._set(fx, [(vt, fx.match.cards[vt.top].level) for vt in vts])

    def possible(self, fx: Fx) -> bool:
        return bool(vts_of(self.reset_pl, fx))

    def words(self, voice: Voice) -> str:
        whose = vt_words(self.reset_pl, voice, "reset_pl")
        return self.for_so_long(f"{voice.does('set')} the PL of {whose} to its level", voice)


class ExchangePL(_SetsPL):
    """Each of two VTs comes to the PL that the other had."""

    written_as = "exchange_pl"
    example = '{ exchange_pl = "this", with = { vts = "enemy", pick = 1 } }'
    exchange_pl: Pieces
    """One VT."""
    other: Pieces = Field(alias="with")
    """The second VT."""

    def run(self, fx: Fx) -> None:
        first = self.exchange_pl.choose(fx, vts_of(self.exchange_pl, fx))[:1]
        others = [vt for vt in vts_of(self.other, fx) if first and vt is not first[0]]
        pair = first + self.other.choose(fx, others)[:1]
        fx.bind(IT, [vt.uid for vt in pair])
        if len(pair) == 2:
            self._set(fx, [(vt, stats.pl(fx.match, other)) for vt, other in (pair, pair[::-1])])

    def possible(self, fx: Fx) -> bool:
        return any(a is not b for a in vts_of(self.exchange_pl, fx) for b in vts_of(self.other, fx))

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(IT, Referent("those VTs", plural=True))

    def words(self, voice: Voice) -> str:
        first = self.exchange_pl
        if not all(each.definite or each.count == 1 for each in (first, self.other)):
            voice.refuse("each selector must be of one VT")
        one, other = vt_words(first, voice, "exchange_pl"), vt_words(self.other, first.leaves(voice), "with")
        return self.for_so_long(f"{voice.does('exchange')} the PL of {one} with that of {other}", voice)


TERMS = (SetPL, ResetPL, ExchangePL)
