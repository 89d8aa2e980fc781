"""With Chinese spoken, what a player reads is Chinese, what is typed back is understood, and no file changes."""

import re
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len

import oldensim
from oldensim.analysis import options
from oldensim.analysis.wording import Teller
from oldensim.errors import BadInput
from oldensim.lab.armies import Recruiter
from oldensim.records.loading import start_scenario
from oldensim.records.telling import Narrator
from oldensim.speech import language, speaking

EXAMPLES = Path(__file__).parent.parent / "examples"
# Marks on the board, ids, and what is to be typed as it stands.
NOT_WORDS = re.compile(r"\b[LR]\d+|\w*[a-z][_.][\w.]+|`.*?`|--[a-z-]+( [A-Z]+)?|\dk|\dM", re.ASCII)
HEADING = {"starter", "OLDENSIM", "GAME"}


def english(text, allowed=()):
    return set(re.findall(r"[A-Za-z]{2,}", NOT_WORDS.sub("", text))) - set(allowed)


def plain(hp, **keys):
    return {"count": 3, "stats": {"hp": hp, "damage": 4}} | keys


def duel(**keys):
    left, right = plain(10, id="甲", at=[4, 5]), plain(10, id="乙", at=[5, 5], turn="done")
    return {
        "dice": {"luck": "never", "morale": "never"},
        "left": {"stacks": [left]},
        "right": {"stacks": [right]},
    } | keys


def drawn(game, seed):
    """Every other one is a siege."""
    scenario = Recruiter(game.pack).even(seed)
    if seed % 2:
        del scenario["arena"]
        scenario["siege"] = {"faction": sorted(game.pack.towns)[seed // 2 % 6], "fortification": 3}
    return start_scenario(scenario, game.pack, game.label)


def some_action(battle, rng):
    """Each verb is as likely as another, or nearly all would be moves."""
    legal = battle.legal_actions()
    by_verb = {action.do: action for action in (legal[rng.randrange(len(legal))] for _ in range(30))}
    return rng.choice(list(by_verb.values()))


@pytest.mark.parametrize("seed", range(8))
def test_a_whole_battle_is_told_in_chinese(game, seed):
    battle, rng = drawn(game, seed), Random(seed)
    while battle.outcome is None and battle.round < 12:
        battle.apply(some_action(battle, rng))
    with speaking("zh"):
        narrator = Narrator(battle.start.head(), "zh")
        told = [narrator.circumstances(), *filter(None, map(narrator.tell, battle.events()))]
    assert len(told) > 50
    assert [sentence for sentence in told if english(sentence)] == []


@pytest.mark.parametrize(
    ("site", "keys", "words"),
    [
        ("dragon_utopia", {"difficulty": "deadly", "terrain": "Lava"}, ["难度致命", "熔岩地形"]),
        ("vanguard", {}, ["先锋营地"]),
    ],
)
def test_a_place_that_the_game_does_not_name_is_told_in_chinese(game, site, keys, words):
    battle = start_scenario({"left": {"stacks": [plain(10)]}, "right": {"guards": site}} | keys, game.pack, game.label)
    with speaking("zh"):
        place = Narrator(battle.start.head(), "zh").circumstances()
    assert english(place) == set()
    assert [word for word in words if word not in place] == []


@pytest.mark.parametrize("seed", range(4))
def test_previews_are_chinese_and_their_actions_can_be_typed_back(game, seed):
    battle, rng, checked = drawn(game, seed), Random(seed), 0
    with speaking("zh"):
        while battle.outcome is None and checked < 25:
            action, view = some_action(battle, rng), battle.view(battle.to_act)
            if view.round and not action.more and view.state.picking is None:
                teller, exchange = Teller(view, "zh"), options.exchange(view, action, 10)
                words = teller.action(action)
                assert options.picked(view, words) == action, words
                told = [words, teller.stack(view.active), *teller.remarks(exchange), *teller.run(exchange.preview.low)]
                assert [each for each in [*told, *exchange.preview.assumes.values()] if english(each)] == []
                checked += 1
            battle.apply(action)
    assert checked > 5


def test_a_strike_and_its_counter_in_words(user):
    scenario = user.write(duel(actions=[{"do": "attack", "target": "乙"}]))
    told = user.sees("run", scenario, "--script-only", "--lang", "zh")
    # Three deal 4 each, which kills one of 10 HP, and the two that are left answer.
    assert "甲 L1 攻击乙 R1，造成 12 点伤害：阵亡 1，剩余 2\n" in told
    assert "乙 R1 反击甲 L1，造成 8 点伤害：无阵亡，剩余 3\n" in told


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("攻击乙", "attack R1"),
        ("从［4，5］攻击乙R1", "attack R1 from [4, 5]"),
        ("攻击 R1，从 [4, 5]", "attack R1 from [4, 5]"),
        ("移动到3,5", "move to [3, 5]"),
        ("等待", "wait"),
    ],
)
def test_an_action_is_understood_in_either_language(typed, meant):
    view = oldensim.load(duel()).view("left")
    assert options.picked(view, typed) == options.picked(view, meant)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"round": 0}, "round：应不小于 1，而不是 0"),
        ({"rules": "0.8"}, "rules：未知的规则版本 '0.8'；最接近的有：0.82、0.81"),
        ({"actions": [{"do": "move", "to": [5, 5]}]}, "第 1 个动作（move）：[5, 5] 已被占据"),
    ],
)
def test_a_refusal_is_chinese(keys, message):
    with speaking("zh"), pytest.raises(BadInput) as refusal:
        oldensim.load(duel(**keys))
    assert str(refusal.value) == message


def test_a_duel_explains_a_target_out_of_reach_in_either_language(user):
    command = "duel", "10 Swordsman", "10 Swordsman", "--distance", 12
    assert "the distance is 12" in user.is_refused(*command)
    assert "距离为 12" in user.is_refused(*command, "--lang", "中文")


def test_an_unknown_outcome_has_names_in_chinese_and_keeps_its_english_reason():
    battle = oldensim.load(EXAMPLES / "all-for-one-broken.toml")
    view = battle.view("left")
    with speaking("zh"):
        unknown = next(filter(None, (oldensim.preview(view, each).unknown for each in battle.legal_actions())))
        assert unknown.to_json()["reason"].startswith(f"the damage to {unknown.target} reads")
        teller = Teller(view, "zh")
        assert teller.unknown(unknown).startswith(f"对 {teller.narrator.who(unknown.target)} 的伤害取决于")
        assert english(teller.unknown(unknown), [unknown.piece]) == set()


@pytest.mark.parametrize(
    "command",
    [
        ["run", "--agents", "quick"],
        ["preview", "-n", 10],
        ["preview", "-n", 10, "--pick", 1],
        ["simulate", "-n", 4, "--workers", 1, "--agents", "quick"],
        ["advise", "-n", 2, "--workers", 1, "--agents", "quick"],
    ],
)
def test_a_command_speaks_chinese(user, command):
    told = user.sees(command[0], user.write(duel()), *command[1:], "--lang", "zh")
    assert english(told, {*HEADING, "quick", "search", "AI"}) == set()


def test_the_language_ends_with_its_command(user):
    assert user.types("run", "x.toml", "--lang", "zh", "--seed", "many").status == 2
    assert language() == "en"


def test_a_table_stays_aligned(user):
    told = user.sees("matchups", "Swordsman", "Griffin", "-n", 2, "--workers", 1, "--lang", "zh")
    table = told.split("\n\n")[1].splitlines()
    assert len(table) == 3
    assert len(set(map(cell_len, table))) == 1


def test_an_audit_is_chinese_and_its_report_is_not(user):
    scenario = user.write(duel(actions=[{"do": "attack", "target": "乙", "seen": [{"damage": 13}]}]))
    told = user.types("audit", scenario, "--report", "zh.toml", "--lang", "zh").out
    assert "不符：第 1 个动作（attack），第 1 条：甲对乙的攻击在游戏中造成 13 点伤害；规则得出 12" in told
    findings = [line for line in told.splitlines() if not line.startswith("    ")]  # those quote the ledger
    assert english("\n".join(findings), {*HEADING, "attack", "dice"}) == set()
    user.types("audit", scenario, "--report", "en.toml")
    assert (user.folder / "zh.toml").read_bytes() == (user.folder / "en.toml").read_bytes()


def test_what_is_saved_does_not_depend_on_the_language(user):
    scenario = EXAMPLES / "unknown-guards.toml"
    for code in ("en", "zh"):
        user.sees("run", scenario, "--save", f"{code}.json", "--lang", code)
        user.sees("simulate", scenario, "-n", 2, "--workers", 1, "--csv", f"{code}.csv", "--lang", code)
    for suffix in ("json", "csv"):
        assert (user.folder / f"zh.{suffix}").read_bytes() == (user.folder / f"en.{suffix}").read_bytes()


def test_one_simulation_gives_its_notes_in_each_language():
    result = oldensim.simulate(EXAMPLES / "unknown-guards.toml", n=2, workers=1)
    with speaking("zh"):
        assert "生物数量" in result.to_json()["notes"]["drawn"]
    assert "the number of creatures" in result.to_json()["notes"]["drawn"]


def test_a_spell_with_a_stack_and_a_hex_can_be_typed_back():
    scenario = duel(tactics=False)
    scenario["left"]["hero"] = {"knowledge": 9, "spell_power": 9, "spells": {"Mirror Copy": 4}}
    scenario["left"]["stacks"][0]["creature"] = "Swordsman"
    view = oldensim.load(scenario).view("left")
    with speaking("zh"):
        words = Teller(view, "zh").action(whole := options.picked(view, "cast Mirror Copy on L1 to [3, 5]"))
    assert words.startswith("对剑士 L1 施放")
    assert options.picked(view, words) == whole


def test_a_placement_can_be_considered_in_the_words_that_advice_gives_it(user):
    scenario = duel(tactics=True)
    scenario["left"] = {"hero": {"skills": {"Tactics": 1}}, "stacks": [plain(10, id="甲")]}
    words = "将甲 L1 部署到 [1, 2]"
    flags = "-n", 1, "--workers", 1, "--agents", "quick", "--consider", words, "--lang", "zh"
    advice = user.gets("advise", user.write(scenario), *flags)
    assert [each["words"] for each in advice["options"] if each["considered"]] == [words]
