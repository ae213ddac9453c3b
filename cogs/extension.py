"""The one extension that the client loads."""

from bot.client import Duelhall
from cogs.assistance import Assistance
from cogs.backups import DailyBackups
from cogs.challenges import ChallengeControls
from cogs.deck_editing import DeckEditing
from cogs.decks import DeckShelf
from cogs.departures import ServerDepartures
from cogs.help import Help
from cogs.judging import Judging
from cogs.league.commands import Leagues
from cogs.league.staff import LeagueStaff
from cogs.learning import Learning
from cogs.listing import Listing
from cogs.lookup import LookUp
from cogs.match import MatchControls
from cogs.moderation import Moderation
from cogs.play import Play
from cogs.privacy import MemberPrivacy
from cogs.profiles import Profiles
from cogs.reach import Reach
from cogs.reading import Reading
from cogs.replays import Replays
from cogs.routing import Router
from cogs.rulings import Rulings
from cogs.sets import ServerSets
from cogs.settings import PlayerSettings
from cogs.staff import Staff
from cogs.stage import Stage
from cogs.upkeep import Upkeep

COGS = (
    Play,
    ChallengeControls,
    MatchControls,
    Judging,
    Learning,
    Reading,
    Assistance,
    Replays,
    Listing,
    Upkeep,
    Reach,
    ServerDepartures,
    DailyBackups,
    LookUp,
    DeckShelf,
    DeckEditing,
    Profiles,
    Staff,
    LeagueStaff,
    Leagues,
    Moderation,
    Rulings,
    ServerSets,
    PlayerSettings,
    MemberPrivacy,
    Help,
)


async def setup(bot: Duelhall) -> None:
    stage = Stage(bot)
    cogs = [cog(bot, stage) for cog in COGS]
    for cog in (*cogs, Router(bot, cogs)):
        await bot.add_cog(cog)
