import csv
import gc
import signal
import statistics
import tomllib
from pathlib import Path

import pytest
from bots import BOTS

import oldensim
from oldensim.lab.simulating import run
from oldensim.lab.simulating.batches import first_seed
from oldensim.lab.simulating.tally import Series
from oldensim.records.match import Match

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return tomllib.loads((EXAMPLES / name).read_text(encoding="utf-8"))


def duel(ours=10, theirs=10, damage=5, **keys):
    """Side by side, and we strike first. Each has 10 HP, they deal 2 each, and there is no luck or morale."""
    calm = {"hp": 10, "attack": 0, "defence": 0, "luck": -9, "morale": -9, "speed": 1}
    left = {"id": "ours", "creature": "Swordsman", "count": ours, "at": [4, 5]}
    right = {"id": "theirs", "count": theirs, "at": [5, 5], "stats": {"hp": 10, "damage": 2}}
    left["stats"] = calm | {"damage": damage, "initiative": 5}
    dice = {"luck": "never", "morale": "never"}
    return {"dice": dice, "left": {"stacks": [left]}, "right": {"stacks": [right]}} | keys


def simulate(*sources, **options):
    return oldensim.simulate(*sources, **{"workers": 1, "agents": "quick"} | options)


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_losses_of_a_battle_with_no_chance():
    # We kill 5, and their counter 1. Their 5 kill 1 more, and our 8 counter for 4. We kill the last in round 2.
    data = simulate(duel(), n=20).to_json()
    ours, theirs = data["stacks"]
    assert (data["wins"], data["actions"], data["rounds"]["mean"]) == ({"left": 20, "right": 0}, 3 * 20, 2)
    assert (ours["start"], ours["lost"]["mean"], ours["lost"]["p95"], theirs["lost"]["min"]) == ([10, 10], 2, 2, 10)
    assert data["gold"]["left"]["mean"] == ours["gold"]["p50"] == 2 * 85
    assert data["chance"]["left"] == pytest.approx({"value": 1, "low": 20 / (20 + 1.96**2), "high": 1})
    assert data["notes"].keys() == {"held", "unpriced"}


def test_battles_cut_off_are_counted_apart():
    data = simulate(duel(round_limit=1), n=3).to_json()
    assert (data["wins"], data["draws"], data["truncated"]) == ({"left": 0, "right": 0}, 0, 3)


def test_a_range_is_drawn_for_each_battle_and_its_top_is_the_worst_case(tmp_path):
    # Our one creature kills one of theirs. A second would kill it.
    scenario = duel(ours=1, theirs=[1, 2], damage=10)
    scenario["right"]["stacks"][0]["stats"]["damage"] = 10
    data = simulate(scenario, n=200, csv=tmp_path / "rows.csv").to_json()
    assert {(row["start:theirs"], row["outcome"]) for row in rows(tmp_path / "rows.csv")} == {
        ("1", "left"),
        ("2", "right"),
    }
    assert 100 - 4 * 7 < data["wins"]["left"] < 100 + 4 * 7
    assert data["worst_case"]["wins"] == {"left": 0, "right": 200}


def test_summons_and_temporary_creatures_are_no_loss():
    scenario = duel(theirs=1000)
    scenario["left"]["stacks"] += [{"creature": "Lich", "count": 5, "summoned": True}]
    data = simulate(scenario, n=1).to_json()
    assert ([each["id"] for each in data["stacks"]], data["gold"]["left"]["max"]) == (["ours", "theirs"], 10 * 85)

    wights = {"id": "ours", "creature": "Wight", "count": 10}
    result = simulate(
        {"left": {"stacks": [wights]}, "right": {"stacks": [{"count": 10_000, "stats": {"damage": 0}}]}}, n=1
    )
    assert result.battle(1).to_json()["stacks"]["ours"]["temporary"] > 0
    assert result.to_json()["gold"]["left"]["mean"] == 0


def test_results_do_not_depend_on_workers_or_batches(monkeypatch):
    scenario = example("unknown-guards.toml")
    alone = simulate(scenario, n=12).to_json()
    assert simulate(scenario, n=12, seed=2).to_json()["stacks"] != alone["stacks"]
    monkeypatch.setattr(run, "_MAX_BATCH", 3)
    monkeypatch.setattr(run, "_LONG", 1)
    assert simulate(scenario, n=12, workers=2).to_json() == alone


@pytest.mark.parametrize("collecting", [False, True])
def test_the_garbage_collector_is_left_as_it_was(collecting):
    (gc.enable if collecting else gc.disable)()
    simulate(duel(), n=3)
    after = gc.isenabled()
    gc.enable()
    assert after == collecting


def test_a_cancelled_run_is_the_start_of_a_longer_one(tmp_path):
    seen, scenario = [], duel(damage=[1, 9])
    short = simulate(scenario, n=10**6, csv=tmp_path / "short", progress=seen.append, cancel=lambda: len(seen) == 2)
    simulate(scenario, n=short.battles + 5, csv=tmp_path / "long")
    assert short.stopped == "cancelled"
    assert rows(tmp_path / "short") == rows(tmp_path / "long")[:-5] != []


def test_by_default_it_stops_once_the_interval_is_tight(monkeypatch):
    monkeypatch.setattr(run, "_USUAL_SECONDS", 600)
    monkeypatch.setattr(run, "_LOOK_EVERY", 100)
    # With every battle won, the interval is 1.96^2 / (n + 1.96^2) wide: under 2% from n = 189.
    result = simulate(duel(theirs=1))
    assert (result.battles, result.stopped) == (200, "tight")


def test_a_time_limit_stops_an_agent_that_never_answers():
    result = simulate(duel(), agents=f"{BOTS}:spinning", seconds=0.2)
    assert (result.battles, result.stopped, result.to_json()["chance"]) == (0, "time", None)


def test_ctrl_c_keeps_what_has_finished(tmp_path):
    with pytest.raises(KeyboardInterrupt) as caught:
        simulate(duel(), n=100, csv=tmp_path / "rows", progress=lambda _: signal.raise_signal(signal.SIGINT))
    assert (caught.value.result.battles, len(rows(tmp_path / "rows"))) == (1, 1)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def crowded():
    """Stated stacks, a trap and drawn ones where the obstacles may lie, and dice in the opening."""
    scenario = example("full-battle.toml") | {"arena": "rocky", "round_limit": 2}
    scenario["left"]["stacks"][0]["at"] = [6, 5]
    scenario["left"]["traps"] = [{"spell": "Firewall", "at": [6, 3]}]
    scenario["right"]["stacks"] = [{"creature": "Lich", "count": [2, 40], "split": [1, 6]}, {"count": 9, "lost": 2}]
    return scenario


def unscripted(name, **keys):
    return {key: value for key, value in example(name).items() if key != "actions"} | keys


STARTS = {
    "heroes": example("full-battle.toml") | {"round_limit": 2},
    "ranges": example("unknown-guards.toml"),
    "crowded": crowded(),
    "mid-battle": unscripted("mid-battle.toml"),
    "script": duel(30, 30, [1, 9], actions=[{"do": "attack", "target": "theirs"}]),
    "game: guards": example("game/dragon-utopia.toml"),
    "game: arena": example("unknown-guards.toml") | {"arena": "standard"},
    "game: siege": unscripted("game/siege.toml", siege={"fortification": 2}, round_limit=4),
}


@pytest.mark.parametrize("name", STARTS)
def test_each_row_is_that_of_a_record_that_verifies(name, tmp_path, request):
    game = request.getfixturevalue("archive") if name.startswith("game") else None
    result = simulate(STARTS[name], n=5, csv=tmp_path / "rows", game=game)
    table = rows(tmp_path / "rows")
    for row in table:
        battle = oldensim.load(result.battle(int(row["battle"])).record())
        army = [each for each in battle.to_json()["stacks"].values() if each["origin"] in ("army", "reborn")]
        lost = sum(each["start"] - each["count"] + each["temporary"] for each in army)
        assert (battle.outcome, battle.round) == (row["outcome"], int(row["rounds"]))
        assert lost == sum(int(cell) for key, cell in row.items() if key.startswith("lost:"))
    assert len({(row["actions"], row["left_gold_lost"], row["right_gold_lost"]) for row in table}) > 1


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("game: guards", lambda start: start["right"]["variant"]),
        ("game: arena", lambda start: str(start["obstacles"])),
        ("game: siege", lambda start: str(start["siege"]["upgrades"])),
    ],
)
def test_what_the_scenario_leaves_open_is_drawn(name, drawn, archive):
    source = simulate(STARTS[name], n=1, game=archive).variants[0].findings.source
    assert len({drawn(source.battle(seed).start.head()["start"]) for seed in range(6)}) > 1


def test_the_prepared_opening_is_the_ordinary_one():
    source = simulate(STARTS["crowded"], n=1).variants[0].findings.source
    for seed in range(30):
        assert Match(source.open(seed)[0]).to_json() == source.battle(seed).to_json()


def test_after_a_script_or_a_record_only_the_dice_are_new():
    scripted = oldensim.load(STARTS["script"], seed=0)
    result = simulate(STARTS["script"], n=6, seed=5)
    assert result.to_json()["stacks"] == simulate(scripted, n=6, seed=5).to_json()["stacks"]
    for number in (1, 2):
        assert result.battle(number).events()[: len(scripted.events())] == scripted.events()


def test_a_record_with_fresh_dice_can_be_simulated_again():
    fresh = {"fresh": [{"after": 2, "seed": 9}, {"after": 6, "seed": 8}]}
    scenario = STARTS["script"] | {"dice": STARTS["script"]["dice"] | fresh}
    record = oldensim.load(simulate(scenario, n=3).worst().record()).record()
    assert [each["after"] for each in record["start"]["dice"]["fresh"]] == [2, 4]  # a strike and its counter draw 4


def test_a_view_is_a_start_too():
    result = simulate(
        oldensim.load(duel(ours=1, theirs=1, damage=10)).view("left").to_json(), n=4, agents=f"{BOTS}:Once"
    )
    assert result.wins["left"] == 4
    with pytest.raises(oldensim.BadInput, match="a view has no history"):
        result.worst()


def test_variants_are_compared_battle_by_battle(tmp_path):
    scenario = duel(30, 30, [1, 9])
    data = simulate(scenario, scenario, vary="ours.count-=29", n=18, csv=tmp_path / "rows").to_json()
    same, fewer = (each["difference"] for each in data["variants"])
    assert same["gold"]["left"] == {"value": 0, "low": 0, "high": 0}
    assert same["chance"] == pytest.approx({"value": 0, "low": -1.96 / 20, "high": 1.96 / 20})
    gaps = [85 - int(row["left_gold_lost"]) for row in rows(tmp_path / "rows")[::3]]
    reach = 1.96 * statistics.stdev(gaps) / 18**0.5
    mean = statistics.mean(gaps)
    assert fewer["gold"]["left"] == pytest.approx({"value": mean, "low": mean - reach, "high": mean + reach})
    assert fewer["chance"]["value"] == -data["chance"]["left"]["value"] != 0


@pytest.mark.parametrize(
    ("change", "place", "value"),
    [
        ("Left 2.Creature=Lich", "left.stacks.1.creature", "lich"),
        ("right.stacks[1].count=7; guards.split=1", "right.stacks.0.count", [7, 7]),
        ("left.hero.attack+=4", "left.hero.attack", 7),
        ("left.hero.spells+=Haste; left.hero.spells+=Firewall; left.hero.spells-=haste", "left.hero.spells", 1),
        ("left.hero.skills={Offense=1}; left.hero.skills+=Sorcery", "left.hero.skills", 2),
        ("rules=0.81", "rules", "0.81"),
    ],
)
def test_a_change_reaches_the_battle(change, place, value):
    source = simulate(STARTS["ranges"], vary=change, n=1).variants[1].findings.source
    found = source.battle(1).start.head()["start"]
    for step in place.split("."):
        found = found[int(step) if step.isdigit() else step]
    assert (len(found) if isinstance(found, dict) else found) == value


def test_a_variant_may_have_another_game(archive):
    data = simulate(STARTS["ranges"], vary=f"game={archive}", n=1).to_json()
    assert (data["content"], data["variants"][0]["content"][:4]) == ("starter", "game")


def test_guards_play_a_right_side_with_no_hero():
    played = [simulate(STARTS[name], n=1, agents=None).agents for name in ("ranges", "heroes")]
    assert played == [("hasty", "guards"), ("hasty", "hasty")]


def test_neighbouring_runs_share_no_battle():
    assert abs(first_seed(1) - first_seed(0)) > 10**9


def test_a_series_is_exact_in_its_mean_and_bounded_in_size():
    series = Series()
    for value in range(1, 20_001):
        series.add(value, value)
    assert (series.sums.mean(), series.least, series.most, series.percentile(5).value) == (10_000.5, 1, 20_000, 1000)
    assert 19_000 * 0.999 <= series.percentile(95).value <= 19_000
    assert len(series.buckets) < 2048 + 4 * 1024  # 20,000 is under four doublings of 2,048
