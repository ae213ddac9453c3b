"""Stand-ins for the bot's child processes, each of which takes a second or two to start."""

from bot.services.matches.computers import LEAST_STEPS, Computers
from bot.services.sets.checks import Checked, SetRefusedError
from rules import sets


class InlineWorker:
    async def run(self, function, *arguments, seconds):
        return function(*arguments)

    async def close(self):
        pass


def quick_computers():
    """The budget is small and the clock stands still, so play repeats."""
    return Computers(InlineWorker(), LEAST_STEPS, lambda: 0.0)


async def read_set(game, make):
    """As `checks.check`, without the trial games."""
    try:
        reading = make(game)
    except sets.BadSetError as error:
        raise SetRefusedError(error.problems) from None
    return Checked(reading.card_set, reading.notes, reading.changed)
