"""Changes to a VCard board's view."""

from tests.renderer.facts import with_item, with_side


def with_vt(board, seat, spot, **facts):
    return with_side(board, seat, spots=with_item(board.sides[seat], "spots", spot, **facts).spots)
