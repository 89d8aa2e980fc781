"""The game's lists of hero bonuses as passives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from oldensim.content.game.archive import Entry
from oldensim.content.game.reading import Data, Import, Node, lean
from oldensim.content.game.tables import hero_abilities, modifiers, receivers, spell_bonuses
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.scaling import Values
from oldensim.content.schema.passives import times_counted

SKILLS = "heroes_skills/skills/*"
FACTIONS = "fractions/*"
_OTHER_MODES = ("*arena*", "*campaign*", "*custom_maps/*", "*/test*", "*_test*", "*/pseudo*")
_LANDS = {"": "", "allied": "own", "notAllied": "foreign"}
_BATTLES = {"/": "", "forCity/": "siege", "forCity/attacker": "besieging"}
_HEROES = {"ally": ["own"], "enemy": ["enemy"], "all": ["own", "enemy"]}
_SHARES = {"outDmgMods": "dealt", "inDmgMods": "taken"}
_PER_COMMUNION = {"scale": "communion", "start": 1, "every": 1}


@dataclass
class _Part:
    """What a passive grants on the same conditions."""

    when: Data
    grant: Data = field(default_factory=dict)
    deltas: list[tuple[str, list[Data]]] = field(default_factory=list)  # each with the game's id of its ability

    def add(self, name: str, items: list[Any]) -> None:
        if items:
            self.grant[name] = [*self.grant.get(name, ()), *items]

    def modifier(self, to: Data | None = None) -> Data:
        made: list[Data] = self.grant.setdefault("modifiers", [])
        if all(each.get("to") != to for each in made):
            made.append(lean(to=to))
        return next(each for each in made if each.get("to") == to)

    def finished(self) -> Data:
        return lean(**self.grant | {"modifiers": [m for m in self.grant.get("modifiers", ()) if m.keys() - {"to"}]})


@dataclass
class _Reading:
    scale: str  # the level that the bonuses grow with
    level: int | None  # that level, if it is known now
    faction: str  # of a law
    parts: list[_Part] = field(default_factory=list)

    def part(self, when: Data) -> _Part:
        if all(part.when != when for part in self.parts):
            self.parts.append(_Part(when))
        return next(part for part in self.parts if part.when == when)


@dataclass
class _Bonus:
    node: Node
    values: Values
    reading: _Reading
    when: Data

    def part(self, **more: Any) -> _Part:
        return self.reading.part(self.when | lean(**more))


def passive(
    bonuses: list[Node], key: str = "", *, scale: str = "hero_level", level: int | None = None, faction: str = ""
) -> Data:
    """With a `level`, the totals at that level of the row itself. `key` is the id that an addition would name."""
    reading = _Reading(scale, level, faction)
    for node in bonuses:
        _read(node, reading, {})
    made = reading.part({}).finished()
    made |= lean(extras=[part.when | grant for part in reading.parts if part.when and (grant := part.finished())])
    for name, items in ADDITIONS.passives.get(key, {}).items():
        made[name] = [*made.get(name, ()), *items]
    return made


def standard(work: Import, *patterns: str) -> dict[str, Entry]:
    return work.rows(*patterns, skip=_OTHER_MODES)


def offered(skill: Data) -> list[str]:
    """The ids of a skill's sub-skills."""
    return ids_within(skill, "subSkills")


def ids_within(data: object, key: str) -> list[str]:
    """Those in every list under this key, however deep. It takes any shape, as it runs before a row is read."""
    if isinstance(data, dict) and isinstance(data.get(key), list):
        return [each for each in data[key] if isinstance(each, str)]
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [each for part in inner for each in ids_within(part, key)]


def _read(node: Node, reading: _Reading, when: Data) -> None:
    kind = node.text("type")
    if kind not in _TYPES:
        _leave_out(node, "bonus_type", kind)
        return
    values, translate = node.values("parameters"), _TYPES[kind]
    if kind in _STAT_KINDS and not _STAT_KINDS[kind][1](values.text(0)):
        node.draft.nodes.remove(values)
        _leave_out(node, _STAT_KINDS[kind][0], values.text(0))
        return
    when = when | _conditions(node)
    upgrade, start = node.child("upgrade", "upgrade"), node.whole("activationLevel", 1)
    increment, step = upgrade.number("increment", 0), upgrade.whole("levelStep", 1)
    if increment and step < 1:
        raise upgrade.refusal("should be 1 or more", "levelStep")
    if increment and (start, step) != (1, 1):
        node.guess("heroes.steps")

    scale = lean(scale="" if reading.scale == "hero_level" else reading.scale)
    if reading.level is None:
        shares = [(when | (scale | {"start": start} if start > 1 else {}), Values(values))]
        if increment:
            shares.append((when | scale | {"start": start + step, "every": step}, Values(values, increment, False)))
    elif reading.level >= start:
        shares = [(when, Values(values, increment * times_counted(reading.level, start + step, step)))]
    else:  # it is still read, for its faults
        shares, reading = [(when, Values(values))], _Reading(reading.scale, None, reading.faction)
    for conditions, share in shares:
        translate(_Bonus(node, share, reading, conditions))
        if increment and not share.grew:
            raise node.refusal("this kind of bonus has no number that could grow", "upgrade")


def _leave_out(node: Node, kind: str, word: str) -> None:
    """The word stands for a key, so it is a fault that a user may call harmless, unless `ignored/` lists it."""
    node.draft.nodes.remove(node)
    if not node.ignores(kind, word):
        Node(node.draft, kind, {word: True}, node.file, node.where)


def _conditions(node: Node) -> Data:
    battle = f"{node.text('battleType', '')}/{node.text('receiverRole', '')}"
    if battle not in _BATTLES:
        raise node.refusal(f"unknown kind of battle {battle!r:.60}")
    if _BATTLES[battle] == "siege":
        node.guess("heroes.siege")
    return lean(battle=_BATTLES[battle], land=node.word("actionArea", _LANDS, ""))


def _pierce(modifier: Data, values: Values) -> None:
    values.node.expect(2, True)
    values.node.guess("heroes.pierce")
    modifiers.add(modifier, "pierce", values.node.text(1), -values.growing(3))


def _unit_stat(bonus: _Bonus) -> None:
    values, name = bonus.values, bonus.values.node.text(0)
    if name == "ignoreFractionsCount":
        modifiers.extend(bonus.part().modifier(), "flags", ["harmony"] * values.node.flag(1))
        return
    # With nobody to receive it, it is still read.
    for modifier in [bonus.part().modifier(who) for who in receivers.stacks(bonus.node, sided=True)] or [{}]:
        if name == "modifierSet":
            modifiers.add(modifier, values.node.word(1, _SHARES), values.node.text(2), values.growing(3))
        elif name == "outDmgMultipliersSet":
            _pierce(modifier, values)
        elif name == "immuneToDebuffs":
            modifiers.extend(modifier.setdefault("immune", {}), "statuses", ["negative"] * values.node.flag(1))
        else:
            modifiers.unit_stat(modifier, name, values.node, 1, values.extra(1))


def _hero_stat(bonus: _Bonus) -> None:
    values, name = bonus.values, bonus.values.node.text(0)
    part = bonus.part(faction=bonus.node.text("fraction", ""))
    for whose in bonus.node.word("receiverAllegiance", _HEROES, "ally"):
        if name in spell_bonuses.STATS:
            change = spell_bonuses.spell_bonus(values)
            part.add("spell_bonuses", [change | lean(whose=whose * (whose != "own"))] if change else [])
            continue
        modifier = part.modifier(None if whose == "own" else {"side": "enemy", "kinds": ["hero"]})
        if name == "outDmgMultipliersSet":
            _pierce(modifier, values)
        elif name == "coefBattleStatsForMaxMana":
            gains = [{"source": stat, "target": "mana", "share": values.growing(1)} for stat in ("attack", "defence")]
            modifier.setdefault("convert", []).extend(gains)
        elif name in _OWN_STATS:
            bonus.node.expect("receiverAllegiance", "ally")
            _OWN_STATS[name](bonus, part)
        else:
            modifiers.hero_stat(modifier, name, values.node, 1, values.extra(1))
        if name == "enableMagicStealing":
            bonus.node.guess("heroes.learning")


def _growth(bonus: _Bonus, part: _Part) -> None:
    part.grant["growth"] = part.grant.get("growth", 0) + bonus.values.growing(1)


def _home_ground(bonus: _Bonus, part: _Part) -> None:
    bonus.node.guess("heroes.terrain")
    if bonus.values.node.flag(1):
        for faction in [bonus.reading.faction] if bonus.reading.faction else bonus.node.work.rows(FACTIONS):
            bonus.part(faction=faction).grant["terrain"] = bonus.node.follow(faction, "faction", FACTIONS).text("biome")


_OWN_STATS: dict[str, Callable[[_Bonus, _Part], None]] = {
    "statsNum": _growth,
    "enableBattleOnNativeBiome": _home_ground,
    "enableUnfrozenBonusAllUnits": lambda bonus, part: bonus.values.node.expect(1, True),  # as `_communion` has it
}


def _side_stat(bonus: _Bonus) -> None:
    bonus.values.node.guess("heroes.granted")
    modifiers.add(bonus.part().modifier(), "add", "granted_level", bonus.values.growing(1))


def _ability(bonus: _Bonus) -> None:
    values = bonus.values.node
    key = hero_abilities.granted(values, values.text(0), values.whole(1))
    if (key, bonus.when.get("battle")) not in (
        (hero_abilities.HEROIC_STRIKE, None),
        (hero_abilities.CATAPULT, "besieging"),
    ):
        bonus.part().add("abilities", [key])


def _delta(bonus: _Bonus, sid: str) -> None:
    """The two classes' strikes are one ability, so what is given to both counts once."""
    part = bonus.part()
    target, changes = hero_abilities.upgrades(bonus.node, sid)
    part.deltas.append((target, changes))
    own = part.deltas.count((target, changes))
    if all(part.deltas.count((other, changes)) < own for other, _ in part.deltas if other != target):
        part.add("upgrades", changes)


def _stacks_status(bonus: _Bonus, sid: str) -> None:
    whos = receivers.stacks(bonus.node, sided=False)
    bonus.part().add("triggers", [hero_abilities.for_stacks(bonus.node, sid, who) for who in whos])


def _side_status(bonus: _Bonus, sid: str) -> None:
    for name, items in hero_abilities.for_side(bonus.node, sid).items():
        bonus.part().add(name, [dict(item) for item in items])


def _battle_bonus(bonus: _Bonus) -> None:
    kinds = {"hero_ability": _delta, "unit_buff": _stacks_status, "side_buff": _side_status}
    bonus.values.node.word(0, kinds)(bonus, bonus.values.node.text(1))


def _grant_spells(bonus: _Bonus, spells: list[str]) -> None:
    if spells:
        bonus.node.guess("heroes.granted")
    bonus.part().add("spells", spells)


def _spell(bonus: _Bonus) -> None:
    values = bonus.values.node
    values.expect(1, False)
    _grant_spells(bonus, spell_bonuses.named(values, values.text(0)))


def _masterful(bonus: _Bonus) -> None:
    values = bonus.values.node
    usual = values.text(0)
    for better in spell_bonuses.named(values, values.text(1)):
        bonus.part().grant.setdefault("masterful", {})[usual] = better


def _with_skills(bonus: _Bonus) -> None:
    row = bonus.node.follow(bonus.values.node.text(0), "action_bonus", "hero_action_bonuses/*")
    for action in row.children("actions", "action"):
        skills = dict(bonus.when.get("skills", {}))
        for condition in action.children("conditions", "condition"):
            condition.word("type", {"HeroLearnedSkill": True})
            skills[condition.values("parameters").text(0)] = 1
        for inner in action.children("bonuses", "bonus"):
            if inner.text("type") == bonus.node.text("type"):  # which could go round for ever
                raise inner.refusal("a conditional bonus leads to another")
            _read(inner, bonus.reading, bonus.when | lean(skills=skills))


def _all_subskills(bonus: _Bonus) -> None:
    node, skill = bonus.node, bonus.values.node.text(0)
    node.guess("heroes.sigils")
    if entry := standard(node.work, SKILLS).get(skill):
        bonus.part(skills={skill: 1}).add("subskills", [node.link("subskills", key) for key in offered(entry.data)])
    elif skill not in node.work.rows(SKILLS):
        raise node.refusal(f"leads to {skill!r:.80}, which is not among the game's skills")


def _communion(bonus: _Bonus) -> None:
    bonus.values.node.expect(0, "temp")
    bonus.node.guess("heroes.communion")
    for who in receivers.stacks(bonus.node, sided=True):
        modifier = bonus.part(**_PER_COMMUNION).modifier(who)
        modifiers.add(modifier, "add", "reinforcement", bonus.values.node.number(1))


def _per_communion(bonus: _Bonus) -> None:
    _hero_stat(_Bonus(bonus.node, bonus.values, bonus.reading, bonus.when | _PER_COMMUNION))


def _is_unit_stat(name: str) -> bool:
    special = ("modifierSet", "outDmgMultipliersSet", "immuneToDebuffs", "ignoreFractionsCount")
    return name in special or name in modifiers.UNIT_STATS


def _is_hero_stat(name: str) -> bool:
    special = ("outDmgMultipliersSet", "coefBattleStatsForMaxMana", *_OWN_STATS, *spell_bonuses.STATS)
    return name in special or name in modifiers.HERO_STATS


_ON_UNITS = ("unitStat", "unitBoolStat")
_ON_HEROES = ("heroStat", "heroStatBattle", "heroStatMap", "heroKaraDebuffStat")
# For the types whose first value names a stat: its kind in `ignored/`, and whether it is understood.
_STAT_KINDS: dict[str, tuple[str, Callable[[str], bool]]] = {
    **dict.fromkeys(_ON_UNITS, ("stats", _is_unit_stat)),
    **dict.fromkeys([*_ON_HEROES, "heroUnfrozenBattleBonus"], ("hero_stats", _is_hero_stat)),
    "sideStat": ("side_stats", lambda name: name == "tempMagicLevelBonus"),
}
_TYPES: dict[str, Callable[[_Bonus], None]] = {
    **dict.fromkeys(_ON_UNITS, _unit_stat),
    **dict.fromkeys(_ON_HEROES, _hero_stat),
    "sideStat": _side_stat,
    "heroBattleAbility": _ability,
    "battleSubskillBonus": _battle_bonus,
    "heroMagicAddition": _spell,
    "heroMagicAdditionMass": lambda bonus: _grant_spells(bonus, spell_bonuses.of_schools(bonus.values.node)),
    "heroMagicReplace": _masterful,
    "heroActionBonusAddition": _with_skills,
    "heroTemporallyActiveSubSkills": _all_subskills,
    "startBattleUnfrozenUnitCountBonus": _communion,
    "heroUnfrozenBattleBonus": _per_communion,
    "anyLandEqualNativeLandBonus": lambda bonus: modifiers.extend(bonus.part().modifier(), "flags", ["always_native"]),
}
