"""A kit is a creature, object or hero with its links followed and its constant modifiers summed, once a battle."""

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.definitions import Creature, FieldObject, Pack, Spell, Trap
from oldensim.content.schema.effects import Place
from oldensim.content.schema.modifiers import Modifier, Trigger
from oldensim.content.schema.passives import Grant, Row
from oldensim.content.schema.stats import pairs
from oldensim.content.schema.tags import Tags
from oldensim.engine.recipes import Recipe
from oldensim.engine.sheet import base_sheet

ATTRIBUTES: Final = ("level", "attack", "defence", "spell_power", "knowledge", "luck", "morale")
_MAX_SHARED: Final = 256


@final
class Slot:
    """One thing that a piece can use."""

    def __init__(self, verb: str, ability: Ability, index: i64 = -1, spell: Spell | None = None) -> None:
        self.verb: Final = verb  # the `do` of an action that uses it
        self.ability: Final = ability
        self.index: Final = index  # of its cooldown; plain attacks and counters have none
        self.id: Final = ability.id if spell is None else spell.id
        self.names: Final = ability.names if spell is None else spell.names
        self.aliases: Final = () if spell is None else spell.aliases
        self.school: Final = "" if spell is None else spell.school
        self.tier: Final[i64] = 0 if spell is None else spell.tier
        self.basic: Final = verb == "attack" or ability.style
        self.places: Final = any(isinstance(effect, Place) for effect in ability.on_field)

        # A hero's bonuses change these before the battle.
        self.cooldown: i64 = ability.cooldown
        if spell is not None:
            self.cooldown = spell.tier + 1 if spell.cooldown is None else spell.cooldown
        self.uses: i64 = ability.uses
        self.mana: i64 = ability.mana
        self.mana_share = 0.0
        self.power: i64 = 0
        self.any_order = False
        self.banned = False


@final
class Kit:
    def __init__(self, pack: Pack, row: Row, stats: dict[str, float], passives: Sequence[Grant]) -> None:
        self.row: Final = row
        self.sheet: Final = base_sheet(stats)
        self.recipe: Final = Recipe(None, None, 0)  # from which those of its pieces start
        self.varying = vec[Modifier]()  # its own modifiers that cannot be summed in advance
        self.auras = vec[Modifier]()
        self.triggers: Final = vec[Trigger]([trigger for passive in passives for trigger in passive.triggers])
        self.trigger_names: Final = [passive.id for passive in passives for _ in passive.triggers]
        for passive in passives:
            for modifier in passive.modifiers:
                self._take(modifier)

        creature = row if isinstance(row, Creature) else _NO_CREATURE
        thing = row if isinstance(row, FieldObject) else _NO_OBJECT
        self.tier: Final[i64] = creature.tier
        self.faction: Final = creature.faction
        self.terrain: Final = creature.terrain
        self.gold: Final[i64] = creature.gold
        self.leaves_corpse: Final = creature.leaves_corpse
        self.tags: Final = Tags([row.id, creature.faction, *creature.tags, *thing.tags])
        self.trap: Final[Trap | None] = thing.trap
        # The hexes that it covers besides its own, as steps right and down-right in turn.
        self.covers: Final = vec[i64]([steps for offset in thing.covers if offset != (0, 0) for steps in offset])
        self.doors: Final = vec[i64]([steps for offset in thing.doors for steps in offset])
        self.gate: Final = thing.gate
        self.hp_per_power: Final = thing.hp_per_power
        self.hero_hp: Final = thing.hero_hp

        self.attacks: Final = _one_of_each_delivery([pack.abilities[key] for key in creature.attacks])
        self.counters: Final = _one_of_each_delivery([pack.abilities[key] for key in creature.counters])
        self.slots = vec[Slot]()
        verb = "ability" if isinstance(row, Creature) else "hero"
        for key in dict.fromkeys([*creature.abilities, *[key for passive in passives for key in passive.abilities]]):
            self.learn(verb, pack.abilities[key])
        for key in thing.salvos:
            self.learn("tower", pack.abilities[key])

    def learn(self, verb: str, ability: Ability, spell: Spell | None = None) -> Slot:
        slot = Slot(verb, ability, len(self.slots), spell)
        self.slots = append(self.slots, slot)
        return slot

    def improve(self, slot: Slot, ability: Ability) -> None:
        self.slots[slot.index] = Slot(slot.verb, ability, slot.index)

    def _take(self, modifier: Modifier) -> None:
        if modifier.to is not None:
            self.auras = append(self.auras, modifier)
        elif modifier.late or modifier.per is not None:
            self.varying = append(self.varying, modifier)
        else:
            self.sheet.add(modifier, 1)


_NO_CREATURE: Final = Creature(tier=0, leaves_corpse=False)
_NO_OBJECT: Final = FieldObject()
_SHARED: Final[dict[tuple[int, int], tuple[Pack, Kit]]] = {}  # it holds what it has the ids of


def _one_of_each_delivery(abilities: list[Ability]) -> vec[Slot]:
    first: dict[str, Slot] = {}
    for ability in abilities:
        first.setdefault(ability.delivery, Slot("attack", ability))
    return vec[Slot](first.values())


def widest(auras: vec[Modifier]) -> i64:
    radius: i64 = 0
    for aura in auras:
        radius = max(radius, i64(aura.radius))
    return radius


def field_kit(pack: Pack, row: Creature | FieldObject) -> Kit:
    return Kit(pack, row, row.stats, [pack.passives[key] for key in row.passives])


def shared_kit(pack: Pack, row: Creature | FieldObject) -> Kit:
    """One that is never changed, so that many battles of one pack need it made only once."""
    key = id(pack), id(row)
    known = _SHARED.get(key)
    if known is None:
        if len(_SHARED) >= _MAX_SHARED:
            _SHARED.clear()
        known = _SHARED[key] = pack, field_kit(pack, row)
    return known[1]


def hero_kit(pack: Pack, passives: Sequence[Grant], totals: dict[str, float]) -> Kit:
    """`totals` are attributes as the hero screen shows them, with the passives already counted."""
    kit = Kit(pack, Row(), {}, passives)
    kit.sheet.set(pairs(totals))
    return kit
