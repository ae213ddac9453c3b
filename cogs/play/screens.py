"""Challenges, picking a deck, and a player's list of games."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records import Challenge, MatchRecord
from bot.services.decks.checks import DeckCheck
from cogs.common.posting import Poster
from cogs.decks.screens import add_deck_choices
from cogs.match.screens.board import hand_button
from cogs.ui.layout import YOUR_MOVE, Button, Screen, address, button, jump_url, link, notice
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.ping import Ping
from cogs.ui.text import PACES, bold_name, roughly, terms_line, unmarked
from rules.core.text.wording import counted
from rules.games import GAMES

GAMES_A_PAGE = 8
_AGREEMENT = (
    "✋ Some cards in this match are played by hand: I show their text, their player carries it out, "
    "and the other can object. By accepting, you agree to that."
)


def _withdraw_button(challenge: Challenge, label: str = "Withdraw") -> Button:
    return button(label, "withdraw", challenge.id)


def _accept_buttons(challenge: Challenge, label: str) -> list[Button]:
    if not challenge.terms.rated:
        return [button(label, "accept", challenge.id, style=ButtonStyle.success)]
    return [
        button(f"{label}, rated", "accept", challenge.id, style=ButtonStyle.success),
        button(f"{label}, unrated", "accept_unrated", challenge.id),
    ]


def challenge_ping(challenge: Challenge, seconds_left: float) -> Ping:
    host, game = unmarked(challenge.host.name), GAMES[challenge.terms.game].name
    if challenge.guest is None:
        text = f"{host} is looking for a game of {game}. Anyone may take the seat."
        buttons = [
            *_accept_buttons(challenge, "Take the seat"),
            *([] if challenge.terms.by_hand else [button("Play the computer instead", "solo", challenge.id)]),
        ]
    else:
        what = f"a {game} rematch, with the same decks" if challenge.rematch_of else game
        asks = (
            f"would take up your {game} challenge" if challenge.in_answer_to else f"challenges you to {what}"
        )
        text = f"{host} {asks}."
        buttons = [
            *_accept_buttons(challenge, "Accept"),
            button("Decline", "decline", challenge.id, style=ButtonStyle.danger),
        ]
    text += f" The offer lasts {roughly(seconds_left)}.\n{PACES[challenge.terms.pace]}."
    if challenge.terms.house_rules:
        text += f" House rules: {unmarked(challenge.terms.house_rules)}."
    if challenge.terms.rated:
        text += "\n📈 It is offered as a rated match: the result would change both players' ratings."
        text += "" if challenge.guest or challenge.terms.by_hand else " Against the computer it is unrated."
    if challenge.terms.by_hand:
        text += f"\n{_AGREEMENT}"
    guests = [challenge.guest.user_id] if challenge.guest else []
    return Ping(f"⚔️ {text}", [*buttons, _withdraw_button(challenge)], guests)


def declined_ping(challenge: Challenge, guest: str) -> Ping:
    text = f"⚔️ {unmarked(guest)} declines your {GAMES[challenge.terms.game].name} challenge."
    where = jump_url(challenge.guild_id, challenge.channel_id, challenge.message_id)
    return Ping(text, [link("See the challenge", where)], [challenge.host.user_id])


async def show_closed(poster: Poster, challenge: Challenge, fate: str) -> None:
    await poster.edit_if_there(challenge.channel_id, challenge.message_id, closed_screen(challenge, fate))


def closed_screen(challenge: Challenge, fate: str) -> Screen:
    return notice(f"{bold_name(challenge.host.name)}'s {GAMES[challenge.terms.game].name} challenge {fate}.")


def picker_screen(challenge: Challenge, decks: Sequence[DeckCheck]) -> Screen:
    game = GAMES[challenge.terms.game]
    screen = Screen(YOUR_MOVE)
    rated = " The match is rated if you both agree." if challenge.terms.rated else ""
    screen.text(f"### Pick your {game.name} deck", f"-# Your opponent is not told which.{rated}")
    # A guest's choice to play unrated is not stored, so it goes in each button's id.
    taken = challenge.id, int(challenge.terms.rated)
    by_hand_too = not (challenge.guest and challenge.guest.computer)
    ready = [deck for deck in decks if deck.ready and (by_hand_too or not deck.by_hand)]
    add_deck_choices(screen, ready, address("own_deck", *taken), address("deck", *taken))
    if left_out := len(decks) - len(ready):
        screen.text(f"-# {counted(left_out, 'deck')} cannot be played in this match. /deck list says why.")
    cancel = [] if challenge.host_deck else [_withdraw_button(challenge, "Cancel")]
    others = [each for each in GAMES.values() if each is not game and challenge.game_open]
    switches = [button(f"Play {each.name} instead", "switch_game", challenge.id, each.key) for each in others]
    screen.buttons([*switches, button("How to play", "deck_primer", *taken), *cancel])
    return screen


def _waits_for(record: MatchRecord, user_id: int) -> bool:
    return record.seats[record.seat_of(user_id) or 0].clock.since is not None


def _match_entry(record: MatchRecord, user_id: int) -> tuple[str, Button]:
    seat = record.seat_of(user_id) or 0
    whose = "🟢 Your decision" if _waits_for(record, user_id) else "⏳ Their decision"
    board = jump_url(record.guild_id, record.delivery.channel_id, record.delivery.board_id)
    text = f"{whose} against {bold_name(record.names[1 - seat])} · [board]({board})"
    return f"{text}\n-# {terms_line(record.terms)}", hand_button(record.id)


def _challenge_entry(challenge: Challenge, user_id: int) -> tuple[str, Button]:
    terms = f"\n-# {terms_line(challenge.terms)}"
    if challenge.host.user_id != user_id:
        accept, *_ = _accept_buttons(challenge, "Accept")
        return f"⚔️ {bold_name(challenge.host.name)} challenges you{terms}", accept
    whom = bold_name(challenge.guest.name) if challenge.guest else "anyone"
    return f"⚔️ Your challenge to {whom}{terms}", _withdraw_button(challenge)


def games_screen(
    user_id: int, matches: Sequence[MatchRecord], challenges: Sequence[Challenge], page: int
) -> Screen:
    urgent_first = sorted(matches, key=lambda record: not _waits_for(record, user_id))
    entries = [_match_entry(record, user_id) for record in urgent_first]
    entries += [_challenge_entry(challenge, user_id) for challenge in challenges if challenge.host_deck]
    if not entries:
        return notice("You have no match under way on this server. Start one with /play.")
    shown, page, page_count = page_of(entries, page, GAMES_A_PAGE)
    screen = Screen()
    screen.text("### Your matches")
    for text, accessory in shown:
        screen.entry(text, accessory)
    screen.buttons(page_buttons(page, page_count, "matches"))
    return screen
