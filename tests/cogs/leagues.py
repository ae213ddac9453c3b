"""A league with an organiser and entrants, driven from the screen."""

import json
from contextlib import asynccontextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

import discord

from bot.services.matches.apply_change import REDRAW_WITHIN

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy")


def at(written, zone="UTC"):
    """The Unix time of a date and a time of day in 2026. simcord's clock starts on Thursday 1 January."""
    return int(datetime.fromisoformat(f"2026-{written}").replace(tzinfo=ZoneInfo(zone)).timestamp())


def now():
    return discord.utils.utcnow().timestamp()


async def until(hall, timestamp):
    """Time passes with the bot up, so each league acts when it is due."""
    while (left := timestamp - now()) > 0.001:
        ((due,),) = await hall.env.bot.store.run("SELECT min(due_at) FROM leagues")
        await hall.wait(left if due is None else min(left, max(0.01, due - hall.env.bot.game_time.now())))
    await hall.wait(0.01)


def plain_role(hall, name):
    return hall.guild.create_role(name, permissions=discord.Permissions.none())


@asynccontextmanager
async def without(hall, **permissions):
    """Takes these permissions from the bot's role for a while."""
    role = hall.env.bot.get_guild(hall.guild.id).me.top_role
    allowed = role.permissions.value
    hall.env.backend.edit_role(
        hall.guild.id, role.id, {"permissions": allowed & ~discord.Permissions(**permissions).value}
    )
    await hall.settle()
    yield
    hall.env.backend.edit_role(hall.guild.id, role.id, {"permissions": allowed})
    await hall.settle()


def holders(hall, role):
    members = hall.env.backend.guilds[hall.guild.id].members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


def scheduled(hall):
    """The server's scheduled events, by name: when each starts and ends."""
    return {
        each.name: tuple(
            round(datetime.fromisoformat(time).timestamp())
            for time in (each.scheduled_start_time, each.scheduled_end_time)
        )
        for each in hall.env.backend.guilds[hall.guild.id].scheduled_events.values()
    }


class Event:
    def __init__(self, hall, organiser, name, people):
        self.hall, self.organiser, self.name, self.people = hall, organiser, name, people
        self.id = None

    @classmethod
    async def create(cls, hall, players=4, name="Cup", start=True, people=None, **options):
        people = people or {each: hall.member(each) for each in NAMES[:players]}
        event = cls(hall, hall.manager(), name, people)
        assert "is open" in (await event.organiser.slash("staff league create", name=name, **options)).text
        event.id = max(league.id for league in await hall.env.bot.store.leagues.of_server(hall.guild.id))
        for person in people.values():
            await event.join(person)
        if start and options.get("format") != "ladder":
            await event.staff("league advance")
        return event

    def __getitem__(self, name):
        return self.people[name]

    @property
    def home(self):
        (seen,) = (each for each in self.hall.public if each.text.startswith(f"## {self.name}\n"))
        return seen

    def notices(self, words):
        return [
            seen
            for seen in self.hall.public
            if seen.text.startswith(f"📣 {self.name} · ") and words in seen.text
        ]

    async def join(self, person, on=None):
        picker = await person.press("Pick my deck" if on else "Join", on or self.home)
        return await person.press(next(iter(picker.buttons)))

    async def offer(self, name, *times, zone="UTC"):
        await self[name].slash("league offer", league=self.name)
        return await self[name].fill(
            **dict(zip(("first", "second", "third"), times, strict=False)), zone=zone
        )

    async def agree(self, one, other, time, zone="UTC"):
        await self.offer(one, time, zone=zone)
        return await self[other].press("Accept A", self.notices(f"{one} offers")[-1])

    async def mine(self, name):
        return await self[name].slash("league show", league=self.name)

    async def staff(self, command, **options):
        named = {} if command.startswith("match") else {"league": self.name}
        return await self.organiser.slash(f"staff {command}", **named, **options)

    async def exported(self):
        return json.loads(self.hall.file_of(await self.staff("league export"), ".json"))

    async def state(self):
        return await self.hall.env.bot.leagues.state(self.id)

    async def pairs(self):
        """The undecided matches, by name."""
        state = await self.state()
        return [tuple(map(state.name, pairing.players)) for pairing in state.open_pairings]

    async def on_paper(self, winner, loser, score="1-0", **options):
        await self[winner].slash("league report", score=score, league=self.name, **options)
        return await self[loser].press("Confirm", self.notices("Is that right?")[-1])

    async def finish_round_on_paper(self):
        """Whoever is first in the alphabet wins."""
        for pair in await self.pairs():
            await self.on_paper(*sorted(pair))

    async def correct(self, words, score):
        match = (await self.organiser.suggestions("staff match result", "match", words))[0]
        return await self.staff("match result", match=match, score=score, why="The slip says so")

    async def match_of(self, name):
        (pairing,) = (each for each in (await self.state()).open_for(self[name].id) if each.match_id)
        return await self.hall.env.bot.matches.get(pairing.match_id)

    async def concede(self, name):
        await self[name].slash("league play", league=self.name)
        if "Options" not in self[name].screen.buttons:
            await self[name].slash("league play", league=self.name)
        for label in ("Options", "Concede", "Yes, concede"):
            await self[name].press(label)

    async def play_out(self, name, seed=0):
        """The game is started by a press, and its moves skip Discord. A tick finds its end."""
        await self[name].press("Play my match", self.home)
        match = await self.hall.play_out((await self.match_of(name)).record.id, seed=seed)
        await self.hall.wait(REDRAW_WITHIN)
        return match.record
