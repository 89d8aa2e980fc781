"""`optimise`, from Python and as a command."""

import signal
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import oldensim
from oldensim.lab.optimising.changes import Tinkerer
from oldensim.lab.optimising.run import Optimiser
from oldensim.lab.racing import legs

FAST = ("--agents", "quick", "--workers", 1)


def troop(id, count, **stats):
    return {"id": id, "count": count, "stats": {"speed": 15} | stats}


def fight(left, right, **keys):
    return {"left": {"stacks": left}, "right": {"stacks": right}} | keys


# The giant kills a whole stack with each blow, and falls to two rounds of the army's.
GIANT = fight([troop("men", 60, hp=10, damage=10, initiative=9)], [troop("giant", 1, hp=800, damage=900)])
# Whoever strikes first deals 10 for each man: 20 of them are enough, and 19 are not.
OGRE = fight([troop("men", 60, hp=1, damage=10, initiative=9)], [troop("ogre", 1, hp=200, damage=900, counters=999)])


def optimise(scenario, **options):
    return oldensim.optimise(scenario, **{"n": 400, "agents": "quick", "workers": 1} | options)


def test_it_splits_an_army_that_would_lose_and_saves_a_scenario_that_wins(user):
    data = user.gets("optimise", user.write(GIANT), "-n", 400, "--save", "plan.toml", *FAST)
    (check,) = data["checks"]
    assert (data["verdict"], check["own"]["wins"], check["found"]["chance"]["value"]) == ("better", 0, 1)
    assert check["difference"]["chance"]["low"] > 0.5
    assert data["battles"] <= 400
    assert tomllib.loads(Path("plan.toml").read_text()) == data["scenario"]
    again = user.gets("simulate", "plan.toml", "-n", 3, *FAST)
    assert (again["wins"]["left"], again["gold"]["left"]["mean"]) == (3, check["found"]["gold"]["mean"])


def test_it_merges_for_the_right_side_and_shows_the_plan(user):
    scattered = OGRE["left"]["stacks"][0] | {"count": 21, "split": 3}
    scenario = user.write(fight(OGRE["right"]["stacks"], [scattered]))
    text = user.sees("optimise", scenario, "--side", "right", "-n", 500, *FAST)
    assert "better than yours" in text
    assert "Slots in order: 21 men" in text or "Slots in order: 20 men" in text
    assert "gold lost -644 (-644 to -644)" in text  # the two stacks that the ogre had killed


def test_no_plan_is_saved_in_the_games_folder(tmp_path):
    (folder := tmp_path / "StreamingAssets").mkdir()
    (folder / "Core.zip").touch()
    with pytest.raises(oldensim.BadInput, match="in the game's folder"):
        optimise(GIANT, n=100).save(folder / "plan.toml")
    assert [path.name for path in folder.iterdir()] == ["Core.zip"]


def test_the_players_plan_is_kept_if_none_is_better():
    result = optimise(OGRE, n=200)
    assert (result.verdict, result.plan) == ("kept", None)
    assert [stack["count"] for stack in result.scenario()["left"]["stacks"]] == [60]


def test_any_workers_give_the_same_and_greedy_has_a_say(monkeypatch):
    monkeypatch.setattr("oldensim.lab.optimising.run._WORTH_A_RACE", 10)
    archers = [{"creature": "Crossbowman", "count": 9, "stats": {"speed": 0, "hp": 1}}]
    one, two = (optimise(fight(archers, archers), n=200, agents=None, workers=each).to_json() for each in (1, 2))
    assert one["agents"] == [["quick", "guards"], ["hasty", "guards"]]
    assert one == two
    assert [check["agents"] for check in one["checks"]] == [["quick", "guards"], ["greedy", "guards"]]


def test_the_check_is_on_seeds_that_the_search_never_played(monkeypatch):
    played, play = [], legs._play
    monkeypatch.setattr(legs, "_play", lambda start, agents, seed: played.append(seed) or play(start, agents, seed))
    battles = 2 * len(optimise(GIANT, n=200).checks[0].own.endings)
    assert set(Counter(played[-battles:]).values()) == {2}
    assert not set(played[-battles:]) & set(played[:-battles])


def test_the_smallest_army_is_judged_on_the_lower_end_of_its_interval():
    data = optimise(OGRE, smallest=True, chance="80%", n=2000).to_json()
    assert data["verdict"] == "enough"
    assert 20 <= sum(stack["count"] for stack in data["plan"]["stacks"]) <= 24
    assert data["checks"][0]["found"]["chance"]["low"] >= 0.8
    few = optimise(OGRE, smallest=True, chance=0.999, n=200)
    assert (few.verdict, few.plan, few.to_json()["checks"][0]["found"]["chance"]["value"]) == ("unproven", None, 1)


def test_it_says_so_if_even_the_whole_army_is_not_enough(user):
    hopeless = fight([troop("men", 9)], OGRE["right"]["stacks"])
    text = user.sees("optimise", user.write(hopeless), "--smallest", "-n", 100, *FAST)
    assert "Even the whole army does not win 95%" in text


@pytest.mark.parametrize(
    ("keys", "place", "columns"),
    [({}, False, None), ({"tactics": True}, False, {0, 1}), ({}, True, {0, 1}), ({"hero": 3}, False, {0, 1, 2, 3, 4})],
)
def test_every_plan_can_be_carried_out_whatever_is_drawn(keys, place, columns):
    own = [{"creature": "Swordsman", "count": 30, "split": 2}, {"creature": "swordsman", "count": 1, "at": [5, 0]}]
    scenario = fight([*own, {"creature": "Cavalry", "count": 2}], [{"count": 5}], arena="rocky")
    scenario["left"] |= {"hero": {"skills": {"Tactics": keys["hero"]}}} if "hero" in keys else keys
    ground = Optimiser(scenario, "left", False, None, place, 100, None, None, None, None, [], None).result.ground
    rocks = {spot for layout in ground.source.arena.layouts for spot in layout.obstacles}
    tinkerer, spots, sizes = Tinkerer(ground, Random(1)), set(), set()
    for _ in range(150):
        plan = tinkerer.near(tinkerer.fresh())
        cut = tinkerer.within(plan, ground.gold(plan) * 0.7)
        assert ground.gold(cut) <= ground.gold(plan) * 0.7
        assert [sum(slot.size for slot in plan if slot.kind == kind) for kind in (0, 1)] == [31, 2]
        assert min(slot.size for slot in plan + cut) >= 1
        assert len({slot.at for slot in plan}) == (len(plan) if columns else 1)
        spots |= {slot.at for slot in plan}
        sizes.add(len(plan))
    assert sizes == {2, 3, 4, 5, 6, 7}
    assert not spots & rocks
    assert {spot and spot[0] for spot in spots} == (columns or {None})
    assert ground.scenario(plan).left.tactics is (False if columns else None)


def test_it_can_be_cancelled_and_ctrl_c_saves_no_unchecked_plan(user, monkeypatch):
    calls = []
    result = optimise(GIANT, n=10**6, progress=calls.append, cancel=lambda: len(calls) > 2)
    assert (result.stopped, result.verdict, result.plan) == ("cancelled", "unchecked", None)
    monkeypatch.setattr(Tinkerer, "fresh", lambda _: signal.raise_signal(signal.SIGINT))
    done = user.types("optimise", user.write(GIANT), "-n", 400, "--save", "plan.toml", *FAST)
    assert (done.status, Path("plan.toml").exists()) == (130, False)
    assert "the best so far" in done.out


@pytest.mark.parametrize(
    ("changes", "options", "words"),
    [
        ({}, ["--chance", "0.9"], "goes with `smallest`"),
        *[({}, ["--smallest", "--chance", chance], "chance: should be") for chance in ("95", "100%", "nan", "most")],
        ({}, ["--side", "up"], "side"),
        ({}, ["-n", 5], "at least 100"),
        ({}, ["--save", "battle.json"], "would replace an input"),
        ({"round": 2}, [], "round 2"),
        ({"actions": [{"do": "wait"}]}, [], "no script"),
        ({"left": {"stacks": [{"count": [3, 9]}]}}, [], "no ranges"),
        ({"left": {"stacks": [{"count": 3, "lost": 1}]}}, [], "before the battle"),
    ],
)
def test_bad_input_is_refused(user, changes, options, words):
    assert words in user.is_refused("optimise", user.write(GIANT | changes), *options)
