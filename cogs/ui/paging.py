"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from cogs.ui.layout import Button, button

T = TypeVar("T")


def page_of(items: Sequence[T], page: int, size: int, *, wrap: bool = False) -> tuple[Sequence[T], int, int]:
    """The page's items, its number from 0, and how many pages there are.

    A page past the end is the last, or with `wrap` counts on from the first.
    """
    count = max(1, -(-len(items) // size))
    page = page % count if wrap else min(page, count - 1)
    return items[page * size : (page + 1) * size], page, count


def page_buttons(page: int, count: int, action: str, *arguments: int | str) -> list[Button]:
    """The action's last argument is the page."""
    earlier = [button("Previous", action, *arguments, page - 1)] if page else []
    later = (
        [button(f"Next ({page + 2} of {count})", action, *arguments, page + 1)] if page + 1 < count else []
    )
    return earlier + later
