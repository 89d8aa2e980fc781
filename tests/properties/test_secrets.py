"""Two battles that differ only in a secret of the right side look the same from the left."""

import dataclasses
from copy import deepcopy
from random import Random

import pytest
from armies import any_kind_of_action, game_scenario, random_scenario, seeds

import oldensim
from oldensim.content.packs import TABLES, starter
from oldensim.content.schema.definitions import Pack
from oldensim.engine.actions import describe
from oldensim.engine.dice import Dice
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.showing import foresee, show
from oldensim.records.loading import start_scenario

ATTRIBUTES = dict.fromkeys(["attack", "defence", "spell_power", "knowledge"], 5) | {"luck": 1, "morale": 1}


def other_dice(scenario, rng, pack):
    scenario["seed"] += 1


def hidden_traps(scenario, rng, pack):
    spots = rng.sample([[column, row] for column in (3, 7) for row in (1, 3, 7, 9)], 4)
    spells = ["Spatial Snare", "Temporal Spheres"] * 2
    scenario["right"]["traps"] = [
        {"spell": spell, "at": at, "rounds": 9} for spell, at in zip(spells, spots, strict=True)
    ]


def more_spells(scenario, rng, pack):
    known = scenario["right"]["hero"]["spells"]
    known |= dict.fromkeys(rng.sample(sorted(pack.spells.keys() - known), 3), 1)


def quiet_skills(scenario, rng, pack):
    scenario["right"]["hero"]["skills"] |= {"skill_sorcery": 3, "skill_wisdom": 3, "skill_faction_demons": 3}


def hidden_triggers(scenario, rng, pack):
    hero = scenario["right"]["hero"]
    hero["skills"]["skill_formation"] = 3
    hero["subskills"] += ["sub_skill_formation_3", "sub_skill_formation_5", "sub_skill_luck_5"]


def fuller_pools(scenario, rng, pack):
    scenario["right"]["focus"] = 17
    scenario["right"]["hero"]["mana"] = 999


SECRETS = [other_dice, hidden_traps, more_spells, quiet_skills, hidden_triggers, fuller_pools]


def plain_scenario(seed, content):
    """An open field, an enemy hero with stated attributes, and a left hero that cannot spy."""
    drawn = game_scenario(seed, content.pack, 5) if content else random_scenario(seed, 5)
    right = drawn["right"] if "stacks" in drawn["right"] else deepcopy(drawn["left"])
    right["hero"] = {"spells": right.get("hero", {}).get("spells", {}), "skills": {}, "subskills": []} | ATTRIBUTES
    left = drawn["left"] | {"hero": ATTRIBUTES | {"spells": drawn["left"].get("hero", {}).get("spells", {})}}
    return {"seed": seed, "tactics": False, "dice": {"morale": "never"}, "left": left, "right": right}


def twins(seed, secret, content):
    plain, pack = plain_scenario(seed, content), content.pack if content else starter()
    changed = deepcopy(plain)
    secret(changed, Random(seed), pack)
    return start_scenario(plain, pack, "test"), start_scenario(changed, pack, "test")


def refusal(battle, action):
    try:
        battle.clone().apply(action)
    except oldensim.IllegalAction as error:
        return str(error)
    return None


def contents(value):
    """All that a prying bot could reach from an engine object. A definition stands for itself by its id."""
    if isinstance(value, Pack):
        return {table: list(getattr(value, table)) for table in TABLES}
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
def test_a_secret_is_absent_from_the_view_and_not_just_masked(seed, secret, content):
    one, other = twins(seed, secret, content)
    assert contents(one.state) != contents(other.state)
    assert contents(one.view("left")) == contents(other.view("left"))
    assert one.events("left") == other.events("left")


def everything_seen(battle, seed):
    view = battle.view("left")
    seen = {"view": view.to_json()}
    imagined, rng = view.sample(seed), Random(seed)
    action = any_kind_of_action(imagined, rng)
    seen["foreseen"] = oldensim.preview(view, action), oldensim.odds(view, action, samples=10)
    seen["imagined"] = [imagined.apply(any_kind_of_action(imagined, rng)) for _ in range(6) if not imagined.outcome]
    if battle.to_act == "left":
        seen["legal"] = list(battle.legal_actions())
        assert seen["legal"] == list(view.legal_actions())
        guess = oldensim.Action("attack", target="right_magic_space_trap_snare_summon_3_1")
        seen["refusal"] = refusal(battle, guess)
        for name in ("random", "quick", "guards"):
            agent = oldensim.agent(name)
            seen[name] = agent.act(view, Random(seed))
            # In a play-out an agent reads the battle itself.
            seen[name, "out"] = describe(battle.state, agent.choose_in_battle(battle.state, Dice(seed)))
    return seen


@pytest.mark.rule("view.secret")
@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("seed", seeds(1))
def test_a_secret_changes_no_choice_of_an_agent_that_looks_ahead(seed, secret, content):
    battles = twins(seed, secret, content)
    for battle in battles:
        while battle.to_act == "right":
            battle.apply(oldensim.Action("skip"))
    for agent in map(oldensim.agent, ["greedy", "search@600"]):
        chosen = [describe(each.state, agent.choose_in_battle(each.state, Dice(seed))) for each in battles]
        assert chosen[0] == chosen[1] or shown(battles[0]) != shown(battles[1])


def go_on_alike(one, other, action):
    """Once the secret has shown itself, the two are no longer alike."""
    return not refusal(other, action) and one.apply(action, "left") == other.apply(action, "left") and not one.outcome


@pytest.mark.rule("view.secret", "view.pools")
@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("seed", seeds(4))
def test_a_secret_changes_no_view_legal_action_preview_odds_message_or_choice(seed, secret, content):
    one, other = twins(seed, secret, content)
    rng = Random(seed)
    for _ in range(20):
        assert everything_seen(one, seed) == everything_seen(other, seed)
        if not go_on_alike(one, other, any_kind_of_action(one, rng)):
            break
        if secret is hidden_triggers and shown(one) != shown(other):  # a hidden status shows its effect
            break


@pytest.mark.rule("view.secret")
@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("seed", seeds(2))
def test_a_secret_changes_nothing_that_an_app_shows(seed, secret, content):
    bouts = [Bout.of_battle(each, {"left": "player", "right": "bot"}) for each in twins(seed, secret, content)]
    one, other = bouts
    other.id, rng = one.id, Random(seed)
    for _ in range(8):
        assert show(one, "left") == show(other, "left")
        action, side = any_kind_of_action(one.battle, rng), one.to_act
        if action.more or not go_on_alike(one.battle.clone(), other.battle.clone(), action):
            break
        if side == "left":
            assert foresee(one, "left", action, 10) == foresee(other, "left", action, 10)
        for bout in bouts:
            bout.play(action, side)
        if shown(one.battle) != shown(other.battle):
            break


def shown(battle):
    """What the left player can look at."""
    position, hero = battle.view("left").to_json(), battle.state.hero(0)
    own = contents(hero.sheet), contents(hero.kit.slots), [slot.ability for slot in hero.kit.slots]
    return {key: position[key] for key in battle.to_json().keys() - {"draws"}}, own, battle.state.setting.terrain


@pytest.mark.rule("view.secret")
@pytest.mark.parametrize("table", ["skills", "subskills", "artifacts", "laws", "bonuses"])
def test_whatever_an_enemy_hero_has_changes_a_view_only_by_what_it_shows(game, table):
    unseen = 0
    for seed, key in enumerate(getattr(game.pack, table)):

        def having(scenario, rng, pack, key=key):
            scenario["right"]["hero"][table] = [key]

        one, other = twins(seed, having, game)
        rng = Random(seed)
        for _ in seeds(2):
            if shown(one) != shown(other):
                break
            unseen += 1
            assert one.view("left").to_json() == other.view("left").to_json(), key
            if not go_on_alike(one, other, any_kind_of_action(one, rng)):
                break
    assert unseen > 0
