"""The game's field objects: obstacles, traps, and a town's walls and towers."""

from oldensim.content.game.reading import Data, Node, lean, listed
from oldensim.content.game.tables import mechanics, patterns
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.damage import by_buildings
from oldensim.content.game.tables.dealers import dealer
from oldensim.content.game.tables.modifiers import extend
from oldensim.content.game.tables.plans import Plan

_KINDS = {"defense_structure": "structure", "attackable_object": "object"}
_DOOR = 4  # in a gate's pattern
_GATE = "defense_gate_name"  # its row calls it a wall
_UNLIMITED = 999


def field_object(node: Node) -> Data:
    tags = node.texts("tags")
    if "trap" in tags:
        return {"tags": tags, "trap": _trap(node)}
    stats = node.child("stats", "object_stats")
    node.whole("lifetime", 0)  # whatever places it gives it this
    salvos, triggers = _guns(node, stats)
    triggers += _endings(node)
    return _shape(node) | lean(
        kind=next((kind for tag, kind in _KINDS.items() if tag in tags), "scenery"),
        tags=tags,
        stats=lean(hp=stats.whole("hp"), hit_cap=stats.whole("maxInDmg", 0)),
        hp_per_power=stats.number("hpPerBuilding", 0),
        hero_hp=node.flag("useHeroHpBonus"),
        salvos=salvos,
        passives=[node.put("passives", {"triggers": triggers}, node.draft.key)] if triggers else [],
    )


def _trap(node: Node) -> Data:
    ability = dealer(node.child("damageDealer", "dealer"), Plan(trap=True))
    for ids, tags in ADDITIONS.damage_tags.items():
        extend(ability, "tags", tags if listed(node.draft.key, [ids]) else [])
    if node.flag("sendBack"):
        node.guess("content.time_loop")
    charges = node.whole("charges", 0)
    return {"ability": ability} | lean(
        charges=charges if 0 < charges < _UNLIMITED else 0,
        hidden=node.flag("hiddenFromEnemy", True),
        stops=node.flag("stoppingUnit"),
        spares_destination=node.word("stopping", {"all_path": False, "not_start": False, "middle": True}, "all_path"),
        sends_back=node.flag("sendBack"),
    )


def _shape(node: Node) -> Data:
    if node.word("transparency", {"": False, "solid_for_enemy": True}, ""):
        return {"doors": [[0, 0]]}
    if not node.flag("multiblock"):
        return {}
    # Drawn for the left side, and a town is on the right. Unmirrored, the gate's posts would stand in the moat.
    cells = [(-right - down, down, part) for right, down, part in patterns.cells(node.child("pattern", "grid"))]
    doors = [[right, down] for right, down, part in cells if part == _DOOR]
    gate = lean(doors=doors, gate=True, names=node.work.archive.names(_GATE)) if doors else {}
    return {"covers": [[right, down] for right, down, _ in cells]} | gate


def _endings(node: Node) -> list[Data]:
    triggers = []
    if node.has("onTimeoutMechanic"):
        effects = mechanics.effects(node.child("onTimeoutMechanic", "mechanic"), Plan())
        triggers.append({"on": ["expired"], "then": {"effects": effects}})
    if ruins := node.text("destroyedObject", ""):
        triggers.append({"on": ["died"], "then": {"effects": [{"do": "place", "object": node.link("objects", ruins)}]}})
    return triggers


def _guns(node: Node, stats: Node) -> tuple[list[str], list[Data]]:
    """The salvos that its side orders, and the shot that it takes by itself at whoever comes near."""
    salvos: list[str] = []
    triggers: list[Data] = []
    node.children("abilitiesView", "ability_view")  # every salvo has the same name, so it goes by its tower's
    for at, gun in enumerate(node.children("abilitiesLogic", "ability")):
        node.guess("siege.towers")
        made = lean(names=node.names("name")) | _gun(gun, stats)
        if gun.flag("shared"):
            shots = range(1, min(stats.whole("actionPoints", 1), 9) + 1)
            salvos += [node.put("abilities", made, f"{node.draft.key}_salvo_{shot}") for shot in shots]
        if at == node.whole("overwatchAbilityIndex", -1) and stats.whole("maxOverwatchStrikes") >= _UNLIMITED:
            then = {key: value for key, value in made.items() if key != "picks"} | {"aim": "subject"}
            triggers.append({"on": ["moved"], "subject": "enemy", "radius": node.whole("overwatchRange"), "then": then})
    return salvos, triggers


def _gun(node: Node, stats: Node) -> Data:
    node.expect("attackType_", "shoot")
    node.expect("cd", 0)
    node.expect("selfMechanics", [])
    blow = node.child("damageDealer", "dealer")
    blow.expect("shootRange", -1)
    made = dealer(blow, Plan(own_damage=True))
    stats.expect("damageMax", stats.number("damageMin"))
    for effect in made.get("effects", ()):
        if "share" in effect:
            base = effect.pop("share") * stats.number("damageMin")
            effect["amount"] = {"base": base} | by_buildings(base, stats.number("damageMultiplierPerBuilding", 0))
    return made
