"""The game's triggered dealers and mechanics."""

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import mechanics
from oldensim.content.game.tables.dealers import dealer
from oldensim.content.game.tables.plans import Plan
from oldensim.content.game.tables.targets import side

_MOMENTS = {
    "start_battle": "battle_start",
    "start_round": "round_start",
    "start_turn": "turn_start",
    "unit_wait": "wait",
    "continue_after_wait": "resume",
    "unit_skip": "skip",
    "unit_end_move": "moved",
    "unit_cast_ability": "acted",
    "unit_took_damage": "damaged",
    "unit_died": "died",
    "unit_got_buff": "gained_status",
    "crit": "lucky",
    "double_turn": "morale",
    "buff_timeout": "expired",
    "cast_magic_start": "casting",
    "cast_magic": "cast",
    "side_used_energy": "spent_focus",
    "side_energy_level_charge": "spent_charge",
}
_OF_EVERYONE = ("battle_start", "round_start", "expired")  # each holder hears these once, as its own
_ATTACKS = {"defaultAttacks": "attacks", "counterAttacks": "counters"}
AFTER_EACH = "after_each"  # in place of a condition: the creature's attacks, or its counters, run the effects


def triggers(holder: Node, status: str = "") -> list[Data]:
    """Those that differ only in their moment become one."""
    made = [_action(node, status) for key in ("actions", "timeoutActions") for node in holder.children(key, "action")]
    made += [_mechanic(node, status) for node in holder.children("mechanics", "mechanic")]
    merged: list[Data] = []
    for trigger in made:
        twin = next((other for other in merged if other | {"on": []} == trigger | {"on": []}), None)
        if twin is None or set(twin["on"]) & set(trigger["on"]):
            merged.append(trigger)
        else:
            twin["on"] += trigger["on"]
    return merged


def _moment(node: Node) -> Data:
    word = node.text("trigger")
    if word not in _MOMENTS:
        raise node.refusal(f"unknown trigger {word!r:.60}")
    return {"on": [_MOMENTS[word]], "subject": {"side": "self" if _MOMENTS[word] in _OF_EVERYONE else "any"}}


def _action(node: Node, status: str) -> Data:
    trigger = _moment(node)
    for condition in node.children("triggerConditions", "condition"):
        trigger |= _condition(condition)
    if AFTER_EACH in trigger and status:
        raise node.refusal("only a creature's own passive can follow its attacks")
    blow = node.child("damageDealer", "dealer")
    blow.pass_over("triggerCounter")  # nothing counters a trigger
    then = dealer(blow, Plan(holder=status, trigger=trigger))
    dead = trigger["on"] == ["died"] and trigger["subject"]["side"] in ("self", "ally")
    if dead and not then.keys() & {"aim", "area", "hits"}:
        then["hits"] = {"side": "self", "kinds": ["stack", "corpse"]}
    return trigger | {"then": then}


def _mechanic(node: Node, status: str) -> Data:
    trigger = _moment(node)
    plan = Plan(holder=status, trigger=trigger)
    then = lean(effects=mechanics.effects(node, plan), after=plan.after, tags=plan.tags) | plan.fields
    return trigger | {"then": then}


def _condition(node: Node) -> Data:
    name, values = node.text("checkFunction"), node.values("values")
    if name == "allegiance":
        return {"subject": {"side": side(values, 0)}}
    if name == "allegiance_both":
        other = side(values, 0)
        return {"subject": {"side": side(values, 1)}} | lean(other=other != "any" and {"side": other})
    if name == "larva_self_destruct":
        killer = {"side": side(values, 0), "kinds": ["stack", "hero", "structure"]}
        return {"subject": {"side": side(values, 1)}, "other": killer}
    if name == "allegiance_sign":
        values.expect(1, "negative")
        return {"subject": {"side": values.word(0, {"ally": "self", "enemy": "enemy"}), "kinds": ["hero"]}}
    if name == "allegiance_receiving_tags":
        values.expect(1, "receiving")
        return {"subject": {"side": side(values, 0)}, "tags": [values.text(2)]}
    if name == "ability_and_allegiance":
        values.expect(0, "self")
        return {AFTER_EACH: values.word(1, _ATTACKS)}
    raise node.refusal(f"unknown condition {name!r:.60}")
