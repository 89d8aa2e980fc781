"""The list of legal actions and the check on an action agree."""

import pickle
from collections.abc import Sequence
from random import Random

import pytest
from armies import random_play, random_scenario, seeds
from table import Table, army, mage, stack

import oldensim
from oldensim import Action, IllegalAction
from oldensim.engine.actions import VERBS, describe
from oldensim.engine.checking import choice_for


@pytest.mark.parametrize("seed", seeds(16))
def test_every_listed_action_is_accepted_as_it_is_listed_and_listed_once(content, seed):
    rng = Random(seed)
    for battle, _ in random_play(seed, most_actions=60, content=content):
        legal = battle.legal_actions()
        if rng.random() < 0.15:
            assert len(set(legal)) == len(legal)
            assert all(describe(battle.state, choice_for(battle.state, action)) == action for action in legal)
        picked = battle.clone()
        picked.apply(rng.choice(legal))
        assert picked.outcome is not None or len(picked.legal_actions()) > 0  # no pick is a dead end


def a_near_miss(battle, rng):
    """A listed action with a part changed, or one made up from what the position holds."""
    position = battle.to_json()
    ids = [*position["stacks"], *position["objects"]]
    holders = [*position["stacks"].values(), *position["heroes"].values()]
    names = [name for holder in holders for name in holder.get("ready", ())] or ["nothing"]

    def spot():
        column, row = rng.choice(list(position["stacks"].values()))["at"]
        return (column + rng.randint(-2, 2), row + rng.randint(-2, 2))

    def target():
        return rng.choice(ids) if rng.random() < 0.6 else spot()

    listed = rng.choice(battle.legal_actions())
    do, fields = listed.do, {key: getattr(listed, key) for key in ("stack", "name", "targets", "origin", "to", "more")}
    changes = [
        {"stack": rng.choice(ids)},
        {"name": rng.choice(names)},
        {"targets": [*listed.targets[:-1], target()]},
        {"targets": [*listed.targets, target()]},
        {"origin": spot()},
        {"to": spot()},
        {"more": not listed.more},
    ]
    if rng.random() < 0.6:
        return Action(do, **fields | rng.choice(changes))
    do = rng.choice(VERBS)
    name = rng.choice(names) if do in ("ability", "cast", "hero") else None
    return Action(do, name=name, targets=[target() for _ in range(rng.choice([0, 1, 1, 1, 2]))])


def is_listed(battle, action):
    """Whole, or as a series of picks."""
    legal = list(battle.legal_actions())
    if action in legal:
        return True
    for pick in legal:
        if pick.more and pick.name == action.name and pick.targets == action.targets[: len(pick.targets)]:
            later = battle.clone()
            later.apply(pick)
            return is_listed(later, action)
    return False


@pytest.mark.parametrize("seed", seeds(16))
@pytest.mark.rule("step.refusal")
def test_any_other_action_is_refused_and_changes_nothing(content, seed):
    rng, refused = Random(seed), 0
    for battle, next_action in random_play(seed, most_stacks=4, most_actions=25, content=content):
        untouched = battle.clone()
        for _ in range(8):
            action = a_near_miss(battle, rng)
            try:
                meant = describe(battle.state, choice_for(battle.state, action))
            except IllegalAction:
                refused += 1
                with pytest.raises(IllegalAction):
                    battle.apply(action)
            else:
                assert is_listed(battle, meant), action
                assert action.to in (None, meant.to)
                assert meant.origin is None or action.origin in (None, meant.origin)
        assert battle.to_json() == untouched.to_json()
        assert battle.clone().apply(next_action) == untouched.apply(next_action)
    assert refused > 0


def test_the_list_is_a_sequence_that_outlives_its_position():
    battle = oldensim.load(random_scenario(3))
    legal = battle.legal_actions()
    listed = list(legal)
    for _ in range(10):
        battle.apply(battle.legal_actions()[0])
    assert isinstance(legal, Sequence)
    assert (list(legal), legal[-1], legal[1:3], list(reversed(legal))) == (
        listed,
        listed[-1],
        listed[1:3],
        listed[::-1],
    )
    assert (listed[5] in legal, legal.index(listed[5]), legal.count(listed[5])) == (True, 5, 1)
    with pytest.raises(IndexError):
        legal[len(listed)]


def test_an_action_survives_its_repr_and_a_trip_to_another_process():
    for battle, action in random_play(2):
        assert eval(repr(action)) == action == pickle.loads(pickle.dumps(action))
        assert action in battle.legal_actions()


def walls():
    hero = mage(spells={"Firewall": 3})
    return Table(army(stack("a", (0, 5), initiative=9), hero=hero), [stack("b", (12, 5))])


@pytest.mark.rule("hero.picks")
def test_nothing_is_spent_before_the_last_pick():
    table = walls()
    before = table.position
    assert table.battle.apply(Action("cast", name="Firewall", targets=[(4, 4)], more=True)) == []
    assert table.battle.apply(Action("cast", name="Firewall", targets=[(4, 4), (4, 5)], more=True)) == []
    assert table.position == before
    table.battle.apply(Action("cast", name="Firewall", targets=[(4, 4), (4, 5), (4, 6)]))
    assert len(table.position["objects"]) == 3
    assert table.position["mana"]["left"] == 500 - 9
    assert len(table.battle.record()["steps"]) == 1


def test_picks_once_begun_must_be_completed():
    table = walls()
    table.battle.apply(Action("cast", name="Firewall", targets=[(4, 4)], more=True))
    assert {action.targets[0] for action in table.battle.legal_actions()} == {(4, 4)}
    for other in (Action("skip"), Action("cast", name="Firewall", targets=[(5, 5), (4, 4)])):
        with pytest.raises(IllegalAction, match="must be completed"):
            table.battle.apply(other)
