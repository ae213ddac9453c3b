"""The board in words."""

from collections.abc import Callable

from renderer.drawing.text import clipped
from renderer.shared.alt_text import Section, result, tallied
from renderer.shared.badges import badge_words
from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS
from rules.core.text.wording import counted
from rules.waifur.model.view import BoardView, ProgramView, SideView, WaifurView

_PLACES = ("Left", "Centre", "Right")
_OUTLINED_QUEUE = 300


def full_hp(waifur: WaifurView) -> int:
    return waifur.card.hp + waifur.hp_change if waifur.card else 0


def hp_left(waifur: WaifurView) -> int:
    return max(0, full_hp(waifur) - waifur.damage)


def pp_left(program: ProgramView) -> int:
    return max(0, program.pp - program.damage)


def program_name(program: ProgramView) -> str:
    return program.card.name if program.card else "Face down"


def turn(board: BoardView) -> str:
    return f"Turn {board.turn}" + (f" of {board.last_turn}" if board.last_turn else "")


def sections(board: BoardView) -> tuple[Section, ...]:
    return (_state_of_play(board), *_sides(board, _waifur))


def outline(board: BoardView) -> tuple[Section, ...]:
    state = _state_of_play(board)
    lines = tuple(clipped(line, _OUTLINED_QUEUE) for line in state.lines)
    return (Section(state.heading, lines), *_sides(board, _waifur_in_brief))


def _state_of_play(board: BoardView) -> Section:
    if board.phase == "over":
        return Section(result(board.winner), (f"Ended on turn {board.turn}",))
    if board.player is None:
        return Section("Setting up", ("Each player chooses three waifur",))
    queue = "; ".join(f"{n}) {action} ({PLAYER[seat]})" for n, (seat, action) in enumerate(board.queue, 1))
    lines = (f"{turn(board)}, {board.phase} phase", *([f"QUEUE, next first: {queue}"] if queue else []))
    return Section(f"{PLAYER[board.player]}'s turn", lines)


def _sides(board: BoardView, describe: Callable[[WaifurView], str]) -> list[Section]:
    return [_side(board.sides[seat], seat, describe) for seat in SEATS]


def _side(side: SideView, seat: int, describe: Callable[[WaifurView], str]) -> Section:
    team = (f"{place}: {describe(waifur)}" for place, waifur in zip(_PLACES, side.waifur, strict=False))
    piles = f"Hand {side.hand}, deck {side.deck}, COOLDOWN1–4: {', '.join(map(str, side.cooldown))}"
    badges = [f"On the player: {', '.join(badge_words(side.badges))}"] if side.badges else []
    return Section(f"{PLAYER[seat]}: SCORE {side.score}", (*team, *badges, piles))


def _identity(waifur: WaifurView) -> str:
    card = waifur.card
    return f"{card.name} LV{card.level}, HP {hp_left(waifur)}/{full_hp(waifur)}" if card else "face down"


def _waifur_in_brief(waifur: WaifurView) -> str:
    return _identity(waifur) + (f", {counted(len(waifur.programs), 'program')}" if waifur.programs else "")


def _waifur(waifur: WaifurView) -> str:
    facts = {
        _identity(waifur): True,
        "disabled": waifur.card and not waifur.enabled,
        "+".join(waifur.mastery).title(): waifur.mastery,
        f"MB {waifur.mb_used}/{waifur.mb}": waifur.card or waifur.mb_used,
        f"CHARGE {waifur.charge}": waifur.charge,
        f"CACHE {waifur.cache}": waifur.cache,
        f"SHIELD {waifur.shield}": waifur.shield,
        "CANCEL used": waifur.has_cancelled,
        "by hand": waifur.card and waifur.card.by_hand,
        **dict.fromkeys(badge_words(waifur.badges), True),
    }
    programs = f"; with {', '.join(tallied(map(_program, waifur.programs)))}" if waifur.programs else ""
    return ", ".join(fact for fact, holds in facts.items() if holds) + programs


def _program(program: ProgramView) -> str:
    full = f"/{program.pp}" if program.damage else ""
    figures = [f"PP {pp_left(program)}{full}"] if program.pp else []
    if program.mb:
        figures.append(f"MB {program.mb}")
    if program.attack:
        figures.append("CRIT {} PWR {}".format(*program.attack))
    states = {
        "disabled": not program.enabled,
        "hostile": program.hostile,
        "by hand": program.card and program.card.by_hand,
        f"linked to {' and '.join(program.links)}": program.links,
        **dict.fromkeys(badge_words(program.badges), True),
    }
    facts = filter(
        None, (" ".join(figures), *program.tags, *(state for state, holds in states.items() if holds))
    )
    return f"{program_name(program)} ({', '.join(facts) or 'in play'})"
