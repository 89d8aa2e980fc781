"""Two battles that differ only in a secret of the right side look the same from the left."""

import dataclasses
from copy import deepcopy
from random import Random

import pytest
from armies import any_kind_of_action, random_scenario, seeds

import oldensim
from oldensim.content.packs import starter
from oldensim.engine.actions import describe
from oldensim.engine.dice import Dice
from oldensim.engine.legality import Options


def other_dice(scenario, rng):
    scenario["seed"] += 1


def hidden_traps(scenario, rng):
    spots = rng.sample([[column, row] for column in (3, 7) for row in (1, 3, 7, 9)], 4)
    spells = ["Spatial Snare", "Temporal Spheres"] * 2
    scenario["right"]["traps"] = [
        {"spell": spell, "at": at, "rounds": 9} for spell, at in zip(spells, spots, strict=True)
    ]


def more_spells(scenario, rng):
    known = scenario["right"]["hero"]["spells"]
    known |= dict.fromkeys(rng.sample(sorted(starter().spells.keys() - known), 3), 4)


def quiet_skills(scenario, rng):
    scenario["right"]["hero"]["skills"] |= {"skill_sorcery": 3, "skill_wisdom": 3, "skill_faction_demons": 3}


def hidden_triggers(scenario, rng):
    hero = scenario["right"]["hero"]
    hero["skills"]["skill_formation"] = 3
    hero["subskills"] += ["sub_skill_formation_3", "sub_skill_formation_5", "sub_skill_luck_5"]


def fuller_pools(scenario, rng):
    scenario["right"]["focus"] = 17
    scenario["right"]["hero"]["mana"] = 999


SECRETS = [other_dice, hidden_traps, more_spells, quiet_skills, hidden_triggers, fuller_pools]


def twins(seed, secret):
    plain = random_scenario(seed, most_stacks=5) | {"arena": "open", "tactics": False, "dice": {"morale": "never"}}
    plain["right"].setdefault("hero", {"knowledge": 5, "spells": {}, "skills": {}, "subskills": []})
    changed = deepcopy(plain)
    secret(changed, Random(seed))
    return oldensim.load(plain), oldensim.load(changed)


def public(events):
    return [{key: value for key, value in event.items() if key != "total"} for event in events]


def refusal(battle, action):
    try:
        battle.clone().apply(action)
    except oldensim.IllegalAction as error:
        return str(error)
    return None


def contents(value):
    """All that a prying bot could reach from an engine object, the shared definitions aside."""
    if isinstance(value, dict):
        return {key: contents(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return getattr(value, "id", None)
    if type(value).__module__.startswith("oldensim."):
        fields = {name: getattr(value, name) for name in dir(value) if not name.startswith("__")}
        return {name: contents(item) for name, item in fields.items() if not callable(item)}
    if hasattr(value, "__getitem__") and not isinstance(value, str):
        return [contents(item) for item in value]
    return value


@pytest.mark.rule("view.secret")
@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("seed", seeds(2))
def test_a_secret_is_absent_from_the_view_and_not_just_masked(seed, secret):
    one, other = twins(seed, secret)
    assert contents(one.state) != contents(other.state)
    assert contents(one.view("left")) == contents(other.view("left"))


def everything_seen(battle, seed):
    view = battle.view("left")
    seen = {"view": view.to_json()}
    imagined = view.sample(seed)
    rng = Random(seed)
    seen["imagined"] = [imagined.apply(any_kind_of_action(imagined, rng)) for _ in range(6) if not imagined.outcome]
    if battle.to_act == "left":
        seen["legal"] = list(battle.legal_actions())
        assert seen["legal"] == list(view.legal_actions())
        guess = oldensim.Action("attack", target="right_magic_space_trap_snare_summon_3_1")
        seen["refusal"] = refusal(battle, guess)
        for name in ("random", "quick"):
            agent = oldensim.agent(name)
            seen[name] = agent.act(view, Random(seed))
            # In a play-out an agent reads the battle itself.
            seen[name, "out"] = describe(battle.state, agent.choose(battle.state, Options(battle.state), Dice(seed)))
    return seen


@pytest.mark.rule("view.secret", "view.pools")
@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("seed", seeds(6))
def test_a_secret_changes_no_view_legal_action_message_or_choice(seed, secret):
    one, other = twins(seed, secret)
    rng = Random(seed)
    for _ in range(20):
        assert everything_seen(one, seed) == everything_seen(other, seed)
        action = any_kind_of_action(one, rng)
        # Once the secret has shown itself, the two are no longer alike.
        if refusal(other, action) or public(one.apply(action)) != public(other.apply(action)) or one.outcome:
            break
