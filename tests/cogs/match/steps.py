"""What the tests of a match do and read most often."""

import re

from tests.cogs.steps import press
from tests.rules.vcard.scenario import scenario


async def call(person, reason="Is that allowed?"):
    await press(person, "Options", "Call a judge")
    return await person.fill(reason=reason)


def calls(hall):
    return [seen for seen in hall.public if "Judge call" in seen.text]


async def arrange(hall, **options):
    hands = {"hand": ["Double Down", "Double Down", "Tob"], "enemy_hand": ["Reaper", "Tob"]}
    await hall.arrange(scenario(hurried=True, own=["Sky"], enemy=["Vei"], **hands), **options)


def seconds_left(hall):
    (deadline,) = re.findall(r"<t:(\d+):R>", hall.board.text)
    return int(deadline) - hall.env.now().timestamp()


def said_to(hall, person):
    return [seen.raw_text.partition("\n")[0] for seen in hall.mentions(person)]
