"""Challenges, picking a deck, and a player's list of games."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records import Challenge, MatchRecord
from cogs.ui.board import hand_button
from cogs.ui.layout import YOUR_MOVE, Button, Screen, button, jump_url, notice
from cogs.ui.text import bold_name, plain, relative, terms_line
from rules.games import GAMES

GAMES_A_PAGE = 8


def _withdraw_button(challenge: Challenge, label: str = "Withdraw") -> Button:
    return button(label, "withdraw", challenge.id)


def challenge_screen(challenge: Challenge, expires: int) -> Screen:
    host, game = bold_name(challenge.host.name), GAMES[challenge.terms.game].name
    if challenge.guest is None:
        text = f"{host} is looking for a game of {game}. Anyone may take the seat."
        buttons = [
            button("Take the seat", "accept", challenge.id, style=ButtonStyle.success),
            button("Play the computer instead", "solo", challenge.id),
        ]
    else:
        what = "a rematch, with the same decks" if challenge.rematch_of else game
        text = f"<@{challenge.guest.user_id}>, {host} challenges you to {what}."
        buttons = [
            button("Accept", "accept", challenge.id, style=ButtonStyle.success),
            button("Decline", "decline", challenge.id, style=ButtonStyle.danger),
        ]
    small_print = f"-# {terms_line(challenge.terms)} · Expires {relative(expires)}"
    return notice(f"⚔️ {text}\n{small_print}", *buttons, _withdraw_button(challenge), accent=YOUR_MOVE)


def closed_screen(challenge: Challenge, fate: str) -> Screen:
    return notice(f"{bold_name(challenge.host.name)}'s {GAMES[challenge.terms.game].name} challenge {fate}.")


def deck_screen(challenge: Challenge) -> Screen:
    game = GAMES[challenge.terms.game]
    screen = Screen(YOUR_MOVE)
    screen.text(f"### Pick your {game.name} deck", "-# Your opponent is not told which.")
    for deck in game.starters:
        pick = button(deck.name, "deck", challenge.id, deck.name, style=ButtonStyle.primary)
        screen.entry(f"**{plain(deck.name)}** · {plain(deck.plan)}", pick)
    cancel = [] if challenge.host_deck else [_withdraw_button(challenge, "Cancel")]
    screen.buttons([button("How to play", "deck_primer", challenge.id), *cancel])
    return screen


def _match_entry(record: MatchRecord, user_id: int) -> tuple[str, Button]:
    seat = record.seat_of(user_id) or 0
    whose = "🟢 Your decision" if record.seats[seat].clock.since is not None else "⏳ Their decision"
    board = jump_url(record.guild_id, record.channel_id, record.board_id)
    text = f"{whose} against {bold_name(record.names[1 - seat])} · [board]({board})"
    return f"{text}\n-# {terms_line(record.terms)}", hand_button(record.id)


def _challenge_entry(challenge: Challenge, user_id: int) -> tuple[str, Button]:
    terms = f"\n-# {terms_line(challenge.terms)}"
    if challenge.host.user_id != user_id:
        accept = button("Accept", "accept", challenge.id, style=ButtonStyle.success)
        return f"⚔️ {bold_name(challenge.host.name)} challenges you{terms}", accept
    whom = bold_name(challenge.guest.name) if challenge.guest else "anyone"
    return f"⚔️ Your challenge to {whom}{terms}", _withdraw_button(challenge)


def games_screen(
    user_id: int, matches: Sequence[MatchRecord], challenges: Sequence[Challenge], page: int
) -> Screen:
    entries = sorted(
        (_match_entry(record, user_id) for record in matches), key=lambda e: not e[0].startswith("🟢")
    )
    entries += [_challenge_entry(challenge, user_id) for challenge in challenges if challenge.host_deck]
    if not entries:
        return notice("You have no match under way on this server. Start one with /play.")
    page_count = -(-len(entries) // GAMES_A_PAGE)
    page %= page_count
    screen = Screen()
    screen.text("### Your matches")
    for text, accessory in entries[page * GAMES_A_PAGE :][:GAMES_A_PAGE]:
        screen.entry(text, accessory)
    if page_count > 1:
        screen.buttons([button(f"More ({page + 1} of {page_count})", "matches", page + 1)])
    return screen
