"""Cards and art as a server might supply them."""

from dataclasses import replace
from io import BytesIO

from rules.vcard.model.view import VTView
from rules.waifur.model.view import BoardView, ProgramView, SideView, WaifurView

NAMES = (
    "W" * 40,
    "龍の姫さくら" * 6,
    "😀🌸👩\u200d🚀" * 8,
    "مرحبا بالعالم الجميل والواسع",
    "Z" + "\u0301\u0316" * 19,
    "Her Serene Highness of the Far Northlands",
    "ﷺ" * 40,
    "a\nb\0\u202e{0}",
    "\u200b",
    "x",
)
PASSAGES = (
    ("Snap — Draw 2 cards, then give a VT of yours +3 PL until the end of this round. " * 8)[:600],
    "W" * 600,
    ("カードを2枚引き、その後手札を1枚捨てる。" * 30)[:600],
    ("שלום עולם 12 Fuel קלף " * 30)[:600],
    "😀" * 600,
    "e" + "\u0301" * 599,
    "a\n" * 300,
    "",
)
FIGURES = (0, 1, 12, 99)


def saved(image, kind="PNG", **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def odd_card(rng, card, arts=()):
    def words(most):
        return tuple(rng.sample(NAMES, rng.randint(0, most)))

    name, art = rng.choice(NAMES), rng.choice((b"", *arts))
    card = replace(
        card,
        id=rng.choice(NAMES),
        name=name,
        title=name,
        type_line=" · ".join(words(3)),
        text="\n".join(rng.sample(PASSAGES, rng.choice((1, 1, 4)))),
        by_hand=rng.random() < 0.5,
        art=lambda: art,
    )
    if hasattr(card, "element"):
        return replace(card, line_name=name, element=card.element and rng.choice(("divine", "chaos", *NAMES)))
    figures = {stat: rng.choice(FIGURES) for stat in ("hp", "mb", "cost", "pp", "crit", "pwr")}
    if card.mastery:
        return replace(card, character=name, mastery=words(8), **figures)
    return replace(
        card, character=name, tags=words(6), extra_cost=tuple((n, 99) for n in words(4)), **figures
    )


def odd_vcard_board(rng, full_board, arts=()):
    def piece(old):
        return replace(old, card=odd_card(rng, old.card, arts))

    def vt(old):
        if rng.random() < 0.2:
            return None
        change = rng.choice((-999, -9, 0, 120, 9999))
        parts = (("base", 8), ("effects", change))[: 2 if change else 1]
        allies = tuple(map(piece, old.allies))
        states = (old.locked, rng.choice(FIGURES), old.submerged, old.bolstered)
        return VTView(odd_card(rng, old.card, arts), False, 8 + change, parts, *states, allies)

    sides = (
        replace(
            side, spots=tuple(map(vt, side.spots)), mascot=piece(side.mascot), coins=99, delayed=NAMES[:2]
        )
        for side in full_board.sides
    )
    return replace(full_board, sides=tuple(sides))


def odd_waifur_board(rng, cards, arts=()):
    heroes, programs = ([card for card in cards if getattr(card, stat)] for stat in ("hp", "pp"))

    def figure():
        return rng.choice(FIGURES)

    def program():
        card = odd_card(rng, rng.choice(programs), arts)
        attack = rng.choice((None, (-figure(), figure())))
        return ProgramView(card, card.pp, figure(), card.mb, True, attack, card.tags, False, ())

    def waifur():
        card = odd_card(rng, rng.choice(heroes), arts)
        installed = tuple(program() for _ in range(rng.choice((0, 2, 3, 6, 11))))
        shown, counts = card if rng.random() < 0.8 else None, [figure() for _ in range(5)]
        return WaifurView(shown, figure(), rng.random() < 0.7, card.mastery, *counts, True, installed)

    sides = tuple(SideView((waifur(), waifur(), waifur()), 45, 0, 0, (0, 45, 0, 0)) for _ in range(2))
    return BoardView(sides, "action", 99, None, 0, None, tuple((0, name) for name in rng.sample(NAMES, 3)))
