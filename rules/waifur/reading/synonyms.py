"""Other ways in which cards say what is in PROJECT:WAIFUR's vocabulary."""

from rules.waifur.model.events import PHASES

SPELLINGS = {
    **dict.fromkeys(("waifu", "waifus"), "waifur"),
    "waifurs": "waifur 's",
    "reenable": "re enable",
    **dict.fromkeys(("dmg",), "damage"),
    **dict.fromkeys(("cd",), "cooldown"),
    **dict.fromkeys(("facedown",), "face down"),
    **dict.fromkeys(("faceup",), "face up"),
}

SYNONYMS: dict[tuple[str, str], list[str]] = {
    ("zone", "deck"): ["deck folder | decks"],
    ("zone", "hand"): ["hands"],
    ("zone", "score"): ["score zone/pile"],
    ("zone", "cooldown"): ["cooldown zone/zones/track"],
    **{("zone", f"cooldown{number}"): [f"cooldown zone {number}"] for number in range(1, 5)},
    ("zone", "charge"): ["charge zone"],
    ("zone", "cache"): ["cache zone"],
    ("number", "pwr"): ["power"],
    ("stat", "pwr"): ["power"],
    ("stat", "hits"): ["hits"],
    ("stat", "shield"): ["\\[ shield \\] | shields"],
    ("number", "shield"): ["\\[ shield \\] | shields"],
    ("stat", "melee_shield"): ["(shield | \\[ shield \\]) against (melee [attacks] | attack \\/ melee)"],
    ("stat", "ranged_shield"): ["(shield | \\[ shield \\]) against (ranged [attacks] | attack \\/ ranged)"],
    ("number", "damage"): ["cdmg/pdmg | critical/program damage"],
    ("number", "health"): ["remaining hp/pp | hp/pp remaining/left"],
    ("number", "charge"): ["charges"],
    ("number", "free_mb"): ["unused mb"],
    ("number", "program_count"): ["program/programs installed"],
    ("action", "host"): ["(host | install) <cards_like> | have <cards_like> installed"],
    ("action", "be_repaired"): ["repair/heal [cdmg/damage] | be healed"],
    ("obstacle", "extra_cost"): ["[all/the] extra cost/costs [of/for/on <cards_like>]"],
    ("quantity", "face_down_waifur"): ["unsummoned waifur"],
    ("category", "name"): ["called <name_list>"],
    ("relation", "next_to"): ["(adjacent to | beside) <related>"],
    ("relation", "on"): ["(installed to | on | attached to | of) <host>"],
    ("obstacle", "shield"): ["[all] (\\[ shield \\] | shields) | all shield"],
    ("obstacle", "priority"): ["priority"],
    ("obstacle", "hidden"): ["hidden"],
    ("does", "draw"): ["draw~ (a card | 1 or more cards | cards)"],
    ("did", "draw"): ["drew/drawn [a card | cards]"],
    ("event", "drawn"): ["this [card] is drawn"],
    ("event", "taken_from_score"): [
        "this [card] is taken/sent/removed/added from [your] score [zone] [to [your] hand]"
    ],
    ("does", "taken_from_score"): ["take~ this [card] from your score [zone]"],
    ("does", "discard"): ["discard~ (a card | 1 or more cards | cards)"],
    ("does", "search"): ["search~ your/their deck [folder]"],
    ("does", "escalation"): ["use~/perform~ [a] escalation"],
    ("does", "download"): ["download~"],
    ("did", "download"): ["downloaded"],
    ("does", "cancel"): ["cancel~ [a program] | use~/activate~ cancel"],
    ("did", "cancel"): ["cancelled [a program] | used cancel"],
    ("does", "delete"): ["get~ deleted"],
    ("does", "destroyed"): ["are~/get~ deleted by (a enemy | [a/your] opponent 's) attack"],
    ("does", "cancelled"): ["are~/get~ deleted by cancel"],
    ("does", "waifur_deleted"): ["get~ deleted"],
    ("does", "return"): [
        (
            "(return~ | are~ sent/returned) [from cooldown [1]] to [your] hand (by/via/through/with/during"
            " escalation) | (return~ | are~ sent/returned) from cooldown 1 to [your] hand"
        )
    ],
    ("does", "attack"): ["make~/perform~/declare~ <attack_kind_named>"],
    ("does", "attacked"): ["are~ (targeted/attacked by | targeted for | the target of) <attack_kind_named>"],
    ("does", "was_hit"): ["are~/get~ hit by <attack_kind_named> | get~ hit"],
    ("does", "cdmg"): [
        (
            "take~/receive~ damage [<cdmg_kind>] | are~ (dealt cdmg/damage | damaged) [<cdmg_kind>]"
            " | receive~ cdmg [<cdmg_kind>]"
        )
    ],
    ("did", "cdmg"): ["took/taken damage | taken cdmg | were~ damaged"],
    ("does", "pdmg"): [
        "take~/receive~ damage [<pdmg_kind>] | are~ (dealt pdmg/damage | damaged) [<pdmg_kind>]"
    ],
    ("does", "charge"): ["are~ charged"],
    ("does", "discharge"): ["discharge~ (a card | 1 or more cards | cards)"],
    ("does", "cache"): ["cache~ [a card]"],
    ("does", "use"): ["use~/activate~ a [\\\\] manual [card] effect"],
    ("does", "enable"): ["are~ enabled by a card effect"],
    ("point", "turn_start"): [
        "at/on [the] [<whose_turn>] turn start | at [the] start/beginning of <whose_turn> turn/turns"
    ],
    ("point", "turn_end"): ["at/on [the] [<whose_turn>] turn end | at [the] end of <whose_turn> turn/turns"],
    **{
        ("point", f"{phase}_phase"): [
            f"(at/in/during | at [the] start/beginning of) <whose_turn> {phase} phase"
        ]
        for phase in PHASES
    },
    ("moment", "next_turn_start"): ["<owner> next turn start"],
    ("moment", "next_turn_end"): ["<owner> next turn end"],
    **{("moment", f"next_{phase}_phase"): [f"<owner> next {phase} phase"] for phase in PHASES},
    ("span", "turn_end"): ["for the turn"],
    ("span", "attack_end"): ["for/during/on that attack | during/on this attack"],
    ("action", "download"): ["download"],
    ("action", "cancel"): ["[use] cancel [downloads]"],
    ("action", "draw"): ["draw"],
    ("action", "search"): ["search their/your deck [folder]"],
    ("action", "upgrade"): ["be upgraded | upgrade waifur"],
    ("action", "summon"): ["summon waifur"],
    ("action", "charge"): ["be charged"],
    ("action", "be_attacked"): ["be (targeted by | the target of) attacks"],
    ("action", "use_manual"): ["use/activate [its/her/their] [\\\\] manual [card] effects"],
    ("action", "use_abilities"): ["use/activate [its/her/their] [card] effects"],
    ("action", "be_chosen"): ["be targeted by [card] effects"],
    ("stat", "cdmg_taken"): ["take~ {} from (every | each) source"],
    ("action", "enable_at_turn_start"): [
        "(enable | become enabled) (at | during) [the/your] [next] turn start"
    ],
}

USUAL_WORDS = {
    **dict.fromkeys(("destroy", "kill", "banish", "exile", "trash", "sacrifice"), ("delete",)),
    **dict.fromkeys(("graveyard", "grave"), ("cooldown",)),
    **dict.fromkeys(("creature", "unit", "character", "fighter", "monster"), ("waifur",)),
    **dict.fromkeys(("mana", "energy"), ("charge",)),
    "library": ("deck",),
    "tap": ("disable",),
    "untap": ("enable",),
}
