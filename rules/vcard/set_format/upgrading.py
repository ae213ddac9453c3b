"""Rewrites a set of the effect language's version 1, and a state from before snapshot format 3."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.effects.tools import upgrading as tools
from rules.core.engine.cards import Pool

_HEADS = ("vts", "allies", "mascots", "cards")
_FLAGS = ("food", "evolved", "evolved_last_turn", "moved", "adjacent", "other", "other_line")
_OF_VTS = ("spot", "status", "line", "pl_at_least", *(flag for flag in _FLAGS if flag != "other"))
_FILTERS: dict[str, dict[str, Any]] = {
    "evolved_last_turn": {"did_last_turn": "evolve"},
    "moved": {"did_this_turn": "move"},
    "evolves_backstage": {"evolves": {"vts": "own", "spot": "backstage"}},
}
_TAKE_SELECTORS = (
    *("feed", "submerge", "bolster", "unlock", "move", "send", "devolve", "recover_ally", "for_each"),
    *("exists", "count"),
)
_SELECTOR_BESIDE = {"pl": "to", "decay": "to", "use": "of"}
_DID = {
    "ally": {"did": "play", "what": "Ally"},
    "reinforcement": {"did": "play", "what": "Reinforcement", "when": "opposing_turn"},
}


def _selector(old: dict[str, Any], *, is_vt: bool) -> dict[str, Any]:
    """A filter on VTs let every other card through, and a flag that was false was no filter."""
    new = {key: value for key, value in old.items() if value is not False and key not in _OF_VTS}
    filters: dict[str, Any] = {}
    for key in _OF_VTS:
        if old.get(key, False) is not False and key != "other_line":
            filters |= _FILTERS.get(key) or {key: old[key]}
    if old.get("other_line") and is_vt:
        filters["not"] = {"same_line_as": "this"}
    if "vts" in old or not filters:
        return new | filters
    return new | {"any_of": [filters, {"type": ["Mascot", "Ally"]}]} if "cards" in old else new


def _term(old: Any, *, is_vt: bool) -> Any:
    if isinstance(old, list):
        return [_term(each, is_vt=is_vt) for each in old]
    if not isinstance(old, dict):
        return old
    if old.keys() & _HEADS:
        return _selector(old, is_vt=is_vt)
    new = {key: _term(value, is_vt=is_vt) for key, value in old.items()}
    for key in (*_TAKE_SELECTORS, *(key for verb, key in _SELECTOR_BESIDE.items() if verb in new)):
        if new.get(key) in ("own", "enemy", "any"):
            new[key] = {"vts": new[key]}
    for key in ("exists", "count"):  # these took a pick, and ignored it
        if isinstance(new.get(key), dict):
            new[key] = {name: each for name, each in new[key].items() if name not in ("pick", "up_to")}
    if "evolves_backstage" in new and new.pop("evolves_backstage"):
        new.pop("level", None)
        return new | _FILTERS["evolves_backstage"]
    if "beside" in new:
        return {"exists": {"allies": "attached", "name": new["beside"]}}
    if "limit_supports" in new:
        return {"limit": {"supports": new["limit_supports"]}, "to": "opponent", "during": "enemy_turn"}
    if "frozen" in new and new.pop("frozen"):
        return {"steps": [new, {"cannot": "play", "to": "those", "until": "after_combat"}]}
    return _DID[new["did"]] if isinstance(new.get("did"), str) and new["did"] in _DID else new


def _entry(old: Any, *, is_vt: bool) -> Any:
    if not isinstance(old, dict):
        return old
    new, added = _term(old, is_vt=is_vt), []
    if coins := new.pop("keeps_coins", 0):
        added.append({"grant": {"coins_kept": coins}, "to": "you"})
    if new.pop("blocks_advantage", False):
        added.append({"cannot": "be_at_disadvantage"})
    if added and "passive" in new:
        added.insert(0, {"do": new["passive"]} if isinstance(new["passive"], list) else new["passive"])
    return new | {"passive": added if len(added) > 1 else added[0]} if added else new


def upgrade_set(data: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: [_entry(each, is_vt=key == "line") for each in value] if isinstance(value, list) else value
        for key, value in data.items()
    }


def _frames(frames: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for frame in frames:
        yield frame
        yield from _frames(frame.get("held", []))


def _lasting(key: str, target: int, amount: int, until: list[Any], words: str, **more: Any) -> list[Any]:
    return [key, target, amount, until, more.get("frame", {"program": ""}), words, 0, more.get("card", "")]


def _event(
    name: str, seat: int, turn: int, state: Mapping[str, Any], uid: int = 0, card: str = ""
) -> list[Any]:
    return [name, seat, uid, -1, card, [uid], 0, "", -1, turn, state["round"]]


def _waiting(state: Mapping[str, Any], due: str, key: int, frame: dict[str, Any]) -> list[Any] | None:
    seat, in_play = frame["seat"], [vt["uid"] for side in state["sides"] for vt in side["spots"] if vt]
    if due in ("grow", "aftershock"):
        this_turn = key <= state["sides"][seat]["turns"]
        until = ["turn_start" if due == "grow" else "turn_end", seat, state["turn"] - this_turn]
        return _lasting("later", ~seat, 0, until, due.title(), frame=frame)
    if due == "food_gone":
        return _lasting("later", key, 0, [due], "", frame=frame)
    pieces = (
        *in_play,
        *(each["uid"] for side in state["sides"] for each in (*side["allies"], side["mascot"]) if each),
    )
    if due == "after_combat" and key not in pieces:
        return None
    return _lasting("later", ~seat, 0, ["after_combat"], "Delayed effect", frame=frame)


def _side(state: dict[str, Any], seat: int, side: dict[str, Any]) -> None:
    turn, is_theirs = state["turn"], state["player"] == seat and state["phase"] == "turns"
    if kept := side.pop("coins_kept", 0):
        words = f"keep {kept} more Coin{'s' * (kept > 1)} after each combat"
        state["lasting"].append(_lasting("coins_kept", ~seat, kept, ["after_combat"], words))
    for card in side.pop("frozen", ()):
        words = "retrieved card cannot be played"
        state["lasting"].append(_lasting("cannot:play", ~seat, 0, ["after_combat"], words, card=card))
    capped, cap = side.pop("support_cap", (-1, 0))
    if capped > side["turns"] or (capped == side["turns"] and is_theirs):
        until = ["turn_end", seat, turn - (capped == side["turns"]), True]
        words = f"may play {'at most 1 Support' if cap else 'no Supports'} each turn"
        state["lasting"].append(_lasting("limit:supports", ~seat, cap, until, words))
    other = state["sides"][1 - seat]
    if side.pop("reinforced_on", None) == other["turns"]:
        when = (other.get("last_turn") or turn - 1) if is_theirs or state["phase"] != "turns" else turn
        state["history"].append(_event("play", seat, when, state, card=_A_REINFORCEMENT))
    for vt in filter(None, side["spots"]):
        for name, when in (("move", vt.pop("moved_on", -1)), ("evolve", vt["evolved_on"])):
            if when > 0:
                state["history"].append(_event(name, seat, when, state, vt["uid"]))


# These states kept only the type of what had been played, so any card of that type will do.
_A_REINFORCEMENT, _AN_ALLY = "RS-187", "RS-181"
_WINDOWS = {"enemy_mascot": "play", "enemy_support": "play", "enemy_lock": "lock"}


def upgrade_state(state: dict[str, Any], pool: Pool[Any]) -> None:
    waiting = (_waiting(state, *each) for each in state.pop("delayed", ()))
    state["lasting"], state["history"] = [each for each in waiting if each], []
    for seat, side in enumerate(state["sides"]):
        _side(state, seat, side)
    tally = state["tally"]
    tally["mascots"] = int(tally.pop("mascot", False))
    if tally.pop("ally", False):
        state["history"].append(_event("play", state["player"], state["turn"], state, card=_AN_ALLY))
    if tally.pop("chain", False):
        state["history"].append(_event("chain", state["player"], state["turn"], state))
    tools.restart(state, ("vcard.by_hand.move", "vcard.by_hand.sort"))
    for frame in state["lanes"][0]["frames"]:
        if frame["program"] == "vcard.by_hand.sort":
            tools.remember_look(state, frame, *frame["bound"]["window"], shown=bool(frame["bound"]["shown"]))
    for frame in _frames([frame for stack in state["lanes"] for frame in stack["frames"]]):
        if frame["program"] == "vcard.window":
            (trigger,), (seat, card, *_) = frame["bound"], frame["origin"]
            event = _event(_WINDOWS[trigger], seat, state["turn"], state, frame["at"], card)
            frame.update(at=0, bound={}, origin=[seat, card, 0, 0, event])
