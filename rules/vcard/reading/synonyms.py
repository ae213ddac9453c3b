"""Other ways in which cards say what is in VCard's vocabulary."""

SPELLINGS = {
    "vtuber": "vt",
    "vtubers": "vts",
    "allys": "allies",
    "supp": "support",
    "enemys": "enemy 's",
    "enemies": "enemy vts",
}

_ADVANTAGE = "[a] [elemental] advantage"

SYNONYMS: dict[tuple[str, str], list[str]] = {
    ("zone", "deck"): ["decks"],
    ("zone", "hand"): ["hands"],
    ("zone", "discard"): ["discard/discards | discard piles"],
    ("flag", "burned"): ["on/in a burned/burn/burning/burnt spot | standing on a burned spot"],
    ("flag", "advantage"): [_ADVANTAGE],
    ("number", "pl"): ["power level"],
    ("stat", "pl"): ["power level"],
    ("mark", "any"): ["status effect/effects"],
    ("quantity", "burns"): ["burn/burns | burnt spot/spots"],
    ("quantity", "empty_spots"): ["open/free spot/spots"],
    ("quantity", "coins"): ["coin/coins in [your/their] coin pile"],
    ("category", "name"): ["called <name_list>"],
    ("category", "keyword"): ["[a] <keyword_list> effect/effects/ability/abilities | <keyword_list>"],
    ("relation", "next_to"): ["(adjacent to | beside) <related>"],
    ("relation", "opposite"): ["(across from | opposite to) <related>"],
    ("relation", "attached_to"): ["on/from <host>"],
    ("relation", "partner_of"): ["that partners [with] <related>"],
    ("relation", "same_element_as"): ["a matching element with/to <related>"],
    ("relation", "evolves"): ["that (can evolve | evolves [from]) <related>"],
    ("does", "draw"): ["draw~ (a card | 1 or more cards | cards)"],
    ("did", "draw"): ["drew/drawn [a card | cards | 1 or more cards]"],
    ("does", "discard"): ["discard~ <played_card> from your/their hand"],
    ("did", "discard"): ["discarded <played_card> from your/their hand"],
    ("does", "mill"): ["discard~ <played_card> from [the top of] your/their deck"],
    ("does", "recover"): ["take~ <played_card> from your/their discard [pile]"],
    ("does", "win"): ["win~ [the/in] combat"],
    ("does", "lose"): ["lose~ [the/in] combat"],
    ("does", "tie"): ["tie~ [the/in] combat"],
    ("did", "win"): ["won [the] combat"],
    ("did", "lose"): ["lost [the] combat"],
    ("does", "win_fight"): ["win~ [a/the] combat"],
    ("does", "lose_fight"): ["lose~ [a/the] combat"],
    ("does", "gain_coins"): [
        "gain~/get~ (a coin | 1 or more coins) | coin pile/piles | add~ [a coin] to your/their coin pile"
    ],
    ("does", "pay_coins"): ["spend~/pay~ (a coin | [1 or more | any] coins)"],
    ("did", "pay_coins"): ["spent/paid (a coin | [1 or more | any] coins)"],
    ("did", "gain_coins"): ["gained a coin"],
    ("does", "move"): [
        "move~ to a new/different spot | move~ to another spot | change~ spot/spots/position | are~ moved"
    ],
    ("did", "move"): ["were~ moved | changed spot/spots/position | moved to a new spot"],
    ("does", "evolve"): ["are~ evolved"],
    ("did", "evolve"): ["were~ evolved"],
    ("does", "chain"): ["chain~ | trigger~ [a] chain"],
    ("did", "chain"): ["chained | triggered [a] chain"],
    ("does", "gain_pl"): ["get~ pl"],
    ("does", "become_active"): [
        (
            "move~ from [your/the] backstage to the/your active spot | move~ into the/your active spot"
            " | swap~ into the/your active spot"
        ),
        "become~ your/the active vt | (move~ to | enter~) the/your active spot",
    ],
    ("does", "go_backstage"): [
        "move~ from the/your active spot to [the/your] backstage",
        "move~ [to [the/your]] backstage",
    ],
    ("does", "enter"): ["enter~ play | are~ played/placed"],
    ("does", "locked"): ["lock~", "become~/get~ locked"],
    ("does", "unlocked"): ["become~/get~ unlocked | unlock~"],
    ("does", "swapped"): ["swap~ [position/positions/spots]"],
    ("event", "evolve"): ["<event_player> evolve~ <event_piece> [to/into <played_card>]"],
    ("past", "evolve"): ["<event_player> [have~] evolved <event_piece>"],
    ("event", "attach"): [
        (
            "a ally (is attached | attaches) to <event_piece>"
            " | <event_player> attach~/play~ a ally to/on <event_piece>"
        )
    ],
    ("past", "attach"): ["<event_player> [have~] attached a ally to <event_piece>"],
    ("event", "chain"): ["<event_player> (chain~ | trigger~ [a] chain)"],
    ("past", "chain"): ["<event_player> [have~] (chained | triggered [a] chain)"],
    ("does", "become_fuel"): ["are~/get~ (discarded for/by/to/with | used for/as) [a] fuel [effect]"],
    ("event", "fuel"): [
        "<event_player> (fuel~ | use~/trigger~ [a] fuel [effect])",
    ],
    ("event", "grow"): ["(a | 1 of your) grow [effect/effects] [you control] triggers/resolves"],
    ("event", "aftershock"): [
        "(a | 1 of your) aftershock/aftershocks [effect/effects] [you control] triggers/resolves"
    ],
    ("point", "turn_start"): [
        "at the beginning of <whose_turn> turn/turns | at the start of <whose_turn> turns"
    ],
    ("point", "turn_end"): ["at the end of <whose_turn> turns"],
    ("point", "combat"): [
        "before [each] combat | at the start/beginning of [each] combat | when combat starts/begins"
    ],
    ("point", "after_combat"): ["after each/every combat | at the end of [each] combat"],
    ("moment", "after_combat"): [
        (
            "after [the] next combat | after this combat | [the] end of [the] [next] combat"
            " | [the] end of the/this round"
        )
    ],
    ("moment", "combat"): ["[the] start/beginning of [the] [next] combat"],
    ("span", "after_combat"): [
        "[for] this round | for the rest of the/this round | for/during [the] next combat"
    ],
    ("action", "evolve"): ["evolve [any/their] vts", "be evolved"],
    ("action", "move"): ["move"],
    ("action", "draw"): ["draw any [more] cards", "draw"],
    ("action", "search"): ["search their/your/a deck"],
    ("action", "be_chosen"): ["be targeted"],
    ("action", "gain_pl"): ["gain pl"],
    ("action", "lose_pl"): ["lose pl | have its/their pl reduced/lowered"],
    ("action", "gain_status"): [
        "be affected by (statuses | status effects)",
        "gain/get/receive (statuses | status effects | a status [effect]) | be given status effects",
    ],
    ("action", "get_allies"): ["have [new] allies attached [to it/them]"],
    ("action", "be_burned"): ["be burned"],
    ("action", "unlock"): ["unlock"],
    ("action", "use_lock"): ["(use | trigger) [its/their] lock effect/effects/ability"],
    ("action", "gain_coins"): ["coin pile | add to their/your coin pile"],
    ("action", "have_advantage"): [f"get/gain/have {_ADVANTAGE}"],
    ("action", "get_mascot_bonus"): ["get/gain/receive [a/the] mascot bonus/bonuses"],
    ("obstacle", "burn"): ["the [- 2 pl] penalty from burn"],
    ("action", "unlock_after_combat"): ["be unlocked after combat"],
    ("action", "use_abilities"): ["use/trigger [its/their] abilities/effects"],
    ("action", "leave_after_combat"): ["be discarded in/by combat"],
    ("action", "swap"): ["swap [spots/positions]"],
    ("action", "be_locked"): ["be undertowed"],
    ("action", "be_bolstered"): ["gain bolster"],
    ("action", "be_fed"): ["gain/get food"],
    ("does", "leave_after_combat"): ["would be discarded after combat"],
    ("does", "get_neighbour"): ["get~ a new neighbour"],
    ("event", "get_neighbour"): [
        (
            "(a/another vt is placed/played | you place/play a/another vt) (next/adjacent to"
            " | beside) <event_piece>"
        )
    ],
    ("stat", "hand_limit"): ["may/can keep/hold {} [in [your/their] hand] after [each] combat"],
    ("stat", "advantage"): ["elemental advantage bonus"],
}

USUAL_WORDS = {
    **dict.fromkeys(("destroy", "kill", "trash", "sacrifice", "toss", "graveyard", "grave"), ("discard",)),
    **dict.fromkeys(("creature", "unit", "character", "fighter", "monster"), ("vt",)),
    **dict.fromkeys(("power", "attack", "strength"), ("pl",)),
    **dict.fromkeys(("bench", "benched"), ("backstage",)),
    **dict.fromkeys(("gold", "money"), ("coins",)),
    "library": ("deck",),
    "tap": ("lock",),
    "untap": ("unlock",),
}
