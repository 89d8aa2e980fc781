"""The damage of a damage dealer."""

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables.plans import Plan
from oldensim.content.game.tables.targets import ALLEGIANCES

_KINDS = {"none": "", "normal": "normal", "magic_pure": "magic", "absolute": "pure"}
_PERCENTS = {"max_unit": "creature_hp", "start_squad": "start_hp"}


def packet(node: Node, plan: Plan) -> tuple[int, Data]:
    """Whom it may fall on, and the effect. Nobody, if the dealer does no damage."""
    stated = node.has("damageTarget_") or node.has("damageType_")
    whom, kind = node.word("damageTarget_", ALLEGIANCES, "enemy"), _kind(node)
    low, high = _amount(node, "min"), _amount(node, "max")
    share = node.number("statDmgMult", 0 if high else 1) if plan.own_damage else 0
    node.pass_over("statDmgMult")  # a hero, a status and a trap have no damage of their own
    if share and high:
        raise node.refusal("has both a share of its user's damage and an amount")
    effect: Data = {"do": "damage", "kind": kind} | ({"amount": low} if high else {"share": share})
    effect |= lean(high=high if high != low else None)
    if node.flag("dontTriggerEnergyRegen"):
        effect["earns_focus"] = False
    return whom if stated and kind and (share or high) else 0, effect


def _kind(node: Node) -> str:
    kind = node.word("damageType_", _KINDS, "normal")
    ignored = {node.flag("ignoreCasterOffence"), node.flag("ignoreEnemyDefence")}
    if kind == "normal" and len(ignored) > 1:
        raise node.refusal("ignores only one of Attack and Defence")
    if kind == "magic":  # Sorcery follows the tag
        return kind if "magic_damage" in node.texts("tags") else "pure"
    return "pure" if kind and True in ignored else kind


def _amount(node: Node, end: str) -> Data:
    def number(key: str) -> float:
        return node.number(key.format(end), 0)

    flat = number("{}BaseDmg") + node.number(f"damage{end.title()}", 0)
    terms = [
        ("one", lean(base=flat, per_power=number("{}StackDmg"), per_attribute=number("{}StatDmg"))),
        (
            node.word("percentDamage", _PERCENTS, "max_unit"),
            lean(base=number("{}PercentDmg"), per_power=number("{}StackPercentDmg")),
        ),
        ("focus_charges", lean(base=number("{}DamagePerEnergyLevel"))),
        ("tier", lean(base=number("levelDmg"))),
    ]
    per_level, per_building = number("damageMultiplerPerHeroLevel"), number("damageMultiplierPerBuilding")
    given = [term | lean(of="" if of == "one" else of) for of, term in terms if term]
    if len(given) > 1:
        raise node.refusal("adds up damage of more than one kind")
    if not given:
        return {}
    if given[0].get("of") == "focus_charges":
        node.guess("content.focus_damage")
    return given[0] | lean(per_level=per_level) | by_buildings(given[0].get("base", 0), per_building)


def by_buildings(base: float, share: float) -> Data:
    """The power of what a town puts on the field is the number of its buildings."""
    return lean(per_power=round(base * share, 9))
