"""Each example gives the figures that it claims. They come from the rules and arithmetic, not from the engine."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import oldensim

EXAMPLES = Path(__file__).parent.parent / "examples"
SCENARIOS = sorted(path.stem for path in EXAMPLES.glob("*.toml"))
MODS = {"modded-troll": [EXAMPLES / "mods" / "bog-troll.toml"]}
SILENCE = "wisp_silence"


def stated(name):
    return tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))


class Run:
    """An example after its script, with any top-level keys replaced."""

    def __init__(self, name, seed=None, **changes):
        self.battle = oldensim.load(stated(name) | changes, seed=seed, mods=MODS.get(name, []))
        self.position = self.battle.to_json()
        self.stacks = self.position["stacks"]
        self.events = self.battle.events()
        self.hits = self.told("damage", "cause", "target", "amount")

    def told(self, kind, *fields):
        return [tuple(event[field] for field in fields) for event in self.events if event["type"] == kind]

    def statuses(self, stack):
        return [held["status"] for held in self.stacks[stack]["statuses"]]


# Every packet of damage, in order.
HITS = {
    "reavers-strike-twice": [("strike", "giants", 7093), ("counter", "reavers", 1840), ("extra", "giants", 3990)],
    "audit-reavers": [("strike", "giants", 7093), ("counter", "reavers", 1840), ("extra", "giants", 3990)],
    "rapid-assault": [("strike", "giants", 20 * 25 * 110 // 100)],
    "preemptive-kill": [("preemptive", "raiders", 40 * 4 // 2)],
    "assist-after-death": [("strike", "scouts", 10 * 8), ("assist", "raiders", 6 * 7)],
    "counter-into-barrier": [("strike", "guards", 10 * 3), ("counter", "first", 0), ("strike", "guards", 10 * 4)],
    "damage-rounding": [("strike", "dummy", 34)],
    "damage-low-attack-082": [("strike", "wall", 1206)],
    "damage-high-attack-082": [("strike", "horde", 2743)],
    "middle-roll": [("strike", "dummy", 1500)],
    "lucky-armageddon": [("spell", "north", 200), ("spell", "centre", 100), ("spell", "south", 200)],
    "lucky-chain-lightning": [("spell", "north", 200 * 2), ("spell", "centre", 100), ("spell", "south", 50 * 2)],
    "lucky-black-hole": [("spell", "west", 80 * 2), ("spell", "east", 80 * 2)],
    "sweep-reflected": [
        ("strike", "thorny", 4 * 55),
        ("reflect", "phoenixes", 60 + 15 * 10),
        ("strike", "front", 3 * 55),
    ],
    "all-for-one": [("strike", "north", 833), ("strike", "middle", 769), ("strike", "south", 833)],
    "all-for-one-broken": [("strike", "north", 833), ("strike", "middle", 833), ("strike", "south", 833)],
    "overwatch-and-firewall": [("overwatch", "runner", 10), ("trap", "runner", 80), ("overwatch", "runner", 5 * 3)],
    "death-on-firewall": [("overwatch", "runner", 10), ("trap", "runner", 80)],
    "snare-stops-the-walk": [("overwatch", "runner", 10)],
    "sphere-hits-watcher": [
        ("overwatch", "runner", 10),
        ("trap", "far", 20),
        ("trap", "runner", 50),
        ("overwatch", "runner", 4 * 3),
    ],
    "black-hole-pull": [
        ("spell", "bait", 140),
        ("spell", "victim", 140),
        ("trap", "bait", 50),
        ("trap", "victim", 100),
    ],
    "firewall-stored-power": [("trap", "runner", 126)],
    "trap-modifiers": [("trap", "runner", 87), ("trap", "runner", 78)],
    "trap-rounding": [("trap", "north", 82), ("trap", "south", 60)],
    "phoenix-awaken": [("strike", "guards", 2 * 65)],
    "power-of-murmurs": [("strike", "murmurmancers", 10 * 10), ("spell", "slayers", 50)],
    "modded-troll": [("ability", "swordsmen", 10 + 5 * 8)],
}

# Values at a dotted path into the position.
POSITIONS = {
    "reavers-strike-twice": {"stacks.reavers.count": 60},
    "preemptive-kill": {"stacks.raiders.count": 0, "focus.left": 1},
    "assist-after-death": {"stacks.scouts.count": 0},
    "counter-into-barrier": {"stacks.guards.counters": 0, "focus.left": 2 + 2},
    "unlimited-counters": {"stacks.iriyads.counters": "unlimited", "round": 1},
    "focus-counter-and-assist": {"focus": {"left": 4, "right": 1}},
    "focus-sweep-enemies": {"focus": {"left": 2, "right": 2}},
    "focus-sweep-friend": {"focus": {"left": 3, "right": 1}},
    "middle-roll": {"draws": 2},
    "sweep-with-object": {"draws": 3 * 2},
    "sweep-reflected": {"stacks.phoenixes.count": 3},
    "all-for-one-broken": {"stacks.north.count": 0},
    "overwatch-and-firewall": {"stacks.runner.hp": 160 - 15, "stacks.runner.at": [5, 4]},
    "death-on-firewall": {"stacks.runner.count": 0, "stacks.runner.at": [6, 3]},
    "snare-stops-the-walk": {"stacks.runner.at": [6, 3]},
    "black-hole-pull": {"stacks.victim.hp": 760, "stacks.victim.at": [7, 5], "objects": {}},
    "black-hole-death": {"stacks.victim.count": 0, "stacks.victim.at": [7, 5]},
    "phoenix-awaken": {"stacks.phoenixes.hp": 2 * (300 + 25)},
    "phoenix-rebirth": {"stacks.phoenixes.count": 6 // 2 + 1, "round": 2},
    "power-of-murmurs": {"stacks.murmurmancers.count": 0, "mana.left": 20 - 6},
    "holy-ablution": {"stacks.cavalry.hp": 4 * 85, "stacks.cavalry.statuses": [], "stacks.angels.hp": 2 * 225 - 40},
    "murderous-glee": {"active": "liches", "round": 1},
    "mid-battle": {
        "round": 3,
        "queue": ["liches", "cavalry"],
        "mana.left": 14,
        "stacks.griffins.hp": 14 * 30 - 11,
        "stacks.griffins.start": 14 + 6,
        "stacks.cavalry.stats.speed": 7 + 2,
    },
    "tactics-phase": {
        "round": 1,
        "stacks.cavalry.at": [3, 5],
        "stacks.swordsmen.at": [0, 2],
        "stacks.crossbowmen.at": [0, 8],
    },
    "modded-troll": {"stacks.trolls.hp": 8 * 60 - 25 + 15, "stacks.swordsmen.stats.speed": 4 - 2},
}


@pytest.mark.parametrize("name", HITS)
def test_hits(name):
    assert Run(name).hits == HITS[name]


@pytest.mark.parametrize("name", POSITIONS)
def test_position(name):
    position = Run(name).position
    for path, expected in POSITIONS[name].items():
        value = position
        for key in path.split("."):
            value = value[key]
        assert value == expected, path


def test_full_battle():
    position = Run("full-battle").position
    assert [stack["side"] for stack in position["stacks"].values()] == ["left"] * 7 + ["right"] * 7
    assert list(position["heroes"]) == ["left", "right"]


def test_rapid_assault():
    assert any("rampage" in status for status in Run("rapid-assault").statuses("reavers"))


def test_unlimited_counters():
    countered = [target for cause, target, _ in Run("unlimited-counters").hits if cause == "counter"]
    assert countered == ["west", "north", "south"]


def test_damage_range_081():
    assert Run("damage-range-081").told("damage", "range") == [([23, 42],)]


def test_middle_roll():
    view = Run("middle-roll", actions=[]).battle.view("left")
    strikes = [view.sample(seed).apply(oldensim.Action("attack", target="dummy")) for seed in range(600)]
    rolls = [event["amount"] for events in strikes for event in events if event["type"] == "damage"]
    assert sum(1333 <= roll <= 1667 for roll in rolls) / len(rolls) == pytest.approx(2 / 3, abs=0.07)


@pytest.mark.parametrize(("luck", "chance"), [(0, 0.0), (1, 0.11), (3, 0.33)])
def test_knights_honor_luck(luck, chance):
    earlier = stated("knights-honor-luck")["actions"][: [0, 1, 3].index(luck)]
    view = Run("knights-honor-luck", actions=earlier).battle.view("left")
    attack = oldensim.Action("attack", stack=f"luck_{luck}", target="dummy")
    strikes = [view.sample(seed).apply(attack) for seed in range(4000)]
    amounts = [event["amount"] for events in strikes for event in events if event["type"] == "damage"]
    assert set(amounts) == ({100, 150} if luck else {100})
    # Without the set, the chances would be 8% and 24%.
    assert amounts.count(150) / len(amounts) == pytest.approx(chance, rel=0.13)


def test_sweep_with_object():
    run = Run("sweep-with-object")
    assert [amount for _, _, amount in run.hits] == [2 * 45, 1, 2 * 65]
    assert [thing["hp"] for thing in run.position["objects"].values()] == [2 - 1]


def test_black_hole_death():
    run = Run("black-hole-death")
    assert run.hits == HITS["black-hole-pull"]
    assert [thing["at"] for thing in run.position["objects"].values()] == [[7, 5]]


@pytest.mark.parametrize("first", [1, 3])
def test_snare_clock(first):
    run = Run("snare-clock", round=first)
    assert run.told("status", "id", "until") == [("runner", first + 1)]
    assert run.told("lost_turn", "id") == [("runner",)]
    assert (run.battle.round, run.stacks["runner"]["at"], run.statuses("runner")) == (first + 2, [5, 3], [])


def test_phoenix_silence():
    assert SILENCE not in Run("phoenix-silence").statuses("phoenixes")
    heatwave = stated("phoenix-silence")["actions"][1]
    with pytest.raises(oldensim.IllegalAction, match="silenced"):
        Run("phoenix-silence", actions=[{"do": "skip"}, heatwave])


def test_phoenix_awaken():
    assert SILENCE in Run("phoenix-awaken", actions=[]).statuses("phoenixes")
    assert SILENCE not in Run("phoenix-awaken").statuses("phoenixes")


def test_phoenix_rebirth():
    dead = Run("phoenix-rebirth", actions=stated("phoenix-rebirth")["actions"][:1])
    assert (dead.stacks["phoenixes"]["count"], dead.statuses("phoenixes")) == (0, [SILENCE])
    assert Run("phoenix-rebirth").statuses("phoenixes") == []


def test_power_of_murmurs():
    assert list(Run("power-of-murmurs", actions=[]).position["heroes"]["left"]["spells"].values()) == [6 - 2]


def test_holy_ablution():
    assert any("nairas_kiss" in status for status in Run("holy-ablution").statuses("angels"))


def test_murderous_glee():
    events = Run("murderous-glee").events
    assert [(event["type"], event["id"]) for event in events if event["type"] in ("death", "extra_action")] == [
        ("death", "hornets"),
        ("death", "skeletons"),
        ("extra_action", "reavers"),
        ("death", "wights"),
    ]


def test_wait_on_extra_action():
    order = ["extra_action", "wait", "skip", "move", "morale", "move"]
    run = Run("wait-on-extra-action")
    assert [event["type"] for event in run.events if event["type"] in order] == order
    assert run.battle.round == 2


def test_unknown_guards():
    splits = set()
    for seed in range(20):
        guards = [stack["count"] for stack in Run("unknown-guards", seed).stacks.values() if stack["side"] == "right"]
        assert 30 <= sum(guards) <= 50
        assert max(guards) - min(guards) <= 1
        splits.add(len(guards))
    assert splits == {3, 4, 5}


def test_siege(archive):
    battle = oldensim.load(EXAMPLES / "game" / "siege.toml", game=archive)
    assert [each["hp"] for each in battle.to_json()["objects"].values() if each["at"] == [7, 5]] == [1200 - 200]


def test_dragon_utopia(archive):
    """Its last variant lists 5, 3 and 5 dragons, twice."""
    scenario = stated("game/dragon-utopia")
    scenario["right"]["variant"] = 4
    stacks = oldensim.load(scenario, game=archive).to_json()["stacks"].values()
    assert [stack["count"] for stack in stacks if stack["side"] == "right"] == [9, 5, 9] * 2


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("game/*.toml")), ids=lambda path: path.stem)
def test_it_plays_on_to_an_end_on_the_game(path, archive):
    battle = oldensim.load(path, game=archive)
    oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("quick"))
    assert battle.outcome in ("left", "right")


def test_draw_the_counter():
    baited = [{"do": "attack", "target": "minotaurs"}] * 2
    assert [hit[:2] for hit in Run("draw-the-counter", actions=baited).hits if hit[0] == "counter"] == [
        ("counter", "bait")
    ]


def test_split_the_army():
    assert (
        0.1 < oldensim.simulate(EXAMPLES / "split-the-army.toml", n=30, agents="quick,guards", workers=1).chance < 0.9
    )


def test_the_bot_beats_the_random_agent():
    done = subprocess.run([sys.executable, EXAMPLES / "bot.py"], capture_output=True, text=True, check=True)
    assert re.findall(r"plays (\w+): (\w+) wins", done.stdout) == [("left", "left"), ("right", "right")]


def test_an_example_runs_from_the_command_line():
    command = [sys.executable, "-m", "oldensim", "run", EXAMPLES / "reavers-strike-twice.toml", "--script-only"]
    report = json.loads(subprocess.run([*command, "--json"], capture_output=True, check=True).stdout)
    assert [event["amount"] for event in report["events"] if event["type"] == "damage"] == [7093, 1840, 3990]


@pytest.mark.parametrize("name", SCENARIOS)
def test_it_plays_on_to_an_end(name):
    battle = oldensim.load(EXAMPLES / f"{name}.toml", seed=1, mods=MODS.get(name, []))
    assert battle.outcome is None
    oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("quick"))
    assert battle.outcome in ("left", "right", "draw")


def test_no_scenario_goes_unchecked():
    own_test = {name for name in SCENARIOS if f"test_{name.replace('-', '_')}" in globals()}
    assert sorted(HITS.keys() | POSITIONS.keys() | own_test) == SCENARIOS


def test_the_index_lists_every_file_once():
    listed = re.findall(r"^\| \[.*?\]\((.*?)\)", (EXAMPLES / "README.md").read_text(encoding="utf-8"), re.MULTILINE)
    files = [path for path in EXAMPLES.rglob("*") if path.suffix in (".toml", ".py")]
    assert sorted(listed) == sorted(path.relative_to(EXAMPLES).as_posix() for path in files)


@pytest.mark.parametrize("name", SCENARIOS)
def test_an_example_plays_the_same_on_the_game(archive, name):
    def told(game):
        battle = oldensim.load(stated(name) | {"obstacles": []}, seed=1, game=game, mods=MODS.get(name, []))
        return [{key: value for key, value in event.items() if key != "ability"} for event in battle.events()]

    assert told(archive) == told("starter")
