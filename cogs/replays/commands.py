"""/replay, and the presses that step through one."""

import asyncio
from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records import MatchRecord
from bot.services.replays import Viewing
from bot.services.reviews import Review
from cogs.common.access import Rank, has_rank
from cogs.common.interactions import Interaction, pictures_for, require_may_attach, show, wants_pictures
from cogs.common.routing import route
from cogs.common.suggesting import Offer, has_every_word, suggesting, suggestions
from cogs.match.base import MatchCog
from cogs.replays import screens
from cogs.replays.review import review_screen
from cogs.sandbox.base import owner_of, show_panel
from cogs.ui.layout import Screen
from cogs.ui.text import event_name
from renderer.painters import PAINTERS
from renderer.shared.animation import Shot, TooLargeError, animation
from rules.core.engine.events import LogKind, with_names
from rules.runner.undoing import is_notice

MATCHES_SEARCHED = 200
_LAST_PAGE = 10**6

_animating = asyncio.Semaphore(1)


async def _watchable(interaction: Interaction, records: Iterable[MatchRecord]) -> list[MatchRecord]:
    """The matches that the member played or whose channel they can see. Unknown channels are staff only."""
    member, guild = interaction.user, interaction.guild
    is_staff = await has_rank(interaction, Rank.JUDGE)

    def can_see(channel_id: int) -> bool:
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        if isinstance(channel, discord.Thread):
            # A thread reports its parent's permissions even if it is private.
            channel = None if channel.is_private() else channel.parent
        if channel is None or not isinstance(member, discord.Member):
            return is_staff or channel_id == interaction.channel_id
        return channel.permissions_for(member).view_channel

    return [each for each in records if each.seat_of(member.id) is not None or can_see(each.delivery.home_id)]


async def _suggest_matches(interaction: Interaction, typed: str) -> list[Offer]:
    records = await interaction.client.match_listing.latest(
        interaction.guild_id or 0, MATCHES_SEARCHED, finished=True
    )
    offers = (
        Offer(f"#{each.id} {screens.outcome_words(each)} · {event_name(each)}", str(each.id))
        for each in await _watchable(interaction, records)
    )
    return suggestions(offer for offer in offers if has_every_word(offer.name, typed))


def shots_of(viewing: Viewing) -> list[Shot]:
    replay, shots = viewing.replay, []
    for before, scene in zip([replay.scenes[0], *replay.scenes], replay.scenes, strict=False):
        # The caption is the most important line: a score, or else the step's action.
        lines = sorted(
            (line for line in scene.lines if line.kind is LogKind.SCORE or not is_notice(line.text)),
            key=lambda line: [LogKind.SCORE, LogKind.ACTION, LogKind.EFFECT, LogKind.HEADING].index(
                line.kind
            ),
        )
        if lines:
            caption = with_names(lines[0].text, viewing.record.names)
            key = lines[0].kind is LogKind.SCORE
            # By the end of its step, those who fought for a score have left the board.
            shown = before if key and scene is not replay.scenes[-1] else scene
            shots.append(Shot(replay.board(shown), caption, key))
    return shots


async def _send_file(interaction: Interaction, screen: Screen) -> None:
    """Sends it as a new message, so that the replay stays open."""
    await interaction.followup.send(view=screen.view, files=screen.files(), ephemeral=True)


class Replays(MatchCog):
    @app_commands.command(name="replay", description="Step through a finished match of this server")
    @app_commands.guild_only()
    @app_commands.describe(
        match="Type a name to find it. Leave it out for a list", member="List only their matches"
    )
    @suggesting(match=_suggest_matches)
    async def replay_command(
        self, interaction: Interaction, match: str = "", member: discord.User | None = None
    ) -> None:
        number = match.strip().removeprefix("#")
        if not match:
            await self.list_matches(interaction, member.id if member else 0, 0)
        elif number.isascii() and number.isdecimal() and len(number) < 16:
            await self.step(interaction, int(number), 0, 0)
        else:
            raise UserError("Pick the match from the suggestions, or give its number.")

    @route("replays")
    async def list_matches(self, interaction: Interaction, member_id: int, page: int) -> None:
        page, size = min(page, _LAST_PAGE), screens.MATCHES_A_PAGE
        records = await self.bot.match_listing.latest(
            interaction.guild_id or 0, size + 1, finished=True, skip=page * size, user_id=member_id or None
        )
        shown = await _watchable(interaction, records[:size])
        await show(interaction, screens.list_screen(shown, member_id, page, more=len(records) > size))

    async def _viewing(self, interaction: Interaction, match_id: int, *, public: bool = False) -> Viewing:
        viewing = await self.bot.replays.open(
            interaction.guild_id, match_id, None if public else interaction.user.id
        )
        if not await _watchable(interaction, [viewing.record]):
            raise UserError("That match was played in a channel that you cannot see.")
        return viewing

    @route("replay")
    async def step(self, interaction: Interaction, match_id: int, at: int, stepper: int) -> None:
        viewing = await self._viewing(interaction, match_id)
        by_turn, pictures = stepper in screens.TURN_BUTTONS, await pictures_for(interaction)
        screen = await screens.scene_screen(viewing, at, by_turn=by_turn, pictures=pictures)
        self.panels.give_up(interaction, match_id)
        await show(interaction, screen)

    @route("replay_hand")
    async def show_hand(self, interaction: Interaction, match_id: int, at: int, allowed: int) -> None:
        match, seat = await self.seated(interaction, match_id)
        if not match.record.finished:
            raise UserError("That match is still under way.")
        await match.update_record(lambda record: record.with_seat(seat, shows_hand=bool(allowed)))
        await self.step(interaction, match_id, at, screens.NEXT_BUTTON)

    @route("replay_sandbox")
    async def open_in_the_sandbox(self, interaction: Interaction, match_id: int, at: int) -> None:
        viewing = await self._viewing(interaction, match_id)
        await show_panel(
            interaction, await self.bot.sandbox_openings.from_replay(owner_of(interaction), viewing, at)
        )

    async def _review(self, interaction: Interaction, viewing: Viewing) -> Review:
        """The graph is shown while the rest is worked out."""
        return await self.bot.reviews.of(viewing, partial(self._show_review, interaction, viewing))

    async def _show_review(self, interaction: Interaction, viewing: Viewing, review: Review) -> None:
        screen = await review_screen(viewing, review, pictures=await wants_pictures(interaction))
        self.panels.give_up(interaction, viewing.record.id)
        await show(interaction, screen)

    @route("review")
    async def review(self, interaction: Interaction, match_id: int) -> None:
        viewing = await self._viewing(interaction, match_id)
        await self._show_review(interaction, viewing, await self._review(interaction, viewing))

    @route("review_play")
    async def play_from_here(self, interaction: Interaction, match_id: int, position: int) -> None:
        viewing = await self._viewing(interaction, match_id)
        mistakes = (await self._review(interaction, viewing)).mistakes or ()
        mistake = next((each for each in mistakes if each.position == position), None)
        if mistake is None:
            raise UserError("The review no longer has that decision. Open it again from the replay.")
        openings = self.bot.sandbox_openings
        await show_panel(interaction, await openings.from_review(owner_of(interaction), viewing, mistake))

    @route("replay_log")
    async def export_log(self, interaction: Interaction, match_id: int) -> None:
        require_may_attach(interaction)
        screen = Screen()
        screen.file(
            f"match-{match_id}.txt", screens.log_text(await self._viewing(interaction, match_id)).encode()
        )
        await _send_file(interaction, screen)

    @route("replay_film")
    async def export_animation(self, interaction: Interaction, match_id: int) -> None:
        require_may_attach(interaction)
        viewing = await self._viewing(interaction, match_id, public=True)
        record, limit = viewing.record, interaction.filesize_limit
        if _animating.locked():
            raise UserError("I am making another animation. Try again in a few seconds.")
        try:
            async with _animating:
                animated = await asyncio.to_thread(
                    lambda: animation(PAINTERS[record.terms.game], shots_of(viewing), record.names, limit)
                )
        except TooLargeError:
            raise UserError("No animation of this match fits the upload limit here.") from None
        screen = Screen()
        screen.picture(f"match-{match_id}", animated)
        screen.text("-# It shows only what the channel saw, so it is safe to share.")
        await _send_file(interaction, screen)
