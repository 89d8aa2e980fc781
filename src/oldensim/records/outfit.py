"""From two pinned heroes to their kits."""

from dataclasses import dataclass, replace
from typing import Literal

from oldensim.content.names import display
from oldensim.content.schema.abilities import CAST
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.passives import Grant, Passive
from oldensim.engine.kits import ATTRIBUTES, Kit, hero_kit
from oldensim.errors import BadInput
from oldensim.records.heroes import EVERY_HERO, Hero


@dataclass(frozen=True)
class Stance:
    """A side, as far as its hero's bonuses depend on it."""

    hero: Hero | None
    creatures: list[str]
    siege: Literal["none", "besieging", "besieged"]
    own_land: bool
    given: list[Passive]  # by the week or the town, with or without a hero


def outfit(pack: Pack, sides: list[Stance]) -> tuple[list[Kit], str]:
    """Each side's kit, and the terrain that a hero brings to the battle, if one does."""
    return [_kit(side, pack) for side in sides], ""


def _kit(army: Stance, pack: Pack) -> Kit:
    hero = army.hero
    if hero is None:
        return hero_kit(pack, army.given, {})
    granted = [key for creature in army.creatures for key in pack.creatures[creature].hero_passives]
    passives: list[Grant] = [pack.passives[key] for key in dict.fromkeys([EVERY_HERO, *granted])]
    passives += army.given
    passives += [pack.skills[key].levels[level - 1] for key, level in hero.skills.items()]
    passives += [pack.subskills[key] for key in hero.subskills]
    passives += [pack.artifacts[key].levels[level - 1] for key, level in hero.artifacts.items()]
    for _, worn in sorted(pack.artifact_sets.items()):
        pieces = len(hero.artifacts.keys() & worn.artifacts)
        passives += [bonus.passive for bonus in worn.bonuses if 0 < pieces >= bonus.pieces]
    extras = [replace(extra, id=had.id) for had in passives for extra in getattr(had, "extras", ())]
    passives += [extra for extra in extras if extra.skills.keys() <= hero.skills.keys()]
    totals = {name: float(getattr(hero, name)) for name in ATTRIBUTES if getattr(hero, name) is not None}
    kit = hero_kit(pack, passives, totals)
    raised = sum(bonus.level for had in passives for bonus in had.spell_bonuses)
    for key, level in hero.spells.items():
        spell = pack.spells[key]
        kit.learn("cast", spell.levels[max(1, min(level + raised, len(spell.levels))) - 1], spell)
    for slot in kit.slots:
        if slot.ability.mode != CAST:
            raise BadInput(f"a hero stands on no hex, so {display(slot, slot.id)} needs the delivery 'cast'")
    return kit
