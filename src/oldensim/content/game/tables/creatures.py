"""The game's units."""

import re

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import balance, heroes, modifiers
from oldensim.content.game.tables.abilities import STRIKES, ability
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.plans import UNITS
from oldensim.content.game.tables.targets import side
from oldensim.content.game.tables.triggers import AFTER_EACH, triggers
from oldensim.content.schema.stats import DEFAULTS

FILES = UNITS
UNUSED = "units/units_logics/dragon*"
_STYLE = "armed_ability"


def creature(node: Node) -> Data:
    key, faction = node.draft.key, node.text("fraction")
    view = node.follow(key, "unit_view", "units/units_views/*")
    own = modifiers.unit_stats(node.child("stats", "stats"))
    stats = dict.fromkeys(modifiers.STATS.values(), 0) | own.pop("add", {})
    for stat, change in balance.chances(node.work).items():
        stats[stat] += change
    conditional = [each for passive in node.children("conditionalPassives", "conditional") for each in _if(passive)]
    traits = _traits(node, [*([own] if own else []), *conditional])
    uses = _uses(node, view, [modifier for modifier in conditional if modifier["per"]["count"] == "any"])
    _follow_attacks(traits, uses)
    row = lean(
        names=view.names("name_"),
        variant=view.has("name_"),
        aliases=ADDITIONS.aliases.get(key),
        faction=faction,
        terrain=node.text("nativeBiome", ""),
        gold=_gold(node),
        tags=[tag for tag in node.texts("tags") if tag not in ("unit", faction)],
        stats={stat: value for stat, value in stats.items() if value != DEFAULTS[stat]},
        passives=[node.put("passives", traits, f"{key}_traits")] if traits else [],
        hero_passives=heroes.for_having(node),
        **{role: [node.put("abilities", made, *ids) for made, ids in each] for role, each in uses.items()},
    )
    return row | {"tier": node.whole("tier"), "leaves_corpse": node.flag("leaveCorpse", True)}


def _gold(node: Node) -> int:
    costs = node.child("unitCost", "costs").children("costResArray", "cost")
    return sum(cost.whole("cost") * (cost.text("name") == "gold") for cost in costs)


def _traits(node: Node, own: list[Data]) -> Data:
    """All its passives as one, as their names cannot be matched to them."""
    made: list[Data] = []
    for passive in node.children("passives", "passive"):
        data = passive.child("data", "data")
        modifier = modifiers.block(data)
        modifiers.overrides(modifier, passive)
        own += [modifier] if modifier else []
        for aura in data.children("sideModifiers", "aura"):
            own.append(_aura(aura, ["hero"]) | modifiers.hero_stats(aura.child("heroStat", "hero_stats")))
        made += triggers(passive)
    for aura in [*node.children("globalPassives", "aura"), *([node.child("aura", "aura")] if node.has("aura") else [])]:
        own.append(_aura(aura, ["stack"]) | modifiers.block(aura.child("data", "data")))
    return lean(modifiers=own, triggers=made)


def _aura(node: Node, kinds: list[str]) -> Data:
    reach = lean(radius=node.whole("radius", 0), group=node.text("tag", ""), strength=node.whole("power", 0))
    return {"to": {"side": side(node, "target"), "kinds": kinds}} | reach


def _if(node: Node) -> list[Data]:
    """Modifiers that count the kinds of creature, or the factions, in an army."""
    values = node.values("condition")
    by_kinds = values.word(0, {"unique_units_count": True, "unique_fractions_buff": False})

    def per(count: str, at: int) -> Data:
        return {"per": {"count": count, "who": {"side": side(values, 1), "tags": [values.text(at)]}}}

    if by_kinds:
        return [modifiers.unit_stats(node.child("stats", "stats")) | per("kinds", 2)]
    packs = {
        at: node.follow(values.text(at + 1), "stat_pack", "battle_misc/stats/*") for at in range(2, len(values.data), 2)
    }
    return [modifiers.unit_stats(pack.child("stat", "stats")) | per("any", at) for at, pack in packs.items()]


def _uses(node: Node, view: Node, assimilated: list[Data]) -> dict[str, list[tuple[Data, list[str]]]]:
    """Its attacks, counters and abilities, each with the ids that it may take."""
    key = node.draft.key
    uses: dict[str, list[tuple[Data, list[str]]]] = {"attacks": [], "counters": [], "abilities": []}
    for role, field, suffix in (("attacks", "defaultAttacks", ""), ("counters", "counterAttacks", "_counter")):
        for made in (ability(each, assimilated) for each in node.children(field, "ability")):
            if role == "counters":
                made.pop("provokes", None)  # nothing counters a counter
            uses[role].append((made, [f"{key}_{made['delivery']}{suffix}"]))
    for field in ("alternativeAttacks", "abilities"):
        logic, looks = node.children(field, "ability"), view.children(field, "ability_view")
        for at, made in enumerate(ability(each, assimilated) for each in logic):
            look = looks[at] if at < len(looks) else view.child("", "ability_view")
            stem = look.text("name", f"{key}_ability").replace("_name", "")
            made = lean(names=look.names("name")) | made
            if stem in ADDITIONS.effects and "effects" not in made:
                node.guess(ADDITIONS.effects[stem]["rule"])
                made["effects"] = ADDITIONS.effects[stem]["effects"]
            if "area" in made and "up_to" in made:
                node.guess("content.starfall")
            if field == "alternativeAttacks" and _is_fallback(made, [attack for attack, _ in uses["attacks"]]):
                made.pop("never_disabled", None)  # no attack is
                uses["attacks"].append((made, [f"{key}_{made['delivery']}"]))
                continue
            if made["delivery"] in STRIKES and set(ADDITIONS.no_extra_strike).isdisjoint(made.get("tags", ())):
                made["style"] = True
            uses["abilities"].append((made, [stem, stem + "".join(re.findall("_upg.*", key)), f"{key}_{stem}"]))
    return uses


def _is_fallback(made: Data, attacks: list[Data]) -> bool:
    """Such as a shooter's melee blow, which a plain attack makes when it cannot shoot."""
    new_delivery = all(attack["delivery"] != made["delivery"] for attack in attacks)
    return new_delivery and _STYLE not in made.get("tags", ()) and "focus" not in made


def _follow_attacks(traits: Data, uses: dict[str, list[tuple[Data, list[str]]]]) -> None:
    for trigger in [trigger for trigger in traits.get("triggers", ()) if AFTER_EACH in trigger]:
        traits["triggers"].remove(trigger)
        for made, _ in uses[trigger[AFTER_EACH]]:
            made["after"] = [*made.get("after", ()), *trigger["then"].get("effects", ())]
