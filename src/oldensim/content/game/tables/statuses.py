"""The game's buffs, on a creature or on a side, as statuses."""

from oldensim.content.game.reading import Data, Node, lean, listed
from oldensim.content.game.tables import modifiers
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.mechanics import SPELLBOOK_BAN
from oldensim.content.game.tables.targets import side
from oldensim.content.game.tables.triggers import triggers

_STACKING = {"duration": "rounds", "data": "layers", "combined": "both", "none": "separate", "save_old": "none"}
_BARRIER = "bubble"
_SIGNS = ("positive", "negative")


def buff(node: Node) -> Data:
    key, status = node.draft.key, _common(node, "duration")
    data = node.child("data", "data")
    modifier = modifiers.block(data)
    if len(data.unignored()) < len(data.data):
        node.guess("content.misplaced")
    modifiers.conversions(modifier, node)
    modifiers.overrides(modifier, node)
    modifiers.extend(modifier, "flags", ["barrier"] if _BARRIER in node.texts("tags") else [])
    if node.has("activationParams"):
        near = node.child("activationParams", "activation")
        modifier["per"] = {"count": "stacks", "who": side(near, "targetAllegiance"), "radius": near.whole("radius")}
    status |= lean(triggers=_with_additions(node, status.get("triggers", [])))

    # Mimicry and dispels read the tag, not isPositive.
    untagged = node.flag("isPositive") and "sign" not in status
    if node.flag("dontMimic") or untagged:
        status["copyable"] = False
    kept = "pauses" if listed(key, ADDITIONS.pause_on_corpse) else "runs"
    return status | lean(
        sign="positive" if untagged else "",
        modifiers=modifier and [modifier],
        max_rounds=max(0, node.whole("maxDuration", 0)) * (not node.flag("infinite")),
        fixed_rounds=node.flag("ignoreDurationBuffs"),
        on_corpse=kept if node.flag("keepOnDeath") else "",
        hidden=node.flag("hidden"),
        quiet=node.flag("dontTriggerAction"),
    )


def _with_additions(node: Node, own: list[Data]) -> list[Data]:
    key = node.draft.key
    for ids, addition in ADDITIONS.triggers.items():
        if listed(key, [ids]):
            trigger = dict(addition)
            node.guess(trigger.pop("rule"))
            return [trigger]
    if listed(key, ADDITIONS.whole_moves):
        node.guess("content.cloak")
        return [each | {"on": ["only_moved" if on == "moved" else on for on in each["on"]]} for each in own]
    if listed(key, ADDITIONS.fatal):
        return [*own, {"on": ["expired"], "then": {"effects": [{"do": "destroy"}]}}]
    return own


def side_buff(node: Node) -> Data:
    """It has no name, and its player sees only what it does."""
    status = _common(node, "data" if node.flag("infinite") else "none")
    modifier = modifiers.hero_stats(node.child("heroStat", "hero_stats"))
    modifiers.extend(status, "tags", [SPELLBOOK_BAN] if "no_spells" in modifier.get("flags", ()) else [])
    return status | lean(modifiers=modifier and [modifier]) | {"hidden": True, "quiet": True, "fixed_rounds": True}


def _common(node: Node, stacking: str) -> Data:
    key, tags = node.draft.key, node.texts("tags")
    node.expect("skipMechTriggers", 0, 1)
    status = lean(
        sign=next((tag for tag in tags if tag in _SIGNS), ""),
        tags=[tag for tag in tags if tag not in (*_SIGNS, key)],
        stacking=node.word("addition", _STACKING, stacking),
        triggers=triggers(node, key),
        ignores_giver=node.whole("skipMechTriggers", 0) > 0,
    )
    return status if node.flag("canDispel", True) else status | {"dispellable": False}
