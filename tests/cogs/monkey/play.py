"""The monkey's better nature: it plays matches and leagues as people would, from what is on screen."""

from collections import Counter

from bot.records.clock import HOUR
from bot.records.leagues import Style
from bot.services.matches import computers
from rules.games import GAMES
from tests.cogs.monkey.wire import controls_on

MOVES = ("pick", "menu")
ONWARD = ("Done", "Accept")
"""Left to chance, a card played by hand would hardly ever be finished."""
ANSWERS = ("undo_allow", "undo_refuse", "draw_accept", "draw_refuse", "call_agree", "rule_steps", "rule_end")


class Player:
    """`Monkey` gives it a hall, hands, dice and people."""

    def _novel(self, things, name):
        """One of them, most likely one that has seldom worked."""
        counts = Counter(map(name, things))
        weights = [1 / counts[name(each)] / (1 + self._familiarity(name(each))) ** 2 for each in things]
        return self.rng.choices(things, weights)[0]

    def _familiarity(self, name):
        return self.hands.reached[name] + self.hands.tried[name] / 5

    def _at(self, guild_id):
        return [user for user in self.users if user.guild_id == guild_id]

    def public(self, user, *actions):
        messages = self.hands.wire.public(user.guild_id) if user.guild_id else []
        found = [control for message in messages for control in controls_on(message)]
        return [control for control in found if not actions or control.action in actions]

    async def _follow(self, user, *actions):
        """Press one of these on the user's newest screen, if it has any."""
        controls = controls_on(user.screens[-1]) if user.screens else []
        if controls := [each for each in controls if not actions or each.action in actions]:
            await self.hands.press(user, self._novel(controls, lambda control: control.action))
        return bool(controls)

    async def _wander(self, user):
        while await self._follow(user) and self.rng.random() < 0.65:
            pass

    async def _pass_round(self, control):
        """Until it finds someone who may press it."""
        users = self._at(self.hands.wire.backend.channels[control.message.channel_id].guild_id)
        for user in self.rng.sample(users, len(users)):
            await self.hands.press(user, control)
            if not self.hands.last_refused:
                await self._follow(user)
                return

    async def _rooms(self):
        numbers = dict.fromkeys(each.part["custom_id"] for each in self.public(self.manager, "hand"))
        return [await self.hall.env.bot.matches.get(int(each.partition(":")[2])) for each in numbers]

    async def move(self):
        """A few moves, most often in the match that has got furthest, so that some are played out."""
        live = [match for match in await self._rooms() if not (match.record.finished or match.record.holds)]
        if not live:
            await self.start_match()
            return
        furthest = max(live, key=lambda match: match.record.turn)
        match = furthest if self.rng.random() < 0.8 else self.rng.choice(live)
        for _ in range(self.rng.choice((*[1, 2, 4] * 5, 100))):
            waiting = [seat.player.user_id for seat in match.record.seats if seat.clock.since is not None]
            if user := next((each for each in self._at(match.record.guild_id) if each.id in waiting), None):
                await self._move_in(match, user)

    async def _move_in(self, match, user):
        starts = tuple(f"{action}:{match.record.id}:" for action in MOVES)
        on_screen = controls_on(user.screens[-1]) if user.screens else []
        if moves := [each for each in on_screen if each.part["custom_id"].startswith(starts)]:
            onward = [each for each in moves if each.part.get("label") in ONWARD and self.rng.random() < 0.5]
            await self.hands.press(user, self.rng.choice(onward or moves))
            if match.record.terms.by_hand and match.runner.view(None).open_steps:
                self.depth["moves with a step by hand open"] += 1
                if self.rng.random() < 0.15:
                    await self._dispute(match, user)
        else:
            await self._open_hand(user, match)

    async def _open_hand(self, user, match):
        await self.hands.press(user, self.public(user, "hand")[-1], f"hand:{match.record.id}")

    async def _dispute(self, match, doer):
        other = match.record.seats[1 - match.record.seat_of(doer.id)].player.user_id
        for user in (each for each in self._at(doer.guild_id) if each.id == other):
            await self._open_hand(user, match)
            while await self._follow(user, "object", "objections", "call") and self.rng.random() < 0.7:
                pass
            if rulings := self.public(self.judge, "rule_stand", "rule_steps", "rule_undo", "call_agree"):
                await self.hands.press(
                    self.rng.choice((self.judge, self.judge, doer)), self.rng.choice(rulings)
                )
                await self._follow(self.judge, "rule_undo")

    async def start_match(self):
        (host, guest), game = self.rng.sample(self.players, 2), self.rng.choice(list(GAMES))
        pace = self.rng.choice(("live", "slow", "slow"))
        if self.rng.random() < 0.3:
            await self.hands.run(host, "play", game=game, computer=self.rng.choice(computers.LEVELS))
        else:
            rated = self.rng.random() < 0.3
            await self.hands.run(host, "play", game=game, opponent=guest.actor, pace=pace, rated=rated)
        await self._follow(host, "deck", "own_deck")
        for user in (guest, host):  # cards played by hand send the challenge back to its host
            if offers := self.public(user, "accept"):
                await self.hands.press(user, offers[-1])
                await self._follow(user, "deck", "own_deck")

    async def dither(self):
        """A challenge to anyone, with nothing decided."""
        host = self.rng.choice(self.players)
        await self.hands.run(host, "play")
        await self._follow(host, "switch_game", "deck_primer")
        await self._follow(host, "decks")
        await self._follow(host, "deck")
        if controls := self.public(host, "solo", "withdraw", "decline"):
            await self._pass_round(self.rng.choice(controls))

    async def negotiate(self):
        """Ask for something in the newest match, and have it answered."""
        for match in [each for each in await self._rooms() if not each.record.finished][-1:]:
            user = self.rng.choice(
                [each for each in self.players if match.record.seat_of(each.id) is not None] or self.players
            )
            await self._move_in(match, user)
            await self._move_in(match, user)
            if not await self._follow(user, "undo"):
                await self._follow(user, "options")
                await self._follow(user, "draw_offer", "call")
        if controls := self.public(self.manager, *ANSWERS):
            await self._pass_round(self._novel(controls, lambda control: control.action))

    async def paste_a_deck(self):
        user = self.rng.choice(self.users)
        await self.hands.run(user, "deck import")
        await self._wander(user)

    async def try_a_deck(self):
        user, game = self.rng.choice(self.users), self.rng.choice(list(GAMES.values()))
        await self.hands.run(user, "deck show", name=self.rng.choice(game.starters).name)
        await self._follow(user, "deck_test", "deck_share")
        await self._wander(user)

    async def start_league(self):
        style, name = next(self._styles), f"{self.rng.randrange(999)} {self.hands.odd_text()}"[:40]
        start = {"starts_in": "30m"} if self.rng.random() < 0.4 and style is not Style.LADDER else {}
        if style is not Style.LADDER and self.rng.random() < 0.6:
            start |= {
                "repeat": True,
                "deck_change": "between rounds",
                "entrant_role": self.plain_role,
                "cap": 3,
            }
            start |= {"round_days": "daily"} if self.rng.random() < 0.5 else {}
        game, best_of = self.rng.choice(list(GAMES)), self.rng.choice((1, 1, 3))
        await self.hands.run(
            self.manager,
            "staff league create",
            name=name,
            format=style.value,
            game=game,
            best_of=best_of,
            **start,
        )
        if self.hands.last_refused:
            return
        for user in self.rng.sample(self.players, self.rng.randint(3, 4)):
            for control in self.public(user, "lg_join")[-1:]:
                await self.hands.press(user, control)
                await self._follow(user, "lg_pick", "lg_own_deck")
        if self.rng.random() < 0.7:
            await self.hands.run(self.manager, "staff league advance", league=name)

    async def play_in_league(self):
        user = self.rng.choice(self.players)
        if controls := self.public(user, "lg_me"):
            await self.hands.press(user, self.rng.choice(controls))
            await self._follow(
                user, "lg_play", "lg_paper", "lg_check_in", "lg_confirm", "lg_dispute", "lg_decline"
            )
        if controls := self.public(user, "lg_confirm", "lg_dispute", "lg_decline", "lg_check_in")[-2:]:
            await self._pass_round(self.rng.choice(controls))
        rival, ladder = self.rng.choice(self.players), await self._running_ladder()
        if ladder:
            await self.hands.run(user, "league challenge", opponent=rival.actor, league=ladder)

    async def set_up_from_the_form(self):
        await self.hands.run(self.manager, "staff league create")
        for actions in (["lg_presets"], ["lg_form"], ["lg_meant", "lg_form"], ["lg_edit"], ["lg_meant"]):
            await self._follow(self.manager, *actions)

    async def plan_a_match(self):
        leagues = self.hall.env.bot.leagues
        states = [await leagues.state(each.id) for each in await leagues.running(self.hall.guild.id)]
        playing = [(state, user) for state in states for user in self.players if state.open_for(user.id)]
        for state, user in self.rng.sample(playing, min(1, len(playing))):
            await self.hands.run(user, "league show", league=f"#{state.league.id}")
            await self._follow(user, "lg_times")
            if self.rng.random() < 0.3:
                await self.hands.run(user, "league offer", league=f"#{state.league.id}")
        for control in self.public(self.manager, "lg_accept")[-1:]:
            await self._pass_round(control)
            wait = (
                int(control.part["custom_id"].rpartition(":")[2])
                - self.hall.env.backend.clock.now().timestamp()
            )
            if 0 < wait < 3 * HOUR:
                await self._unprompted("waiting for an agreed time", self.hall.wait(wait + 1))
        for control in self.public(self.manager, "lg_here")[-1:]:
            await self._pass_round(control)

    async def renew_a_league(self):
        started = [each for each in await self.hall.env.bot.leagues.running(self.hall.guild.id) if each.round]
        for league in self.rng.sample(started, min(1, len(started))):
            await self.hands.run(self.manager, "staff league publish", league=f"#{league.id}")
            await self.hands.run(
                user := self.rng.choice(self.players), "league decks", league=f"#{league.id}"
            )
            await self._wander(user)
            await self.hands.run(self.manager, "staff league end", league=f"#{league.id}", why="Enough")
            if self.rng.random() < 0.5:
                await self.hands.run(self.manager, "staff league next_season", league=f"#{league.id}")
        for action in ("lg_next", "lg_again", "lg_again", "lg_seasons"):
            for control in self.public(self.manager, action)[-1:]:
                await self._pass_round(control)

    async def _running_ladder(self):
        leagues = await self.hall.env.bot.store.leagues.of_server(self.hall.guild.id)
        return next((f"#{each.id}" for each in leagues if each.is_ladder and not each.over), None)
