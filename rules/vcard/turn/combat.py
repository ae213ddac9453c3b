"""Combat, and the steps that follow it in the rulebook's order."""

from functools import cache

from rules.core.effects import lasting
from rules.core.effects.vocabulary import TURN_END
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import in_turn_order, rule
from rules.core.engine.options import card_options
from rules.core.engine.state import SEATS, Frame
from rules.core.text.wording import counted, signed
from rules.vcard.mechanics import board, stats, statuses, triggers, zones
from rules.vcard.model.names import owned_name
from rules.vcard.model.state import ACTIVE, HAND_SIZE, POINTS_TO_WIN, VT, Phase, Tally, VCardMatch

_FIGHTERS, _LEAVING = "fighters", "leave_after_combat"
_OUTCOMES = frozenset({"win", "lose"})


def _pl_breakdown(match: VCardMatch, vt: VT, total: int) -> str:
    (_, base), *others = stats.combat_parts(match, vt)
    changes = "".join([f", {name} {signed(amount)}" for name, amount in others])
    return f"{owned_name(match, vt)} {total}" + (f" (base {base}{changes})" if others else "")


def _higher(totals: list[int]) -> int | None:
    return None if totals[0] == totals[1] else totals.index(max(totals))


def _actives(match: VCardMatch) -> list[VT]:
    """In the round's turn order."""
    state = match.state
    return [vt for seat in in_turn_order(state.first) if (vt := state.sides[seat].spots[ACTIVE])]


def _winner(match: VCardMatch) -> int | None:
    sides = match.state.sides
    actives = [vt for side in sides if (vt := side.spots[ACTIVE])]
    if len(actives) < len(sides):
        absent = " and ".join(PLAYER[seat] for seat in SEATS if not sides[seat].spots[ACTIVE])
        match.say(
            f"{absent} {'has' if actives else 'have'} no VT to fight with.", LogKind.ACTION, entries="no-vt"
        )
        return actives[0].seat if actives else None
    totals = [stats.combat_pl(match, vt) for vt in actives]
    told = " against ".join(_pl_breakdown(match, vt, totals[vt.seat]) for vt in actives) + "."
    winner, how = (_higher(totals), "") if totals[0] != totals[1] else tie_break(match, actives, totals[0])
    entries = "tie tie-which-vts combat-total" if totals[0] == totals[1] else "combat-total"
    match.say(told + how, LogKind.ACTION, entries, about=tuple([vt.uid for vt in actives]))
    return winner


def tie_break(match: VCardMatch, actives: list[VT], level: int) -> tuple[int | None, str]:
    """Who wins between Active VTs that both have this PL, and a sentence that says why."""
    favoured = [vt for vt in actives if lasting.traits(match, "wins", vt.uid, ())]
    if len(favoured) == 1:
        return favoured[0].seat, f" Level, and {owned_name(match, favoured[0])} wins ties."
    benches = [
        sorted((stats.pl(match, vt) for vt in side.vts[1:]), reverse=True) for side in match.state.sides
    ]
    if not (depth := min(map(len, benches))):
        return None, ""
    totals = [level + sum(bench[:depth]) for bench in benches]
    added = counted(depth, "Backstage VT")
    return _higher(totals), f" Level, so each adds {added}: {totals[0]} against {totals[1]}."


@rule("vcard.combat_start")
def begin(match: VCardMatch, frame: Frame) -> None:
    statuses.expire(match, triggers.COMBAT)
    triggers.release(match, triggers.COMBAT)
    for seat in in_turn_order(match.state.first):
        triggers.emit_for(match, triggers.COMBAT, seat)


@rule("vcard.combat")
def fight(match: VCardMatch, frame: Frame) -> None:
    state = match.state
    statuses.expire(match, TURN_END)
    state.phase, state.player, state.tally = Phase.COMBAT, state.first, Tally()
    match.say(f"Round {state.round}: combat", LogKind.HEADING, entries="combat round")
    winner = state.last_winner = _winner(match)
    if winner is None:
        _tie(match)
    else:
        _score(match, winner)
    if state.result:
        return
    match.then(*_steps_after(state.first))
    if winner is None:
        winner = 1 - state.first if state.house.tie_alternates_first else state.first
    match.then(_name_first_player(winner))


@cache
def _steps_after(first: int) -> tuple[Frame, ...]:
    order = in_turn_order(first)
    return (
        *map(board.promote, order),
        _unlock(),
        *map(_discard_down, order),
        _discard_food(),
        _upkeep(),
        *map(_after_combat, order),
        *map(_echo, order),
    )


def _score(match: VCardMatch, winner: int) -> None:
    state, side = match.state, match.state.sides[winner]
    state.ties = 0
    actives = _actives(match)
    totals = {vt.seat: stats.combat_pl(match, vt) for vt in actives} if match.pool.watches & _OUTCOMES else {}
    margin = max(0, totals.get(winner, 0) - totals.get(1 - winner, 0))
    side.points += 1
    other = state.sides[1 - winner].points
    score = f"{side.points}–{other}"
    if side.points == POINTS_TO_WIN:
        match.finish(
            winner, f"{PLAYER[winner]} wins the combat and the match, {score}.", entries="winning third-point"
        )
        return
    standing = "leads" if side.points > other else "trails" if side.points < other else "draws level at"
    match.say(
        f"{PLAYER[winner]} wins the combat, and {standing} {score}.",
        LogKind.SCORE,
        entries="combat fighters-discarded",
        about=(~winner,),
    )
    triggers.emit_for(match, "win", winner, amount=margin)
    triggers.emit_for(match, "lose", 1 - winner, amount=margin)
    for vt in actives:
        triggers.emit(match, "win_fight" if vt.seat == winner else "lose_fight", vt)
    fighters = {_FIGHTERS: tuple(vt.uid for vt in actives)}
    if _LEAVING in match.pool.watches:
        match.then(_announce_discards(bound=fighters))
    match.then(_discard_fighters(bound=fighters))


@rule("vcard.announce_discards")
def _announce_discards(match: VCardMatch, frame: Frame) -> None:
    for fighter in filter(None, map(match.state.vt, frame.bound[_FIGHTERS])):
        if not lasting.forbidder(match, _LEAVING, fighter.uid):
            triggers.emit(match, _LEAVING, fighter)


@rule("vcard.discard_fighters")
def _discard_fighters(match: VCardMatch, frame: Frame) -> None:
    """They go by uid, since a passive on the win may have moved them."""
    for fighter in filter(None, map(match.state.vt, frame.bound[_FIGHTERS])):
        if statuses.is_stopped(match, _LEAVING, fighter, None, "being discarded"):
            continue
        board.discard_piece(match, fighter)
        triggers.release(match, triggers.FOOD_GONE, fighter.uid)


def _tie(match: VCardMatch) -> None:
    state = match.state
    state.ties += 1
    if state.ties >= state.house.max_ties:
        leader = _higher([side.points for side in state.sides])
        outcome = "the match is a draw" if leader is None else f"{PLAYER[leader]} wins on points"
        match.finish(
            leader, f"After {counted(state.ties, 'full tie')} in a row, {outcome}.", entries="max-ties"
        )
        return
    actives = _actives(match)
    staying = ", and the Active VTs stay but lose their buffs and debuffs" if actives else ""
    match.say(
        f"A full tie: no point{staying}.",
        LogKind.SCORE,
        entries="full-tie",
        about=tuple(vt.uid for vt in actives),
    )
    for vt in actives:
        statuses.clear_all(match, vt)
    for seat in in_turn_order(state.first):
        triggers.emit_for(match, "tie", seat)


@rule("vcard.unlock")
def _unlock(match: VCardMatch, frame: Frame) -> None:
    for side in match.state.sides:
        for piece in side.pieces():
            if piece.locked and not any(
                lasting.forbidder(match, each, piece.uid) for each in ("unlock", "unlock_after_combat")
            ):
                piece.locked = False


@rule("vcard.discard_down")
def _discard_down(match: VCardMatch, frame: Frame) -> None:
    hand = match.state.sides[frame.seat].hand
    limit = lasting.allowance(match, "hand_limit", ~frame.seat, HAND_SIZE)
    if (excess := len(hand) - limit) > 0:
        prompt = f"Discard {counted(excess, 'card')}, down to the hand limit of {limit}."
        picks = match.ask(frame.seat, prompt, card_options(hand, excess), count=excess, secret=True)
        zones.discard(match, frame.seat, [pick.card for pick in picks], "hand-limit")


@rule("vcard.discard_food")
def _discard_food(match: VCardMatch, frame: Frame) -> None:
    fed = [vt for side in match.state.sides for vt in side.vts if vt.food]
    keeping = [vt.uid for vt in fed if lasting.forbidder(match, "lose_food", vt.uid)]
    for vt in fed:
        if vt.uid not in keeping:
            lost, vt.food = vt.food, 0
            triggers.emit(match, "lose_status", vt, amount=lost, kind="food")
    triggers.release(match, triggers.FOOD_GONE, but_for=keeping)


@rule("vcard.upkeep")
def _upkeep(match: VCardMatch, frame: Frame) -> None:
    """Coins are lost, and then Decay ticks (ruling 34)."""
    for seat in in_turn_order(match.state.first):
        side = match.state.sides[seat]
        if side.coins:
            kept = min(side.coins, lasting.allowance(match, "coins_kept", ~seat, 0))
            match.say(
                f"{PLAYER[seat]} keeps {kept or 'none'} of {counted(side.coins, 'Coin')}.",
                entries="coins upkeep-order",
                about=(~seat,),
            )
            lost, side.coins = side.coins - kept, kept
            if lost:
                triggers.emit_for(match, "lose_coins", seat, amount=lost)
        for vt in side.vts:
            decays = vt.decay and not lasting.is_ignored(match, "decay", vt.uid)
            if decays and (change := statuses.change_pl(match, vt, -vt.decay, None)):
                match.say(
                    f"{owned_name(match, vt)} Decays: {signed(change)} PL.",
                    entries="decay upkeep-order",
                    about=(vt.uid,),
                )
    statuses.expire(match, triggers.AFTER_COMBAT)


@rule("vcard.after_combat")
def _after_combat(match: VCardMatch, frame: Frame) -> None:
    triggers.emit_for(match, triggers.AFTER_COMBAT, frame.seat)
    triggers.release(match, triggers.AFTER_COMBAT, seat=frame.seat)


@rule("vcard.echo")
def _echo(match: VCardMatch, frame: Frame) -> None:
    for piece in match.state.sides[frame.seat].pieces():
        triggers.echo(match, piece)


@rule("vcard.name_first_player")
def _name_first_player(match: VCardMatch, frame: Frame) -> None:
    match.state.first = frame.seat
