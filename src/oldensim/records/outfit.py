"""From two pinned heroes to their kits."""

from dataclasses import replace

from oldensim.content.names import display
from oldensim.content.schema.abilities import CAST, Ability
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.effects import Amount, AnyEffect, Damage
from oldensim.content.schema.modifiers import Modifier
from oldensim.content.schema.passives import Grant, Upgrade
from oldensim.engine.kits import Kit, hero_kit
from oldensim.errors import BadInput
from oldensim.records import attributes
from oldensim.records.grants import Counted, Stance, grants_of
from oldensim.records.heroes import Hero
from oldensim.records.merging import merged
from oldensim.records.spellbook import fill_spellbook


def outfit(pack: Pack, sides: list[Stance]) -> tuple[list[Kit], str]:
    """Each side's kit, and the terrain that a hero brings to the battle, if one does. The attacker's comes first."""
    heroes = [side.hero or Hero() for side in sides]
    grants = [grants_of(side, pack) for side in sides]
    kits = [_kit(hero, own, pack) for hero, own in zip(heroes, grants, strict=True)]
    for at, kit in enumerate(kits):
        if sides[at].hero is not None:
            fill_spellbook(kit, pack, heroes[at].spells, grants[at], heroes[1 - at].spells, grants[1 - at])
        for slot in kit.slots:
            if slot.ability.mode != CAST:
                raise BadInput(f"a hero stands on no hex, so {display(slot, slot.id)} needs the delivery 'cast'")
    return kits, next((grant.terrain for own in grants for grant, _ in own if grant.terrain), "")


def _kit(hero: Hero, grants: list[Counted], pack: Pack) -> Kit:
    innate = attributes.innate(pack.heroes[hero.name], hero.level or 1) if hero.name else Modifier()
    own, *others = merged([(innate, 1), *((each, times) for grant, times in grants for each in grant.modifiers)])
    passives = [Grant(modifiers=(*attributes.besides_totals(own), *others))]
    passives += [Grant(id=had.id, triggers=had.triggers * times, abilities=had.abilities) for had, times in grants]
    kit = hero_kit(pack, passives, attributes.totals(hero, own))
    upgrades = [upgrade for grant, times in grants for upgrade in grant.upgrades * times]
    for slot in list(kit.slots):
        if changes := [upgrade for upgrade in upgrades if slot.id in upgrade.abilities]:
            kit.improve(slot, _upgraded(slot.ability, changes))
    return kit


def _upgraded(ability: Ability, upgrades: list[Upgrade]) -> Ability:
    effects = [_harder(effect, upgrades) if effect is ability.damage else effect for effect in ability.effects]
    try:
        return replace(
            ability,
            focus=max(0, ability.focus + sum(upgrade.focus for upgrade in upgrades)),
            area=next((upgrade.area for upgrade in reversed(upgrades) if upgrade.area), ability.area),
            repeats=next((upgrade.repeats for upgrade in reversed(upgrades) if upgrade.repeats), ability.repeats),
            effects=(*effects, *(effect for upgrade in upgrades for effect in upgrade.effects)),
            after=(*ability.after, *(effect for upgrade in upgrades for effect in upgrade.after)),
        )
    except ValueError as error:
        raise BadInput(f"an upgrade of {display(ability, ability.id)}: {error}") from None


def _harder(damage: Damage, upgrades: list[Upgrade]) -> AnyEffect:
    def raised(amount: Amount | None) -> Amount | None:
        return amount and replace(
            amount,
            base=amount.base + sum(upgrade.damage for upgrade in upgrades),
            per_attribute=amount.per_attribute + sum(upgrade.per_attribute for upgrade in upgrades),
        )

    return replace(damage, amount=raised(damage.amount), high=raised(damage.high))
