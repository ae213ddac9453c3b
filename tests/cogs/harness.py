"""The real bot in simcord, driven by what is on screen. Nothing else in the tests touches simcord.

After every action it checks what simcord lets pass: that the interaction was answered, that nothing was
logged as an error, and that no request broke one of Discord's limits.
"""

import itertools
import logging
import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from random import Random

import discord
import simcord

from bot import Settings
from bot.client import Dependencies, Duelhall
from bot.demo import free_history
from bot.records.clock import HOUR, Clock
from bot.services.decks.runs import RunLimits
from bot.services.matches.apply_change import advanced
from bot.store.sets import pin
from cogs.match.screens.controls import WARNING, DraftCursor
from rules.ai.seat import random_picks
from rules.core.engine.questions import Kind
from rules.runner.match_runner import Change
from tests.bot.in_process import InlineWorker, quick_computers, read_set
from tests.cogs.installs import Installs
from tests.cogs.limits import BUTTON, GALLERY, SELECT, TEXT, check_limits, check_notifies, walk

MOST_MOVES = 10_000


def bare(label):
    """Without a choice's result and its warning sign."""
    return label.removesuffix(f" {WARNING}").partition(" · ")[0]


@dataclass
class Seen:
    """A message as it stands."""

    message: simcord.ResponseMessage

    @property
    def id(self):
        return self.message.id

    def _parts(self, kind):
        return [part for part in walk(self.message.components) if part["type"] == kind]

    @property
    def text(self):
        """Without the marks that only Discord reads."""
        text = re.sub(r"(?<!\\)<(/[a-z_ ]+):\d+>", r"\1", self.raw_text).replace("\u00a0", " ")
        return text.replace("**", "").replace("\\", "").replace("\u200b", "")

    @property
    def raw_text(self):
        return "\n".join([self.message.content, *(part["content"] for part in self._parts(TEXT))]).strip()

    @property
    def buttons(self):
        return {part["label"]: part.get("custom_id") for part in self._parts(BUTTON)}

    @property
    def all_buttons(self):
        return self._parts(BUTTON)

    @property
    def menus(self):
        return self._parts(SELECT)

    @property
    def alt_texts(self):
        return [item["description"] for part in self._parts(GALLERY) for item in part["items"]]

    @property
    def move_menus(self):
        return [menu for menu in self.menus if menu["custom_id"].startswith("menu:")]

    @property
    def move_buttons(self):
        return {label: each for label, each in self.buttons.items() if (each or "").startswith("pick:")}

    @property
    def move_ids(self):
        """For each move that is one button or one option of a menu, the id of a button that would make it."""
        found = {}
        for menu in (each for each in self.move_menus if each["max_values"] == 1):
            _, match_id, written, _ = menu["custom_id"].split(":")
            for each in menu["options"]:
                cursor = DraftCursor.parse(written).answered((int(each["value"]),))
                found[bare(each["label"])] = f"pick:{match_id}:{cursor}"
        return found | {bare(label): custom_id for label, custom_id in self.move_buttons.items()}

    @property
    def moves(self):
        return list(self.move_ids)

    @property
    def options(self):
        """Of all its menus: what each says under its label."""
        return {each["label"]: each.get("description", "") for menu in self.menus for each in menu["options"]}

    @property
    def has_decision(self):
        return bool(self.move_buttons or self.move_menus)


class Person:
    def __init__(self, hall, actor):
        self.hall, self.actor, self.id = hall, actor, actor.id
        self.screen = None
        """The private message that they are looking at."""
        self._form = None

    @property
    def token(self):
        """Of their latest interaction."""
        return [
            each.token for each in self.hall.env.backend.interactions.values() if each.user_id == self.id
        ][-1]

    async def _did(self, action):
        result = await action
        assert result.acknowledged
        self.hall.check()
        self._form = result if result.modal else None
        private = [each for each in (result.response, *result.followups) if each and each.ephemeral]
        if private:
            self.screen = Seen(private[-1])
        return self.screen

    async def slash(self, name, channel=None, /, **options):
        options = {key: value.actor if isinstance(value, Person) else value for key, value in options.items()}
        return await self._did(self.actor.slash(channel or self.hall.channel, name, **options))

    async def slash_in_dm(self, name, /, **options):
        return await self._did(self.hall.users[self.id].slash(name, **options))

    async def look_up_cards_in(self, text):
        message = await self.actor.send(self.hall.channel, text)
        return await self._did(self.actor.context_menu(self.hall.channel, "Look up cards", message))

    async def use_app_on(self, member, name):
        """From Apps, in the member's context menu."""
        return await self._did(self.actor.context_menu(self.hall.channel, name, member.actor))

    @property
    def form(self):
        """What the open form's fields hold."""
        boxes = (row["component"] for row in self._form.modal["components"])
        return {box["custom_id"]: box.get("value", "") for box in boxes}

    @property
    def form_examples(self):
        boxes = (row["component"] for row in self._form.modal["components"])
        return {box["custom_id"]: box.get("placeholder", "") for box in boxes}

    async def fill(self, **values):
        filled = {name: value for name, value in (self.form | values).items() if value}
        return await self._did(self.actor.submit_modal(self._form, filled))

    def menu(self, words):
        return next(menu for menu in self.screen.menus if words in menu["placeholder"])

    async def suggestions(self, command, option, typed, **filled):
        choices = await self.actor.autocomplete(self.hall.channel, command, option, typed, **filled)
        assert list(self.hall.env.backend.interactions.values())[-1].responded
        self.hall.check()
        return [choice["value"] for choice in choices]

    async def press(self, label, on=None):
        """A button, or else a menu's option."""
        seen = on or self.screen
        buttons = {bare(each): custom_id for each, custom_id in seen.move_buttons.items()} | seen.buttons
        if label in buttons:
            return await self._did(self.actor.click(seen.message, custom_id=buttons[label]))
        found = [
            (menu["custom_id"], each["value"])
            for menu in seen.menus
            for each in menu["options"]
            if label in (each["label"], bare(each["label"]))
        ]
        assert found, f"no {label!r} among {[*seen.buttons, *seen.options]} on:\n{seen.text}"
        custom_id, value = found[0]
        return await self._did(self.actor.select(seen.message, [value], custom_id=custom_id))

    async def press_beside(self, words):
        """The button next to the text that holds these words."""
        sections = [part for part in walk(self.screen.message.components) if "accessory" in part]
        (section,) = (part for part in sections if words in part["components"][0]["content"])
        return await self._did(
            self.actor.click(self.screen.message, custom_id=section["accessory"]["custom_id"])
        )

    async def select(self, menu, labels):
        options = list(menu["options"])
        values = [options.pop([each["label"] for each in options].index(label))["value"] for label in labels]
        return await self._did(self.actor.select(self.screen.message, values, custom_id=menu["custom_id"]))

    def send_press(self, custom_id, on=None, values=None):
        """Deliver a press without waiting, whatever the message shows by now, as a lagging client does."""
        backend, message = self.hall.env.backend, (on or self.screen).message
        data = {"custom_id": custom_id, "component_type": SELECT if values else BUTTON}
        record, payload = simcord.interactions.base_payload(
            backend,
            type=discord.InteractionType.component.value,
            channel_id=message.channel_id,
            guild_id=self.actor.guild.id,
            user_id=self.id,
            data=data | ({"values": values} if values else {}),
        )
        record.source_message_id = message.id
        stored = backend.get_message(message.channel_id, message.id)
        payload["message"] = dict(simcord.backend.serializers.message_payload(backend, stored))
        backend.emit("INTERACTION_CREATE", payload)
        return simcord.InteractionResult(self.hall.env, record)

    async def press_id(self, custom_id, on=None, values=None):
        async def sent():
            result = self.send_press(custom_id, on, values)
            await self.hall.env.settle()
            return result

        return await self._did(sent())

    async def open_hand(self):
        return await self.press("My hand", self.hall.board)

    async def move_at_random(self, rng):
        choice = rng.choice([*self.screen.move_buttons, *self.screen.move_menus])
        if isinstance(choice, str):
            return await self.press(choice)
        count = rng.randint(choice["min_values"], choice["max_values"])
        return await self.select(choice, [option["label"] for option in rng.sample(choice["options"], count)])


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(self.format(record))


class Hall:
    """A server with the bot, a channel and three members."""

    def __init__(self, env, settings):
        self.env, self.settings, self.users = env, settings, {}
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("duels")
        self.alice, self.bob, self.carol = (self.member(name) for name in ("Alice", "Bob", "Carol"))
        self.errors = _Errors()
        self._checked = 0

    def member(self, name, guild=None, roles=(), **traits):
        user = self.env.create_user(name, **traits)
        self.users[user.id] = user
        return Person(self, (guild or self.guild).add_member(user, roles=roles))

    def manager(self, name="Mona", guild=None):
        admins = (guild or self.guild).create_role(
            "Admins", permissions=discord.Permissions(manage_guild=True)
        )
        return self.member(name, guild, roles=[admins])

    def visit(self, person):
        """The same person on another server, and its channel."""
        guild = self.env.create_guild("Elsewhere")
        return Person(self, guild.add_member(self.users[person.id])), guild.create_text_channel("general")

    def leave(self, person):
        self.env.backend.remove_member(self.guild.id, person.id)

    def reveal_command(self, name):
        """As an admin can, under Integrations."""
        (command,) = (each for each in self.env.backend.commands[None].values() if each["name"] == name)
        self.guild.set_command_permissions(int(command["id"]), {self.guild.default_role: True})

    def file_of(self, seen, ending=".txt"):
        attachments = self.env.backend.get_message(seen.message.channel_id, seen.id).attachments
        (attachment,) = (each for each in attachments if each["filename"].endswith(ending))
        return self.env.backend.cdn.get(attachment["url"])

    @property
    def files_kept(self):
        return len(self.env.backend.cdn._blobs)

    @property
    def computer(self):
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    def deny(self, **permissions):
        """Move to a new channel in which the bot lacks these permissions."""
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(permissions, False))
        self.channel = self.guild.create_text_channel("limited", overwrites={self.env.bot.user: overwrite})

    @asynccontextmanager
    async def without(self, **permissions):
        """Take these permissions from the bot for a while, in the channel."""
        backend = self.env.backend
        denied = discord.Permissions(**permissions).value
        backend.set_overwrite(
            self.channel.id, simcord.backend.models.Overwrite(backend.bot_user.id, 1, 0, denied)
        )
        await self.settle()
        yield
        backend.delete_overwrite(self.channel.id, backend.bot_user.id)
        await self.settle()

    def check(self):
        assert not self.errors.records, "\n".join(self.errors.records)
        requests = self.env.http_requests
        for request in requests[self._checked :]:
            check_limits(request.json)
            if request.method == "POST" and request.path.endswith("/threads"):
                parent = self.env.backend.channels[int(request.path.split("/")[2])]
                in_news = parent.type == discord.ChannelType.news.value
                assert in_news == (request.json["type"] == discord.ChannelType.news_thread.value)
            check_notifies(request.method, request.json, partial(self._may_mention, request.path))
        self._checked = len(requests)

    def forget_requests(self):
        """Frees what simcord keeps of the requests so far."""
        self.check()
        free_history(self.env)
        self._checked = 0

    def _may_mention(self, path, role_id):
        channel = self.env.bot.get_channel(int(path.split("/")[2]))
        allowed = channel.permissions_for(channel.guild.me)
        return channel.guild.get_role(role_id).mentionable or allowed.mention_everyone

    @property
    def public(self):
        """The public messages of the channel and its threads, oldest first."""
        messages = [
            Seen(simcord.ResponseMessage(self.env, message))
            for channel in (self.channel, *self.channel.threads)
            for message in self.env.backend.messages.get(channel.id, {}).values()
        ]
        return sorted((seen for seen in messages if not seen.message.ephemeral), key=lambda seen: seen.id)

    @property
    def boards(self):
        return [seen for seen in self.public if {"Log", "My hand"} <= set(seen.buttons)]

    @property
    def board(self):
        return self.boards[-1]

    def mentions(self, person):
        return [seen for seen in self.public if f"<@{person.id}>" in seen.raw_text]

    def pings(self, person):
        bodies = [request.json for request in self.env.http_requests if isinstance(request.json, dict)]
        return sum(person.id in body.get("allowed_mentions", {}).get("users", ()) for body in bodies)

    def fail_next(self, method, path, status, code=0, times=1):
        assert code != 30046 or status == 429, "Discord sends 30046 as a 429"
        self.env.inject_error(method, path, status=status, code=code, times=times)

    @asynccontextmanager
    async def failing(self, method, path, status, code=0):
        self.fail_next(method, path, status, code, times=None)
        fault = self.env.backend.faults[-1]
        yield
        self.env.backend.faults.remove(fault)

    @asynccontextmanager
    async def outage(self):
        """The server is unavailable, on a gateway that stays up."""
        backend = self.env.backend
        async with self.failing("*", "/channels/*", 503):
            backend.emit("GUILD_DELETE", {"id": str(self.guild.id), "unavailable": True})
            await self.settle()
            yield
        await self.list_the_server()

    def reconnect(self):
        """READY lists every server as unavailable, with no channels, until `list_the_server`."""
        self.env.bot._connection._add_guild_from_data({"id": str(self.guild.id), "unavailable": True})

    def lock(self, thread_id):
        backend = self.env.backend
        thread = backend.channels[thread_id]
        thread.thread_metadata.locked = True
        backend.emit("THREAD_UPDATE", dict(simcord.backend.serializers.thread_payload(backend, thread)))

    async def start_thread(self, *, private=False, with_bot=True):
        """A member's own. Discord tells a bot nothing of a private thread that it is not in."""
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = self.env.backend.create_thread(
            self.channel.id, "Ours", self.alice.id, type=kind.value, broadcast=with_bot
        )
        await self.settle()
        return next(each for each in self.channel.threads if each.id == thread.id)

    def is_archived(self, thread_id):
        return self.env.backend.channels[thread_id].thread_metadata.archived

    async def list_the_server(self):
        backend = self.env.backend
        payload = simcord.backend.serializers.guild_create_payload(backend, backend.guilds[self.guild.id])
        backend.emit("GUILD_CREATE", {**payload, "unavailable": False})
        await self.settle()

    def direct_messages(self, person):
        backend = self.env.backend
        return [
            Seen(simcord.ResponseMessage(self.env, message))
            for channel in backend.channels.values()
            if channel.guild_id is None and person.id in channel.recipient_ids
            for message in backend.messages.get(channel.id, {}).values()
        ]

    def delete(self, seen):
        self.env.backend.delete_message(seen.message.channel_id, seen.id)

    async def settle(self):
        await self.env.settle()
        self.check()

    def cog(self, kind):
        return next(each for each in self.env.bot.cogs.values() if isinstance(each, kind))

    def _stop_timers(self):
        self.env.bot.scheduler.timer.cancel()
        self.env.bot.scheduler.hourly_timer.cancel()

    async def kill(self):
        """The process ends with no chance to tidy up."""
        self._stop_timers()
        with self.env.time_context():
            await self.env.bot.release()

    async def wait(self, seconds):
        """Jump ahead, and run each timer once. Running every tick of a day would take minutes."""
        self._stop_timers()
        await self.env.advance_time(seconds)
        with self.env.time_context():  # a fixture or a benchmark would otherwise give them the real date
            if seconds >= HOUR:
                await self.env.bot.scheduler.hourly_timer()
            await self.env.bot.scheduler.tick()
        await self.settle()

    async def restart(self, down_for=0, **dependencies):
        """A new process on the same file, with these changes to its `Dependencies`."""
        old = self.env.bot
        await self.kill()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(Duelhall(self.settings, replace(old.dependencies, **dependencies)))
        await self.settle()

    async def start(self, game="vcard", decks=("Undertow", "Wildfire"), **options):
        """Alice challenges Bob, he accepts, and both open their hands."""
        await self.alice.slash("play", game=game, opponent=self.bob, deck=decks[0], **options)
        await self.bob.press("Accept", self.public[-1])
        await self.bob.press(decks[1])
        await self.alice.open_hand()
        await self.bob.open_hand()

    async def arrange(self, position, **options):
        """Start a match, and have the bot restart into a position from a game's scenario harness."""
        match = position.sitting.match
        await self.start(match.game.key, [deck.name for deck in match.game.starters[:2]], **options)
        bot, change = self.env.bot, Change.of(match)
        record = (await bot.matches.get(1)).record.but(sets=match.pool.digests)
        async with bot.store.transaction() as sql:
            await pin(sql, match.pool.sets)
        for seat in (0, 1):
            record = record.with_seat(seat, clock=Clock(record.terms.pace.limits.bank), read_to=record.events)
        await bot.store.run("DELETE FROM moves")
        await bot.store.matches.commit(advanced(record, change, bot.game_time.now()), change, [change.frame])
        await self.restart()
        await self.alice.open_hand()
        await self.bob.open_hand()

    async def play_out(self, match_id=1, *, move=None, until=lambda match: False, seed=0):
        """Play a match to its end, or until it is as wanted, and return it.

        `move` and `until` are given the match. By default the moves are random, and skip Discord.
        """
        move = move or directly(at_random(Random(seed)))
        for _ in range(MOST_MOVES):
            match = await self.env.bot.matches.get(match_id)  # afresh, as a move may restart the bot
            if match.record.finished or until(match):
                return match
            await move(match)
        raise AssertionError(f"Match {match_id} did not end.")

    @property
    def over(self):
        return bool({"Rematch", "My league"} & set(self.board.buttons))

    def to_move(self, *people):
        return next(each for each in people or (self.alice, self.bob) if each.screen.has_decision)


def seeds(word):
    numbers = itertools.count()
    return lambda: f"{word} {next(numbers)}"


def at_random(rng):
    """Answers a seat's question, as a computer player does."""

    async def think(match, seat):
        question = match.question(seat)
        # Random steps by hand keep undoing each other, so after one the menu's last choice closes it.
        if question.kind is Kind.BY_HAND and match.state.open_steps:
            return (len(question.options) - 1,)
        return random_picks(question, rng)

    return think


def directly(think):
    """A move that skips Discord, which is far quicker than pressing. The next tick shows it."""

    async def move(match):
        runner = match.runner
        (seat, _), *_ = runner.view(None).waiting
        hint = await runner.hint(seat, runner.sequence(seat), (), think)
        await runner.choose(seat, runner.sequence(seat), hint.path)
        await runner.play_computers()

    return move


async def open_hall(folder, monkeypatch):
    # simcord polls for a settled bot every 50 ms, which would make a whole match take a minute.
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda _: 0.001))
    channels = simcord.backend.models.channel  # it does not know an announcement channel's threads
    monkeypatch.setattr(
        channels, "THREAD_TYPES", (*channels.THREAD_TYPES, discord.ChannelType.news_thread.value)
    )
    dependencies = Dependencies(
        new_seed=seeds("test"),
        pick_starter=lambda decks: decks[0],
        computers=quick_computers,
        drawing_worker=lambda: None,
        analysis_worker=InlineWorker,
        check_set=read_set,
        run_limits=RunLimits("random", games=4),
        burst=10**6,
        suggest_seconds=60,
    )
    settings = Settings(database=folder / "duelhall.db", user_limit=10**9, server_limit=10**9)
    env = simcord.Env(Duelhall(settings, dependencies), settle_timeout=60)
    installs = Installs(env, monkeypatch)
    await env.start()
    hall = Hall(env, settings)
    hall.installs = installs
    await env.settle()
    logging.getLogger().addHandler(hall.errors)
    return hall


async def close_hall(hall):
    logging.getLogger().removeHandler(hall.errors)
    await hall.env.shutdown()
    await hall.env.bot.release()
    hall.env.raise_errors()
