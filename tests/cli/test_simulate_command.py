import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from bots import BOTS
from loopback import wait_until

FUSSY = """
from oldensim import agent

class Bot:
    def act(self, view, rng):
        if rng.random() < 0.05:
            raise ValueError("unlucky")
        return agent("quick").act(view, rng)
"""


def rows(name):
    with open(name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def close(user, duel):
    """Either may win."""
    duel["left"]["stacks"][0]["stats"]["damage"] = [0, 4]
    return user.write(duel)


def test_the_report_says_who_played_and_what_it_cost(user, examples):
    command = "simulate", examples / "unknown-guards.toml", "-n", 10, "--vary", "rules=0.81"
    text = user.sees(*command)
    for part in ("hasty against guards (approximate)", "10 battles.", "Worst case", "On the same seeds", "30-50", "##"):
        assert part in text
    text = user.sees(*command, "--lang", "zh")
    assert "hasty 对 guards（近似）" in text
    assert "Swordsman" not in text


def test_the_worst_and_the_typical_record_match_their_rows(user, close):
    saving = ["--csv", "rows.csv", "--save-worst", "worst.json", "--save-typical", "typical.json"]
    data = user.gets("simulate", close, "-n", 31, *saving)
    table = rows("rows.csv")
    assert 0 < data["wins"]["left"] == sum(row["outcome"] == "left" for row in table) < 31
    assert sum(times for *_, times in data["gold"]["left"]["histogram"]) == 31
    for kind in ("worst", "typical"):
        row, position = table[data[kind] - 1], user.gets("run", f"{kind}.json")
        assert user.gets("replay", f"{kind}.json")["steps"] == int(row["actions"])
        assert [10 - position["stacks"][id]["count"] for id in ("ours", "theirs")] == [
            int(row[f"lost:{id}"]) for id in ("ours", "theirs")
        ]
    worst, typical = table[data["worst"] - 1], table[data["typical"] - 1]
    assert (worst["outcome"], int(worst["lost:theirs"])) == ("right", min(int(row["lost:theirs"]) for row in table))
    winner = max(data["wins"], key=data["wins"].get)
    costs = sorted(int(row[f"{winner}_gold_lost"]) for row in table if row["outcome"] == winner)
    assert (typical["outcome"], int(typical[f"{winner}_gold_lost"])) == (winner, costs[(len(costs) - 1) // 2])


def test_names_stay_text_in_a_spreadsheet(user, duel):
    duel["left"]["stacks"][0]["id"] = "=1+1"
    user.sees("simulate", user.write(duel, "=2+2.json"), "-n", 1, "--csv", "rows.csv")
    (row,) = rows("rows.csv")
    assert (row["variant"], row["start:=1+1"]) == ("'=2+2.json", "10")


def test_a_failing_agent_leaves_the_finished_battles_and_a_way_to_repeat_it(user, close):
    agents = ["--agents", f"{user.write(FUSSY, 'fussy.py')}:Bot,quick"]
    result = user.types("simulate", close, "-n", 1000, *agents, "--csv", "rows.csv", "--json")
    again = re.search(r"raised ValueError: unlucky .* give (--seed 1 --battle (\d+))$", result.err)
    assert result.status == 2
    assert json.loads(result.out)["battles"] == len(rows("rows.csv")) == int(again[2]) - 1 > 0
    assert user.types("simulate", close, *agents, *again[1].split()).err == result.err


@pytest.mark.parametrize(("bot", "cause"), [("straying", "returned the illegal"), ("sleeping", "no result in 0.3 s")])
def test_an_agent_that_fails_at_once_changes_no_file(user, close, bot, cause):
    options = ["--agents", f"{BOTS}:{bot}", "--workers", 1, "--csv", user.write("old", "rows.csv")]
    message = user.is_refused("simulate", close, "-n", 5, *options, *["--timeout", 0.3] * (bot == "sleeping"))
    assert cause in message
    assert "--seed 1 --battle 1" in message


def test_ctrl_c_on_a_terminal_shows_the_bar_and_reports_what_has_finished(user, close):
    terminal, screen = os.openpty()
    command = [sys.executable, "-m", "oldensim", "simulate", close, "-n", "100000000", "--workers", "2", "--json"]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(
        [*command, "--csv", "rows.csv"], stdout=subprocess.PIPE, stderr=screen, start_new_session=True, env=env
    ) as process:
        try:
            wait_until(lambda: b"battles, left wins" in os.read(terminal, 65536))
            os.killpg(process.pid, signal.SIGINT)
            out, _ = process.communicate(timeout=60)
        finally:
            process.kill()
            os.close(terminal)
            os.close(screen)
    data = json.loads(out)
    assert (process.returncode, data["stopped"]) == (130, "interrupted")
    assert data["battles"] == len(rows("rows.csv")) > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-n", 0], "n: should be 1 to"),
        (["--seconds", "nan"], "seconds: should be more than 0"),
        (["--timeout", -1], "timeout: should be more than 0"),
        (["--seed", -1], "seed"),
        (["--battle", 2, "-n", 5], "plays that one alone"),
        (["--workers", 0], "workers: should be 1 to"),
        (["--agents", "quikc"], "nearest: quick"),
        (["--lang", "xx"], "no names in 'xx'"),
        (["missing.toml"], "missing.toml: cannot be read"),
        (["--csv", "battle.json"], "it would replace an input"),
        (["--csv", "out", "--save-worst", "out"], "it would replace another output"),
        (["--save-typical", "nowhere/typical.json"], "its folder is missing"),
        (["--vary", "ours"], "write KEY=VALUE"),
        (["--vary", "ours=3"], "as in ours.count"),
        (["--vary", "our.count=3"], "nearest: ours"),
        (["--vary", "ours.cuont=3"], "nearest: count"),
        (["--vary", "left.stacks[2].count=3"], "Items count from 1"),
        (["--vary", "left.stacks.count=3"], "leads nowhere"),
        (["--vary", "left=3; ours.count=1"], "unknown stack or key 'ours'"),
        (["--vary", "ours.count+=many"], "takes a number for a number"),
        (["--vary", "left.hero.spells-=Haste"], "not listed"),
        (["--vary", "seed=2"], "the same seeds"),
        (["--vary", "rules=0.7"], "unknown rule set"),
        (["--vary", "right.stacks+={count=9, split=[1, 7]}"], "at most 7 stacks, not 8"),
        (["--vary", "rules=0.81"] * 12, "1 to 12 scenarios"),
    ],
)
def test_bad_input_is_refused(user, close, options, message):
    assert message in user.is_refused("simulate", close, *options)


def test_a_finished_battle_is_refused_and_a_record_cannot_be_varied(user, close):
    user.sees("run", close, "--save", "over.json")
    assert "already over" in user.is_refused("simulate", "over.json")
    user.sees("run", close, "--script-only", "--save", "begun.json")
    assert "cannot be changed" in user.is_refused("simulate", "begun.json", "--vary", "rules=0.81")


def test_an_agent_in_a_script_with_no_main_guard_is_played(user, close):
    script = (
        FUSSY.replace("0.05", "0")
        + f"\nimport oldensim\nprint(oldensim.simulate({close!r}, n=3, agents='__main__:Bot').battles)"
    )
    assert subprocess.check_output([sys.executable, Path(user.write(script, "script.py"))], text=True) == "3\n"


def test_a_number_is_read_as_people_write_it(user, duel):
    for typed in "1,200", "1_200", "1.2e3":
        assert user.gets("simulate", user.write(duel), "--battle", typed)["worst"] == 1200
    for typed in "1.200", "1,2", "1.25e1", "many":
        result = user.types("simulate", user.write(duel), "-n", typed)
        assert result.status == 2
        assert "should be a whole number" in result.err


def test_large_figures_are_not_broken_over_lines(user):
    stacks = [{"creature": "Angel", "count": 1_000_000, "stats": {"hp": 1, "damage": 0}}]
    slayers = [{"creature": "Angel", "count": 1_000_000, "stats": {"damage": 1000}}]
    path = user.write({"left": {"stacks": stacks}, "right": {"stacks": slayers}})
    gold = 1_000_000 * user.gets("simulate", path, "-n", 1)["stacks"][0]["price"]
    lines = [line.split() for line in user.sees("simulate", path, "-n", 1).splitlines()]
    assert ["In", "gold", *[f"{gold:,}"] * 5] in lines


def test_no_output_replaces_an_agent(user, duel):
    Path("own_bot.py").write_text(FUSSY)
    for name in "own_bot.py:Bot", "own_bot:Bot":
        for command in ["simulate", user.write(duel), "--agents"], ["matchups", "--agent"]:
            assert "would replace an input" in user.is_refused(*command, name, "--csv", "own_bot.py")


def test_a_variant_adds_to_a_range_but_not_to_what_is_left_out(user, examples):
    varying = ["simulate", examples / "unknown-guards.toml", "-n", 1, "--vary"]
    guards = user.gets(*varying, "guards.count+=5")["variants"][0]["worst_case"]["stacks"][-1]
    assert guards["start"] == [50 + 5, 50 + 5]
    assert "states no number there" in user.is_refused(*varying, "left.hero.spell_power+=2")
