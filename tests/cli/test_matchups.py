import csv
from pathlib import Path

import pytest
from bots import BOTS

from oldensim.lab.workers import Workers

# Twins strike first when they attack. Any of the three kills any stack at a blow, but the dummy never strikes.
MOD = """
[abilities.bolt]
delivery = "shot"
effects = [{ do = "damage" }]

[creatures]
twin = { gold = 300, attacks = ["bolt"], stats = { hp = 1, min_damage = 99, max_damage = 99, initiative = 5 } }
"=twin" = { gold = 70, attacks = ["bolt"], stats = { hp = 1, min_damage = 99, max_damage = 99, initiative = 5 } }
dummy = { gold = 100, stats = { hp = 1 } }
"""


@pytest.fixture
def three(user):
    return ["matchups", "twin", "=twin", "dummy", "--mod", user.write(MOD, "mod.toml"), "-n", 4, "--gold", 1000]


def test_costs_are_equal_and_sides_are_swapped(user, three):
    data = user.gets(*three, "--csv", "pairs.csv")
    pairs = {(each["creature"], each["enemy"]): each for each in data["pairs"]}
    twins, rout = pairs["twin", "=twin"], pairs["dummy", "twin"]
    assert (twins["count"], twins["enemy_count"]) == (3, round(900 / 70))
    assert (twins["wins"], twins["losses"], twins["lost"]) == (2, 2, 0.5)
    assert (rout["score"], rout["lost"], rout["enemy_lost"], pairs["twin", "dummy"]["score"]) == (0, 1, 0, 1)
    assert (data["battles"], [each["score"] for each in data["ranking"]]) == (3 * 4, [0.75, 0.75, 0])
    with open("pairs.csv", newline="") as file:
        first, *others = csv.DictReader(file)
    assert (first["enemy"], first["wins"], len(others)) == ("'=twin", "2", 5)


def test_the_table_has_a_line_for_each_pair_or_a_grid(user, three):
    assert ["3", "twin", "9", "dummy", "100%"] in [line.split()[:5] for line in user.sees(*three).splitlines()]
    grid = [line.split() for line in user.sees(*three, "Skeleton").splitlines()]
    assert ["4", "dummy", "0", "0", "0", "0", "-"] in grid


def test_creatures_are_chosen_by_faction_and_tier(user):
    def chosen(*options):
        return {each["creature"] for each in user.gets("matchups", *options, "--against", "Lich", "-n", 2)["ranking"]}

    first, temple = chosen(), chosen("--faction", "temple")
    assert first == chosen("--tier", 1) != temple
    assert len(first & temple) == 1
    assert chosen("--faction", "human", "--tier", 1) == first & temple
    assert chosen("--faction", "圣殿", "--tier", 1, "--lang", "zh") == first & temple


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["Lich"], "takes two creatures"),
        (["Lich", "Cavalri"], "nearest: Cavalry"),
        (["Lich", "plain"], "has no price"),
        (["--faction", "Tempel"], "nearest: Temple"),
        (["--tier", 9], "at tier 9"),
        (["-n", 3], "should be even"),
        (["--gold", 0], "gold: should be 1 to"),
        (["--stacks", 8], "stacks: should be 1 to 7"),
        (["Lich", "Cavalry", "--agent", f"{BOTS}:straying", "--workers", 1], "with --seed 0: agent"),
    ],
)
def test_bad_input_is_refused(user, options, message):
    assert message in user.is_refused("matchups", *options)


def test_a_slow_agent_gets_short_jobs_and_a_pair_counts_only_when_whole(user, three, monkeypatch):
    def cut_short(self, function, jobs, timeout, **_):
        assert timeout == 2 * 120
        for _ in range(allowed):
            yield function(next(jobs))
        raise KeyboardInterrupt

    monkeypatch.setattr(Workers, "map", cut_short)
    Path("pairs.csv").write_text("old")
    for allowed, words in (1, "No pair finished"), (3, "1 of 3 pairs"):
        result = user.types(*three, "--agent", f"{BOTS}:Once", "--csv", "pairs.csv")
        assert result.status == 130
        assert words in result.out
        assert (Path("pairs.csv").read_text() == "old") == (allowed == 1)
