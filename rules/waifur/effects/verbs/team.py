"""Verbs that bring cards onto the field outside the usual phase."""

from functools import partial
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from rules.core.effects import picking
from rules.core.effects.amounts import Amount, spelt, value_of
from rules.core.effects.changes import reached
from rules.core.effects.filters import Kind
from rules.core.effects.selectors import AnyCards, Pieces, Selector, ask_pieces
from rules.core.effects.terms import Step, TargetedStep
from rules.core.effects.vocabulary import CARD
from rules.core.engine.questions import PASS
from rules.core.engine.state import Held
from rules.core.text.voice import IT, Referent, Voice
from rules.waifur.effects.verbs.cards import TAKE_NOTHING, side_of
from rules.waifur.effects.vocabulary.selecting import A_WAIFUR
from rules.waifur.mechanics import board, stats, zones
from rules.waifur.model.events import WAIFUR
from rules.waifur.model.names import name_for, names_for
from rules.waifur.model.state import HOME, Fx, Waifur
from rules.waifur.turn import actions, legality, resolving, updating


def _naming_her(voice: Voice) -> Voice:
    return voice.naming(IT, Referent("that waifur", whose="own", kinds=A_WAIFUR))


class Summon(Step):
    """Turn one of the player's face-down waifur up. She becomes "it"."""

    example = '"summon"'

    summon: Literal[True]
    """Written as just its name."""
    only: Kind | None = None
    """A filter that her card must match. The player may then summon nobody."""

    @model_validator(mode="after")
    def _filters_cards(self) -> Self:
        if self.only:
            self.only.check_kinds(frozenset({CARD}))
        return self

    def run(self, fx: Fx) -> None:
        options = list(updating.summons(fx.match, fx.seat))
        if self.only and options:
            fitting = [each for each in options if self.only.admits(fx, Held(each.card, fx.seat, ""))]
            picks = fx.ask([*fitting, PASS], secret=True, labeller=TAKE_NOTHING)
        else:
            picks = fx.ask(options)
        fx.bind(IT, [pick.ref for pick in picks if pick != PASS])
        for pick in picks:
            if pick != PASS:
                updating.carry_out(fx.match, fx.seat, pick)

    def possible(self, fx: Fx) -> bool:
        return any(updating.summons(fx.match, fx.seat))

    def leaves(self, voice: Voice) -> Voice:
        return _naming_her(voice)

    def words(self, voice: Voice) -> str:
        if self.only and ("type" in self.only.given or not self.only.narrowed(A_WAIFUR)):
            voice.refuse(
                "only is for what a waifur can be like, so it takes no type and nothing of a program's"
            )
        who = self.only.a(voice, WAIFUR, whose="ally") if self.only else "an ally waifur"
        return f"{voice.does('SUMMON')} {who}"


class Upgrade(Step):
    """Upgrade or cross-upgrade one of the player's waifur from the HAND. She becomes "it"."""

    example = '"upgrade"'

    upgrade: Literal[True]
    """Written as just its name."""
    onto: Pieces | None = None
    """Which waifur, if not any of the player's."""

    def _among(self, fx: Fx) -> list[Waifur]:
        team = updating.upgradable(fx.match, fx.seat)
        return [each for each in self.onto.matches(fx) if each in team] if self.onto else team

    def run(self, fx: Fx) -> None:
        among = self._among(fx)
        uids = [each.uid for each in (self.onto.choose(fx, among) if self.onto else among)]
        options = [*(each for each in updating.upgrades(fx.match, fx.seat) if each.ref in uids), PASS]
        (pick,) = fx.ask(options, secret=bool(side_of(fx).hand), labeller=TAKE_NOTHING)
        fx.bind(IT, [pick.ref] * (pick != PASS))
        if pick != PASS:
            updating.carry_out(fx.match, fx.seat, pick)

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).hand) and (self.onto is None or bool(self._among(fx)))

    def leaves(self, voice: Voice) -> Voice:
        return _naming_her(voice)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('UPGRADE')} {_one_waifur(self.onto, voice)}"


def _one_waifur(onto: Pieces | None, voice: Voice) -> str:
    if onto is None:
        return "an ally waifur"
    onto.must_be(A_WAIFUR, voice, "this step")
    if not (onto.definite or onto.count == 1):
        voice.refuse("this is for one waifur at a time: give pick = 1, or use for_each")
    return onto.words(voice.naming_sides())


def _check_one_card(selector: Selector, voice: Voice) -> None:
    single = selector.count == 1 or (selector.definite and not selector.plural(voice))
    if selector.kinds != {CARD} or not single or selector.of in ("enemy", "opponent", "any"):
        voice.refuse("this takes one of your own cards that is not in play: give it in and pick = 1")


def _end_search(selector: Selector, fx: Fx) -> None:
    if selector.searches and selector.zone and selector.zone.name == "deck":
        selector.vocabulary.shuffle_deck(fx.match, fx.seat)
        selector.vocabulary.searched(fx, fx.seat)


class UpgradeWith(Step):
    """Upgrade one of the player's waifur with a card of her next LEVEL from any zone. She becomes "it"."""

    example = '{ upgrade_with = { in = "cooldown", pick = 1 }, onto = "host" }'

    upgrade_with: AnyCards
    """Which card. From a hidden zone, the player may take nothing."""
    onto: Pieces | None = None
    """Which waifur, if not any of the player's."""
    any_name: bool = False
    """The card may have another name. It is then a CROSS-UPGRADE, with nothing to CACHE."""

    def _team(self, fx: Fx) -> list[Waifur]:
        team = [
            each for each in updating.upgradable(fx.match, fx.seat) if fx.match.cards[each.card].level < 3
        ]
        return [each for each in self.onto.matches(fx) if each in team] if self.onto else team

    def _under(self, fx: Fx, team: list[Waifur], held: Held) -> list[Waifur]:
        cards, card = fx.match.cards, fx.match.cards[held.top]
        return [
            each
            for each in team
            if card.hp
            and held.seat == fx.seat
            and cards[each.card].level + 1 == card.level
            and (self.any_name or cards[each.card].name == card.name)
        ]

    def _fits(self, fx: Fx, team: list[Waifur], held: Held) -> bool:
        return bool(self._under(fx, team, held))

    def possible(self, fx: Fx) -> bool:
        team, cards = self._team(fx), picking.in_reach(self.upgrade_with, fx)
        return bool(team) and any(not each.shown or self._fits(fx, team, each) for each in cards)

    def run(self, fx: Fx) -> None:
        match, selector, team, before = fx.match, self.upgrade_with, self._team(fx), fx.copy()
        team = self.onto.choose(fx, team) if self.onto else team
        cards = picking.pick_cards(selector, before, fits=partial(self._fits, fx, team))[:1] if team else []
        able = self._under(fx, team, cards[0]) if cards else []
        chosen = ask_pieces(self.vocabulary, fx, able, 1, "UPGRADE whom?")
        fx.bind(IT, [each.uid for each in chosen])
        if chosen:
            picking.take(selector, fx, cards[0])
        if team:
            _end_search(selector, fx)
        for waifur in chosen:
            card = match.cards[cards[0].top]
            board.upgrade(match, waifur, card, "" if card.name == match.cards[waifur.card].name else "cross")

    def leaves(self, voice: Voice) -> Voice:
        return _naming_her(voice)

    def words(self, voice: Voice) -> str:
        selector = self.upgrade_with
        _check_one_card(selector, voice)
        names = ", whatever its name" * self.any_name
        return f"{voice.does('UPGRADE')} {_one_waifur(self.onto, voice)} with {selector.words(voice)}{names}"


class Downgrade(TargetedStep):
    """Take the top card off an upgraded waifur. She keeps her damage, programs, CHARGE and CACHE."""

    example = '{ downgrade = { waifur = "enemy", pick = 1 } }'

    downgrade: Pieces
    """The waifur."""
    to: Literal["hand", "cooldown3"] = "hand"
    """Where the card goes."""

    def candidates(self, fx: Fx) -> list[Waifur]:
        return [each for each in self.downgrade.matches(fx) if isinstance(each, Waifur) and each.under]

    def run(self, fx: Fx) -> None:
        match, place = fx.match, self.vocabulary.places[self.to]
        for waifur in reached(self.vocabulary, fx, self.downgrade.choose(fx, self.candidates(fx))):
            name, card = name_for(match, waifur, fx.origin.seat), waifur.card
            waifur.card, waifur.under = waifur.under[-1], waifur.under[:-1]
            place.put(match, waifur.seat, 0, [card], True)
            match.say(f"{name} loses {match.cards[card].title}, which goes {self._where}.")
        board.settle(match, fx.seat)

    @property
    def _where(self) -> str:
        return "to its owner's HAND" if self.to == "hand" else "to COOLDOWN3"

    def words(self, voice: Voice) -> str:
        self.downgrade.must_be(A_WAIFUR, voice, "downgrade")
        return f"{voice.does('send')} the top LEVEL of {self.downgrade.words(voice)} {self._where}"


class Download(Step):
    """A waifur downloads a program from any zone. She pays for it, and it can be cancelled."""

    example = '{ download = { in = "cache", pick = 1 }, discount = 1 }'

    download: AnyCards
    """Which card. From a hidden zone, the player may take nothing."""
    waifur: Pieces | None = Field(default=None, alias="with")
    """Which of the player's waifur, if not this one."""
    discount: Amount = 0
    """Taken off its COST. 99 makes it free."""

    def _team(self, fx: Fx) -> list[Waifur]:
        named = (self.waifur or self.vocabulary.host).matches(fx)
        return [each for each in named if isinstance(each, Waifur) and each.seat == fx.seat]

    def _able(self, fx: Fx, team: list[Waifur], held: Held) -> list[Waifur]:
        match, card = fx.match, fx.match.cards[held.top]
        if card.hp or held.seat != fx.seat or held.zone == "charge":
            return []
        room, discount = stats.free_room(match), value_of(self.discount, fx)
        return [each for each in team if not legality.why_not_download(match, each, card, room, discount)]

    def possible(self, fx: Fx) -> bool:
        team, cards = self._team(fx), picking.in_reach(self.download, fx)
        return bool(team) and any(not each.shown or self._able(fx, team, each) for each in cards)

    def run(self, fx: Fx) -> None:
        match, selector, team, before = fx.match, self.download, self._team(fx), fx.copy()
        team = self.waifur.choose(fx, team) if self.waifur else team
        if not team:
            return
        cards = picking.pick_cards(selector, before, fits=lambda held: bool(self._able(before, team, held)))
        if not cards:
            _end_search(selector, fx)
            return
        waifur, card = team[0], match.cards[cards[0].top]
        cost = max(0, stats.cost_for(match, waifur, card) - value_of(self.discount, before))
        payment = zones.ask_charge(match, waifur, cost, f"for {card.name}")
        picking.take(selector, fx, cards[0])
        _end_search(selector, fx)
        match.then(resolving.resolve_queue(at=match.state.serial))
        actions.begin_download(match, waifur, card, payment)

    def words(self, voice: Voice) -> str:
        _check_one_card(self.download, voice)
        if self.download.zone and self.download.zone.name == "charge":
            voice.refuse("a download is paid for from CHARGE, so its card cannot come from there")
        who = f" using {_one_waifur(self.waifur, voice)}" if self.waifur else ""
        number = spelt(self.discount, voice)
        less = " for no CHARGE" if self.discount == 99 else f" for {number.number} fewer CHARGE{number.tail}"
        return f"{voice.does('download')} {self.download.words(voice)}{who}{less * bool(self.discount)}"


class Swap(Step):
    """Two waifur of one side trade zones, with all that is on and under them. The centre one is LEADER."""

    example = '{ swap = "host", with = { waifur = "another_ally", pick = 1 } }'

    swap: Pieces
    """One of them."""
    other: Pieces = Field(alias="with")
    """The other."""

    def _partners(self, fx: Fx, first: Waifur) -> list[Waifur]:
        others = (each for each in self.other.matches(fx) if isinstance(each, Waifur))
        return [each for each in others if each.seat == first.seat and each is not first]

    def _candidates(self, fx: Fx) -> list[Waifur]:
        return [
            each for each in self.swap.matches(fx) if isinstance(each, Waifur) and self._partners(fx, each)
        ]

    def possible(self, fx: Fx) -> bool:
        return bool(self._candidates(fx))

    def run(self, fx: Fx) -> None:
        before = fx.copy()
        for first in self.swap.choose(fx, self._candidates(fx))[:1]:
            for second in self.other.choose(fx, self._partners(before, first), "Swap with whom?")[:1]:
                if all(self.vocabulary.touches(fx, each) for each in (first, second)):
                    home = [fx.match.state.waifur[slot] for slot in fx.bound[HOME]]
                    fx.match.say(f"{names_for(fx.match, (first, second), fx.seat)} swap zones.")
                    board.swap(fx.match, first, second)
                    fx.bind(HOME, [each.slot for each in home])
                    for each in first, second:
                        self.vocabulary.emit(fx, "swap", each)
                    self.vocabulary.settle(fx)

    def words(self, voice: Voice) -> str:
        first, second = _one_waifur(self.swap, voice), _one_waifur(self.other, voice)
        return f"{voice.does('swap')} the zones of {first} and {second}"


class Install(Step):
    """Install a program of up to this LEVEL from the HAND. It is no download: free, and beyond CANCEL."""

    example = "{ install = 2 }"

    install: int = Field(ge=1, le=3)
    """The highest LEVEL."""

    def means(self) -> Any:
        kinds = {"type": ["weapon", "support", "virus"], "level_at_most": self.install}
        return {"put_into_play": {"in": "hand", **kinds, "pick": 1}}


TERMS = (Summon, Upgrade, UpgradeWith, Downgrade, Download, Swap, Install)
