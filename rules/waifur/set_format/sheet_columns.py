"""The spreadsheet's columns, and the template's example cards, which are Duelhall's own."""

from rules.core.set_format.sheets import (
    KEEP,
    KEEP_HEADINGS,
    KEEP_MEANING,
    TEXT_HEADINGS,
    TYPE_MEANING,
    Column,
)


def _number(name: str, meaning: str, *aliases: str) -> Column:
    return Column(name, meaning, aliases, whole_number=True)


COLUMNS = (
    Column(
        "id",
        "Unique, such as W001-Name or P001-Name. Left empty, it is made from the name.",
        ("card id", "code", "card code", "number", "card number", "no"),
    ),
    Column("name", "A waifur's LEVELs share one.", ("card", "card name", "title"), required=True),
    Column(
        "type",
        f"waifur, weapon, support, skill or virus. {TYPE_MEANING}",
        ("card type", "kind", "category", "program type"),
        required=True,
    ),
    Column("character", "Whose pack a program is from.", ("pack", "character pack", "waifur", "owner")),
    Column("level", "1 to 3, or LV1 to LV3, and 1 if empty.", ("lv", "lvl"), often_a_number=True),
    _number("hp", "A waifur must have it.", "hit points", "health", "life"),
    _number("mb", "A waifur's room for programs, or a program's size.", "megabytes", "memory", "size"),
    Column("mastery", "A waifur's icons, such as: blade, scope.", ("masteries", "icons", "mastery icons")),
    _number(
        "cost",
        "The CHARGE that a download takes, and 0 if empty.",
        "base cost",
        "download cost",
        "charge cost",
        "charge",
    ),
    Column(
        "extra cost",
        "Waived by MASTERY, such as: 2 blade, 1 scope.",
        ("extra", "extra costs", "ex cost", "additional cost", "mastery cost"),
    ),
    _number("pp", "Every program but a skill must have it.", "program points", "durability"),
    _number("crit", "An attack's CDMG.", "critical", "critical power", "cdmg"),
    _number("pwr", "An attack's PDMG.", "power", "pdmg"),
    _number("shield", "Taken off each HIT's CRIT.", "shields", "armour", "armor"),
    Column(
        "attack",
        "melee, ranged or none. If empty, a weapon or skill with CRIT or PWR is melee.",
        ("attack type", "attack kind", "range"),
    ),
    _number("hits", "How often an attack HITs each target, and 1 if empty.", "hit count"),
    _number("targets", "How many waifur an attack aims at, and 1 if empty.", "target count"),
    Column("tags", "PRIORITY, HIDDEN, REVERSAL, REMOTE and any others.", ("tag", "keywords", "traits")),
    Column(
        "on enemy",
        "yes if it installs on an enemy waifur. A virus needs it too.",
        ("host", "enemy", "installs on enemy", "installs on", "install on enemy", "infects"),
    ),
    Column(
        "timing",
        "manual, quick, standing, on download, or an event such as on hit, when deleted or on enemy turn "
        "start. Add unique or global. One for all the text's lines, or one each with ; between. Not needed "
        r"for a line that begins with \ (manual), \\ (auto) or \\\ (global).",
        ("when", "trigger", "effect type", "timings"),
    ),
    Column(
        "text",
        "The printed abilities, a line each. What Duelhall can read is enforced, and its player carries out "
        "the rest by hand. Leave out a plain attack.",
        TEXT_HEADINGS,
    ),
    Column(KEEP, KEEP_MEANING, KEEP_HEADINGS),
)

_PROGRAM = ("level", "cost", "extra cost", "mb", "pp")
_ATTACK = ("crit", "pwr", "attack")
STATS = {
    "Waifur": ("level", "hp", "mb", "mastery"),
    "Weapon": (*_PROGRAM, *_ATTACK, "tags"),
    "Support": (*_PROGRAM, "shield", "tags"),
    "Skill": ("level", "cost", "extra cost", *_ATTACK, "tags"),
    "Virus": (*_PROGRAM, "on enemy", "tags"),
}


def _row(card: str, name: str, kind: str, **cells: str | int) -> dict[str, str]:
    written = {column.replace("_", " "): str(cell) for column, cell in cells.items()}
    pack = {} if kind == "waifur" else {"character": "Marlowe"}
    return {"id": card, "name": name, "type": kind, **pack, **written}


EXAMPLES = (
    _row("W901-Marlowe", "Marlowe", "waifur", level=1, hp=11, mb=4, mastery="tide"),
    _row(
        "W902-Marlowe", "Marlowe", "waifur", level=2, hp=15, mb=6, mastery="scope", timing="on upgrade",
        text="Look at the top 3 cards of your deck, and take 1.",
    ),
    _row(
        "W903-Marlowe", "Marlowe", "waifur", level=3, hp=19, mb=8, timing="manual unique; standing",
        text="REPAIR 2 on an ally waifur.\nEach weapon on this waifur has +1 PWR.",
    ),
    _row(
        "P901-Boathook", "Boathook", "weapon", level=1, mb=2, cost=1, extra_cost="1 tide", pp=3, crit=2,
        pwr=1, attack="melee",
    ),
    _row(
        "P902-FlareGun", "Flare Gun", "weapon", level=2, mb=3, cost=2, extra_cost="1 scope", pp=4, crit=2,
        pwr=1, attack="ranged", hits=2, text="When this program HITs, DRAW 1.",
    ),
    _row(
        "P903-SeaWall", "Sea Wall", "support", level=1, mb=2, cost=2, pp=4, shield=1, tags="PRIORITY, REMOTE",
    ),
    _row(
        "P904-TideTable", "Tide Table", "support", level=1, mb=1, cost=1, pp=2, tags="HIDDEN",
        text="When this program is installed, Trawl 2.",
    ),
    _row(
        "P905-Undertow", "Undertow", "skill", level=1, cost=1, extra_cost="1 tide", tags="REVERSAL",
        text="Return an enemy LEVEL1 program to its owner's HAND.",
    ),
    _row(
        "P906-Barnacle", "Barnacle", "virus", level=1, mb=1, cost=2, pp=2, on_enemy="yes",
        text="At the end of your turn, deal 1 CDMG to its host.",
    ),
    _row(
        "P907-Semaphore", "Semaphore", "skill", level=1, cost=1, keep_by_hand="yes",
        text="Describe a card in your HAND. If your opponent cannot name it, DRAW 2.",
    ),
    {"name": "Trawl N", "type": "keyword", "text": "DRAW N, then put a card from your HAND under your deck."},
)  # fmt: skip
