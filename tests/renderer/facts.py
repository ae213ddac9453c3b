"""Varies a board, and checks that the picture and the words follow."""

from dataclasses import fields, replace

from rules.core.engine.events import with_names
from rules.core.engine.views import Badge

NAMES = ("Ada", "Brin")
DAZED = Badge("Dazed", is_mark=True)
BADGE_FACTS = [
    ({"badges": (DAZED,)}, "Dazed"),
    *(({"badges": (Badge("Doom", is_mark=True, count=count),)}, f"Doom {count}") for count in (2, 3)),
    ({"badges": (Badge("Can't move"),)}, "Can't move"),
]


def in_words(painter, board):
    lines = (line for section in painter.board_in_words(board) for line in (section.heading, *section.lines))
    return with_names("\n".join(lines), NAMES)


def with_item(whole, field, index, **facts):
    items = list(getattr(whole, field))
    items[index] = replace(items[index], **facts)
    return replace(whole, **{field: tuple(items)})


def with_side(board, seat, **facts):
    return with_item(board, "sides", seat, **facts)


def left_out(view, variants):
    return {field.name for field in fields(view)} - {name for facts, _ in variants for name in facts}


def assert_each_is_shown(painter, plain, variants):
    drawn = {painter.fresh_board(plain, NAMES).data}
    for board, phrase in variants:
        picture = painter.fresh_board(board, NAMES)
        assert picture.data not in drawn, phrase
        assert phrase not in in_words(painter, plain)
        assert phrase in in_words(painter, board)
        assert phrase in picture.alt
        drawn.add(picture.data)
