"""Previews and odds, over random positions in mid-battle."""

from itertools import takewhile
from random import Random

import pytest
from armies import count_of, random_play, seeds

import oldensim
from oldensim.content.packs import starter
from oldensim.content.schema.stats import ATTACK
from oldensim.engine.dice import Dice, Hold
from oldensim.records.loading import start_scenario

NEVER = Hold(steady=0.0)
NEXT = ("morale", "turn", "round")  # what follows an action
SEEN = ("cause", "source", "target", "amount", "killed", "range", "count", "hp")


def packets(events):
    return [[event[key] for key in SEEN] for event in events if event["type"] == "damage"]


def own_events(battle, action, rolls, seen_by=None):
    """Of the action, played on a copy with these rolls and no luck; and how many rolls it made."""
    trial = battle.clone()
    trial.state.dice = Dice(0, Hold(tuple(rolls), 0.5), NEVER, NEVER)
    events = trial.apply(action, seen_by)
    return list(takewhile(lambda event: event["type"] not in NEXT, events)), trial.state.dice.rolls


def held_rolls(battle, action, position):
    """The acting side's at this position, and the enemy's at the reverse. Each is told by the packet that it moves."""
    rolls = []
    while position != 0.5 and len(rolls) < own_events(battle, action, rolls)[1]:
        least, most = (own_events(battle, action, [*rolls, end])[0] for end in (0.0, 1.0))
        moved = next((one for one, other in zip(least, most, strict=False) if one != other), {})
        rolls.append(position if moved.get("side", battle.to_act) == battle.to_act else 1 - position)
    return rolls


def a_secret_fires(battle, action, rolls):
    """Then the public form of the events lacks something, besides totals and ranges."""
    whole, public = (
        [event | {"total": None, "range": None} for event in own_events(battle, action, rolls, side)[0]]
        for side in (None, battle.to_act)
    )
    return whole != public


def a_bonus_sleeps(battle):
    """An enemy has One for All with nobody near, so that the view shows no Attack to explain."""
    seen = battle.view(battle.to_act).state.pieces
    counting = [stack for stack in battle.state.pieces if stack.senses and stack.side != battle.state.to_act]
    return any(not seen[stack.index].senses and not unexplained_attack(seen[stack.index]) for stack in counting)


def a_bonus_scales(battle, action):
    """The enemy has a secret percentage or conversion, which a view holds as flat, and the action moves stats."""
    enemy, after = battle.state.hero(1 - battle.state.to_act), battle.clone()
    gives = any(event["type"] == "status" for event in after.apply(action))
    hidden = [held.status for piece in battle.state.pieces for held in piece.statuses if held.status.hidden]
    secret = [*enemy.kit.auras, *(modifier for status in hidden for modifier in status.modifiers)]
    pairs = zip(battle.state.pieces, after.state.pieces, strict=False)
    moves_stats = gives or any(one.sheet is not other.sheet for one, other in pairs)
    return moves_stats and any(modifier.late for modifier in secret)


def unexplained_attack(stack):
    return stack.unexplained is not None and stack.unexplained.values[ATTACK] != 0


def differences(battle, action, shown, seen_by=None):
    """The held rolls of each run whose packets are not the battle's."""
    for run, position in zip(shown.runs, (0.0, 0.5, 1.0), strict=True):
        rolls = held_rolls(battle, action, position)
        real = packets(own_events(battle, action, rolls, seen_by)[0])
        if packets(run.packets) != (real if run.totals else real[: len(run.packets)]):
            yield rolls


@pytest.mark.rule("preview.runs", "preview.unknown")
@pytest.mark.parametrize("seed", seeds(12))
def test_a_known_preview_is_what_apply_then_does_unless_a_secret_fires(seed, content):
    for battle, action in random_play(seed, most_actions=60, content=content):
        before = battle.to_json(), battle.clone().state.dice.uniform()
        view = battle.view(battle.to_act)
        shown = oldensim.preview(view, action)
        oldensim.odds(view, action, samples=10)
        assert (battle.to_json(), battle.clone().state.dice.uniform()) == before
        for rolls in differences(battle, action, shown, view.side):  # the enemy hero's packets show no range
            assert a_secret_fires(battle, action, rolls) or a_bonus_sleeps(battle) or a_bonus_scales(battle, action)


@pytest.mark.rule("preview.supplied")
@pytest.mark.parametrize("seed", seeds(12))
def test_with_the_enemy_hero_known_only_a_hidden_trap_can_differ(seed, content):
    for battle, action in random_play(seed + 100, most_actions=60, content=content):
        view = battle.view(battle.to_act, knows_hero=True)
        shown = oldensim.preview(view, action)
        assert shown.known
        for rolls in differences(battle, action, shown):
            if view.enemy_hero == "seen" and a_secret_fires(battle, action, rolls):
                continue  # with no hero to supply, the creatures' hidden triggers stay hidden
            sprung = [event["id"] for event in own_events(battle, action, rolls)[0] if event["type"] == "trap"]
            assert any(battle.to_json()["objects"][id]["hidden"] for id in sprung)


@pytest.mark.rule("preview.unknown")
@pytest.mark.parametrize("seed", seeds(8))
def test_with_no_enemy_hero_nothing_is_unknown(seed, content):
    for battle, action in random_play(seed + 200, most_actions=60, content=content):
        view = battle.view(battle.to_act)
        if len(battle.to_json()["heroes"].keys() - {view.side}) == 0:
            assert oldensim.preview(view, action).known
            assert oldensim.odds(view, action, samples=10).known


def quiet(pack, creature):
    """It has no trigger, and none of its blows gives one, heals or moves anybody."""
    blows = [pack.abilities[key] for key in creature.attacks + creature.counters]
    plain = all(blow.effects == (blow.damage,) and not blow.before and not blow.after for blow in blows)
    return blows and plain and not any(pack.passives[key].triggers for key in creature.passives)


@pytest.mark.rule("preview.runs")
@pytest.mark.parametrize("seed", seeds(30))
def test_free_dice_stay_between_the_outer_runs_of_a_plain_exchange(seed, content):
    rng, pack = Random(seed), content.pack if content else starter()
    creatures = [creature for creature in pack.creatures.values() if creature.gold and quiet(pack, creature)]
    left, right = (
        {"id": id, "creature": one.id, "count": count_of(one, rng.randint(300, 3000))}
        for id, one in zip("ab", rng.choices(creatures, k=2), strict=True)
    )
    sides = {"left": {"stacks": [left | {"at": [5, 5]}]}, "right": {"stacks": [right | {"at": [6, 5], "turn": "done"}]}}
    battle, attack = start_scenario(sides | {"seed": seed}, pack, "test"), oldensim.Action("attack", target="b")
    shown, before = oldensim.preview(battle.view("left"), attack), battle.to_json()["stacks"]
    low, high = shown.low.totals, shown.high.totals
    for dice in range(40):
        trial = battle.clone()
        trial.state.dice = Dice(dice, luck=NEVER)
        trial.apply(attack)
        lost = {id: before[id]["hp"] - stack["hp"] for id, stack in trial.to_json()["stacks"].items()}
        assert low.enemies.hp <= lost["b"] <= high.enemies.hp
        assert high.friends.hp <= lost["a"] <= low.friends.hp
