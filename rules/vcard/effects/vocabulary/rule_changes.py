"""The numbers and rules of VCard that a card can change, and its statuses."""

from typing import Any, Literal

from rules.core.effects import drawing
from rules.core.effects.vocabulary import CARDS, PLAYER_KIND, Action, Mark, Noun, Stat, Trait, by_name
from rules.vcard.effects.vocabulary.selecting import A_VT, PIECES
from rules.vcard.effects.vocabulary.zones import COINS
from rules.vcard.mechanics import statuses
from rules.vcard.model.references import KnownElement

_PLAYER = frozenset({PLAYER_KIND})
_BOTH = ("grant", "limit")


def _players(
    name: str, meaning: str, unit: Noun, does: str, changes: tuple[str, ...] = _BOTH, **more: Any
) -> Stat:
    return Stat(name, meaning, kinds=_PLAYER, unit=unit, does=does, changes=changes, **more)


STATS = by_name(
    Stat("pl", "A VT's PL.", kinds=A_VT, label="PL"),
    Stat("advantage", "The PL that a VT gets for elemental advantage.", kinds=A_VT, label="advantage bonus"),
    Stat("combat_pl", "PL that counts only as the Active VT in combat.", kinds=A_VT, label="combat PL"),
    Stat(
        "mascot_bonus",
        "The PL that a VT gets from a Mascot, if it gets any.",
        kinds=A_VT,
        label="Mascot bonus",
    ),
    Stat("burn_penalty", "The PL that a VT loses on a Burned spot.", kinds=A_VT, label="Burn penalty"),
    Stat("food_bonus", "The PL that a VT gets for each Food.", kinds=A_VT, label="PL per Food"),
    _players("evolution_draws", "The cards drawn for evolving a VT.", CARDS, "draw {} for each evolution"),
    _players(
        "supports",
        "The Supports that may be played on one's own turn.",
        Noun("Support", "Supports"),
        "may play {} each turn",
    ),
    _players(
        "mascots",
        "The Mascots that may be played in a turn.",
        Noun("Mascot", "Mascots"),
        "may play {} each turn",
    ),
    _players(
        "cards_played", "All the cards played on one's own turn.", CARDS, "may play {} each turn", ("limit",)
    ),
    *drawing.STATS,
    _players(
        "hand_limit", "The cards that may stay in hand after combat.", CARDS, "may hold {} after each combat"
    ),
    _players(
        "coins_kept", "The Coins that are kept after combat.", COINS, "keep {} after each combat", ("grant",)
    ),
    _players(
        "coin_cost",
        "The Coins that each pay step takes.",
        COINS,
        "pay {} for each cost",
        ("grant",),
        used=True,
    ),
)

TRAITS = by_name(
    Trait(
        "wins",
        'With "ties": it wins a combat at equal PL, unless both do.',
        kinds=A_VT,
        annotation=Literal["ties"],
        gains=lambda _: "win ties",
    ),
    Trait(
        "tide_is",
        "The Tide for the player's cards. If both are given, neither counts.",
        kinds=_PLAYER,
        annotation=Literal["low", "high"],
        gains=lambda tide: f"count it as {tide.title()} Tide",
    ),
    Trait(
        "counts_as",
        "An element that the VT has besides its own.",
        kinds=A_VT,
        annotation=KnownElement,
        gains=lambda element: f"count as {element.title()} too",
        loses=lambda element: f"are not {element.title()}",
    ),
    Trait(
        "strong_against",
        "An element that the VT gets advantage over.",
        kinds=A_VT,
        annotation=KnownElement,
        gains=lambda element: f"are strong against {element.title()}",
        loses=lambda element: f"are not strong against {element.title()}",
    ),
)

ACTIONS = by_name(
    Action("play", "Play cards from hand.", kinds=_PLAYER, words="play {}", card=CARDS, of_card="be played"),
    Action("lock", "Lock cards to use them.", kinds=_PLAYER, words="lock {}", card=CARDS),
    *drawing.ACTIONS,
    Action("gain_coins", "Gain Coins.", kinds=_PLAYER, words="gain Coins"),
    Action(
        "evolve",
        "Be evolved from hand, or for a player, evolve any VT.",
        kinds=A_VT | _PLAYER,
        words="evolve",
    ),
    Action("use_lock", "Be locked by its player.", kinds=PIECES, words="use Lock abilities"),
    Action("use_abilities", "Use any ability, passives included.", kinds=PIECES, words="use abilities"),
    Action("unlock", "Be unlocked, after combat or by an effect.", kinds=PIECES, words="be unlocked"),
    Action(
        "unlock_after_combat",
        "Unlock after combat. An effect can still unlock it.",
        kinds=PIECES,
        words="unlock after combat",
    ),
    Action("be_locked", "Be locked by an effect.", kinds=PIECES, words="be made to lock", caused=True),
    Action("use_snap", "Have its Snap happen.", kinds=PIECES, words="use Snap abilities"),
    Action("use_echo", "Have its Echo happen.", kinds=PIECES, words="use Echo abilities"),
    Action("swap", "Be one of the two VTs in a Swap.", kinds=A_VT, words="be Swapped", caused=True),
    Action(
        "be_promoted",
        "Be promoted, unless no other VT can be.",
        kinds=A_VT,
        words="be promoted ahead of other VTs",
    ),
    Action(
        "devolve",
        "Lose its top card to an effect.",
        kinds=A_VT,
        words="be made to lose evolutions",
        caused=True,
    ),
    Action("be_fed", "Be given Food.", kinds=A_VT, words="be Fed", caused=True),
    Action("be_bolstered", "Be given Bolster.", kinds=A_VT, words="be Bolstered", caused=True),
    Action(
        "be_burned",
        "Have its spot Burned, or for a player, any spot.",
        kinds=A_VT | _PLAYER,
        words="be given Burns",
        caused=True,
    ),
    Action("lose_food", "Have its Food discarded after combat.", kinds=A_VT, words="lose Food after combat"),
    Action(
        "leave_after_combat", "Be discarded for having fought.", kinds=A_VT, words="be discarded after combat"
    ),
    Action("move", "Be moved or swapped by an effect.", kinds=A_VT, words="be moved", caused=True),
    Action(
        "leave", "Be taken out of play by an effect.", kinds=PIECES, words="be removed from play", caused=True
    ),
    Action("be_chosen", "Be picked by an effect.", kinds=PIECES, words="be chosen", caused=True),
    Action("gain_pl", "Be given PL.", kinds=A_VT, words="be given PL", caused=True),
    Action(
        "lose_pl", "Lose PL to an effect or to Decay.", kinds=A_VT, words="be made to lose PL", caused=True
    ),
    Action("gain_status", "Be given a status.", kinds=PIECES, words="be given statuses", caused=True),
    Action("get_allies", "Have a new Ally attached.", kinds=A_VT, words="get new Allies"),
    Action("get_mascot_bonus", "Get PL from its Mascot.", kinds=A_VT, words="get a Mascot bonus"),
    Action("have_advantage", "Get elemental advantage.", kinds=A_VT, words="have elemental advantage"),
    Action(
        "be_at_disadvantage",
        "Give the enemy elemental advantage.",
        kinds=A_VT,
        words="be at an elemental disadvantage",
    ),
)

HARMS = by_name(
    Action(
        "effects",
        "Anything that an effect would do to the card.",
        kinds=PIECES,
        words="effects",
        onto="on",
        caused=True,
    ),
    Action(
        "pl_loss",
        "PL lost to an effect or to Decay.",
        kinds=A_VT,
        words="PL loss",
        onto="for",
        caused=True,
        amount=True,
    ),
    Action(
        "statuses",
        "A status that it would gain.",
        kinds=PIECES,
        words="statuses",
        onto="on",
        caused=True,
        sorts={"decay": "Decay", "submerge": "Submerge"},
        sorts_are_harms=True,
    ),
    Action(
        "removal",
        "Being taken out of play by an effect.",
        kinds=PIECES,
        words="removal",
        onto="of",
        caused=True,
    ),
    Action(
        "discards",
        "Cards that an effect would discard from hand.",
        kinds=_PLAYER,
        words="discards",
        onto="for",
        caused=True,
        amount=True,
    ),
    Action(
        "pl_gain",
        "PL that an effect would give.",
        kinds=A_VT,
        words="PL gain",
        onto="for",
        caused=True,
        amount=True,
    ),
    Action(
        "burns", "A Burn on one of the player's spots.", kinds=_PLAYER, words="Burns", onto="for", caused=True
    ),
    drawing.HARM,
)

IGNORABLE = by_name(
    Action(
        "evolution_limit",
        "The VT may evolve more than once a turn.",
        kinds=A_VT,
        words="the limit of one evolution a turn",
    ),
    *(
        Action(
            name.lower(),
            f"{name} is always met for the player.",
            kinds=_PLAYER,
            words=f"the requirement of {name}",
        )
        for name in ("Jolt", "Circuit", "Chain", "Ash")
    ),
    Action("burn", "The VT loses no PL on a Burned spot.", kinds=A_VT, words="Burn"),
    Action("decay", "The VT loses no PL to Decay.", kinds=A_VT, words="Decay"),
    Action("bolster", "The player's effects pass through Bolster.", kinds=_PLAYER, words="Bolster"),
)


def _mark(name: str, meaning: str, field: str, remove: Any, **facts: Any) -> Mark:
    unit = Noun(name.title(), name.title())
    return Mark(
        name,
        meaning,
        unit=unit,
        kinds=A_VT,
        amount=lambda match, vt: int(getattr(vt, field)),
        remove=remove,
        **facts,
    )


MARKS = by_name(
    _mark("decay", "A status: PL lost after each combat.", "decay", statuses.remove_decay, counted=True),
    _mark("submerge", "A status: no new Allies.", "submerged", statuses.remove_submerge),
    _mark(
        "bolster",
        "The next enemy effect is cancelled.",
        "bolstered",
        statuses.remove_bolster,
        is_status=False,
    ),
    _mark(
        "food", "+1 PL each until after combat.", "food", statuses.remove_food, counted=True, is_status=False
    ),
    Mark(
        "any",
        "Decay, Submerge or any status of the set's own.",
        unit=Noun("status", "statuses"),
        kinds=PIECES,
        amount=lambda match, piece: len(statuses.statuses_of(match, piece)),
        remove=statuses.remove_statuses,
    ),
)
