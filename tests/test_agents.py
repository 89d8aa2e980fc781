"""The built-in agents."""

from collections import Counter
from random import Random

import pytest
from armies import random_scenario, seeds
from table import Table, army, mage, stack

import oldensim
from oldensim import Action
from oldensim.agents.policy import play_out
from oldensim.engine.dice import Dice

QUICK, RANDOM = oldensim.agent("quick"), oldensim.agent("random")


def choice(table, agent=QUICK, rng=None):
    return agent.act(table.battle.view(table.battle.to_act), rng or Random(1))


def test_random_is_uniform_over_the_legal_actions():
    table, rng = Table([stack("a", (4, 5), initiative=9)], [stack("b", (5, 5))]), Random(1)
    view = table.battle.view("left")
    drawn = Counter(RANDOM.act(view, rng) for _ in range(3000))
    assert len(drawn) == 5 + 3 + 2  # moves, hexes to strike from, wait and skip
    assert sum((count - 300) ** 2 / 300 for count in drawn.values()) < 27.9  # chi-squared, 9 degrees, p = 0.001


def test_quick_strikes_the_enemy_that_it_hurts_most():
    enemies = [stack("armoured", (5, 5), 10, hp=50, taken={"all": -0.9}), stack("bare", (3, 5), 10, hp=50)]
    assert choice(Table([stack("a", (4, 5), 10, damage=[9, 9], initiative=9)], enemies)).target == "bare"


def test_quick_walks_round_a_wall():
    wall = [[6, row] for row in range(1, 11)]
    table = Table([stack("a", (5, 9), speed=3, initiative=9)], [stack("b", (7, 9), speed=0)], obstacles=wall)
    assert choice(table).to[1] == 9 - 3


def test_quick_spends_focus_to_escape_a_heavy_counter():
    reavers = army(stack("a", (4, 5), 10, "Reaver"), focus=6)
    table = Table(reavers, [stack("b", (5, 5), 10, hp=500, damage=[40, 40])])
    assert (choice(table).do, choice(table).name) == ("ability", "godslayer_ability_1")


def test_quick_casts_on_enemies_and_spares_its_friends():
    left = army(stack("a", (4, 5), 50, hp=10, initiative=9), hero=mage(spells={"Fireball": 1}))
    table = Table(left, [stack("near", (5, 5), 50, hp=10), stack("far", (10, 5), 50, hp=10)])
    assert choice(table) == Action("cast", name="primal_4_magic_fire_globe", target=(10, 5))


def test_quick_heals_the_wounded_and_not_the_whole():
    stacks = [stack("whole", (0, 1), hp=900, initiative=9), stack("hurt", (0, 9), hp=900, state={"wounds": 500})]
    table = Table(army(*stacks, hero=mage(spells={"Healing Water": 1})), [stack("b", (12, 5))])
    assert choice(table).target == "hurt"


def test_quick_beats_random_with_the_same_army():
    score = 0
    for seed in seeds(60):
        scenario = random_scenario(seed) | {"arena": "open"}
        battle = oldensim.load(scenario | {"right": scenario["left"]})
        side = ("left", "right")[seed % 2]
        play_out(battle.state, *((QUICK, RANDOM) if side == "left" else (RANDOM, QUICK)), Dice(seed))
        score += battle.outcome == side
    assert score >= 0.9 * len(seeds(60))


def test_a_users_own_agent_is_given_its_view_and_its_own_dice():
    class Idler:
        def __init__(self):
            self.sides = set()

        def act(self, view, rng):
            self.sides.add(view.side)
            rng.random()
            return Action("skip")

    table, idler = Table([stack("a", (0, 5))], [stack("b", (12, 5), speed=0)], round_limit=3), Idler()
    events = oldensim.play(table.battle, idler, QUICK)
    assert (idler.sides, table.battle.draws, events[-1]) == ({"left"}, 0, {"type": "end", "outcome": "truncated"})


def test_an_unknown_agent_is_refused_with_the_nearest_name():
    with pytest.raises(oldensim.BadInput, match="nearest: quick"):
        oldensim.agent("quik")


def test_quick_walks_up_to_a_wall_of_crystals_and_breaks_through():
    wall = [{"object": "crystal_crown", "at": [6, row]} for row in range(11)]
    table = Table(army(stack("a", (0, 5), 9, speed=3), objects=wall), [stack("b", (12, 5), speed=0)])
    oldensim.play(table.battle, "quick", "quick")
    assert table.battle.outcome == "left"


def test_quick_sweeps_from_the_side_that_spares_its_friend():
    left = [stack("a", (4, 5), 1, "Phoenix"), stack("friend", (4, 4), 50, hp=9, damage=[9, 9])]
    table = Table(left, [stack("b", (5, 5), hp=900)])
    table.events = table.battle.apply(choice(table))
    assert [target for cause, target, _ in table.hits if cause == "strike"] == ["b"]
