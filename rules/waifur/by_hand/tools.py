"""The buttons of the by-hand menu."""

from rules.core.effects.by_hand import Tool
from rules.waifur.by_hand import actions, in_play, move_cards

TOOLS = (
    Tool("Draw", move_cards.draw, words="draw"),
    Tool("Search or look", move_cards.search, move_cards.has_a_deck, words="search|look"),
    Tool("Deal damage", in_play.damage, words="deal|damage|[cp]dmg"),
    Tool("Repair", in_play.repair, in_play.any_damaged, words="repair|heal"),
    Tool("Stat or tag", in_play.modify, words="crit|pwr|shield|mb|priority|hidden"),
    Tool("Enable or disable", in_play.switch, words="enable|disable"),
    Tool("Delete", in_play.delete, words="delete(?!d)|destroy"),
    Tool("Charge or cache", move_cards.put_under, move_cards.can_put_under, words="charge|cache"),
    Tool("Discharge or flush", move_cards.spend, move_cards.can_spend, words="discharge|flush"),
    Tool("Move or install", move_cards.move, words="install(?!ed)|return|put|send|move|reveal|discard"),
    Tool(
        "Enemy HAND",
        move_cards.enemy_hand,
        move_cards.opponent_has_a_hand,
        words="(enemy|opponent)\\S* (hand|discards|reveals)",
    ),
    Tool("Stop an action", actions.stop, actions.anything_queued, words="cancel|miss|negate"),
    Tool("Summon or upgrade", actions.update, words="summon(?!ed)|upgrade(?!d)"),
    Tool("More", actions.more, words="escalat|cooldown|shuffle|face.?(down|up)|link|roll|win"),
)
