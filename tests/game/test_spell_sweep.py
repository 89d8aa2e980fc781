"""Every level of every spell takes effect: a battle goes differently without any one of its parts."""

from dataclasses import replace

from content.dummies import dummy
from table import Table, army, mage, stack

from oldensim.content.schema.effects import Amount, Cooldown, Destroy, Dispel, Gain, Give, Place, Prolong

OWN, FOE = (5, 5), (6, 5)
BESIDE_BOTH, TWO_FROM_THAT = (5, 4), (7, 4)
FREE, BEYOND = (4, 5), (3, 5)
BEHIND_WALLS = (12, 5)
SIEGE = {"faction": "human", "fortification": 1, "upgrades": ["Doors"]}
ENERGIZE, SHADOW_ARMY = "space_3_magic_energyze", "night_16_magic_shadow_army"
SPENDERS = {"clear": "griffin", "recharge": "ent"}  # each has one ability, which leaves the turn open


def statuses_of(effect, pack):
    """Those that it gives, itself or through the trap that it lays."""
    trap = trap_of(effect, pack)
    return [each.status for each in (trap.ability.effects if trap else [effect]) if getattr(each, "status", None)]


def trap_of(effect, pack):
    return pack.objects[effect.object].trap if isinstance(effect, Place) else None


def plainest_status(game, tag):
    """Of those with this tag or sign that a spell can end."""
    rows = game.data["statuses"]
    tagged = [key for key, row in rows.items() if tag in (row.get("sign"), *row.get("tags", ()))]
    loose = [key for key in tagged if rows[key].get("dispellable", True) and not rows[key].get("fixed_rounds")]
    return min(loose, key=lambda key: len(str(rows[key] | {"names": None})))


def condition(effect, game):
    """What both front stacks must be like for this effect to find something to do."""
    state = {"wounds": 5, "lost": 10}
    triggers = [trigger for key in statuses_of(effect, game.pack) for trigger in game.pack.statuses[key].triggers]
    if any(each.only and each.only.down_to for each in [effect, *(each for t in triggers for each in t.then.effects)]):
        state["lost"] = 1000
    if isinstance(effect, Dispel | Prolong):
        state["statuses"] = [{"status": plainest_status(game, effect.tag), "rounds": 2}]
    return state | {"summoned": isinstance(effect, Destroy) and effect.what == "summon"}


def prepared(game, pack, key, number, effect):
    """A position for this effect, in which the hero can cast on the turn of `own`."""
    level, state = game.pack.spells[key].levels[number - 1], condition(effect, game)
    creature = SPENDERS[effect.how] if isinstance(effect, Cooldown) else None
    stats = {"hp": 1000, "attack": 9, "defence": 9, "damage": [100, 300], "speed": 5, "counters": 1}
    friends = [stack("own", OWN, 20, creature, state=state, initiative=30, **stats), dummy("friend", (0, 0))]
    foes = [stack("foe", FOE, 20, "plain", state=state, initiative=15, **stats)]
    foes.append(dummy("other", BEHIND_WALLS if level.aim == "town" else TWO_FROM_THAT))
    left = army(*friends, hero=mage(spell_power=10, spells={ENERGIZE: 4, SHADOW_ARMY: 1} | {key: number}))
    right = army(*foes, hero=mage(spell_power=10, spells=[ENERGIZE]), focus=6)
    siege = {"siege": SIEGE} if level.aim == "town" else {}
    table = Table(left | {"focus": 18 if creature else 6}, right, content=pack, **siege)
    if creature:
        table.ability(game.pack.creatures[creature].abilities[0]).cast(ENERGIZE).skip_until(round=2)
    elif isinstance(effect, Destroy) and effect.what == "temporary":
        table.cast(SHADOW_ARMY, "own").skip_until(round=2)
    return table


def target_for(pick):
    if pick.what == "piece":
        return "foe" if pick.who.side == "enemy" else "own"
    return BESIDE_BOTH if pick.what == "hex" else FREE


def course(game, pack, key, number, effect):
    """What can be seen after the cast, after a blow and its counter or a walk over the trap, and a round later."""
    table = prepared(game, pack, key, number, effect)

    def seen():
        return table.position, len(table.battle.legal_actions())

    table.cast(key, targets=[target_for(pick) for pick in game.pack.spells[key].levels[number - 1].picks])
    yield seen()
    if trap_of(effect, pack):
        table.do("move", path=[FREE, BEYOND])
    else:
        table.attack("foe")
    yield seen()
    table.skip_until(round=table.battle.round + 1)
    yield seen()


def with_row(pack, table, row):
    return replace(pack, **{table: dict(getattr(pack, table)) | {row.id: row}})


def without_parts(pack, spell, number, effect):
    """By its name, each part of an effect, and the pack in which that part does nothing."""
    level = spell.levels[number - 1]
    if not isinstance(effect, Give):  # to hold a status is not enough
        rest = replace(level, effects=tuple(each for each in level.effects if each is not effect))
        yield effect.do, with_row(pack, "spells", replace(spell, levels=(rest,) * len(spell.levels)))
    for key in statuses_of(effect, pack):
        yield key, with_row(pack, "statuses", replace(pack.statuses[key], modifiers=(), triggers=()))
    if trap := trap_of(effect, pack):
        harmless = replace(trap, ability=replace(trap.ability, effects=()))
        yield effect.object, with_row(pack, "objects", replace(pack.objects[effect.object], trap=harmless))


def idle_parts(game, key):
    spell = game.pack.spells[key]
    for number, level in enumerate(spell.levels, 1):
        if not level.effects:
            yield f"{key} {number}: everything"
        for effect in level.effects:
            for part, lacking in without_parts(game.pack, spell, number, effect):
                courses = (course(game, pack, key, number, effect) for pack in (game.pack, lacking))
                if all(whole == less for whole, less in zip(*courses, strict=True)):
                    yield f"{key} {number}: {part}"


def test_every_part_of_every_spell_changes_a_battle(game):
    assert len(game.pack.spells) >= 64 + 22 + 19
    assert [part for key in game.pack.spells for part in idle_parts(game, key)] == []


def test_the_sweep_finds_an_effect_and_a_status_that_do_nothing(game):
    haste, blank = (
        game.pack.spells["day_3_magic_haste"],
        replace(game.pack.statuses["magic_haste_effect_0"], modifiers=()),
    )
    effects = (Give(status=blank.id), Gain(what="focus", amount=Amount()))
    spell = replace(haste, levels=(replace(haste.levels[0], effects=effects),))
    idle = replace(game, pack=with_row(with_row(game.pack, "spells", spell), "statuses", blank))
    assert list(idle_parts(idle, haste.id)) == [f"{haste.id} 1: {blank.id}", f"{haste.id} 1: gain"]
