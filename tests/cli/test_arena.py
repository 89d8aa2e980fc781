"""The arena."""

import json
import shlex
from pathlib import Path
from random import Random

import pytest
from bots import BOTS, Doing, Idler, Once

import oldensim
from oldensim.analysis.intervals import paired
from oldensim.lab.contest import games


@pytest.fixture
def lopsided(duel):
    """The left side wins in two blows, and loses 1 of its 10 to the counter and 1 to the enemy's turn."""
    return duel | {"round_limit": 9}


def failing(user, *arguments, status=2):
    result = user.types("arena", *arguments, "--json")
    assert (result.status, result.err.count("\n")) == (status, 1)
    return json.loads(result.out), result.err


def test_each_battle_is_played_from_both_sides(user, lopsided):
    report = user.gets("arena", "quick", "guards", "--games", 4, "--seed", 5, "--scenario", user.write(lopsided))
    seats = [(row["seed"], row["left"], row["outcome"]) for row in report["results"]]
    assert seats == [(5, "a", "left"), (5, "b", "left"), (6, "a", "left"), (6, "b", "left")]
    assert [report[key] for key in ("games", "score", "truncated", "replayed")] == [4, 0.5, 0, 4]
    assert report["a"]["lost"] == pytest.approx((0.2 + 1) / 2)
    assert (report["a"]["approximate"], report["b"]["approximate"]) == (False, True)


def test_drawn_battles_give_the_same_results_on_any_number_of_workers(user):
    reports = [user.gets("arena", f"{BOTS}:Once", "random", "--games", 4, "--workers", size) for size in (1, 2)]
    for report in reports:
        del report["a"]["seconds"], report["b"]["seconds"]
    assert reports[0] == reports[1]
    assert (reports[0]["battles"], reports[0]["score"]) == ("mirror", 1.0)


def test_saved_games_replay_and_are_those_that_run_plays(user, lopsided):
    scenario = user.write(lopsided)
    text = user.sees("arena", "random", "guards", "-n", 2, "--seed", 3, "--scenario", scenario, "--save", "kept/games")
    assert "against guards (approximate) (95%: " in text
    assert sorted(path.name for path in Path("kept/games").iterdir()) == ["seed-3-a-b.json", "seed-3-b-a.json"]
    user.sees("run", scenario, "--seed", 3, "--agents", "guards,random", "--save", "run.json")
    assert user.read("run.json") == user.read("kept/games/seed-3-b-a.json")


def test_a_game_that_is_cut_off_counts_as_half(lopsided):
    standings = oldensim.arena(Idler, Idler(), games=3, scenario=lopsided)
    assert (standings.games, standings.truncated, standings.score) == (3, 3, 0.5)


def test_a_record_is_played_on_from_its_end(lopsided):
    record = oldensim.load(lopsided | {"actions": [{"do": "attack", "target": "theirs"}]}).record()
    assert oldensim.arena("quick", "quick", games=1, scenario=record).played[0].lost == pytest.approx((1 / 9, 1))


def test_against_guards_the_smaller_loss_takes_the_pair(lopsided):
    def late(view):
        return oldensim.Action("skip") if view.round == 1 else oldensim.agent("quick").act(view, Random(1))

    lopsided["right"]["stacks"][0]["stats"]["damage"] = 3
    standings = oldensim.arena(Once, Doing(late), games=2, scenario=lopsided, battles="guarded")
    assert [(game.seats, game.outcome) for game in standings.played] == [
        (("a", "guards"), "left"),
        (("b", "guards"), "left"),
    ]
    assert standings.score == 1.0
    assert oldensim.arena("quick", "quick", games=2, battles="guarded", workers=1).score == 0.5


def test_the_interval_counts_pairs_and_covers_the_truth():
    def width(groups):
        low, high = paired(groups)
        return high - low

    assert 0 < width([[1, 0]] * 32) < width([[1, 1], [0, 0]] * 16) / 2
    assert width([[1, 1], [0, 0]] * 16) == width([[1], [0]] * 16)
    rng = Random(1)
    trials = [paired([[float(rng.random() < 0.8)] * 2 for _ in range(32)]) for _ in range(400)]
    assert 0.93 < sum(low < 0.8 < high for low, high in trials) / 400 < 0.99


def test_a_crash_is_a_loss_and_its_command_repeats_it(user, lopsided):
    options = "--games", 4, "--seed", 7, "--scenario", user.write(lopsided, "a duel.json"), "--workers", 1
    report, message = failing(user, f"{BOTS}:raising_on_the_right", "quick", *options)
    assert [report[key] for key in ("games", "crashed", "replayed")] == [4, 2, 4]
    assert (report["a"]["forfeits"], report["b"]["wins"]) == (2, 2)
    fault = report["results"][1]["fault"]
    assert "(right) at step 2, round 1, seed 7: it raised KeyError: 'right'" in fault
    assert fault in message
    again, _ = failing(user, *shlex.split(message.partition("To repeat it: oldensim arena")[2]))
    assert again["results"] == report["results"][:2]


def test_samples_and_previews_are_counted_against_the_budget(lopsided):
    def forgiving(view):
        for _ in range(2):
            view.sample(1).clone().apply(oldensim.Action("skip"))
        try:
            oldensim.odds(view, oldensim.Action("attack", target="theirs"), samples=10)
        except Exception:
            return oldensim.Action("skip")
        return oldensim.Action("attack", target="theirs")

    within = oldensim.arena(Doing(forgiving), "quick", games=1, scenario=lopsided)
    spent = round(within.figures("a")["simulated"])
    assert (within.score, within.over_budget, spent > 2) == (1.0, 0, True)
    assert oldensim.arena(Doing(forgiving), "quick", games=1, scenario=lopsided, budget=spent).over_budget == 0
    over = oldensim.arena(Doing(forgiving), "quick", games=1, scenario=lopsided, budget=spent - 1)
    assert (over.score, over.over_budget, over.crashed) == (0.0, 1, 0)


def test_an_endless_search_is_stopped_by_the_budget(user, lopsided):
    text = user.sees("arena", f"{BOTS}:pondering", "-n", 1, "--budget", 20, "--scenario", user.write(lopsided))
    assert "over budget 1" in text
    assert "it simulated more than 20 actions" in " ".join(text.split())


@pytest.mark.parametrize("name", ["spinning", "sleeping"])
def test_an_agent_that_hangs_forfeits_and_soon_ends_the_run(name, lopsided):
    with pytest.raises(oldensim.BadInput, match="3 games hung") as stopped:
        oldensim.arena(oldensim.agent(f"{BOTS}:{name}"), Idler, scenario=lopsided, time_limit=0.3)
    standings = stopped.value.result
    assert (standings.games, standings.over_budget, standings.replayed) == (3, 3, 3)


def test_an_agent_that_kills_its_process_loses_that_game(user, lopsided):
    report, message = failing(user, f"{BOTS}:dying", "--games", 1, "--scenario", user.write(lopsided))
    assert (report["crashed"], report["score"]) == (1, 0.0)
    assert "bots.py:dying, seed 0: a worker process died" in message


def test_ctrl_c_reports_what_has_finished(user, lopsided, monkeypatch):
    real = games.encoded
    records = []

    def until_the_third(record):
        records.append(record)
        if len(records) == 3:
            raise KeyboardInterrupt
        return real(record)

    monkeypatch.setattr(games, "encoded", until_the_third)
    report, _ = failing(user, "quick", "quick", "--scenario", user.write(lopsided), "--workers", 1, status=130)
    assert (report["games"], report["planned"], report["interrupted"]) == (2, 64, True)
    records.clear()
    with pytest.raises(KeyboardInterrupt) as interrupted:
        oldensim.arena("quick", "quick", scenario=lopsided, workers=1)
    assert interrupted.value.result.games == 2


def test_a_game_that_does_not_replay_fails_the_run(user, lopsided, monkeypatch):
    real = games.encoded
    monkeypatch.setattr(games, "encoded", lambda record: real(record).replace(b'"amount":50', b'"amount":51'))
    options = "--games", 2, "--scenario", user.write(lopsided), "--workers", 1
    report, message = failing(user, "quick", "quick", *options, status=1)
    assert report["replayed"] == 0
    assert "game 1 does not replay: step 1" in message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("quik", "unknown agent 'quik'; nearest: quick"),
        ("quick nowhere:Bot", "ModuleNotFoundError"),
        ("quick --games 0", "games: should be 1 to"),
        ("quick --games 3 --battles guarded", "give an even number"),
        ("quick --battles evn", "nearest: even"),
        ("quick --battles even --scenario battle.json", "take no scenario"),
        ("quick --scenario over.json", "over.json: the battle is over"),
        ("quick --scenario missing.toml", "cannot be read"),
        ("quick --seed -1", "seed: should be 0 to"),
        ("quick --budget -1", "budget: should be 0 to"),
        ("quick --time-limit nan", "time limit: should be above 0"),
        ("quick --workers 0", "workers: should be 1 to"),
        ("quick --rules 0.5", "rules"),
        ("quick --save battle.json", "cannot be made a folder"),
    ],
)
def test_bad_input_is_refused_before_any_game(user, duel, arguments, cause):
    user.write(duel)
    user.write(duel | {"round_limit": 1, "actions": [{"do": "skip"}] * 2}, "over.json")
    assert cause in user.is_refused("arena", *arguments.split())


def test_an_object_cannot_be_sent_to_workers():
    with pytest.raises(oldensim.BadInput, match="name it as module:name"):
        oldensim.arena(Idler(), workers=2)


def test_a_saved_game_that_is_played_on_is_not_replaced(user, lopsided):
    failing(user, f"{BOTS}:wordy", "quick", "--games", 1, "--scenario", user.write(lopsided), "--save", "games")
    again = ["arena", "quick", "quick", "--games", 2, "--scenario", "games/seed-0-a-b.json", "--save"]
    assert "could replace seed-0-a-b.json" in user.is_refused(*again, "games")
    assert user.gets(*again, "others")["games"] == 2
