"""A seeded monkey. It makes mischief, and also plays, which gives the mischief more to spoil."""

import itertools
from collections import Counter
from random import Random

import discord

from bot.records.leagues import Style
from rules.games import GAMES
from tests.cogs.harness import seeds
from tests.cogs.leagues import plain_role
from tests.cogs.monkey import oddities as odd
from tests.cogs.monkey.hands import Hands
from tests.cogs.monkey.play import Player
from tests.cogs.monkey.watch import MARK, Watch
from tests.cogs.monkey.wire import User, controls_on
from tests.cogs.own_sets import as_played_in, own_cards, sheet

WAITS = (5, 5, 40, 40, 40, 200, 200, 1000, 4000, 90_000, 700_000)


class Monkey(Player):
    def __init__(self, hall, seed, monkeypatch):
        self.hall, self.seed, self.rng = hall, seed, Random(seed)
        monkeypatch.setattr(hall, "check", lambda: None)  # the watch notes a fault and goes on
        idle = hall.guild.create_role("Idle")
        self.watch = Watch(hall, (f"<@{hall.carol.id}>", f"<@&{idle.id}>", "@everyone", "@here"), monkeypatch)
        self.hands = Hands(hall, self.watch, self.rng, monkeypatch)
        self.depth = Counter()
        """How far it got: matches, leagues and restarts."""
        self._styles = itertools.islice(itertools.cycle(Style), seed % len(Style), None)
        self._gather()

    def _gather(self):
        hall, rng = self.hall, self.rng
        names = iter(rng.sample([*odd.NAMES, *self.watch.bystanders[:2]], 8))
        no_files = {hall.env.bot.user: discord.PermissionOverwrite(attach_files=False)}
        away = hall.env.create_guild("**@everyone** `away`")
        channels = {
            guild: [guild.create_text_channel("text", overwrites=no_files), guild.create_text_channel("art")]
            for guild in (hall.guild, away)
        }

        def member(guild, *roles):
            person = hall.member(f"user{len(hall.users)}", guild, roles, global_name=next(names))
            self.hands.members[guild.id].append(person.actor)
            return User(person.actor, channels[guild], guild.id)

        def manager(guild):
            role = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
            self.hands.roles[guild.id] += [role, guild.default_role]
            return member(guild, role)

        self.judges = hall.guild.create_role("Judges")
        self.plain_role = plain_role(hall, "@everyone **plays**")
        self.hands.roles[hall.guild.id] += [self.judges, self.plain_role]
        self.players = [member(hall.guild) for _ in range(4)]
        self.manager, self.judge = manager(hall.guild), member(hall.guild, self.judges)
        first = hall.users[self.players[0].id]
        abroad = [manager(away), User(away.add_member(first), channels[away], away.id)]
        self.users = [*self.players, self.manager, self.judge, member(hall.guild), *abroad]
        self.users.append(User(first, [first.dm_channel], None))
        stranger = hall.env.create_user("Nowhere")
        for guild in channels:
            self.hands.members[guild.id] += [hall.computer, stranger]

    async def set_up(self):
        """Staff, a set of the server's own for each game, and decks with its cards played by hand."""
        await self.hall.restart(new_seed=seeds(f"monkey {self.seed}"))
        await self.hands.run(self.manager, "staff setup", judge_role=self.judges)
        for game in GAMES.values():
            await self.hands.run(self.manager, "sets add", game=game.key, file=("Harbour.csv", sheet(game)))
            cards = [card for card in await own_cards(self.hall, game) if not card.look_up_only]
            cards.sort(key=lambda card: not card.by_hand)
            for player in self.players:
                deck = game.deck_around((await as_played_in(self.hall, game)).pool, cards, self.rng)
                listing = ("deck.txt", "\n".join(deck.cards).encode())
                await self.hands.run(player, "deck import", file=listing, name=self.watch.mark(player.id))

    async def play(self, interactions):
        habits = {
            self.move: 5,
            self.explore: 8,
            self.press_in_public: 5,
            self.press_stale: 5,
            self.forge: 20,
            self.command: 20,
            self.type_oddly: 8,
            self.start_match: 0.3,
            self.dither: 0.6,
            self.negotiate: 0.8,
            self.paste_a_deck: 0.5,
            self.try_a_deck: 0.5,
            self.start_league: 0.3,
            self.play_in_league: 1.5,
            self.set_up_from_the_form: 0.3,
            self.plan_a_match: 0.8,
            self.renew_a_league: 0.3,
            self.wait: 0.4,
            self.restart: 0.15,
        }
        await self.set_up()
        await self.start_league()
        while self.hands.tried.total() < interactions:
            await self.rng.choices(list(habits), list(habits.values()))[0]()
        await self._take_stock()

    async def explore(self):
        user = self.rng.choice(self.users)
        if user.screens and self.rng.random() < 0.3:
            user.screens.append(self.rng.choice(user.screens))
        await self._wander(user)

    async def press_in_public(self):
        user = self.rng.choice(self.users)
        if controls := self.public(user):
            await self.hands.press(user, self._novel(controls, lambda control: control.action))

    def _remembered(self, action):
        return self.rng.choice(self.hands.seen[action][-self.rng.choice((3, 1000)) :])

    async def press_stale(self):
        await self.hands.press(*self._remembered(self._novel(list(self.hands.seen), str)))

    async def forge(self):
        """A real id with a part changed or in another's hands, or one that is made up."""
        rng, action = self.rng, self.rng.choice(list(self.watch.handlers))
        user = rng.choice(self.users)
        if action in self.hands.seen and rng.random() < 0.8:
            owner, control = self._remembered(action)
            user = rng.choice((owner, owner, user))
            arguments = MARK.sub("", control.part["custom_id"]).split(":")[1:]
            values = [option["value"] for option in control.part.get("options", ())][:2]
        else:
            arguments, values = (
                [rng.choice(("0", "1", "1", "2", "vcard")) for _ in self.watch.handlers[action]],
                [],
            )
        if arguments and rng.random() < 0.75:
            at = rng.randrange(len(arguments))
            arguments[at] = rng.choice((odd.mutated(rng, arguments[at]), rng.choice(odd.ARGUMENTS)))
        if rng.random() < 0.05:
            action, arguments = rng.choice(((action, arguments[1:]), (action, [*arguments, "1"]), ("é", [])))
        odd_values = [self.hands.odd_text()[:100]], rng.sample(odd.ARGUMENTS, 2), values * 2, []
        values = rng.choice(
            (values[:1], [odd.mutated(rng, each) for each in values[:1]], rng.choice(odd_values))
        )
        on = [control for message in user.screens[-1:] for control in controls_on(message)][:1]
        if on := on + self.public(user)[-1:]:
            await self.hands.press(user, rng.choice(on), ":".join((action, *arguments))[:100], values)

    async def command(self):
        command = self._novel(list(self.hands.wire.commands.values()), lambda each: f"/{each.name}")
        users = [user for user in self.users if user.guild_id or command.works_in_dms]
        usual = (
            self.manager if command.root.get("default_member_permissions") else self.rng.choice(self.players)
        )
        user = usual if self.rng.random() < 0.7 else self.rng.choice(users)
        await self.hands.run_anyhow(user, command, oddness=self.rng.choice((0, 0.3, 0.9)))
        if command.name == "staff block" and self.rng.random() < 0.9:  # or soon nobody could play
            for player in self.players:
                await self.hands.run(self.manager, "staff unblock", member=player.actor, why="Forgiven")
        elif not self.hands.last_refused:
            await self._wander(user)

    async def type_oddly(self):
        user, commands = self.rng.choice(self.users), self.hands.wire.commands.values()
        boxes = [
            (command, option["name"])
            for command in commands
            for option in command.options
            if option.get("autocomplete") and (user.guild_id or command.works_in_dms)
        ]
        typed = self.rng.choice(("", self.hands.odd_text()[:100], self.hands.odd_text()))
        await self.hands.suggest(user, *self.rng.choice(boxes), typed, {})

    async def wait(self):
        seconds = self.rng.choice(WAITS)
        await self._unprompted(f"waiting {seconds} s", self.hall.wait(seconds))

    async def restart(self):
        self.depth["restarts"] += 1
        await self._unprompted("a restart", self.hall.restart(self.rng.choice((0, 600))))

    async def _unprompted(self, doing, happening):
        await happening
        await self.watch.check(doing)

    async def _take_stock(self):
        for record in (match.record for match in await self._rooms()):
            ending = "played out" if record.played_out else "ended early" if record.finished else "unfinished"
            self.depth[f"{record.terms.game} matches {ending}"] += 1
            self.depth["matches against the computer"] += record.against_computer
            self.depth["league games"] += record.league is not None
        for league in await self.hall.env.bot.store.leagues.of_server(self.hall.guild.id):
            self.depth[f"{league.style.value} leagues {league.phase.value}"] += 1
