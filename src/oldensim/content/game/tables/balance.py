"""The game's table of chances, Focus and morale, and what every hero has."""

from oldensim.content.game.reading import Data, Import, Node, lean
from oldensim.content.game.tables import hero_abilities

FILE = "balance/battle/battle_balance.json"
# As the engine has them. A patch that moves a chance is followed; any other change refuses every battle.
_LUCK, _MORALE, _CHARGES = 0.08, 0.04, 3
_FIXED = {"energyDistribution": [6] * 6, "moralDistributionPerFractionCount": [1, 0, -1, -2, -3, -4, -5]}
_CHANCES = {"luckDistribution": ("luck", _LUCK), "moralDistribution": ("morale", _MORALE)}


def chances(work: Import) -> dict[str, float]:
    """What each stack and hero must add to the engine's chance for a point of luck or morale."""
    table = work.archive.single(FILE).data
    changes: dict[str, float] = {}
    for key, (name, usual) in _CHANCES.items():
        steps = table.get(key)
        if isinstance(steps, list) and steps and isinstance(steps[0], float):
            changes |= dict.fromkeys([f"{name}_chance", f"bad_{name}_chance"], round(steps[0] - usual, 6))
    return lean(**changes)


def every_hero(node: Node) -> Data:
    for key in _CHANCES:
        steps = node.numbers(key)
        if not steps or any(abs(step - steps[0] * points) > 1e-6 for points, step in enumerate(steps, 1)):
            raise node.refusal("no longer rises by the same chance for each point", key)
    for key, known in _FIXED.items():
        if node.numbers(key) != known:
            raise node.refusal(f"is no longer {known}", key)
    changes = chances(node.work) | lean(focus_charges=node.whole("maxEnergyLevelsCount") - _CHARGES)
    strike = hero_abilities.granted(node, hero_abilities.HEROIC_STRIKE, 0)
    catapult = {"battle": "besieging", "abilities": [hero_abilities.granted(node, hero_abilities.CATAPULT, 0)]}
    return lean(abilities=[strike], modifiers=changes and [{"add": changes}], extras=[catapult])
