"""What a match's pings say to a player."""

from bot.records.clock import Alert, Pace
from bot.records.delivery import Topic
from bot.services.matches.summary import MatchSummary
from cogs.match.screens.assistance import answer_buttons
from cogs.match.screens.board import draw_buttons, hand_button, onward_buttons, result_mark
from cogs.ui.ping import Ping
from cogs.ui.text import roughly, unmarked
from rules.core.engine.events import with_names
from rules.core.engine.questions import Kind


def _against(match: MatchSummary, seat: int) -> str:
    return f"{match.game.name} match against {unmarked(match.record.names[1 - seat])}"


def decision_ping(match: MatchSummary, seat: int) -> Ping:
    record, against = match.record, _against(match, seat)
    clock, pace = record.seats[seat].clock, record.terms.pace
    left = roughly(clock.left(match.now if record.held_since is None else record.held_since, pace))
    if clock.alert is Alert.WARNED:
        text = (
            f"⚠️ Move within {roughly(pace.limits.grace)} or forfeit: your time has run out in your {against}."
        )
    else:
        what = "You may respond" if clock.responding else "It is your decision"
        if (seat, Kind.REVIEW) in match.view.waiting:
            what = "Please check what was done by hand"
        text = f"⏳ {what} in your {against}." + ("" if record.untimed else f" You have {left}.")
    live_turn = pace is Pace.LIVE and not record.untimed and clock.alert is not Alert.WARNED
    return Ping(text, [hand_button(record.id)], [record.seats[seat].player.user_id], by_dm=not live_turn)


def update_ping(match: MatchSummary, seat: int, topic: Topic) -> Ping:
    record, game = match.record, match.game.name
    other, buttons = unmarked(record.names[1 - seat]), [hand_button(record.id)]
    match topic:
        case Topic.DRAW_OFFERED:
            text = f"🤝 {other} offers a draw in your {game} match."
            buttons = [*draw_buttons(record.id), *buttons]
        case Topic.DRAW_REFUSED:
            text = f"🤝 {other} declines your draw offer, so your {game} match goes on."
        case Topic.TAKEBACK_ASKED:
            text = f"↩️ {other} asks to take a move back in your {game} match."
            buttons = [*answer_buttons(record, seat), *buttons]
        case Topic.TAKEBACK_ALLOWED:
            text = f"↩️ {other} lets you take your move back in your {game} match."
        case Topic.TAKEBACK_REFUSED:
            text = f"↩️ {other} says no to your take-back, so your {game} match goes on."
        case Topic.CLOCKS_STARTED:
            each = "a turn" if record.terms.pace.limits.refills_each_turn else "each"
            bank = roughly(record.terms.pace.limits.bank)
            text = f"⏱️ Time is up, so the clocks now run in your {_against(match, seat)}: {bank} {each}."
        case Topic.RESULT:
            result = match.view.result
            reason = unmarked(with_names(result.reason, record.names)) if result else ""
            text = f"{result_mark(record)} Your {_against(match, seat)} is over. {reason}"
            buttons = onward_buttons(record)
    return Ping(text, buttons, [record.seats[seat].player.user_id])
