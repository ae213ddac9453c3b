"""Checking how a set was read, and changing one card at a time."""

import asyncio
from functools import cached_property, partial

from cachetools import LRUCache
from discord import ButtonStyle

from bot.errors import UserError
from bot.records.sets import set_number
from bot.services.sets.changes import Done, numbered_set
from bot.services.sets.checks import MakeSet, SetRefusedError
from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, filled, library_of, require_may_attach, selected, show
from cogs.common.moderation import log_action
from cogs.common.options import games_meant
from cogs.common.routing import route
from cogs.common.suggesting import Offer, has_every_word, suggestions
from cogs.lookup.list_screen import Filter
from cogs.sets import card_forms, review_screens, screens
from cogs.sets.review_screens import ALONE, Review, fingerprint, suggestion_of, title_of
from cogs.ui.layout import Button, address, button
from cogs.ui.text import plain
from rules import sets
from rules.core.game import AnyGame
from rules.core.set_format.sheets import KEEP
from rules.core.text.wording import counted
from rules.lookup.catalogue import catalogue
from rules.lookup.catalogue.folding import key as folded
from rules.sets.card_form import CardForm, form_of, with_missing_stats
from rules.sets.editing import GONE, NEW
from rules.sets.rows import Item, Rows, items_of

FIRST_SET = "Homebrew"


async def as_organiser(interaction: Interaction) -> int:
    return (await require(interaction, Rank.ORGANISER))[0]


async def review_of(interaction: Interaction, number: int) -> tuple[AnyGame, Review]:
    await as_organiser(interaction)
    library = await library_of(interaction)
    row, card_set = numbered_set(library, number)
    game = library.game(row.game)
    browse = str(Filter(catalogue(game), {"set": card_set.name}, "")) if card_set.cards else ""
    return game, Review(row, card_set, browse)


def _item(review: Review, key: str) -> Item:
    if (item := items_of(review.card_set).get(key)) is None:
        raise UserError(GONE)
    return item


async def _own_items(interaction: Interaction, games: list[str]) -> list[tuple[int, str, str, Item]]:
    """Each with its set's number and name, and its key."""
    return [
        (set_number(row.game, card_set.name), card_set.name, key, item)
        for row, card_set in (await library_of(interaction)).compiled.sets.items()
        if row.game in games
        for key, item in items_of(card_set).items()
    ]


async def suggest_own_cards(interaction: Interaction, typed: str) -> list[Offer]:
    items = await _own_items(interaction, [game.key for game in games_meant(interaction)])
    items.sort(key=lambda each: not title_of(each[3]).casefold().startswith(typed.strip().casefold()))
    return suggestions(
        Offer(f"{title_of(item)} · {set_name}", f"{number}/{key}")
        for number, set_name, key, item in items
        if has_every_word(f"{title_of(item)} · {set_name} {key}", typed)
    )


async def open_card(interaction: Interaction, game: str, query: str) -> None:
    """With no query, it starts a new card."""
    await as_organiser(interaction)
    if not query:
        await show(interaction, card_forms.types_screen((await library_of(interaction)).game(game), 0))
        return
    items = await _own_items(interaction, [game])
    found = [each for each in items if query == f"{each[0]}/{each[2]}"] or [
        each for each in items if folded(query) in (folded(each[2]), folded(title_of(each[3])))
    ]
    found = found or [each for each in items if has_every_word(title_of(each[3]), query)]
    if len(found) != 1:
        raise UserError(
            f"“{query[:50]}” fits {len(found)} of this server's own cards. Pick one from the suggestions."
            if found
            else f"No added card is called “{query[:50]}”. To add one, leave the card option out."
        )
    _, review = await review_of(interaction, found[0][0])
    await show(interaction, review_screens.card_screen(review, found[0][3]))


def _position(interaction: Interaction) -> int:
    if not (picked := "".join(selected(interaction))).isdecimal():
        raise UserError("That is not one of the options.")
    return int(picked)


def _typed(interaction: Interaction, **others: str) -> CardForm:
    boxes = filled(interaction) | others
    return CardForm(*(boxes.get(box, "") for box in CardForm._fields))


async def _show_edited(interaction: Interaction, done: Done, verb: str, name: str, at: int) -> None:
    """The card that changed stays in view, so that its new reading is seen."""
    change = done.change
    await log_action(interaction, f"{verb} {name} in the set {change.name}")
    _, review = await review_of(interaction, set_number(change.game, change.name))
    before = {(card.id, card.text, card.by_hand) for card in change.old.cards} if change.old else set()
    cards = (card for card in review.card_set.cards if (card.id, card.text, card.by_hand) not in before)
    others = sum(card.id not in done.changed[:1] or verb == "Removed" for card in cards)
    note = f"{verb} **{plain(name)}**." + f" That changed {counted(others, 'other card')} too." * bool(others)
    first = "" if verb == "Removed" else done.changed[0]
    if at == ALONE and first:
        await show(interaction, review_screens.card_screen(review, _item(review, first), note, done.undo_id))
    else:
        await show(interaction, review_screens.review_screen(review, at, first, note, done.undo_id))


class SetReviews(Cog):
    @cached_property
    def _refused(self) -> LRUCache[tuple[int, str], tuple[CardForm, str]]:
        """What was typed into each form that was refused, by user and form, with the set that it named."""
        return LRUCache(200)

    @route("set_review")
    async def turn_page(self, interaction: Interaction, number: int, at: int) -> None:
        _, review = await review_of(interaction, number)
        await show(interaction, review_screens.review_screen(review, at))

    @route("set_review_jump")
    async def jump(self, interaction: Interaction, number: int) -> None:
        await self.turn_page(interaction, number, _position(interaction))

    @route("set_download")
    async def download(self, interaction: Interaction, number: int) -> None:
        game, review = await review_of(interaction, number)
        require_may_attach(interaction)
        await show(interaction, await asyncio.to_thread(screens.download_screen, game, review.card_set))

    @route("set_enforce")
    async def propose_enforcing(self, interaction: Interaction, number: int) -> None:
        held_id = await self.bot.sets.propose_enforcing(await as_organiser(interaction), number)
        await self.turn_enforcing_page(interaction, held_id, 1)

    @route("set_enforcing")
    async def turn_enforcing_page(self, interaction: Interaction, held_id: int, at: int) -> None:
        old, new = await self.bot.sets.held_versions(await as_organiser(interaction), held_id)
        await show(interaction, review_screens.enforcing_screen(old, new, held_id, at))

    @route("set_enforcing_jump")
    async def jump_in_enforcing(self, interaction: Interaction, held_id: int) -> None:
        await self.turn_enforcing_page(interaction, held_id, _position(interaction))

    @route("set_enforced")
    async def enforce(self, interaction: Interaction, held_id: int) -> None:
        done = await self.bot.sets.put_held(await as_organiser(interaction), held_id)
        await log_action(interaction, f"Enforced what can be read in the set {done.change.name}")
        _, review = await review_of(interaction, set_number(done.change.game, done.change.name))
        note = "What I could read is enforced, from the next match on."
        await show(interaction, review_screens.review_screen(review, 1, "", note, done.undo_id))

    @route("set_card")
    async def show_card(self, interaction: Interaction, number: int, key: str) -> None:
        _, review = await review_of(interaction, number)
        await show(interaction, review_screens.card_screen(review, _item(review, key)))

    @route("set_card_accept")
    async def accept(self, interaction: Interaction, number: int, key: str, at: int, offered: int) -> None:
        game, review = await review_of(interaction, number)
        item = _item(review, key)
        if not (text := suggestion_of(item)) or fingerprint(text) != offered:
            raise UserError(GONE)
        make = partial(sets.edited_cells, key=key, cells={game.sheet.heading("text"): text})
        await _show_edited(
            interaction, await self._edit(interaction, review, key, make), "Reworded", title_of(item), at
        )

    @route("set_card_keep")
    async def keep(self, interaction: Interaction, number: int, key: str, at: int, kept: int) -> None:
        game, review = await review_of(interaction, number)
        name = title_of(_item(review, key))
        make = partial(sets.edited_cells, key=key, cells={game.sheet.heading(KEEP): "yes" * bool(kept)})
        await _show_edited(interaction, await self._edit(interaction, review, key, make), "Saved", name, at)

    @route("set_card_remove")
    async def remove(self, interaction: Interaction, number: int, key: str) -> None:
        _, review = await review_of(interaction, number)
        name = title_of(_item(review, key))
        if len(items_of(review.card_set)) == 1:
            raise UserError(f"{name} is all that is in its set. Press Open the set, and remove that.")
        done = await self._edit(interaction, review, key, partial(sets.edited, key=key, cells=None))
        await _show_edited(interaction, done, "Removed", name, 1)

    async def _edit(
        self, interaction: Interaction, review: Review, key: str, edit: partial[sets.ParsedSet]
    ) -> Done:
        make: MakeSet = partial(edit, set_name=review.card_set.name)
        return await self.bot.sets.edit(await as_organiser(interaction), review.row.game, make, key)

    @route("set_card_edit", opens_form=True)
    async def edit(self, interaction: Interaction, number: int, key: str, at: int, again: int) -> None:
        game, review = await review_of(interaction, number)
        _item(review, key)
        form_id = address("set_card_edited", number, key, at)
        typed, _ = (again and self._refused.get((interaction.user.id, form_id))) or (
            form_of(game.sheet, (await asyncio.to_thread(Rows, game, review.card_set)).cells(key)),
            "",
        )
        await interaction.response.send_modal(card_forms.card_form(game, form_id, typed))

    @route("set_card_edited")
    async def edited(self, interaction: Interaction, number: int, key: str, at: int) -> None:
        game, review = await review_of(interaction, number)
        typed = _typed(interaction)
        try:
            done = await self._edit(
                interaction, review, key, partial(sets.edited_in_form, key=key, form=typed)
            )
        except SetRefusedError as refusal:
            form_id = address("set_card_edited", number, key, at)
            self._refused[interaction.user.id, form_id] = with_missing_stats(game.sheet, typed), ""
            back = ("set_card", number, key) if at == ALONE else ("set_review", number, at)
            buttons = _retry("set_card_edit", number, key, at), button("Cancel", *back)
            await show(interaction, card_forms.refused_screen(refusal.problems, typed, *buttons))
        else:
            await _show_edited(interaction, done, "Saved", typed.name, at)

    @route("set_card_types")
    async def pick_type(self, interaction: Interaction, game: str, number: int) -> None:
        await as_organiser(interaction)
        await show(interaction, card_forms.types_screen((await library_of(interaction)).game(game), number))

    @route("set_card_new", opens_form=True)
    async def new(self, interaction: Interaction, key: str, number: int, kind: str, again: int) -> None:
        await as_organiser(interaction)
        library = await library_of(interaction)
        game, form_id = library.game(key), address("set_card_added", key, kind)
        own = [each for row, each in library.compiled.sets.items() if row.game == key]
        defining = [
            each for each in own if any((word.kind, word.name) == ("type", kind) for word in each.definitions)
        ]
        named = [each for each in own if set_number(key, each.name) == number]
        likeliest = [
            FIRST_SET,
            *(each.name for each in (*own, *named, *defining, *(each for each in named if each in defining))),
        ][-1]
        typed, set_name = (again and self._refused.get((interaction.user.id, form_id))) or (
            form_of(game.sheet, {game.sheet.heading("type"): kind}),
            likeliest,
        )
        await interaction.response.send_modal(card_forms.card_form(game, form_id, typed, set_name))

    @route("set_card_added")
    async def added(self, interaction: Interaction, key: str, kind: str) -> None:
        guild_id = await as_organiser(interaction)
        game, typed = (await library_of(interaction)).game(key), _typed(interaction, type=kind)
        set_name = filled(interaction).get("set", "")
        try:
            make = partial(sets.edited_in_form, set_name=set_name, key=NEW, form=typed)
            done = await self.bot.sets.edit(guild_id, key, make, NEW)
        except SetRefusedError as refusal:
            form_id = address("set_card_added", key, kind)
            self._refused[interaction.user.id, form_id] = with_missing_stats(game.sheet, typed), set_name
            buttons = _retry("set_card_new", key, 0, kind), button("Cancel", "set_card_types", key, 0)
            await show(interaction, card_forms.refused_screen(refusal.problems, typed, *buttons))
        else:
            await _show_edited(interaction, done, "Added", typed.name, ALONE)


def _retry(action: str, *arguments: int | str) -> Button:
    return button("Fix it", action, *arguments, 1, style=ButtonStyle.primary)
