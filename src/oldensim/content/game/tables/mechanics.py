"""The game's mechanics as effects. Values of unknown meaning are taken only as they have been seen."""

from collections.abc import Callable

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import patterns, summoning, targets
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.modifiers import EATS_CORPSE, extend
from oldensim.content.game.tables.plans import Plan, give, scaled, scaled_at

HERO_ABILITIES = "heroes_abilities/heroes_abilities_base/*"
SPELLBOOK_BAN = "spellbook_ban"  # a tag of our own
HIGHEST_TIER = 8
Mechanic = Callable[[Node, Plan], list[Data]]

_HEALS: dict[str, Data] = {
    "without respawn": {},
    "until start amount": {"revives": True},
    "with temp stacks": {"overflows": True},
    "until start then temp": {"revives": True, "overflows": True},
}
_BASES = {
    "max_unit": "creature_hp",
    "max_squad": "full_hp",
    "start_squad": "start_hp",
    "current_squad": "current_hp",
    "lost_squad": "lost_hp",
}
_HEROES = {"ally": "hero", "enemy": "enemy_hero"}
_POINTS = {"energy": 1, "levels": 6}
_BLOWS = {"melee": "melee_attack", "range": "range_attack", "shoot": "shoot_attack"}


def effects(node: Node, plan: Plan) -> list[Data]:
    name = node.text("mech")
    if name not in _MECHANICS:
        raise node.refusal(f"unknown mechanic {name!r:.60}")
    if plan.trigger is not None and name in ADDITIONS.own_turn:
        plan.trigger["own_turn"] = True
    plan.tags += node.texts("additionalValues")
    return _MECHANICS[name](node.values("values"), plan)


def tier_cap(values: Node, at: int) -> Data:
    tier = values.whole(at)
    return {"max_tier": tier} if tier < HIGHEST_TIER else {}


def hero_ability_ids(node: Node, sid: str) -> list[str]:
    """One for each level."""
    entry = node.work.rows(HERO_ABILITIES).get(sid)
    levels = entry and entry.data.get("levels")
    if not isinstance(levels, list):
        raise node.refusal(f"leads to {sid!r:.80}, which is not among the hero abilities")
    sid = ADDITIONS.same_ability.get(sid, sid)
    return [sid] if len(levels) == 1 else [f"{sid}_level_{level + 1}" for level in range(len(levels))]


def side_buff(node: Node, sid: str) -> Data:
    info = node.follow(sid, "buff_info", "side_buffs/side_buff_infos/*")
    info.expect("durationPerStack", 0)
    return give(info, info.text("sid"), {"base": info.number("duration")}) | {"on": info.word("allegiance", _HEROES)}


def _always(*made: Data) -> Mechanic:
    return lambda values, plan: list(made)


def _narrowed(values: Node, plan: Plan) -> Data:
    if plan.trigger is None:
        raise values.refusal("only a trigger can run this mechanic")
    return plan.trigger


def _everyone(values: Node, plan: Plan) -> Data:
    plan.fields |= {"aim": "all", "hits": {"side": "any"}}
    return {"only": {"side": targets.side(values, 0)}}


def _dispel(values: Node, plan: Plan) -> list[Data]:
    return [{"do": "dispel"} | lean(tag="" if values.text(0) == plan.holder else values.text(0))]


def _global_dispel(values: Node, plan: Plan) -> list[Data]:
    return [{"do": "dispel", "tag": values.text(1)} | _everyone(values, plan)]


def _global_buff(values: Node, plan: Plan) -> list[Data]:
    values.expect(5, 1)
    rounds = scaled(values.number(2), values.number(4), values.number(3))
    return [give(values, values.text(1), rounds) | _everyone(values, plan)]


def _add_buff_duration(values: Node, plan: Plan) -> list[Data]:
    values.expect(4, values.text(0))
    base, per_step, step = values.number(1), values.number(2), values.number(3)
    return [{"do": "prolong", "tag": values.text(0), "rounds": scaled(base, step, per_step)}]


def _steal_buffs(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, True)
    return [{"do": "copy", "how": "steal", "tag": "positive"}]


def _mimic_buffs(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, 0)
    values.expect(1, "ally", "allynoself")
    _narrowed(values, plan).update(subject={"side": "friend"}, tags=[values.text(2)])
    return [{"do": "copy", "how": "mimic", "tag": values.text(2)}]


def _transfer_buffs(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "copy")
    values.expect(1, 0)
    return [{"do": "copy", "how": "share", "tag": values.text(2)}]


def _copy_buff(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "conditional_passive")
    values.expect(1, 0, 1)
    values.guess("content.assimilator")
    copies, rounds = min(values.whole(2), 99), values.whole(3)
    status = {"modifiers": plan.assimilated * copies, "max_rounds": rounds, "dispellable": False, "copyable": False}
    sid = values.put("statuses", status | {"hidden": True, "quiet": True}, f"assimilation_x{copies + 1}")
    return [{"do": "give", "status": sid, "rounds": {"base": rounds}}]


def _activate_all_buff_actions(values: Node, plan: Plan) -> list[Data]:
    values.guess("content.tick")
    return [{"do": "tick", "tag": values.text(0)}]


def _heal(values: Node, plan: Plan) -> list[Data]:
    values.expect(4, False)
    amount = scaled_at(values, 0) | lean(per_level=values.number(5, 0))
    return [{"do": "heal", "amount": amount} | values.word(3, _HEALS)]


def _heal_percent(values: Node, plan: Plan) -> list[Data]:
    values.expect(4, True, False)
    values.expect(6, 0)
    amount = lean(base=values.number(2), per_power=values.number(3, 0), of=values.word(1, _BASES))
    return [{"do": "heal", "amount": amount} | values.word(0, _HEALS) | lean(most_temporary=values.number(5, 0))]


def _vampirism(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, 0)
    whom = lean(on=values.word(2, {"self": "", "allynoself": "friends"}))
    return [{"do": "heal", "amount": {"base": values.number(1), "of": "dealt"}} | values.word(3, _HEALS) | whom]


def _transfer_hp(values: Node, plan: Plan) -> list[Data]:
    values.expect(2, 1)
    drained = {"do": "damage", "kind": "magic", "amount": scaled(values.number(0), 1, values.number(1))}
    healed = {"do": "heal", "on": "second_pick", "amount": {"base": values.number(3), "of": "harm"}}
    return [drained, healed | values.word(4, _HEALS)]


def _damage(values: Node, plan: Plan) -> list[Data]:
    for at, known in enumerate((1, "none", 0, True), 2):
        values.expect(at, known)
    return [{"do": "damage", "kind": "pure", "bare": True, "amount": scaled(values.number(0), 1, values.number(1))}]


def _revenge_damage(values: Node, plan: Plan) -> list[Data]:
    """Its values end with the highest tier and the kind of blow that it answers."""
    trigger, last = _narrowed(values, plan), len(values.data) - 1
    if values.word(0, {"flat": True, "percent": False}):
        values.expect(4, 1)
        kind = values.word(1, {"magic_pure": "magic", "absolute": "pure"})
        amount = scaled(values.number(2), 1, values.number(3))
    else:
        values.expect(3, 0)
        values.guess("content.thorns")
        kind, amount = "pure", {"base": values.number(2), "of": values.word(1, _BASES)}
    answers_already = "tags" in trigger
    extend(trigger, "tags", [values.word(last, _BLOWS)])
    trigger["cause"] = "reflect"
    plan.fields |= {"aim": "other", "hits": tier_cap(values, last - 1)}
    return [] if answers_already else [{"do": "damage", "kind": kind, "amount": amount}]


def _take_accumulated_damage(values: Node, plan: Plan) -> list[Data]:
    extend(_narrowed(values, plan), "on", ["expired", "dispelled"])  # so that none is lost
    return [{"do": "damage", "kind": "pure", "amount": {"base": values.number(0), "of": "stored"}}]


def _kill_stacks(values: Node, plan: Plan) -> list[Data]:
    only = {"only": tier_cap(values, 1) | {"kinds": ["stack"]}}
    return [{"do": "destroy", "what": "creatures", "count": {"base": values.number(0)}} | only]


def _assassinate(values: Node, plan: Plan) -> list[Data]:
    values.expect(1, 0)
    plan.first_pick["down_to"] = round(values.number(0), 4)
    return [{"do": "destroy", "only": dict(plan.first_pick)}]


def _castle_damage(values: Node, plan: Plan) -> list[Data]:
    plan.fields |= {"aim": "town", "hits": {"kinds": ["structure", "stack"]}}
    values.guess("content.earths_rage")
    blows = [(kind, values.number(at), values.number(at + 1)) for kind, at in (("structure", 0), ("stack", 2))]
    return [
        {"do": "damage", "kind": "magic", "amount": scaled(base, 1, per_power), "only": {"kinds": [kind]}}
        for kind, base, per_power in blows
        if base
    ]


def _destroy_corpse(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, False)
    return [{"do": "destroy", "only": {"kinds": ["corpse"]}}]


def _destroy_corpse_and_heal(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "one")
    plan.tags.append(EATS_CORPSE)
    plan.fields["hits"] = {"kinds": ["corpse"]}
    plan.after.append({"do": "heal", "amount": scaled_at(values, 1) | {"of": "recipients"}} | values.word(4, _HEALS))
    return [{"do": "destroy"}]


def _destroy_corpse_with_buff(values: Node, plan: Plan) -> list[Data]:
    if not values.flag(0):
        plan.after.append(give(values, values.text(1), None))
        return [{"do": "destroy"}]
    plan.fields |= {"hits": {"kinds": ["corpse"]}, "area": patterns.disc(values, values.whole(1))}
    return [{"do": "destroy"}, give(values, values.text(2), None) | {"on": "user"}]


def _random_unit_move(values: Node, plan: Plan) -> list[Data]:
    values.guess("content.scatter")
    return [{"do": "move", "how": "scatter"}]


def _push_unit(values: Node, plan: Plan) -> list[Data]:
    pulls, spares_the_middle = values.flag(0), values.flag(1, True)
    return [{"do": "move", "how": "pull" if pulls else "push"} | lean(beyond=int(pulls and spares_the_middle))]


def _revenge_berserk(values: Node, plan: Plan) -> list[Data]:
    _narrowed(values, plan)
    plan.fields |= {"aim": "other", "hits": tier_cap(values, 0)}
    return [{"do": "provoke"}]


def _gain(what: str, amount: Data) -> Data:
    return {"do": "gain", "what": what, "amount": amount}


def _add_counters_on_kill(values: Node, plan: Plan) -> list[Data]:
    values.expect(1, True)
    _narrowed(values, plan).update(subject={"side": "enemy"}, other={"side": "self"}, tags=[values.text(2)])
    return [_gain("counters", {"base": values.number(0)})]


def _force_unit_cd(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, 0)
    return [{"do": "cooldown", "how": "start"}]


def _add_charges(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, 1)
    return [{"do": "cooldown", "how": "recharge"}]


def _hero_of(values: Node, at: int, plan: Plan) -> None:
    """Whose spell, or whose round, a side's trigger waits for."""
    whose = values.word(at, {"ally": "self", "enemy": "enemy"})
    trigger = _narrowed(values, plan)
    trigger["subject"] = {"side": "self" if trigger["on"] == ["round_start"] else whose, "kinds": ["hero"]}


def _add_energy(values: Node, plan: Plan) -> list[Data]:
    points, at = values.word(0, _POINTS), 2
    values.expect(1, "ally")
    if str(values.data.get(at)) in _HEROES:
        _hero_of(values, at, plan)
        at += 1
    else:
        values.expect(3, 0)
        values.expect(4, 1)
    return [_gain("focus", {"base": points * values.number(at)})]


def _change_mana(values: Node, plan: Plan) -> list[Data]:
    values.expect(1, "ally")
    values.expect(5, True, False)  # whether it is gone after the battle
    return [_gain("mana", scaled_at(values, 2)) | lean(steals=values.word(0, {"add": False, "transfer": True}))]


def _add_mana(values: Node, plan: Plan) -> list[Data]:
    _hero_of(values, 1, plan)
    values.expect(3, True, False)
    amounts: list[Data] = [{"base": values.number(0)}, {"base": values.number(2), "of": "event"}]
    return [_gain("mana", amount) for amount in amounts if amount["base"]]


def _exchange_energy_for_mana(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "levels")
    values.expect(2, True, False)
    return [_gain("mana", {"base": values.number(1), "of": "focus_spent"})]


def _add_magic_cd(values: Node, plan: Plan) -> list[Data]:
    values.expect(1, -1)
    values.expect(2, True)
    return [{"do": "cooldown", "how": "hasten", "on": values.word(0, _HEROES)}]


def _force_side_cd(values: Node, plan: Plan) -> list[Data]:
    values.expect(2, 1)
    abilities = hero_ability_ids(values, values.text(0))
    return [{"do": "cooldown", "how": "start", "abilities": abilities, "on": values.word(1, _HEROES)}]


def _side_buff(values: Node, plan: Plan) -> list[Data]:
    values.expect(1, True)
    return [side_buff(values, values.text(0))]


def _side_dispel(values: Node, plan: Plan) -> list[Data]:
    return [
        {"do": "dispel", "tag": values.text(at), "on": values.word(0, _HEROES)} for at in range(1, len(values.data))
    ]


def _side_buff_on_cast_magic(values: Node, plan: Plan) -> list[Data]:
    _hero_of(values, 0, plan)
    return [side_buff(values, values.text(1))]


def _dispel_side_on_cast_magic(values: Node, plan: Plan) -> list[Data]:
    _hero_of(values, 0, plan)
    return [{"do": "dispel"}]


def _another_use(by_itself: bool) -> Mechanic:
    """Once a round, a death makes a hero ability ready again; `by_itself` if that ability must be the killer."""

    def translate(values: Node, plan: Plan) -> list[Data]:
        values.expect(0, 1)
        values.expect(1, "ally" if by_itself else "all")
        values.expect(4, 1)
        abilities = hero_ability_ids(values, values.text(3))
        trigger = _narrowed(values, plan)
        trigger |= {"subject": {"side": targets.side(values, 2)}, "once_a_round": True}
        if by_itself:
            trigger |= {"other": {"side": "self"}, "tags": abilities}
        return [{"do": "cooldown", "how": "clear", "abilities": abilities}]

    return translate


def _parties(values: Node, at: int, plan: Plan) -> None:
    """For damage, who dealt it and who took it; otherwise, who acted."""
    trigger = _narrowed(values, plan)
    parties = [targets.side(values, each) for each in range(at, len(values.data)) if values.text(each)]
    trigger["subject"] = {"side": parties[-1] if parties else "self"}
    if len(parties) > 1 and parties[0] != "any":
        trigger["other"] = {"side": parties[0]}


def _zero_duration_on_damage(values: Node, plan: Plan) -> list[Data]:
    _parties(values, 0, plan)
    return [{"do": "prolong", "rounds": {"base": -9999}}]


def _add_duration_on_damage(values: Node, plan: Plan) -> list[Data]:
    _parties(values, 1, plan)
    return [{"do": "prolong", "rounds": {"base": values.number(0)}}]


_MECHANICS: dict[str, Mechanic] = {
    "dispel": _dispel,
    "global_dispel": _global_dispel,
    "global_buff": _global_buff,
    "add_buff_duration": _add_buff_duration,
    "steal_buffs": _steal_buffs,
    "mimic_buffs": _mimic_buffs,
    "transfer_buffs": _transfer_buffs,
    "copy_buff": _copy_buff,
    "activate_all_buff_actions": _activate_all_buff_actions,
    "heal": _heal,
    "revive": _heal,
    "heal_percent": _heal_percent,
    "vampirism": _vampirism,
    "transfer_hp": _transfer_hp,
    "damage": _damage,
    "revenge_damage": _revenge_damage,
    "take_accumulated_damage": _take_accumulated_damage,
    "kill_stacks": _kill_stacks,
    "assasinate": _assassinate,
    "castle_damage": _castle_damage,
    "destroy_self": _always({"do": "destroy"}),
    "destroy_summon": _always({"do": "destroy", "what": "summon"}),
    "destroy_temp_stacks": _always({"do": "destroy", "what": "temporary"}),
    "zero_lifetime": _always({"do": "destroy", "what": "lifetime"}),
    "destroy_corpse": _destroy_corpse,
    "destroy_corpse_and_heal": _destroy_corpse_and_heal,
    "destroy_corpse_with_buff": _destroy_corpse_with_buff,
    "spawn_object": summoning.spawn_object,
    "summon_with_buff": summoning.summon_with_buff,
    "summon_in_pattern": summoning.summon_in_pattern,
    "summon_percent": summoning.summon_percent,
    "substitute_by_hp": summoning.substitute_by_hp,
    "copy_unit": summoning.copy_unit,
    "spawn_lava_larva": summoning.spawn_lava_larva,
    "spawn_revived_phoenix": summoning.spawn_revived_phoenix,
    "teleport": _always({"do": "move", "how": "teleport"}),
    "swap_units": _always({"do": "move", "how": "swap"}),
    "random_unit_move": _random_unit_move,
    "push_unit": _push_unit,
    "berserk": _always({"do": "provoke"}),
    "revenge_berserk": _revenge_berserk,
    "add_action_points": lambda values, plan: [_gain("actions", {"base": values.number(0)})],
    "reduce_counters": lambda values, plan: [_gain("counters", {"base": -values.number(0)})],
    "add_counters_on_kill": _add_counters_on_kill,
    "force_unit_cd": _force_unit_cd,
    "remove_unit_cd": _always({"do": "cooldown", "how": "clear"}),
    "add_charges": _add_charges,
    "add_energy": _add_energy,
    "change_mana": _change_mana,
    "add_mana": _add_mana,
    "exchange_energy_for_mana": _exchange_energy_for_mana,
    "refresh_spell_book": _always(_gain("casts", {"base": 1}), {"do": "dispel", "tag": SPELLBOOK_BAN, "on": "hero"}),
    "add_magic_cd": _add_magic_cd,
    "force_side_cd": _force_side_cd,
    "side_buff": _side_buff,
    "side_dispel": _side_dispel,
    "side_buff_on_cast_magic": _side_buff_on_cast_magic,
    "dispel_side_on_cast_magic": _dispel_side_on_cast_magic,
    "add_hero_ability_charges": _another_use(by_itself=True),
    "add_hero_custom_ability_charges": _another_use(by_itself=False),
    "zero_duration_on_damage": _zero_duration_on_damage,
    "add_duration_on_damage": _add_duration_on_damage,
}
