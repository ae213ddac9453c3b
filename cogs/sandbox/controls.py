"""The presses inside a sandbox. Those of the panel are a match's, with a prefix."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from bot.errors import UserError
from bot.services.sandboxes.sandbox import NewCards, Sandbox
from cogs.common.access import Rank, has_rank, require
from cogs.common.interactions import Interaction, filled, publish, selected, show, wants_pictures
from cogs.common.moderation import actor
from cogs.common.routing import route
from cogs.common.sharing import Sharing
from cogs.lookup.commands import lookup_for
from cogs.lookup.rulings import show_rulings
from cogs.match.screens import card_menu
from cogs.match.screens.controls import DraftCursor, with_ticks
from cogs.match.screens.reading import cards_in_view, cards_screen, log_screen, primer_screen, way_back
from cogs.match.screens.why import REFUSALS, Why
from cogs.sandbox import screens
from cogs.sandbox.base import outcome_of, owner_of, sandbox_of, show_panel
from cogs.ui.layout import button
from cogs.ui.text import plain
from rules.core.engine.events import story
from rules.core.engine.questions import IllegalChoiceError
from rules.games import LAYOUTS


async def _act(
    interaction: Interaction, sandbox_id: int, action: Callable[[Sandbox], Awaitable[DraftCursor | None]]
) -> None:
    cursor, note = None, ""
    async with interaction.client.sandboxes.changing(owner_of(interaction), sandbox_id) as sandbox:
        try:
            cursor = await action(sandbox)
        except IllegalChoiceError as error:
            note = str(error)
    await show_panel(interaction, sandbox_id, cursor, note)


async def _choose(sandbox: Sandbox, cursor: DraftCursor) -> DraftCursor | None:
    """Returns the cursor if the action is still a draft."""
    return cursor if cursor.ticked or not await sandbox.choose(cursor.sequence, cursor.path) else None


class SandboxControls(Sharing):
    works_anywhere = True

    @route("sb_hand")
    async def reopen(self, interaction: Interaction, sandbox_id: int) -> None:
        await show_panel(interaction, sandbox_id)

    @route("sb_draft")
    async def revisit(self, interaction: Interaction, sandbox_id: int, cursor: str) -> None:
        await show_panel(interaction, sandbox_id, DraftCursor.parse(cursor))

    @route("sb_pick")
    async def pick(self, interaction: Interaction, sandbox_id: int, written: str) -> None:
        await _act(interaction, sandbox_id, lambda sandbox: _choose(sandbox, DraftCursor.parse(written)))

    @route("sb_menu")
    async def pick_from_menu(
        self, interaction: Interaction, sandbox_id: int, written: str, _menu: int
    ) -> None:
        cursor = DraftCursor.parse(written)

        async def tick(sandbox: Sandbox) -> DraftCursor | None:
            view = sandbox.draft(cursor.sequence, cursor.path)
            return await _choose(sandbox, with_ticks(cursor, view, selected(interaction)))

        await _act(interaction, sandbox_id, tick)

    @route("sb_pass_turn")
    async def pass_for_the_turn(self, interaction: Interaction, sandbox_id: int, revision: int) -> None:
        await _act(interaction, sandbox_id, lambda sandbox: sandbox.pass_for_the_turn(revision))

    @route("sb_undo")
    async def undo(self, interaction: Interaction, sandbox_id: int, revision: int, everything: int) -> None:
        await _act(
            interaction, sandbox_id, lambda sandbox: sandbox.undo(revision, to_the_start=bool(everything))
        )

    @route("sb_flip")
    async def flip(self, interaction: Interaction, sandbox_id: int) -> None:
        await _act(interaction, sandbox_id, Sandbox.flip)

    @route("sb_edit")
    async def edit(self, interaction: Interaction, sandbox_id: int, editing: int) -> None:
        await _act(interaction, sandbox_id, lambda sandbox: sandbox.set_editing(bool(editing)))

    @route("sb_computer")
    async def seat_the_computer(self, interaction: Interaction, sandbox_id: int, player: int) -> None:
        seat = {1: 0, 2: 1}.get(player)
        await _act(interaction, sandbox_id, lambda sandbox: sandbox.seat_the_computer(seat))

    @route("sb_deal")
    async def deal(self, interaction: Interaction, sandbox_id: int) -> None:
        await _act(interaction, sandbox_id, Sandbox.deal_over_blanks)

    @route("sb_details")
    async def pick_details(self, interaction: Interaction, sandbox_id: int, on: int) -> None:
        await _act(interaction, sandbox_id, lambda sandbox: sandbox.pick_details(bool(on)))

    @route("sb_add", opens_form=True)
    async def ask_for_cards(self, interaction: Interaction, sandbox_id: int, game: str) -> None:
        if game not in LAYOUTS:
            raise UserError("There is no such game.")
        await interaction.response.send_modal(screens.cards_form(sandbox_id, game))

    @route("sb_added")
    async def add_cards(self, interaction: Interaction, sandbox_id: int) -> None:
        boxes = filled(interaction)
        in_play, hands = (
            (boxes.get(f"own_{each}", ""), boxes.get(f"other_{each}", "")) for each in ("play", "hand")
        )

        async def add(sandbox: Sandbox) -> None:
            if problems := await sandbox.add_cards(NewCards(in_play, hands, boxes.get("piles", ""))):
                raise IllegalChoiceError(problems)

        await _act(interaction, sandbox_id, add)

    @route("sb_more")
    async def more(self, interaction: Interaction, sandbox_id: int) -> None:
        await self._show_more(interaction, await sandbox_of(interaction, sandbox_id))

    async def _show_more(self, interaction: Interaction, sandbox: Sandbox, note: str = "") -> None:
        is_judge = owner_of(interaction).guild_id is not None and await has_rank(interaction, Rank.JUDGE)
        await show(interaction, screens.more_screen(sandbox, may_attach=is_judge, note=note))

    @route("sb_show")
    async def show_to_all(self, interaction: Interaction, sandbox_id: int) -> None:
        sandbox, sandboxes = await sandbox_of(interaction, sandbox_id), self.bot.sandboxes
        with self.once_only(interaction, (sandbox_id, sandbox.record.revision)):
            shown = await sandboxes.get(owner_of(interaction), await sandboxes.publish(sandbox), shown=True)
            try:
                await publish(
                    interaction, await outcome_of(interaction, shown, interaction.user.display_name)
                )
            except UserError:
                await sandboxes.remove(shown.record.id)
                raise

    @route("sb_attach")
    async def pick_a_ruling(self, interaction: Interaction, sandbox_id: int) -> None:
        await require(interaction, Rank.JUDGE)
        sandbox, lookup = await sandbox_of(interaction, sandbox_id), await lookup_for(interaction)
        rulings = [each for each in lookup.rulings if each.game == sandbox.record.game]
        await show(interaction, screens.rulings_screen(sandbox, lookup, rulings))

    @route("sb_attached")
    async def attach(self, interaction: Interaction, sandbox_id: int) -> None:
        await require(interaction, Rank.JUDGE)
        sandbox, lookup = await sandbox_of(interaction, sandbox_id), await lookup_for(interaction)
        picked = "".join(selected(interaction))
        ruling = lookup.ruling(int(picked) if picked.isdecimal() else 0)
        await self.bot.sandboxes.attach(
            actor(interaction), sandbox, ruling, subject := lookup.subject_of(ruling)
        )
        await self._show_more(interaction, sandbox, f"It is attached to the ruling on **{plain(subject)}**.")

    @route("sb_of_ruling")
    async def show_attached(self, interaction: Interaction, ruling_id: int, page: int) -> None:
        await require(interaction, Rank.JUDGE)
        if not (shown_id := (await lookup_for(interaction)).ruling(ruling_id).sandbox_id):
            await show_rulings(interaction, page, "That ruling no longer has a sandbox.")
            return
        screen = await outcome_of(
            interaction, await self.bot.sandboxes.get(owner_of(interaction), shown_id, shown=True)
        )
        detach = button("Detach it", "sb_detach", ruling_id, page, style=ButtonStyle.danger)
        screen.buttons([button("Back", "rulings", page), detach])
        await show(interaction, screen)

    @route("sb_detach")
    async def detach(self, interaction: Interaction, ruling_id: int, page: int) -> None:
        await require(interaction, Rank.JUDGE)
        lookup = await lookup_for(interaction)
        ruling = lookup.ruling(ruling_id)
        await self.bot.sandboxes.detach(actor(interaction), ruling, lookup.subject_of(ruling))
        await show_rulings(interaction, page, "The sandbox is detached, and the ruling stays.")

    @route("sb_log")
    async def read_log(self, interaction: Interaction, sandbox_id: int, pages_back: int) -> None:
        sandbox = await sandbox_of(interaction, sandbox_id)
        await show(interaction, log_screen(sandbox.summary(), story(sandbox.events(), None), pages_back))

    @route("sb_read")
    async def read_cards(self, interaction: Interaction, sandbox_id: int, page: int) -> None:
        in_view, picked = (
            cards_in_view((await sandbox_of(interaction, sandbox_id)).summary()),
            "".join(selected(interaction)),
        )
        await show(
            interaction, await cards_screen(in_view, page, picked, pictures=await wants_pictures(interaction))
        )

    @route("sb_card")
    async def read_card(self, interaction: Interaction, sandbox_id: int, page: int, _menu: int) -> None:
        await self.read_cards(interaction, sandbox_id, page)

    async def _explain(self, interaction: Interaction, sandbox: Sandbox, picked: str, page: int) -> None:
        why = Why(sandbox.summary(), sandbox.events(), sandbox.workings(), await lookup_for(interaction))
        await show(interaction, why.screen(picked, page))

    @route("sb_why")
    async def why(self, interaction: Interaction, sandbox_id: int, page: int) -> None:
        picked = "".join(selected(interaction))
        await self._explain(interaction, await sandbox_of(interaction, sandbox_id), picked, page)

    @route("sb_why_menu")
    async def why_this(self, interaction: Interaction, sandbox_id: int, page: int, _menu: int) -> None:
        await self.why(interaction, sandbox_id, page)

    @route("sb_peek")
    async def read_from_panel(
        self, interaction: Interaction, sandbox_id: int, written: str, _menu: int
    ) -> None:
        sandbox, picked = await sandbox_of(interaction, sandbox_id), "".join(selected(interaction))
        cursor, summary = DraftCursor.parse(written), sandbox.summary()
        if picked == card_menu.PILES:
            await show(interaction, await cards_screen(cards_in_view(summary), 0, "", pictures=False))
        elif picked == card_menu.REFUSALS:
            await self._explain(interaction, sandbox, REFUSALS, 0)
        elif picked == card_menu.PRIMER:
            await show(interaction, primer_screen(sandbox.game, way_back(summary)))
        else:
            drafting = cursor.is_drafting and cursor.sequence == summary.sequence
            await show_panel(interaction, sandbox_id, cursor if drafting else None, reading=picked)
