"""What holds in every position of every battle."""

import copy
import gc
import sys
from collections import Counter
from random import Random

import pytest
from armies import random_battle, random_play, random_scenario, seeds
from invariants import check_end, check_events_redraw, check_position

import oldensim
from oldensim.agents.policy import play_out
from oldensim.content import packs
from oldensim.engine import recipes, stats
from oldensim.engine.dice import Dice
from oldensim.records import views


@pytest.mark.parametrize("seed", seeds(30))
def test_hexes_the_queue_counts_and_pools_are_sound(content, seed):
    for battle, _ in random_play(seed, content=content):
        check_position(battle.state)


@pytest.mark.parametrize("seed", seeds(20))
def test_every_sheet_is_what_it_would_be_if_worked_out_afresh(content, seed):
    for number, (battle, _) in enumerate(random_play(seed, content=content)):
        if number % 8 == 7:
            afresh = battle.clone()
            recipes.forget()
            stats.refresh_all(afresh.state)
            for piece, twin in zip(battle.state.pieces, afresh.state.pieces, strict=True):
                assert piece.sheet.equals(twin.sheet), piece.id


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
    check_events_redraw(battle.events(), position)


@pytest.mark.parametrize("seed", seeds(10))
def test_recording_events_changes_nothing(content, seed):
    quick, told = oldensim.agent("quick"), random_battle(seed, content)
    silent = told.clone()
    oldensim.play(told, quick, quick)
    play_out(silent.state, quick, quick, Dice(seed))
    assert silent.to_json() == told.to_json()


@pytest.mark.parametrize("seed", seeds(10))
def test_random_play_with_no_events_takes_the_legal_action_that_its_dice_number(content, seed):
    anything, told, dice = oldensim.agent("random"), random_battle(seed, content), Dice(seed)
    silent = told.clone()
    while told.outcome is None:
        legal = told.legal_actions()
        told.apply(legal[dice.below(len(legal))])
    play_out(silent.state, anything, anything, Dice(seed))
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
    check_end(battle.to_json())


def test_playing_viewing_and_saving_leak_no_memory():
    def blocks_after_a_battle():
        for battle, _ in random_play(5):
            battle.view("left").to_json()
        battle.record()
        del battle
        views._definitions.cache_clear()  # these are bounded, but fill slowly
        packs._LINKS.clear()
        recipes.forget()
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
