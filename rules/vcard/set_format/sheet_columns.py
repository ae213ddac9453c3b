"""The columns of a VCard spreadsheet, and the template's rows."""

from rules.core.set_format.sheets import (
    KEEP,
    KEEP_HEADINGS,
    KEEP_MEANING,
    TEXT_HEADINGS,
    TYPE_MEANING,
    Column,
)

COLUMNS = (
    Column(
        "ID",
        "As printed, such as DC-001 or 001/250. Left empty, it is made from the name.",
        ("card id", "number", "no", "num", "card number", "card no", "collector number", "code", "#"),
    ),
    Column("Name", "As printed.", ("card name", "card", "title"), required=True),
    Column(
        "Type",
        f"VT, Mascot, Ally, Boost or Reinforcement. {TYPE_MEANING}",
        ("card type", "kind", "category"),
        required=True,
    ),
    Column(
        "PL",
        "A VT's level: 8, 9 or 10. For an Ally, what it adds to its VT, such as +1.",
        ("power", "power level", "level", "pl bonus"),
        often_a_number=True,
    ),
    Column(
        "Element",
        "Of a VT or a Mascot. It may be a new one. A PL9 or PL10 has its PL8's.",
        ("elements", "attribute", "colour", "color"),
    ),
    Column(
        "Strong against",
        "The elements that a VT gets +1 PL against, with commas between. None is fine.",
        ("strong vs", "strong", "strength", "beats", "advantage", "advantage over", "effective against"),
    ),
    Column(
        "Evolves from",
        "For a PL9 or PL10, the name or id of a lower card of its line. Left empty, that is the PL8 of the "
        "same name, or else the VT above.",
        ("line", "evolution of", "evolves", "evolution line", "base", "previous"),
    ),
    Column(
        "Partner",
        "A Mascot's VT, by name or id, from this set or another.",
        ("partner vt", "mascot of", "mascot for", "vt", "vtuber"),
    ),
    Column(
        "Host",
        "The only element of VT that an Ally attaches to.",
        ("host element", "attach to", "attaches to"),
    ),
    Column(
        "Blocks advantage",
        "Yes for an Ally whose VT the enemy gets no elemental advantage over.",
        ("denies advantage", "no advantage", "shield"),
    ),
    Column(
        "Timing",
        "Snap, Echo, Lock, Passive, After combat, Win, Move, Chain, Grow or Aftershock. For a Reinforcement, "
        "what it answers: Mascot, Support, Lock or Any. Not needed if the text begins by saying so.",
        ("trigger", "when", "ability type", "effect type", "responds to"),
    ),
    Column(
        "Text",
        "As printed. What Duelhall can read is enforced, and its player carries out the rest by hand.",
        TEXT_HEADINGS,
    ),
    Column(KEEP.capitalize(), KEEP_MEANING, KEEP_HEADINGS),
)

STATS = {
    "VT": ("PL", "Element", "Strong against", "Evolves from"),
    "Mascot": ("Element", "Partner"),
    "Ally": ("PL", "Host"),
    "Boost": (),
    "Reinforcement": (),
}

_ROWS = (
    ("EX-001", "Lumi Lantern", "VT", "8", "Starlight", "Water", "", "", "", "", "",
     "Snap: Draw 1 card. Lock: Give +1 PL to your Active VT."),
    ("EX-002", "Lumi Lantern", "VT", "9", "", "", "", "", "", "", "", ""),
    ("EX-003", "Lumi the Beacon", "VT", "10", "", "Water, Grass", "Lumi Lantern", "", "", "", "", ""),
    ("EX-004", "Wickling", "Mascot", "", "Starlight", "", "", "Lumi Lantern", "", "", "",
     "After combat, gain 2 Coins."),
    ("EX-005", "Paper Halo", "Ally", "+1", "", "", "", "", "Starlight", "yes", "Snap", "Rally: Draw 1 card."),
    ("EX-006", "Night Market", "Boost", "", "", "", "", "", "", "", "",
     "Draw 2 cards. Give Dazed to an enemy VT."),
    ("EX-007", "Lights Out", "Reinforcement", "", "", "", "", "", "", "", "",
     "When your opponent plays a Support, flip a coin. On heads, cancel it."),
    ("EX-008", "The Observatory", "World", "", "", "", "", "", "", "", "", "Starlight VTs have +1 PL."),
    ("EX-009", "Charades", "Boost", "", "", "", "", "", "", "", "",
     "Describe a card in your hand. If your opponent cannot name it, draw 2 cards.", "yes"),
    ("", "Rally", "Keyword", "", "", "", "", "", "", "", "",
     "If you have 3 or more VTs, trigger this effect."),
    ("", "Dazed", "Status", "", "", "", "", "", "", "", "",
     "This VT has -1 PL. It lasts until after combat."),
    ("", "World", "Card type", "", "", "", "", "", "", "", "",
     ("It stays in play on the table. The next World there replaces it. It counts as a Support. "
     "A deck may hold 2 copies.")),
)  # fmt: skip

EXAMPLES = tuple(
    {column.name: cell for column, cell in zip(COLUMNS, row, strict=False) if cell} for row in _ROWS
)
