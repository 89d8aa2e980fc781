"""What an attack, ability or spell does, in general terms and by the names of the slot's features."""

from typing import Final

from oldensim.content.schema.abilities import SHOT, Ability
from oldensim.content.schema.definitions import Pack, Status
from oldensim.content.schema.effects import Damage, Effect, Give, Heal, Place
from oldensim.content.schema.selection import ENEMY, FRIEND, SELF
from oldensim.content.schema.stats import LOSES_TURN, NO_COUNTER, NO_SHOOTING, SILENCED
from oldensim.engine import targeting
from oldensim.engine.kits import Slot

_BY_EFFECT: Final = {
    "damage": "damages",
    "heal": "heals",
    "dispel": "dispels",
    "gain": "gains",
    "move": "moves",
    "summon": "summons",
    "place": "places",
}
_BY_SIGN: Final = {"positive": "blesses", "negative": "curses"}
_BY_STAT: Final = {
    "attack": "to_offence",
    "min_damage": "to_offence",
    "max_damage": "to_offence",
    "hp": "to_toughness",
    "defence": "to_toughness",
    "speed": "to_speed",
    "initiative": "to_initiative",
    "luck": "to_fortune",
    "morale": "to_fortune",
}
_DISABLING: Final = LOSES_TURN | SILENCED | NO_SHOOTING | NO_COUNTER


def traits(pack: Pack, slot: Slot) -> dict[str, float]:
    ability = slot.ability
    found = _aim(pack, ability) | {"spell_tier": float(slot.tier), "picks": float(targeting.most_picks(slot))}
    for effect in effects_of(ability):
        _add_effect(pack, effect, found)
    return found


def effects_of(ability: Ability) -> list[Effect]:
    return [*ability.before, *ability.effects, *ability.after]


def _aim(pack: Pack, ability: Ability) -> dict[str, float]:
    picks, relations = ability.choices, ability.recipients.relations
    alone = not picks and ability.aim == "self" and ability.area is None
    facts = {
        "melee": ability.closes,
        "shot": ability.mode == SHOT,
        "travels": ability.travels,
        "picks_hex": any(pick.what != "piece" for pick in picks),
        "on_self": alone,
        "on_all": not picks and ability.aim in ("all", "town"),
        "on_friends": not alone and relations & (SELF | FRIEND) != 0,
        "on_enemies": not alone and relations & ENEMY != 0,
    }
    area = 0 if ability.area is None else len(pack.patterns[ability.area].cells)
    if ability.chain is not None:
        area += 1 + ability.chain.jumps
    return {name: 1.0 for name, true in facts.items() if true} | {"area": float(area)}


def _add_effect(pack: Pack, effect: Effect, found: dict[str, float]) -> None:
    if isinstance(effect, Give):
        _add_status(pack.statuses[effect.status], found)
        return
    found[_BY_EFFECT.get(getattr(effect, "do"), "other_effect")] = 1.0  # noqa: B009
    if isinstance(effect, Damage) and effect.amount is None:
        found["strike_share"] = found.get("strike_share", 0.0) + effect.share
    elif isinstance(effect, Heal) and effect.revives:
        found["revives"] = 1.0
    elif isinstance(effect, Place):
        trap = pack.objects[effect.object].trap
        # One level only, as a mod's trap may lay itself.
        for sprung in effects_of(trap.ability) if trap is not None else []:
            if not isinstance(sprung, Place):
                _add_effect(pack, sprung, found)


def _add_status(status: Status, found: dict[str, float]) -> None:
    found[_BY_SIGN.get(status.sign, "other_effect")] = 1.0
    if status.flag_set & _DISABLING != 0:
        found["disables"] = 1.0
    for modifier in status.modifiers:
        changes = [(_BY_STAT.get(stat), by) for stat, by in [*modifier.add.items(), *modifier.percent.items()]]
        changes += [("to_offence", by) for by in modifier.dealt.values()]
        changes += [("to_toughness", -by) for by in modifier.taken.values()]
        for name, by in changes:
            if name is not None and by != 0:
                found[name] = 1.0 if by > 0 else -1.0
