"""A creature's attacks and abilities: a damage dealer, with its delivery and its costs."""

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import mechanics
from oldensim.content.game.tables.dealers import dealer
from oldensim.content.game.tables.modifiers import extend
from oldensim.content.game.tables.plans import BUFFS, Plan, give

STRIKES = ("melee", "reach", "shot")
_DELIVERIES = {"melee": "melee", "range": "reach", "shoot": "shot", "cast": "cast", "jump": "jump"}
_TRAVELS = {"walk": "move", "teleport": "jump"}
_ANYWHERE = 99
_RETURNS = {"sequenceEffect": "return_to_start_after_attack"}


def ability(node: Node, assimilated: list[Data]) -> Data:
    blow = node.child("damageDealer", "dealer")
    delivery = _delivery(node)
    made = dealer(blow, Plan(own_damage=True, assimilated=assimilated), _reach(blow, delivery))
    if node.has("allyDealer"):
        _for_allies_too(made, node.child("allyDealer", "dealer"))
    for mechanic in node.children("selfMechanics", "mechanic"):
        when = "after" if mechanic.flag("afterAttack") else "before"
        made[when] = [*made.get(when, ()), *mechanics.effects(mechanic, Plan())]
    if node.whole("rank", 0) > 0:  # only an immunity reads it, and that is to every rank
        extend(made, "tags", ["ability"])
    returns = _lend_status(blow, made) | node.flag("returnToStartAfterAttack")
    if delivery == "jump" and made.get("picks", [{}])[0].get("what") == "hex":
        # It could not land on a hex that is taken, and does not outlive the jump.
        delivery, made["hits"] = "cast", made.get("hits", {}) | {"side": "other"}
    provokes = blow.flag("triggerCounter", True)
    if delivery in STRIKES and not provokes:
        made["provokes"] = False
    return {"delivery": delivery} | made | _falloff(blow) | _costs(node) | lean(returns=returns)


def _delivery(node: Node) -> str:
    if node.text("attackType_") in ("move", "end_move_attack"):
        return node.word("moveType", _TRAVELS, "walk")
    return node.word("attackType_", _DELIVERIES)


def _reach(blow: Node, delivery: str) -> int:
    """0 is anywhere for a cast, and its speed for a move or a jump."""
    if delivery in STRIKES:
        blow.expect("shootRange", -1)
        return 0
    reach = blow.whole("shootRange", -1)
    if blow.flag("useSpeedAsShootRange") or (reach < 0 and delivery == "cast"):
        return 0
    return _ANYWHERE if reach < 0 else reach


def _falloff(blow: Node) -> Data:
    after, steps = blow.whole("shootThreshold", 0), blow.whole("shootRedCount", 0)
    per_hex = blow.number("shootDmgBuff", 0)
    return {"falloff": {"after": after, "per_hex": per_hex, "steps": steps}} if per_hex and steps else {}


def _costs(node: Node) -> Data:
    node.expect("actionCost", 0, 1)
    return lean(
        focus=node.whole("energyLevel", 0) * (not node.flag("dontUseEnergy")),
        spends_all_focus=node.flag("useAllEnergyLevels"),
        cooldown=max(0, node.whole("cd", 0)),
        uses=max(0, node.whole("charges", 0)),
        free=node.whole("actionCost", 1) == 0,
        never_disabled=node.flag("neverDisable"),
    )


def _for_allies_too(made: Data, node: Node) -> None:
    """One ability, whose effects each say which side they are for."""
    other = dealer(node, Plan(own_damage=True))
    node.pass_over("triggerCounter")
    made["effects"] = [
        {"only": part.get("hits", {})} | effect for part in (made, other) for effect in part.get("effects", ())
    ]
    made.pop("hits", None)
    extend(made, "tags", other.get("tags", []))


def _lend_status(blow: Node, made: Data) -> bool:
    """Add the status that lasts for this use alone. True if all that it does is to bring the attacker back."""
    sid = blow.text("tempSelfBuff", "")
    if not sid:
        return False
    entry = blow.work.rows(BUFFS).get(sid)
    if entry and entry.data.get("data") == _RETURNS:
        return True
    made["before"] = [*made.get("before", ()), give(blow, sid, None)]
    made["after"] = [*made.get("after", ()), {"do": "dispel", "tag": sid, "forced": True}]
    return False
