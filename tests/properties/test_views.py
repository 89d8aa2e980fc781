"""Views and public events, over random play."""

import json
import pickle
from random import Random

import pytest
from armies import any_kind_of_action, random_play, seeds

import oldensim
from oldensim.records.scene import Scene
from oldensim.records.telling import Narrator


def play_on(view, seed):
    battle, rng, events = view.sample(seed), Random(seed), []
    for _ in range(25):
        if battle.outcome is None:
            events += battle.apply(any_kind_of_action(battle, rng))
    return events, battle.to_json()


@pytest.mark.parametrize("seed", seeds(10))
def test_a_view_from_json_is_the_same_view_and_plays_on_alike(seed, content):
    for number, (battle, _) in enumerate(random_play(seed, most_actions=60, content=content)):
        if number % 9 == seed % 9 or battle.state.picking:
            view = battle.view(("left", "right")[number % 2], knows_hero=number % 4 > 2)
            again = oldensim.View.from_json(json.loads(json.dumps(view.to_json())))
            assert again.to_json() == view.to_json()
            assert play_on(again, seed) == play_on(view, seed)


def test_a_view_can_be_sent_to_another_process():
    battle, _ = next(random_play(1))
    assert pickle.loads(pickle.dumps(battle.view("left"))).to_json() == battle.view("left").to_json()


@pytest.mark.rule("view.events")
@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("seed", seeds(6))
def test_a_sides_public_events_draw_the_board_of_its_view(seed, side, content):
    scene, told = None, []
    for battle, action in random_play(seed, most_actions=80, content=content):
        if scene is None:
            scene, fresh = Scene(), battle.events(side)
        for event in fresh:
            scene.show(event)
        told += fresh
        view = battle.view(side).to_json()
        drawn = {id: (list(stack.at), stack.count, stack.hp) for id, stack in scene.stacks.items()}
        assert drawn == {id: (stack["at"], stack["count"], stack["hp"]) for id, stack in view["stacks"].items()}
        assert scene.objects.keys() == view["objects"].keys()
        fresh = battle.clone().apply(action, side)
    assert battle.events(side) == told + fresh
    narrator = Narrator(battle.start.head())
    assert any([narrator.tell(event) for event in told])  # noqa: C419
