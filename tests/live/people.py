"""Members of the stub's server, who act only on what is on their screens."""

import asyncio

import discord

from tests.live import world
from tests.live.world import CHANNEL_ID

PATIENCE = 8
"""Seconds that someone waits for an answer before trying again."""

_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Member:
    def __init__(self, stub, user_id, *, manager=False):
        self.stub, self.id = stub, user_id
        self.permissions = world.GRANTED | discord.Permissions(manage_guild=manager)
        self.screen = None
        self.presses = []
        self.patience = PATIENCE

    async def _send(self, channel_id, kind, data, message=None):
        """Returns what they are then shown, or None if nothing came."""
        await self.stub.connected.wait()
        press = self.stub.interact(self.id, channel_id, kind, data, message, self.permissions)
        self.presses.append(press)
        done, _ = await asyncio.wait([press.answered], timeout=self.patience)
        self.screen = press.answered.result() if done else None
        return self.screen

    async def slash(self, name, /, **values):
        root, *path = name.split()
        members = {str(each.id): each.id for each in values.values() if isinstance(each, Member)}
        options = [
            {"name": key, "type": 6, "value": str(value.id)}
            if isinstance(value, Member)
            else {"name": key, "type": _OPTION_TYPES[type(value)], "value": value}
            for key, value in values.items()
        ]
        for depth, part in enumerate(reversed(path), 1):
            options = [{"name": part, "type": depth, "options": options}]
        resolved = {
            "users": {key: world.user_payload(each) for key, each in members.items()},
            "members": {key: world.member_payload(each) for key, each in members.items()},
        }
        return await self._send(
            CHANNEL_ID, 2, {"id": "1", "type": 1, "name": root, "options": options, "resolved": resolved}
        )

    async def use(self, custom_id, on=None, values=None):
        on = on or self.screen
        data = {"custom_id": custom_id, "component_type": 3 if values else 2} | (
            {"values": values} if values else {}
        )
        return await self._send(on.channel_id, 3, data, on)

    async def press(self, label, on=None):
        return await self.use((on or self.screen).buttons[label], on)

    @property
    def moves(self):
        controls = self.screen.controls if self.screen else ()
        return [each for each in controls if each["custom_id"].startswith(("pick:", "menu:"))]

    async def move(self, rng):
        control = rng.choice(self.moves)
        if "options" not in control:
            return await self.use(control["custom_id"])
        picked = rng.sample(control["options"], rng.randint(control["min_values"], control["max_values"]))
        return await self.use(control["custom_id"], values=[each["value"] for each in picked])

    async def find_match(self):
        """Opens their panel by way of /matches, which needs no board. False once they have no match."""
        listing = await self.slash("matches")
        if listing and "My hand" in listing.buttons:
            await self.press("My hand")
        return not (listing and "no match under way" in listing.text)


class Pair:
    """Two members with a match between them."""

    def __init__(self, stub, first_id):
        self.stub, self.members = stub, (Member(stub, first_id), Member(stub, first_id + 1))

    async def start(self, game):
        """Tries until the match exists, whatever is lost on the way."""
        host, guest = self.members
        while True:
            listing = await guest.slash("matches")
            if listing and "My hand" in listing.buttons:
                return
            if listing and "Accept" in listing.buttons:
                picker = await guest.press("Accept")
                if picker and game.starters[1].name in picker.buttons:
                    await guest.press(game.starters[1].name)
            elif listing:
                await host.slash("play", opponent=guest, deck=game.starters[0].name)

    @property
    def over(self):
        return any(each.screen and "Replay" in each.screen.buttons for each in self.members)

    async def step(self, rng):
        """One move by whoever has one on screen, or else both look again. False once the match is over."""
        if mover := next((each for each in self.members if each.moves), None):
            await mover.move(rng)
            return not self.over
        return all([await each.find_match() for each in self.members]) and not self.over
