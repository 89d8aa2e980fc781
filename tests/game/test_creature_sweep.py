"""Every effect of every attack, counter, ability and trigger of the game's creatures makes a difference in a battle.

Each is played twice, in a position that has a use for it: as it is, and with that one effect left out. Costs are paid
both times, so they never count as the difference.
"""

from dataclasses import replace

import pytest
from table import Table, army, mage, stack

CREATURES = 149
HOME, GRAVE = (5, 5), (4, 4)
PARTS = ("before", "effects", "after")
# Stung, slowed and blessed, so that every kind of dispel and copy finds something.
STATUSES = [{"status": id, "rounds": 3} for id in ("druid_bees", "aqualotl_debuff_1", "lightweaver_buff_2")]
WORN = {"lost": 150, "wounds": 1, "statuses": STATUSES}


@pytest.fixture(scope="module")
def creatures(game):
    assert len(game.pack.creatures) > CREATURES
    return [game.pack.creatures[id] for id in game.pack.creatures if id != "plain"]


def bystander(id, at, creature=None, count=50, state=WORN, **stats):
    return stack(id, at, count, creature, state=state, **{"hp": 200, "defence": 10, "speed": 6} | stats)


def position(pack, creature, *, first="own", focus=0, foe=None, friend=None, opener=None, morale="never"):
    """A friend has just died on `GRAVE`, and the enemy has used `opener`: a creature, its ability and any target."""
    own = stack("own", HOME, 50, creature, state=WORN, initiative=20, speed=6)
    left = [own, bystander("friend", (4, 5), **friend or {}), bystander("fallen", GRAVE, count=1, state=None)]
    right = [
        bystander("killer", (4, 3), damage=9999, initiative=99),
        bystander("foe", (7, 5), **foe or {}),
        bystander("summon", (6, 7), count=1, state={"summoned": True}, hp=1),
    ]
    right += [bystander("opener", (11, 0), opener[0], initiative=90)] if opener else []
    armies = army(*left, hero=mage(), focus=focus), army(*right, hero=mage(), focus=18)
    table = Table(*armies, content=pack, dice={"morale": morale}).attack("fallen")
    if opener:
        table.ability(*opener[1:])
    return table.skip_until(first)


def standing(battle):
    """With what a position does not report: the actions and spells still to come."""
    state = battle.state
    return battle.to_json() | {"draws": None, "left": [state.left.casts, *(piece.actions for piece in state.pieces)]}


def blunted(ability):
    """The ability without each of its effects in turn."""
    for part in PARTS:
        effects = getattr(ability, part)
        for at, effect in enumerate(effects):
            yield effect, replace(ability, **{part: effects[:at] + effects[at + 1 :]})


def with_row(table, name, row):
    """The battle's own content, with one row replaced."""
    pack = table.battle.start.pack
    return replace(pack, **{name: getattr(pack, name) | {row.id: row}})


def uses(battle, name):
    """Each legal way to use an ability, or to attack, as its picks in order."""
    for action in battle.legal_actions():
        if action.do == "attack" if name is None else action.name == name:
            if action.more:
                yield from ((action, *rest) for rest in uses(after(battle, [action]), name))
            else:
                yield (action,)


def after(battle, actions):
    battle = battle.clone()
    for action in actions:
        battle.apply(action)
    return battle


def opener_for(pack, creature, ability):
    effects = [effect for part in PARTS for effect in getattr(ability, part)]
    triggers = [trigger for id in creature.passives for trigger in pack.passives[id].triggers]
    if any("battle_start" in trigger.on for trigger in triggers) and not ability.never_disabled:
        return "fairy_dragon", "Nullify", "own"  # lifts the silence, as Awaken would leave no Focus
    if any(effect.do == "dispel" and effect.on == "hero" for effect in effects):
        return "arbitrator_upg_alt", "Frozen Pages"
    if any(effect.do == "destroy" and effect.what == "temporary" for effect in effects):
        return "pet_upg", "Call the Pack"
    return None


def idle_parts(pack, creature, ability, role):
    """The effects of an attack, counter or ability that no legal use makes anything of."""
    name, needs = None, {}
    if role == "abilities":
        name, needs = ability.id, {"focus": 6 * ability.focus, "opener": opener_for(pack, creature, ability)}
    elif role == "counters":
        needs = {
            "first": "foe",
            "foe": {"initiative": 50, "creature": "crossbowman" if ability.delivery == "shot" else None},
        }
    table = position(pack, creature.id, **needs)
    real, idle = table.battle, []
    for effect, without in blunted(ability):
        other = position(with_row(table, "abilities", without), creature.id, **needs).battle
        assert standing(other) == standing(real)
        if all(standing(after(real, use)) == standing(after(other, use)) for use in uses(real, name)):
            idle.append(effect.do)
    if ability.travels:
        idle += ["travel"] * all(
            after(real, use).to_json()["stacks"]["own"]["at"] == list(HOME) for use in uses(real, name)
        )
    elif not any(getattr(ability, part) for part in PARTS):
        idle.append("everything")
    return idle


@pytest.mark.parametrize("role", ["attacks", "counters", "abilities"])
def test_every_effect_of_every_use_changes_the_battle(game, creatures, role):
    idle = {
        (creature.id, id): idle_parts(game.pack, creature, game.pack.abilities[id], role)
        for creature in creatures
        for id in getattr(creature, role)
    }
    assert len(idle) >= CREATURES
    assert {key: parts for key, parts in idle.items() if parts} == {}


def provoked(pack, creature, trigger):
    """The battle once the moment that a trigger waits for has come."""
    moment, subject = trigger.on[0], trigger.subject.side
    if moment == "gained_status":
        table = position(pack, creature, first="friend", focus=6, friend={"creature": "lightweaver", "initiative": 50})
        return table.ability("Inner Glow", "own" if subject == "self" else "friend")
    if moment in ("moved", "morale"):
        return position(pack, creature, morale="always" if moment == "morale" else "never").do("move", to=GRAVE)
    if moment == "damaged" or (moment, subject) == ("died", "self"):
        foe = {"creature": "esquire_upg", "initiative": 50, "damage": 99_999 if moment == "died" else 1}
        return position(pack, creature, first="foe", foe=foe).attack("own")  # twice, for those that refuse to die
    table = position(pack, creature)  # the battle and its turn have begun, and a friend has died
    return table.attack("summon") if subject == "enemy" else table


def test_every_effect_of_every_trigger_changes_the_battle(game, creatures):
    fired = {}
    for creature in creatures:
        for passive in (game.pack.passives[id] for id in creature.passives):
            for at, trigger in enumerate(passive.triggers):
                table = provoked(game.pack, creature.id, trigger)
                fired[creature.id, at] = []
                for effect, then in blunted(trigger.then):
                    triggers = tuple(replace(each, then=then) if each is trigger else each for each in passive.triggers)
                    other = provoked(
                        with_row(table, "passives", replace(passive, triggers=triggers)), creature.id, trigger
                    )
                    fired[creature.id, at].append((effect.do, standing(other.battle) != standing(table.battle)))
    assert len(fired) > 50
    assert {key: parts for key, parts in fired.items() if not parts or not all(did for _, did in parts)} == {}
