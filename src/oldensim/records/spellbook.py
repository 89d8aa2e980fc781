"""The spells that a hero can cast in one battle, as both heroes' bonuses leave them."""

from oldensim.content.schema.definitions import Pack, Spell
from oldensim.content.schema.passives import NO_SCHOOL, USUAL_LEARNING, SpellBonus
from oldensim.content.schema.stats import GRANTED_LEVEL, LEARNS_SPELLS
from oldensim.engine.kits import Kit
from oldensim.records.grants import Counted

Bonuses = list[tuple[SpellBonus, int]]  # each with how many times it counts


def fill_spellbook(
    kit: Kit, pack: Pack, known: dict[str, int], own: list[Counted], enemy_knows: dict[str, int], enemy: list[Counted]
) -> None:
    bonuses = [
        (bonus, times)
        for whose, grants in (("own", own), ("enemy", enemy))
        for grant, times in grants
        for bonus in grant.spell_bonuses
        if bonus.whose == whose
    ]
    had = list(known.items())
    had += [(key, 1 + kit.sheet.values[GRANTED_LEVEL]) for grant, _ in own for key in grant.spells]
    if kit.sheet.flags & LEARNS_SPELLS:
        had += [(key, 1) for key in enemy_knows if _can_learn(pack.spells[key], bonuses)]
    masterful = {usual: better for grant, _ in own for usual, better in grant.masterful.items()}
    levels: dict[str, int] = {}
    for key, level in ((masterful.get(key, key), level) for key, level in had):
        levels[key] = max(level, levels.get(key, level))
    for key, level in levels.items():
        _learn(kit, pack.spells[key], level, _bearing_on(pack.spells[key], bonuses))


def _bearing_on(spell: Spell, bonuses: Bonuses) -> Bonuses:
    return [
        (bonus, times)
        for bonus, times in bonuses
        if bonus.school in ("", spell.school) and bonus.spell in ("", spell.id) and not 0 < bonus.max_tier < spell.tier
    ]


def _can_learn(spell: Spell, bonuses: Bonuses) -> bool:
    usual = 0 if spell.school == NO_SCHOOL else USUAL_LEARNING
    return spell.tier <= max([usual, *(bonus.learns for bonus, _ in _bearing_on(spell, bonuses))])


def _learn(kit: Kit, spell: Spell, level: int, bonuses: Bonuses) -> None:
    level += sum(bonus.level * times for bonus, times in bonuses)
    slot = kit.learn("cast", spell.levels[max(1, min(level, len(spell.levels))) - 1], spell)
    for bonus, times in bonuses:
        slot.power += bonus.power * times
        slot.mana += bonus.mana * times
        slot.mana_share += bonus.mana_share * times
        slot.cooldown += bonus.cooldown * times
        slot.uses = min(slot.uses or bonus.uses, bonus.uses or slot.uses)
        slot.any_order = slot.any_order or bonus.any_order
        slot.banned = slot.banned or bonus.banned
