"""What the observation says, and that it says no secret."""

import re
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest
from armies import random_play, seeds
from properties.test_secrets import SECRETS, hidden_triggers, shown, twins

import oldensim
from oldensim.env import FEATURES, STEPS, BattleAECEnv, Decision, layout, sections

ROOT = Path(__file__).parents[2]
HERO = {"spell_power": 4, "knowledge": 5, "spells": ["Lightning Bolt", "Haste", "Firewall"]}


def log(value):
    return np.log1p(value) / 10


def read(decision, section, *at):
    """The features that are not 0."""
    row = sections(decision.observation())[section][at]
    return {name: float(value) for name, value in zip(FEATURES[section], row, strict=True) if value}


def slot(decision, name):
    return read(decision, "slots", STEPS.index(name) - STEPS.index("attack"))


@pytest.fixture
def battle():
    stats = {"hp": 50, "attack": 10, "defence": 5, "damage": [2, 7], "initiative": 9, "speed": 3}
    mine = {"count": 30, "lost": 10, "wounds": 20, "at": [2, 4], "stats": stats | {"taken": {"shoot_attack": -0.5}}}
    left = {"hero": HERO, "focus": 7, "stacks": [mine], "traps": [{"spell": "Spatial Snare", "at": [8, 8]}]}
    right = {"stacks": [{"count": 3, "at": [5, 4]}]}
    return oldensim.load({"left": left, "right": right, "obstacles": [[3, 1]], "round": 2}, seed=1)


def test_a_stack_is_told_on_its_hex_and_in_a_mirror_to_the_right_side(battle):
    left, right = Decision(battle.view("left")), Decision(battle.view("right"))
    stack = read(left, "hexes", 4, 2)
    assert stack.pop("gold") > 0
    sizes = {"count": log(30), "total_hp": log(1480), "hp": log(50), "min_damage": log(2), "max_damage": log(7)}
    stats = {"attack": 0.2, "defence": 0.1, "initiative": 0.9, "speed": 0.3, "tier": 0.1, "taken_shot": -0.5}
    state = {"active": 1, "surviving": 0.75, "wound": 0.4, "actions": 1, "counters": 1}
    assert stack == pytest.approx({"own_stack": 1} | sizes | stats | state)
    assert read(right, "hexes", 4, 9).keys() ^ stack.keys() == {"own_stack", "enemy_stack", "gold"}
    assert read(left, "hexes", 1, 3) == read(right, "hexes", 1, 9) == read(right, "hexes", 0, 12) == {"blocked": 1}
    assert (read(left, "hexes", 8, 8), read(right, "hexes", 8, 3)) == ({"own_trap": 1}, {})
    assert read(left, "hexes", 4, 4) == {"reachable": 1}
    assert "attackable" in read(left, "hexes", 4, 5)


def test_the_observers_side_comes_first(battle):
    left, right = Decision(battle.view("left")), Decision(battle.view("right"))
    hero = {"has_hero": 1, "focus": 0.7, "mana": log(50), "level": 0.02, "spell_power": 0.08, "knowledge": 0.1}
    assert read(left, "sides", 0) == pytest.approx(hero)
    assert read(left, "sides", 1) == read(right, "sides", 0) == {}
    assert read(right, "sides", 1)["spell_power"] == pytest.approx(0.08)
    assert read(right, "battle") == pytest.approx({"round": 0.2, "rounds_left": 0.98})
    assert read(left, "battle").keys() == {"round", "rounds_left", "to_act", "attacker"}
    assert not right.mask().any()
    assert not sections(right.observation())["slots"].any()


def test_a_slot_says_what_it_does(battle):
    decision = Decision(battle.view("left"))
    bolt, haste, wall = (slot(decision, f"cast {number}") for number in range(3))
    assert slot(decision, "attack").keys() >= {"usable", "melee", "strike_share", "on_enemies"}
    assert bolt.keys() >= {"usable", "damages", "on_enemies", "keeps_turn"}
    assert not bolt.keys() & {"on_friends", "blesses"}
    assert haste.keys() >= {"blesses", "on_friends"}
    assert haste["to_speed"] == 1
    assert wall.keys() >= {"places", "picks_hex", "damages"}
    assert slot(decision, "cast 3") == slot(decision, "ability 0") == {}

    sturdy = {"stacks": [{"count": 1, "at": [5, 4], "stats": {"hp": 9999, "initiative": 0}}]}
    battle = oldensim.load({"left": {"hero": HERO, "stacks": [{"count": 1}]}, "right": sturdy}, seed=1)
    events = battle.apply(oldensim.Action("cast", name="Lightning Bolt", target=(5, 4)))
    told = {event["type"]: event for event in events}
    assert (bolt["damage"], bolt["mana_cost"]) == pytest.approx(
        log([told["damage"]["amount"], -told["mana"]["change"]])
    )
    spent = slot(Decision(battle.view("left")), "cast 0")
    assert spent["ready_in"] == spent["cooldown"]
    assert "usable" not in spent


def test_the_steps_so_far_are_told():
    left = {"hero": {"knowledge": 9, "spells": {"Firewall": 4}}, "stacks": [{"count": 1}]}
    decision = Decision(oldensim.load({"left": left, "right": {"stacks": [{"count": 1}]}}).view("left"))
    before = decision.observation()
    for name in ("cast 0", "hex 6,5", "hex 6,6"):
        assert decision.step(STEPS.index(name)) is None
    assert np.count_nonzero(decision.observation() != before) == 5
    assert read(decision, "hexes", 5, 6) == {"picked": 1}
    assert read(decision, "hexes", 6, 6) == {"picked": 1, "last_picked": 1}
    assert "chosen" in slot(decision, "cast 0")
    assert "chose_cast" in read(decision, "battle")


def test_a_view_sent_as_json_gives_the_same_observation():
    for turn, (battle, _) in enumerate(random_play(5, 4, 30)):
        if turn % 6 == 0:
            view = battle.view(battle.to_act)
            sent = oldensim.View.from_json(view.to_json())
            np.testing.assert_equal(Decision(sent).observed(), Decision(view).observed())


def test_extreme_numbers_stay_in_the_space():
    giant = {"count": 1_000_000, "stats": {"hp": 100_000, "attack": 9999, "counters": 999, "speed": 99}}
    env = BattleAECEnv({"left": {"stacks": [giant]}, "right": {"stacks": [giant]}})
    env.reset(seed=1)
    assert env.observe("left") in env.observation_space("left")
    assert env.observe("left")["observation"].max() == layout.LIMIT


def test_a_batch_keeps_its_axes_and_shares_its_memory(battle):
    batch = np.stack([Decision(battle.view(side)).observation() for side in ("left", "right")])
    parts = sections(batch)
    assert sum(part.size for part in parts.values()) == batch.size
    assert all(np.shares_memory(part, batch) for part in parts.values())
    np.testing.assert_equal({name: part[1] for name, part in parts.items()}, sections(batch[1]))


def eager_step(env, rng):
    """Attacks where it can, so that there are losses to reward."""
    mask = env.observe(env.agent_selection)["action_mask"]
    for name in ("attack", "move"):
        if mask[STEPS.index(name)] and rng.random() < 0.7:
            return STEPS.index(name)
    return rng.choice(np.flatnonzero(mask))


@pytest.mark.rule("view.secret")
@pytest.mark.parametrize("source", ["starter", "game"])
def test_a_secret_changes_no_observation_mask_or_shaped_reward(source, request):
    content = request.getfixturevalue("game") if source == "game" else None
    rewarded = set()
    for secret, seed in product(SECRETS, seeds(2)):
        battles, rng = twins(seed, secret, content), Random(seed)
        one, other = envs = [BattleAECEnv(battle, shaping=1) for battle in battles]
        for env, battle in zip(envs, battles, strict=True):
            env.reset(seed=battle.start.scenario.seed)
        for _ in range(30):
            assert all(map(np.array_equal, one.observe("left").values(), other.observe("left").values())), secret
            assert one.rewards == other.rewards, secret
            rewarded |= {secret} if one.rewards["left"] else set()
            number, made = eager_step(one, rng), len(one.battle.choices())
            before = [env.battle.clone() for env in envs]
            for env in envs:
                env.step(number)
            if len(one.battle.choices()) > made and (one.battle.outcome or has_shown(secret, before, envs)):
                break
    assert len(rewarded) >= len(SECRETS) - 1  # other dice show in the first blow


def has_shown(secret, before, envs):
    """By the public events of the latest action or, for a hidden status, by its effect."""
    told = [battle.perform(env.battle.choices()[-1], "left") for battle, env in zip(before, envs, strict=True)]
    return told[0] != told[1] or (secret is hidden_triggers and shown(before[0]) != shown(before[1]))


def tables(heading):
    page = (ROOT / "docs" / "learning.md").read_text(encoding="utf-8")
    part = page.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in part.splitlines() if line.startswith("|")][2:]


@pytest.mark.parametrize(
    ("name", "section"),
    [("hexes", layout.HEX), ("slots", layout.SLOT), ("sides", layout.SIDE), ("battle", layout.BATTLE)],
)
def test_the_manual_lists_the_features_in_order_with_their_units(name, section):
    listed = [(each, unit) for names, unit, _ in tables(name.title()) for each in re.findall(r"`(\w+)`", names)]
    assert listed == [(each, str(section.features[each].unit or "log")) for each in FEATURES[name]]


def test_the_manual_gives_the_sections_and_the_steps(battle):
    observation = Decision(battle.view("left")).observation()
    parts, start = [], 0
    for name, part in sections(observation).items():
        parts.append([f"`{name}`", f"{start}-{start + part.size - 1}", " x ".join(map(str, part.shape))])
        start += part.size
    assert [row[:3] for row in tables("The observation")] == parts

    verbs = []
    for numbers, name, *_ in tables("Steps"):
        first, _, last = numbers.partition("-")
        assert int(first) == len(verbs)
        verbs += [name.strip("`").split()[0]] * (int(last or first) - int(first) + 1)
    assert verbs == [step.split()[0] for step in STEPS]
