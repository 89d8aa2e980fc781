"""The game's heroes, and what they learn, carry and are given."""

from functools import partial

from oldensim.content.game.reading import Data, Import, Node, Source, lean, listed
from oldensim.content.game.tables import modifiers, spell_bonuses
from oldensim.content.game.tables.bonuses import FACTIONS, SKILLS, ids_within, offered, passive, standard

_UNIT_SETS = "unit_sets/*"
_SCROLLS = "*scroll*"  # a player lists the spell instead
# These share their files with the standard game's; the last is a leftover.
_OTHER_BONUSES = ["campaign_*", "cm_*", "attt_*", "acgth_*", "kara_*"]
_MOST_LISTED, _TOP_LEVEL = 10, 999  # an artifact with more levels than the first is given a rule for its growth
# What the engine gives a hero with no stats. The fourth of the game's masks for tactics is 2 columns deep.
_USUAL = {"casts": 1, "tactics_depth": 3}


def include(work: Import) -> None:
    skills = standard(work, SKILLS)
    taught = {key for entry in skills.values() for key in offered(entry.data)}
    subskills = {key: row for key, row in standard(work, "heroes_skills/sub_skills/*").items() if key in taught}
    items = {key: row for key, row in standard(work, "items/items/*").items() if not listed(key, [_SCROLLS])}
    trees = {law: key for key, entry in work.rows(FACTIONS).items() for law in ids_within(entry.data, "laws")}
    laws = {key: row for key, row in standard(work, "fractions_laws/*").items() if key in trees}
    buffs = standard(work, "heroes_buffs/*", "logic_side_buffs/*")
    buffs = {key: row for key, row in buffs.items() if not listed(key, _OTHER_BONUSES)}

    work.offer("passives", Source("unit_set", work.rows(_UNIT_SETS), _unit_set))
    work.include("skills", Source("skill", skills, _skill))
    work.include("subskills", Source("subskill", subskills, _passive))
    work.include("artifacts", Source("item", items, _artifact))
    work.include("artifact_sets", Source("item_set", standard(work, "items/item_sets/*"), _artifact_set))
    work.include("laws", Source("law", laws, partial(_law, trees)))
    work.include("subclasses", Source("subclass", standard(work, "heroes_sub_classes/*"), _subclass))
    work.include("heroes", Source("hero", standard(work, "heroes/*"), _hero, "{id}"))
    work.include("bonuses", Source("hero_buff", buffs, _bonus))
    work.include("weeks", Source("week", work.rows("weeks/*"), _week))


def for_having(unit: Node) -> list[str]:
    """The passives of a hero with this unit in its army, but for those that only the adventure map sees."""
    work = unit.work
    sets = [key for key, entry in work.rows(_UNIT_SETS).items() if unit.draft.key in ids_within(entry.data, "units")]
    keys = [unit.link("passives", key) for key in sets]
    return [key for key in keys if work.table("passives")[key] or key in work.result.faults.get("passives", ())]


def _passive(node: Node) -> Data:
    return passive(node.children("bonuses", "bonus"), node.draft.key)


def _unit_set(node: Node) -> Data:
    node.texts("units")
    return _passive(node)


def _skill(node: Node) -> Data:
    levels = node.children("parametersPerLevel", "skill_level")
    for level in levels:
        level.texts("subSkills")
    return {"levels": [_passive(level) for level in levels]}


def _law(factions: dict[str, str], node: Node) -> Data:
    faction, levels = factions[node.draft.key], node.children("parametersPerLevel", "law_level")
    _keep(node, faction=faction)
    return {"levels": [passive(each.children("bonuses", "bonus"), node.draft.key, faction=faction) for each in levels]}


def _artifact(node: Node) -> Data:
    top = node.whole("maxLevel")
    levels = range(1, top + 1) if top <= _MOST_LISTED else [None]
    made = [passive(node.children("bonuses", "bonus"), node.draft.key, scale="own_level", level=at) for at in levels]
    return {"levels": made} | lean(top_level=min(top, _TOP_LEVEL) * (top > _MOST_LISTED))


def _keep(node: Node, **fields: object) -> None:
    """A row is found by these, so they stay even if the rest of it is refused."""
    node.draft.row |= fields


def _artifact_set(node: Node) -> Data:
    _keep(node, artifacts=node.texts("itemsInSet"))
    for key in node.texts("itemsInSet"):
        node.link("artifacts", key)
    steps = [(step.whole("requiredItemsAmount"), step) for step in node.children("bonuses", "set_bonus")]
    _keep(node, bonuses=[{"pieces": pieces, "passive": {}} for pieces, _ in steps])
    made = [{"pieces": pieces, "passive": passive(step.children("heroBonuses", "bonus"))} for pieces, step in steps]
    return {"bonuses": made}


def _subclass(node: Node) -> Data:
    _keep(node, faction=node.text("faction"), role=node.text("classType"))
    conditions = node.children("activationConditions", "subclass_condition")
    _keep(node, skills={each.text("skillSid"): each.whole("skillLevel") for each in conditions})
    for each in conditions:
        each.expect("subSkillSids", [])
    return {"passive": _passive(node)}


def _hero(node: Node) -> Data:
    node.expect("startLevel", 1)
    node.guess("heroes.growth")
    stats = node.child("stats", "hero_stats")
    own = modifiers.hero_stats(stats)
    for stat, usual in _USUAL.items():
        modifiers.add(own, "add", stat, -usual)
    if own.keys() - {"add", "flags"}:
        raise stats.refusal("has a percentage, which only a bonus can have")
    specialty = node.follow(node.text("specialization"), "specialty", "heroes_specializations/*")
    skills = [
        {"skill": each.link("skills", each.text("sid")), "level": each.whole("skillLevel")}
        for each in node.children("startSkills", "start_skill")
    ]
    return lean(
        faction=node.text("fraction"),
        role=node.text("classType"),
        stats=lean(**own["add"]),
        flags=own.get("flags"),
        growth=[_growth(rolls, stats.whole("statsNum")) for rolls in node.children("statsRolls", "rolls")],
        skills=skills,
        spells=[spell for each in node.children("startMagics", "start_spell") for spell in _starting_spell(each)],
        specialty=lean(names=specialty.names("name"))
        | passive(specialty.children("bonuses", "bonus"), specialty.where),
    )


def _growth(rolls: Node, points: int) -> Data:
    weights = [0.0] * 4
    for roll in rolls.children("rollChances", "roll"):
        roll.expect("v", 0, 1, 2, 3)
        weights[roll.whole("v")] += roll.number("c")
    if sum(weights) <= 0:
        raise rolls.refusal("gives no attribute a chance", "rollChances")
    return {"level": rolls.whole("levelFrom"), "gains": [round(points * each / sum(weights), 6) for each in weights]}


def _starting_spell(node: Node) -> list[Data]:
    node.expect("isLearned", True)
    level = node.whole("level")
    return [{"spell": key, "level": level} for key in spell_bonuses.named(node, node.text("sidConfig"))]


def _bonus(node: Node) -> Data:
    """One that the player never sees has a borrowed name or none, so it goes by that of the map object behind it."""
    made = _passive(node)
    if node.flag("hidden"):
        return made | {"names": node.work.archive.names(node.draft.key.removesuffix("_buff") + "_name")}
    same = lean(names=node.names("name")) | made
    return made | lean(
        variant=any(row == same for row in node.work.table("bonuses").values() if row is not node.draft.row)
    )


def _week(node: Node) -> Data:
    bonuses = node.follow(node.text("buffSid"), "hero_buff", "logic_global_buffs/*").children("bonuses", "bonus")
    on_guards = [each for each in bonuses if each.text("type") == "increaseSquadsStrength"]
    made = passive([each for each in bonuses if each not in on_guards], node.draft.key)
    if any("to" in modifier for modifier in made.get("modifiers", ())):
        node.guess("heroes.weeks")
    return lean(passive=made, guards=sum(each.values("parameters").number(0) for each in on_guards))
