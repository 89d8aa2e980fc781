"""The agents that look ahead."""

from random import Random

import pytest
from armies import random_play, seeds
from puzzles import PUZZLES
from table import Table, army, mage, stack

import oldensim
from oldensim.agents.policy import play_out
from oldensim.analysis.prices import of_army
from oldensim.content.packs import starter
from oldensim.engine.actions import describe
from oldensim.engine.dice import Dice
from oldensim.engine.legality import Options
from oldensim.engine.state import Meter
from oldensim.lab.armies import Recruiter

THINKERS = ["greedy", "search@600"]


def choice(battle, agent, seed=1):
    return oldensim.agent(agent).act(battle.view(battle.to_act), Random(seed))


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_search_finds_the_one_right_move(puzzle):
    scenario, is_right = puzzle()
    assert is_right(choice(oldensim.load(scenario), "search"))


@pytest.mark.parametrize("agent", ["quick", *THINKERS])
def test_an_agent_brings_a_walker_forward_in_the_tactics_phase_and_then_ends_it(agent):
    """From the second column, and not from the first, it reaches the shooters before they shoot."""
    walker = stack("a", (0, 5), 30, hp=10, damage=[9, 9], speed=10, initiative=20)
    battle = Table(army(walker, tactics=True), [stack("b", (12, 5), 20, "Crossbowman")]).battle
    for _ in range(8):
        if battle.round == 0:
            battle.apply(choice(battle, agent))
    assert (battle.round, battle.to_json()["stacks"]["a"]["at"][0]) == (1, 1)


@pytest.mark.parametrize("agent", THINKERS)
def test_an_agent_casts_before_it_ends_its_turn_and_spares_its_friends(agent):
    left = army(stack("a", (4, 5), 50, hp=10, initiative=9), hero=mage(spells={"Fireball": 1}))
    table = Table(left, [stack("near", (5, 5), 50, hp=10), stack("far", (10, 5), 50, hp=10)])
    table.events = table.battle.apply(choice(table.battle, agent))
    assert {cause for cause, _, _ in table.hits} == {"spell"}
    assert "a" not in [target for _, target, _ in table.hits]


def test_greedy_prefers_an_enemy_to_an_object_and_a_kill_to_a_counter():
    crystal = {"object": "crystal_crown", "at": [4, 4]}
    foes = [stack("tough", (5, 5), 10, hp=50, damage=[9, 9]), stack("frail", (3, 5), 10, hp=10, damage=[9, 9])]
    table = Table([stack("a", (4, 5), 10, hp=20, damage=[10, 10], initiative=9)], army(*foes, objects=[crystal]))
    assert choice(table.battle, "greedy").target == "frail"


@pytest.mark.parametrize("budget", [400, 1500])
def test_search_keeps_to_its_budget_and_a_seed_gives_the_same_choice(budget):
    battle = oldensim.load(Recruiter(starter()).mirror(1) | {"tactics": False})
    view = battle.view(battle.to_act)
    view.state.meter = Meter(10**6)
    action = oldensim.agent(f"search@{budget}").act(view, Random(1))
    assert budget * 0.9 <= view.state.meter.actions <= budget + 100  # its last survey of a position is finished
    assert action == choice(battle, f"search@{budget}")


@pytest.mark.parametrize("name", ["quick@5", "search@", "search@0", "search@lots", "search@99999999999"])
def test_a_budget_that_cannot_be_is_refused(name):
    with pytest.raises(oldensim.BadInput, match="only search takes a budget"):
        oldensim.agent(name)


@pytest.mark.parametrize("seed", seeds(4))
def test_every_choice_is_legal_and_is_the_action_that_it_is_recorded_as(seed, content):
    for number, (battle, _) in enumerate(random_play(seed, most_stacks=4, most_actions=30, content=content)):
        for name in ["quick", *THINKERS][: 3 if number % 10 == 0 else 2]:
            made = oldensim.agent(name).choose_in_battle(battle.state, Dice(seed))
            assert battle.state.picking or made.more or Options(battle.state).allow(battle.state, made)
            action = describe(battle.state, made)
            assert battle.clone().perform(made) == battle.clone().apply(action)


def test_greedy_beats_quick_with_the_same_army_and_keeps_more_of_it():
    recruiter, wins, kept = Recruiter(starter()), 0, [0.0, 0.0]
    for seed in seeds(12):
        state, side = oldensim.load(recruiter.mirror(seed // 2)).state, seed % 2
        play_out(state, *map(oldensim.agent, ["greedy", "quick"][:: 1 - 2 * side]), Dice(seed))
        wins += state.outcome == ("left", "right")[side]
        kept = [kept[0] + of_army(state, side), kept[1] + of_army(state, 1 - side)]
    assert wins >= 0.7 * len(seeds(12))
    assert kept[0] > 2 * kept[1]


@pytest.mark.parametrize("agent", ["hasty", "greedy"])
def test_an_agent_crosses_a_moat_that_there_is_no_way_round(agent):
    moat = [{"spell": "Firewall", "at": [6, row]} for row in range(11)]
    walker = stack("a", (5, 5), 50, hp=10, damage=[9, 9], speed=2, initiative=9)
    table = Table([walker], army(stack("b", (12, 5), 20, hp=10, speed=0), traps=moat))
    assert choice(table.battle, agent).to[0] > 6
