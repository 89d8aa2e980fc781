"""The two environments, by their libraries' checks and by their own promises."""

import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import gymnasium
import numpy as np
import pettingzoo
import pytest
from bots import Once
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import oldensim
from oldensim.env import ID, STEPS, BattleAECEnv, BattleEnv

EXAMPLES = Path(__file__).parents[2] / "examples"
SKIP = STEPS.index("skip")
pytestmark = pytest.mark.filterwarnings("error", "ignore:We recommend agents to be named")


def duel(damage=10, first="left", **more):
    """Ten against ten, side by side, with 10 HP each and no counters."""

    def army(side, column):
        stats = {"hp": 10, "damage": damage, "counters": 0, "initiative": 1 + (side == first)}
        return {"stacks": [{"count": 10, "at": [column, 5], "stats": stats}]}

    return {"left": army("left", 5), "right": army("right", 6)} | more


def strike(side):
    """From where it stands. The right side's hexes are mirrored."""
    return [
        STEPS.index(name) for name in ("attack", *{"left": ("hex 6,5", "hex 5,5")}.get(side, ("hex 7,5", "hex 6,5")))
    ]


def started(env, seed=1):
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("source", ["starter", "game"])
def test_the_libraries_checks_pass(source, request):
    game = request.getfixturevalue("archive") if source == "game" else source
    api_test(pettingzoo.make("aec", ID, game=game, shaping=0.5), num_cycles=50)
    seed_test(lambda: pettingzoo.make("aec", ID, game=game), num_cycles=30)
    check_env(gymnasium.make(ID, game=game, side="random", shaping=0.5).unwrapped, skip_render_check=source == "game")


@pytest.mark.parametrize("scenario", [duel(3), duel(round_limit=1, damage=1)], ids=["won", "cut off"])
def test_the_api_test_passes_through_the_end_of_a_battle(scenario):
    api_test(BattleAECEnv(scenario, shaping=1), num_cycles=500)


@pytest.mark.parametrize("winner", ["left", "right"])
def test_the_winner_gets_1_and_the_loser_minus_1(winner):
    env = started(BattleAECEnv(duel(first=winner)))
    for number in strike(winner):
        assert (env.agent_selection, env.rewards) == (winner, {"left": 0, "right": 0})
        env.step(number)
    for side in env.agent_iter():
        _, *rest = env.last()
        assert rest == [1 if side == winner else -1, True, False, {"masked": False, "outcome": winner}]
        env.step(None)
    assert env.agents == []
    with pytest.raises(oldensim.BadInput, match="call reset"):
        env.step(None)


def test_shaping_pays_for_each_share_of_an_army_as_it_falls():
    env = started(BattleAECEnv(duel(4), shaping=0.5))
    for number in strike("left"):
        env.step(number)
    assert env.rewards == pytest.approx({"left": 0.5 * 0.4, "right": -0.5 * 0.4})
    for number in strike("right"):
        env.step(number)
    assert env.rewards["left"] == pytest.approx(-0.5 * 0.2)
    assert env.last()[1] == pytest.approx(0.5 * (0.4 - 0.2))


def test_a_battle_that_is_cut_off_is_a_truncation():
    env = started(BattleAECEnv(duel(round_limit=1)))
    env.step(SKIP)
    env.step(SKIP)
    assert env.last()[1:4] == (0, False, True)
    single = started(BattleEnv(duel(1, round_limit=1)))
    assert single.step(SKIP)[1:] == (0, False, True, {"masked": False, "outcome": "truncated"})


@pytest.mark.parametrize("side", ["left", "right"])
def test_one_side_is_rewarded_from_its_own_standpoint(side):
    env = started(BattleEnv(duel(first=side), side=side, shaping=0.25))
    assert [env.step(number)[1:3] for number in strike(side)] == [(0, False), (0, False), (1.25, True)]
    with pytest.raises(oldensim.BadInput, match="call reset"):
        env.step(SKIP)


def test_a_battle_lost_before_the_first_turn_ends_at_the_first_step():
    env = BattleEnv(duel(first="right"), shaping=1)
    observed, _ = env.reset(seed=1)
    assert list(np.flatnonzero(observed["action_mask"])) == list(np.flatnonzero(env.action_masks())) == [SKIP]
    assert env.step(SKIP)[1:3] == (-2, True)


def test_a_masked_step_skips_the_turn_or_raises():
    env, strict = (started(BattleAECEnv(duel(), on_masked=mode)) for mode in ("skip", "raise"))
    for each in (env, strict):
        each.step(STEPS.index("attack"))
    env.step(0)
    assert (env.agent_selection, env.infos["left"]) == ("right", {"masked": True})
    assert [step["action"]["do"] for step in env.battle.record()["steps"]] == ["skip"]
    with pytest.raises(oldensim.IllegalAction, match=r"step 0 \(hex 0,0\) is masked out"):
        strict.step(0)
    for number in strike("left")[1:]:
        strict.step(number)
    assert strict.battle.outcome == "left"


def test_each_reset_draws_new_armies_and_a_seed_repeats_the_series():
    def series(seed, **options):
        env = started(BattleEnv(**options), seed)
        first = env.battle.record()["start"]
        env.reset()
        return first, env.battle.record()["start"]

    first, second = series(1)
    assert first["left"] != second["left"]
    assert (first, second) == series(1) != series(2)
    mirror, _ = series(1, armies="mirror", rules="0.81")
    assert (mirror["left"]["hero"], mirror["rules"]) == (mirror["right"]["hero"], "0.81")
    one, other = series(1, scenario=duel(seed=7))
    assert one["left"] == other["left"]
    assert one["seed"] != other["seed"]
    made, _ = series(1, scenario=lambda seed: duel(1 + seed % 5))
    assert made["left"]["stacks"][0]["stats"]["damage"][0] == 1 + made["seed"] % 5


def test_a_random_side_is_now_one_and_now_the_other():
    env = BattleEnv(duel(1), side="random")
    assert {started(env, seed).side for seed in range(8)} == {"left", "right"}


def test_a_battle_is_saved_as_a_record_that_verifies_and_can_be_continued(tmp_path):
    env, rng = BattleEnv(EXAMPLES / "tactics-phase.toml"), Random(1)
    observed, _ = env.reset(seed=1)
    while env.battle.outcome is None:
        if env.battle.round == 1:
            env.battle.save(tmp_path / "early.json")
        observed, *_ = env.step(rng.choice(np.flatnonzero(observed["action_mask"])))
    env.battle.save(tmp_path / "whole.json")
    assert oldensim.load(tmp_path / "whole.json").to_json() == env.battle.to_json()
    early = started(BattleAECEnv(tmp_path / "early.json"))
    assert early.battle.to_json() == oldensim.load(tmp_path / "early.json").to_json()
    with pytest.raises(oldensim.BadInput, match="over before the first step"):
        BattleAECEnv(tmp_path / "whole.json").reset()


def test_a_position_goes_on_with_new_dice_and_its_records_verify():
    battle = oldensim.load(duel([1, 9]), seed=1)
    battle.apply(oldensim.Action("attack", target=(6, 5)))
    env, left = BattleAECEnv(battle), set()
    for seed in range(6):
        assert started(env, seed).battle.to_json() == battle.to_json()
        for number in strike("right"):
            env.step(number)
        assert oldensim.load(env.battle.record()).to_json() == env.battle.to_json()
        left.add(env.battle.to_json()["stacks"]["left_1"]["hp"])
    assert len(left) > 1


def test_the_picture_shows_the_board_and_the_stacks(capsys):
    lines = started(BattleAECEnv(duel(obstacles=[[0, 5]]), render_mode="ansi")).render().splitlines()
    assert lines[0] == "Round 1, left to act"
    assert lines[6].split() == ["##", *"....", "L1", "R1", *"......"]
    assert lines[12:] == ["L1  10 plain, 100 HP (active)", "R1  10 plain, 100 HP"]
    assert capsys.readouterr().out == ""
    started(BattleAECEnv(duel(), render_mode="human")).step(SKIP)
    assert capsys.readouterr().out.count("Round 1") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opponent": "quik"}, "unknown agent 'quik'; nearest: quick"),
        ({"opponent": 3}, "3 is neither"),
        ({"side": "top"}, "unknown side 'top'"),
        ({"armies": "huge"}, "unknown armies 'huge'"),
        ({"armies": "even", "scenario": duel()}, "not both"),
        ({"scenario": 3}, "a scenario is a path"),
        ({"scenario": "nowhere.toml"}, "nowhere.toml"),
        ({"rules": "0.5"}, "0.82"),
        ({"shaping": float("nan")}, "shaping is a number"),
        ({"on_masked": "lose"}, "unknown on_masked 'lose'"),
        ({"render_mode": "rgb_array"}, "unknown render_mode"),
    ],
)
def test_a_bad_option_is_refused_when_the_environment_is_made(options, message):
    with pytest.raises(oldensim.BadInput, match=message):
        BattleEnv(**options)


@pytest.mark.parametrize("kind", [BattleEnv, BattleAECEnv])
def test_a_step_before_reset_is_refused(kind):
    with pytest.raises(oldensim.BadInput, match=r"call reset\(\) first"):
        kind().step(SKIP)


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['gymnasium'] = None; import oldensim.env"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert 'pip install ".[rl]"' in done.stderr.splitlines()[-1]


def test_the_example_learns_and_enters_the_arena(user):
    example = runpy.run_path(str(EXAMPLES / "learner.py"))
    weights = example["train"](episodes=40)
    assert example["wins"](weights, games=20) >= example["wins"](0 * weights, games=20) + 5
    np.save(example["WEIGHTS"], weights)
    name = f"{EXAMPLES / 'learner.py'}:agent"
    report = user.gets("arena", name, "random", "--games", "2", "--scenario", user.write(duel(3)), "--workers", "1")
    assert (report["games"], report["replayed"]) == (2, 2)


def test_an_opponent_given_as_a_class_is_made_for_each_episode():
    env = BattleEnv(duel(), opponent=Once)
    for _ in range(2):
        env.reset(seed=1)
        while "outcome" not in (info := env.step(SKIP)[4]):
            pass
        assert info["outcome"] == "right"
