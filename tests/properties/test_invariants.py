"""What holds in every position of every battle."""

import copy
import gc
import sys
from collections import Counter
from random import Random

import pytest
from armies import random_battle, random_play, random_scenario, seeds

import oldensim
from oldensim.agents.policy import play_out
from oldensim.content import packs
from oldensim.engine.dice import Dice
from oldensim.engine.pools import focus_cap
from oldensim.records import views
from oldensim.records.scene import Scene


@pytest.mark.parametrize("seed", seeds(30))
def test_no_two_pieces_share_a_hex_or_a_place_in_the_queue(content, seed):
    for battle, _ in random_play(seed, content=content):
        position = battle.to_json()
        living = {id: stack for id, stack in position["stacks"].items() if stack["count"]}
        solid = [spot for thing in position["objects"].values() if thing["hp"] for spot in thing["covers"]]
        taken = [stack["at"] for stack in living.values()] + solid + position["obstacles"]
        assert max(Counter(map(tuple, taken)).values()) == 1
        assert sorted(position["queue"]) == sorted(id for id, stack in living.items() if stack["phase"] != "done")


@pytest.mark.parametrize("seed", seeds(30))
def test_counts_health_and_pools_stay_in_their_bounds(content, seed):
    for battle, _ in random_play(seed, content=content):
        position = battle.to_json()
        caps = [focus_cap(battle.state.hero(side)) for side in range(2)]
        assert all(0 <= points <= cap for points, cap in zip(position["focus"].values(), caps, strict=True))
        assert all(points >= 0 for points in position["mana"].values())
        for stack in position["stacks"].values():
            each = stack["stats"]["hp"] if stack["count"] else 1
            assert stack["count"] == -(-stack["hp"] // each)
            assert 0 <= stack["count"] - stack["temporary"] <= stack["start"]


@pytest.mark.parametrize("seed", seeds(20))
@pytest.mark.rule("record.determinism")
def test_a_clone_plays_on_identically_and_leaves_the_battle_alone(content, seed):
    clones = []
    for number, (battle, action) in enumerate(random_play(seed, most_actions=80, content=content)):
        if number % 20 == 0:
            before = battle.to_json()
            spoilt = battle.clone()
            play_out(spoilt.state, oldensim.agent("quick"), oldensim.agent("quick"), Dice(seed))
            assert battle.to_json() == before
            clones += [battle.clone(), copy.deepcopy(battle)]
        expected = battle.clone().apply(action)
        assert all(clone.to_json() == battle.to_json() for clone in clones)
        assert all(clone.apply(action) == expected for clone in clones)


@pytest.mark.parametrize("seed", seeds(30))
@pytest.mark.rule("record.determinism")
def test_every_record_verifies_and_its_events_alone_redraw_the_board(content, seed, tmp_path):
    *_, (battle, _) = random_play(seed, content=content)
    battle.save(tmp_path / "battle.json")
    position = oldensim.load(tmp_path / "battle.json").to_json()
    assert position == battle.to_json()

    scene = Scene()
    for event in battle.events():
        scene.show(event)
    drawn = {id: (one.count, one.hp, list(one.at), one.corpse) for id, one in scene.stacks.items()}
    assert drawn == {id: (one["count"], one["hp"], one["at"], one["corpse"]) for id, one in position["stacks"].items()}
    assert {id: one.hp for id, one in scene.objects.items()} == {
        id: one["hp"] for id, one in position["objects"].items()
    }


@pytest.mark.parametrize("seed", seeds(10))
def test_recording_events_changes_nothing(content, seed):
    quick, told = oldensim.agent("quick"), random_battle(seed, content)
    silent = told.clone()
    oldensim.play(told, quick, quick)
    play_out(silent.state, quick, quick, Dice(seed))
    assert silent.to_json() == told.to_json()


def test_under_one_in_a_hundred_battles_between_quick_agents_is_cut_off():
    quick, outcomes = oldensim.agent("quick"), Counter()
    for seed in seeds(300):
        battle = oldensim.load(random_scenario(seed))
        play_out(battle.state, quick, quick, Dice(seed))
        outcomes[battle.outcome] += 1
    assert outcomes["truncated"] < outcomes.total() / 100


@pytest.mark.parametrize("seed", seeds(40))
def test_random_play_reaches_an_end(content, seed):
    battle, anything = random_battle(seed, content), oldensim.agent("random")
    play_out(battle.state, anything, anything, Dice(seed))
    standing = {stack["side"] for stack in battle.to_json()["stacks"].values() if stack["count"]}
    assert (
        standing
        == {"left": {"left"}, "right": {"right"}, "draw": set(), "truncated": {"left", "right"}}[battle.outcome]
    )


def test_playing_viewing_and_saving_leak_no_memory():
    def blocks_after_a_battle():
        for battle, _ in random_play(5):
            battle.view("left").to_json()
        battle.record()
        del battle
        views._definitions.cache_clear()  # these two are bounded, but fill slowly
        packs._LINKS.clear()
        gc.collect()
        return sys.getallocatedblocks()

    *_, before, after = [blocks_after_a_battle() for _ in range(4)]
    assert after - before < 100


def test_battles_kept_in_a_deep_tree_are_freed_safely():
    """Compiled classes marked acyclic corrupt memory here."""
    battle, rng, node = oldensim.load(random_scenario(1)), Random(1), None
    for _ in range(300):
        legal = battle.legal_actions()
        node = [node, battle.clone(), legal, rng.choice(legal)]
    before = battle.to_json()
    del node
    assert battle.to_json() == before
