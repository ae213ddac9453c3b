"""The one extension that the client loads."""

from bot.client import Duelhall
from cogs.common.moderation import Moderation
from cogs.common.routing import Router
from cogs.decks.commands import DeckCommands
from cogs.decks.editing import DeckEditing
from cogs.decks.testing import DeckTesting
from cogs.display import DiscordDisplay
from cogs.league.player.commands import Leagues
from cogs.league.staff.commands import LeagueStaff
from cogs.league.staff.setup import LeagueSetup
from cogs.learn.commands import Learning
from cogs.learn.help import Help
from cogs.lookup.commands import LookUp
from cogs.lookup.rulings import Rulings
from cogs.match.assistance import Assistance
from cogs.match.controls import MatchControls
from cogs.match.display.match_display import MatchDisplay
from cogs.match.display.reach import Reach
from cogs.match.judging import Judging
from cogs.match.reading import Reading
from cogs.members.departures import ServerDepartures
from cogs.members.privacy import MemberPrivacy
from cogs.members.profiles import Profiles
from cogs.members.settings import PlayerSettings
from cogs.play.challenges import ChallengeControls
from cogs.play.commands import Play
from cogs.play.listing import Listing
from cogs.replays.commands import Replays
from cogs.sandbox.commands import SandboxCommands
from cogs.sandbox.controls import SandboxControls
from cogs.sets.commands import ServerSets
from cogs.sets.reviewing import SetReviews
from cogs.staff.commands import Staff

COGS = (
    Play,
    ChallengeControls,
    MatchControls,
    Judging,
    Learning,
    Reading,
    Assistance,
    Replays,
    SandboxCommands,
    SandboxControls,
    Listing,
    Reach,
    ServerDepartures,
    LookUp,
    DeckCommands,
    DeckEditing,
    DeckTesting,
    Profiles,
    Staff,
    LeagueStaff,
    LeagueSetup,
    Leagues,
    Moderation,
    Rulings,
    ServerSets,
    SetReviews,
    PlayerSettings,
    MemberPrivacy,
    Help,
)


async def setup(bot: Duelhall) -> None:
    display = MatchDisplay(bot)
    cogs = [cog(bot, display) for cog in COGS]
    for cog in (*cogs, Router(bot, cogs)):
        await bot.add_cog(cog)
    bot.scheduler.start(DiscordDisplay(bot, display))


async def teardown(bot: Duelhall) -> None:
    bot.scheduler.stop()
