"""/learn. A lesson stores nothing: each control names the game and the step."""

from discord import app_commands

from bot.errors import UserError
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, library_of, pictures_for, selected, show
from cogs.common.options import GAME_CHOICES, anywhere
from cogs.common.routing import route
from cogs.learn.screens import Learner, cards_in_view_at, choice_screen, step_screen
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.reading import cards_screen
from rules.core.drafts import Picks
from rules.core.lessons import Lesson
from rules.games import LESSONS

_UNKNOWN = "That button is not part of a lesson. /learn starts one."


def _lesson(game: str, number: int) -> Lesson:
    if game not in LESSONS or not 0 <= number <= len(LESSONS[game].script.steps):
        raise UserError(_UNKNOWN)
    return LESSONS[game]


def _cursor(written: str) -> DraftCursor:
    try:
        return DraftCursor.parse(written)
    except UserError:
        raise UserError(_UNKNOWN) from None


async def _learner(interaction: Interaction) -> Learner:
    # A user who installed the app can use it on a server that the bot has not joined.
    joined = interaction.client.get_guild(interaction.guild_id or 0) is not None
    library = await library_of(interaction) if joined else None
    return Learner(interaction.user.display_name, await pictures_for(interaction), library)


class Learning(Cog):
    works_anywhere = True

    @anywhere
    @app_commands.command(name="learn", description="Learn a game by playing it, in about five minutes")
    @app_commands.describe(game="The game to learn")
    @app_commands.choices(game=GAME_CHOICES)
    async def learn(self, interaction: Interaction, game: str | None = None) -> None:
        if game := game or (await self.bot.servers.get(interaction.guild_id)).default_game:
            await self.begin(interaction, game)
        else:
            await show(interaction, choice_screen())

    @route("learn")
    async def begin(self, interaction: Interaction, game: str) -> None:
        await self.go_to(interaction, game, 0)

    @route("learn_step")
    async def go_to(self, interaction: Interaction, game: str, number: int) -> None:
        await show(interaction, await step_screen(await _learner(interaction), _lesson(game, number), number))

    @route("learn_pick")
    async def pick(self, interaction: Interaction, game: str, written: str) -> None:
        cursor = _cursor(written)
        if len(cursor.path) != 1:
            raise UserError(_UNKNOWN)
        await self._try(interaction, game, cursor.sequence, cursor.path[0])

    @route("learn_menu")
    async def pick_from_menu(self, interaction: Interaction, game: str, written: str, _menu: int) -> None:
        try:
            picks = tuple(map(int, selected(interaction)))
        except ValueError:
            raise UserError(_UNKNOWN) from None
        await self._try(interaction, game, _cursor(written).sequence, picks)

    @route("learn_pass_turn")
    async def pass_for_the_turn(self, interaction: Interaction, game: str, number: int) -> None:
        decision = _lesson(game, number).scene(number).view.decision
        passing = tuple(at for at, choice in enumerate(decision.choices if decision else ()) if choice.passes)
        await self._try(interaction, game, number, passing)

    @route("learn_read")
    async def read_cards(self, interaction: Interaction, game: str, number: int, page: int) -> None:
        learner, card_id = await _learner(interaction), "".join(selected(interaction))
        in_view = cards_in_view_at(learner, _lesson(game, number), number)
        await show(interaction, await cards_screen(in_view, page, card_id, pictures=bool(learner.pictures)))

    @route("learn_card")
    async def read_card(
        self, interaction: Interaction, game: str, number: int, page: int, _menu: int
    ) -> None:
        await self.read_cards(interaction, game, number, page)

    async def _try(self, interaction: Interaction, game: str, number: int, picks: Picks) -> None:
        lesson = _lesson(game, number)
        if reached := lesson.reached_by(number, picks):
            await self.go_to(interaction, game, reached)
        else:
            await show(interaction, await step_screen(await _learner(interaction), lesson, number, picks))
