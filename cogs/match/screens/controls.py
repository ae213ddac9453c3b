"""Any decision of any game, as buttons and menus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from discord import ButtonStyle

from bot.errors import UserError
from cogs.match.screens import heights
from cogs.ui.layout import (
    LONGEST_LABEL,
    ROW_WIDTH,
    SELECT_SIZE,
    Button,
    Screen,
    address,
    button,
    in_runs,
    option,
)
from cogs.ui.paging import page_of
from cogs.ui.text import clipped, plain
from rules.core.drafts import Path, Picks
from rules.core.effects import by_hand
from rules.core.engine.questions import Choice, IllegalChoiceError, Kind, Tone
from rules.core.engine.views import Decision, View

MOST_BUTTONS = 3 * ROW_WIDTH
MOST_LETTERS_ON_BUTTONS = 280
"""Long labels wrap onto rows of their own, so past this menus take less room."""
MENUS_A_PAGE = 6
ROOM_FOR_BUTTONS = 125
"""The most pixels for buttons and their cards' text. A menu takes fewer, but one more tap."""

LONGEST_EXPLANATION = 300
WARNING = "⚠️"

_STYLES = {
    Tone.PLAIN: ButtonStyle.secondary,
    Tone.OWN: ButtonStyle.primary,
    Tone.ABILITY: ButtonStyle.success,
    Tone.ENEMY: ButtonStyle.danger,
    Tone.SUGGESTED: ButtonStyle.success,
}
_APART = (Tone.SUGGESTED, Tone.PLAIN)
"""Choices of these tones are always buttons, after the rest."""

Numbered = list[tuple[int, Choice]]


@dataclass(frozen=True, slots=True)
class DraftCursor:
    """How far a player has got with an action. It travels in component ids, and holds only positions."""

    sequence: int
    path: Path = ()
    ticked: Picks = ()
    """Picks so far towards an answer that spans several menus."""
    page: int = 0

    @property
    def is_drafting(self) -> bool:
        return self != DraftCursor(self.sequence)

    def __str__(self) -> str:
        path = "".join("/" + ".".join(map(str, picks)) for picks in self.path)
        return f"{self.sequence},{path},{sum(1 << pick for pick in self.ticked):x},{self.page}"

    @classmethod
    def parse(cls, written: str) -> "DraftCursor":
        try:
            sequence, path, ticked, page = written.split(",")
            steps = tuple(
                tuple(int(pick) for pick in step.split(".") if pick) for step in path.split("/")[1:]
            )
            mask = int(ticked, 16)
            return cls(
                int(sequence), steps, tuple(i for i in range(mask.bit_length()) if mask >> i & 1), int(page)
            )
        except ValueError:
            raise UserError("That control is damaged. Press My hand for a fresh panel.") from None

    def answered(self, picks: Picks) -> "DraftCursor":
        return DraftCursor(self.sequence, (*self.path, picks))

    def back(self) -> "DraftCursor":
        return DraftCursor(self.sequence, self.path if self.ticked else self.path[:-1])


def spans_menus(decision: Decision) -> bool:
    """Whether one answer may have to be ticked off in several menus. Each menu of a batch is an answer."""
    return decision.most > 1 and len(decision.choices) > SELECT_SIZE and decision.kind is not Kind.BATCH


def with_ticks(cursor: DraftCursor, view: View, values: Sequence[str]) -> DraftCursor:
    """After a pick from a menu. It has no ticks once the answer is whole."""
    decision = view.decision
    offered = {str(index): index for index in range(len(decision.choices) if decision else 0)}
    if decision is None or not all(value in offered for value in values):
        raise IllegalChoiceError("That is not one of the options.")
    picks = (*cursor.ticked, *(offered[value] for value in values))
    is_partial = len(picks) < decision.most and spans_menus(decision)
    return replace(cursor, ticked=picks) if is_partial else cursor.answered(picks)


def _is_apart(decision: Decision, choice: Choice) -> bool:
    """The grey verbs of a by-hand menu stay with the others, which leaves Done a row of its own."""
    return choice.passes if decision.kind is Kind.BY_HAND else choice.tone in _APART


def _main(decision: Decision) -> Numbered:
    return [(at, choice) for at, choice in enumerate(decision.choices) if not _is_apart(decision, choice)]


def _suit_buttons(decision: Decision, choices: Numbered) -> bool:
    letters = sum(len(choice.label) for _, choice in choices)
    return decision.most == 1 and len(choices) <= MOST_BUTTONS and letters <= MOST_LETTERS_ON_BUTTONS


def _with_result(choice: Choice) -> str:
    label = " · ".join(filter(None, (choice.label, choice.result)))
    return f"{label} {WARNING}" if choice.warning else label


def _on_button(choice: Choice) -> str:
    """Only a target's result is short enough for a button. Any other is in the text above."""
    return _with_result(choice if choice.is_target else replace(choice, result=""))


def _explanations(choices: Numbered, *, only_warnings: bool = False) -> list[str]:
    """What a menu would say under each choice, for when they are buttons."""
    lines = []
    for _, choice in choices:
        said = "" if choice.is_target or only_warnings else " ".join(choice.detail.split())
        result = "" if choice.is_target or not choice.result else f"({choice.result})"
        if words := " ".join(filter(None, (choice.warning and f"{WARNING} {choice.warning}", said, result))):
            lines.append(f"-# **{plain(choice.label)}:** {plain(clipped(words, LONGEST_EXPLANATION))}")
    return lines


def _fit_as_buttons(decision: Decision, choices: Numbered) -> bool:
    if decision.kind in by_hand.KINDS:
        return True
    height = heights.of_buttons(_on_button(choice) for _, choice in choices)
    return height + heights.of_text(_explanations(choices)) <= ROOM_FOR_BUTTONS


def _short_names(choices: Numbered) -> dict[int, str]:
    """A target needs its place only to be told from another of its name."""
    bare = {at: each.label.partition(" (")[0] if each.is_target else each.label for at, each in choices}
    return bare if len(set(bare.values())) == len(bare) else {at: each.label for at, each in choices}


def _pairs(decision: Decision, choices: Numbered) -> list[tuple[str, Picks, Tone]]:
    """Two out of three are three buttons, where a menu would take four taps. Empty for any other decision."""
    if (decision.fewest, decision.most, len(choices)) != (2, 2, 3):
        return []
    names = _short_names(choices)
    pairs = {
        f"{names[i]} + {names[j]}": ((i, j), first.tone) for (i, first), (j, _) in combinations(choices, 2)
    }
    fits = all(len(label) <= LONGEST_LABEL for label in pairs)
    return [(label, picks, tone) for label, (picks, tone) in pairs.items() if fits]


def label_on_button(decision: Decision, choice: Choice, cursor: DraftCursor) -> str:
    """A batch that has not been begun cannot be "done"."""
    return "Skip" if choice.passes and decision.kind is Kind.BATCH and not cursor.path else choice.label


def suggestions(decision: Decision) -> list[str]:
    """What each button that makes a whole choice for the player would do."""
    return [f"Suggested: {plain(each.detail)}." for each in decision.choices if each.tone is Tone.SUGGESTED]


def add_controls(
    screen: Screen,
    subject: int | str,
    decision: Decision,
    cursor: DraftCursor,
    beside: Sequence[Button] = (),
    *,
    prefix: str = "",
    spotlight: Picks = (),
    compact: bool = False,
) -> None:
    """`subject` is a match's id, unless a `prefix` sends the presses to other handlers than a match's.

    `beside` goes in the last row. With a `spotlight`, only the button for those picks has a colour.
    `compact` says what each choice does, and uses a menu wherever buttons would not fit a phone.
    """
    numbered, main = list(enumerate(decision.choices)), _main(decision)

    def pick(label: str, picks: Picks, tone: Tone) -> Button:
        if spotlight:
            tone = Tone.SUGGESTED if picks == spotlight else Tone.PLAIN
        return button(label, f"{prefix}pick", subject, str(cursor.answered(picks)), style=_STYLES[tone])

    trailing: list[Button] = []
    apart = [(index, choice) for index, choice in numbered if _is_apart(decision, choice)]
    explained = compact and decision.kind not in by_hand.KINDS
    if pairs := _pairs(decision, main):
        leading = [pick(*pair) for pair in pairs]
        names = _short_names(main)
        results = [f"{names[at]} {choice.result}" for at, choice in main if choice.result]
        screen.text(f"-# {plain(', '.join(results))}" * bool(results), *(_explanations(main) * explained))
    elif (
        decision.kind is not Kind.BATCH
        and _suit_buttons(decision, main)
        and (not compact or _fit_as_buttons(decision, main))
    ):
        leading = [pick(_on_button(choice), (index,), choice.tone) for index, choice in main]
        warned = _explanations([each for each in apart if each[1].warning], only_warnings=True)
        screen.text(*(_explanations(main) if explained else ()), *warned)
    else:
        leading = []
        if compact and decision.kind is Kind.TURN:
            main += [each for each in apart if each[1].detail]
            apart = [each for each in apart if not each[1].detail]
        trailing = _add_menus(
            screen, subject, decision, cursor, _in_one(decision, main) if compact else main, prefix
        )
    # Done and Accept are how a card done by hand is meant to end, so they stand out.
    trailing += [
        pick(
            label_on_button(decision, choice, cursor) + f" {WARNING}" * bool(choice.warning),
            (index,),
            Tone.SUGGESTED if decision.kind in by_hand.KINDS else choice.tone,
        )
        for index, choice in apart
    ]
    if len(cursor.ticked) >= decision.fewest:
        trailing.append(pick("Done" if cursor.ticked else "None", cursor.ticked, Tone.PLAIN))
    if decision.kind is Kind.RESPONSE:
        trailing.append(button("Pass all this turn", f"{prefix}pass_turn", subject, cursor.sequence))
    if decision.may_pass_ahead and not cursor.path:
        trailing.append(button("End turn, pass ahead", f"{prefix}pass_turn", subject, cursor.sequence))
    if cursor.path or cursor.ticked:
        trailing.append(button("Back", f"{prefix}draft", subject, str(cursor.back())))
    trailing += beside
    # Ending the turn gets a row of its own, away from a stray thumb, unless everything fits in one.
    together = len(leading + trailing) <= ROW_WIDTH
    for row in [leading + trailing] if together else [leading, trailing]:
        screen.buttons(row)


def _in_one(decision: Decision, choices: Numbered) -> Numbered:
    """As one group, if one menu holds them. In a batch, the group is part of the answer."""
    if decision.kind is Kind.BATCH or len(choices) > SELECT_SIZE:
        return choices
    groups = (
        []
        if choices[0][1].is_target
        else list(dict.fromkeys(each.group for _, each in choices if each.group))
    )
    title = " · ".join(groups) + "…" if groups else ""
    return [(index, replace(choice, group=title)) for index, choice in choices]


def _described(choice: Choice) -> str:
    return f"{choice.warning} {choice.detail}"


def _add_menus(
    screen: Screen,
    subject: int | str,
    decision: Decision,
    cursor: DraftCursor,
    choices: Numbered,
    prefix: str,
) -> list[Button]:
    """Returns the buttons that turn the pages."""
    whole = decision.most > 1 and decision.kind is not Kind.BATCH and not spans_menus(decision)
    menus = [("", choices)] if whole else _menus([each for each in choices if each[0] not in cursor.ticked])
    shown, page, page_count = page_of(list(enumerate(menus)), cursor.page, MENUS_A_PAGE, wrap=True)
    room = decision.most - len(cursor.ticked)
    for number, (title, entries) in shown:
        screen.select(
            address(f"{prefix}menu", subject, str(cursor), number),
            " · ".join(filter(None, (title, _instruction(decision, cursor)))) or "Choose…",
            [option(_with_result(choice), str(index), _described(choice)) for index, choice in entries],
            fewest=max(1, decision.fewest) if whole else 1,
            most=min(room, len(entries)),
        )
    if page_count < 2:
        return []
    turned = replace(cursor, page=(page + 1) % page_count)
    return [button(f"More choices ({page + 1} of {page_count})", f"{prefix}draft", subject, str(turned))]


def _instruction(decision: Decision, cursor: DraftCursor) -> str:
    if decision.most == 1 or decision.kind is Kind.BATCH:
        return ""
    up_to = "" if decision.fewest == decision.most else "up to "
    return f"Pick {up_to}{decision.most - len(cursor.ticked)}{' more' if cursor.ticked else ''}"


def _menus(choices: Numbered) -> list[tuple[str, Numbered]]:
    """A menu for each group, and more than one for a group that a menu cannot hold."""
    groups: dict[str, Numbered] = {}
    for index, choice in choices:
        groups.setdefault(choice.group, []).append((index, choice))
    menus = []
    for group, entries in groups.items():
        for _, part in in_runs(entries, SELECT_SIZE):
            span = f"{part[0][1].label} to {part[-1][1].label}" if len(entries) > SELECT_SIZE else ""
            menus.append((": ".join(filter(None, (group, span))), list(part)))
    return menus
