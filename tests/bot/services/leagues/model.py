"""A league with no Discord, database or engine: the same changes, each kept or refused as a whole."""

from types import SimpleNamespace

from bot.errors import UserError
from bot.records import Entrant, MatchSettings
from bot.records.clock import DAY, Pace
from bot.records.delivery import Delivery
from bot.records.leagues import Entry, League, Style
from bot.services.leagues import (
    deadlines,
    downtime,
    entrants,
    reports,
    results,
    rounds,
    schedule,
    staff_actions,
    standings,
)
from bot.services.leagues.state import LeagueState
from rules.core.engine.cards import Deck
from rules.league import swiss

DECK = Deck("Any", ())
STOCK = rounds.AllowedCards(("set",), {}, lambda deck: True)


def entrant(user):
    return Entrant(user_id=user, name=f"P{user}")


class Model:
    def __init__(self, players=0, style=Style.SWISS, **options):
        terms = MatchSettings(game="vcard", pace=Pace.LIVE)
        options = {"round_length": 3 * DAY, "check_in": False, "seed": "1"} | options
        self.state = LeagueState(
            League(guild_id=1, channel_id=1, name="Cup", terms=terms, style=style, **options)
        )
        self.now, self.games, self.gone, self.notices, self.rated = 0, {}, set(), [], {}
        self.offset = 0
        """Adding to it is downtime."""
        self.outside = deadlines.LeagueContext(self.games, STOCK, self._pair, self._gone)
        if self.state.league.automatic and style is not Style.LADDER:
            schedule.set_sign_up(self.state, DAY)
        for user in range(1, players + 1):
            self.state.entries[user] = Entry(player=entrant(user), number=user, deck=DECK)

    @classmethod
    async def started(cls, players, style=Style.SWISS, **options):
        model = cls(players, style, **options)
        await model.wait(DAY)
        return model

    async def _pair(self, active, played):
        return swiss.pair(active, played)

    async def _gone(self, users):
        return [user for user in users if user in self.gone]

    def look(self, before):
        """Called after each change that is kept."""

    async def _edit(self, change):
        before, state = self.state, self.state.copy(self.now, self.offset)
        downtime.make_up_lost_time(state)
        results.record_finished_games(state, self.games)
        if hasattr(result := change(state), "__await__"):
            await result
        changed = [each for number, each in state.pairings.items() if before.pairings.get(number) is not each]
        self.rated |= {match.source: match for match in standings.rated_matches(state, changed)}
        self.state = state
        self.notices += state.notices
        self.look(before)

    async def do(self, change, *arguments, **options):
        """Returns the refusal's words, if there is one."""
        try:
            await self._edit(lambda state: change(state, *arguments, **options))
        except UserError as refusal:
            return str(refusal)
        await self.wait(0)
        return None

    async def wait(self, seconds):
        self.now += seconds
        await self._edit(lambda state: deadlines.apply_deadlines(state, self.outside))
        for pairing in self.state.pairings.values():
            if pairing.outcome and pairing.match_id:
                self.end_game(pairing, void=True)

    async def play(self, user, number=0):
        def press(state):
            pairing = reports.come_to_play(state, user, number)
            if not pairing.match_id:
                match_id = len(self.games) + 1
                seats = [SimpleNamespace(player=entrant(each), moved_at=None) for each in pairing.players]
                self.games[match_id] = SimpleNamespace(
                    id=match_id,
                    seats=seats,
                    finished=False,
                    delivery=Delivery(channel_id=1),
                    open_call=None,
                    untimed=True,
                )
                state.set_pairing(pairing.number, match_id=match_id)

        return await self.do(press)

    def end_game(self, pairing, winner=None, void=False):
        vars(self.games[pairing.match_id]).update(finished=True, winner=winner, void=void)

    async def decide_round(self):
        """The first-named player wins."""
        for pairing in self.state.open_pairings:
            assert not await self.do(staff_actions.correct, pairing.number, "1-0")

    async def add_late(self, user):
        return await self.do(entrants.invite, entrant(user)) or await self.do(
            entrants.join, entrant(user), DECK
        )

    def told(self, words):
        return [notice for notice in self.notices if words in notice.text]


def points(model):
    return {row.player: row.points for row in standings.ranking(model.state)}
