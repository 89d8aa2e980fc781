"""`oldensim audit`. In the duel, 50 damage kills five, and the five left counter for 10."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest


@pytest.fixture
def seeing(user, duel):
    def write(seen, action=None, **keys):
        line = {"do": "attack", "target": "Theirs", "seen": seen} | (action or {})
        return user.write(duel | {"actions": [line]} | keys)

    return write


def test_what_fits_exits_with_0(user, seeing):
    out = user.sees("audit", seeing([{"Damage": "50", "killed": 5}, 10]))
    assert out.startswith("Rules 0.82 (revision ")
    assert "content starter" in out
    assert "entry 2: the counter of theirs on ours, range 10: 10 damage" in out
    assert "Fits: the rules give all 2 entries seen.\nRules 0.81 fit it too." in out
    assert "--report" not in out


def test_an_objection_exits_with_1_and_offers_a_report(user, seeing):
    result = user.types("audit", seeing([50, 11]))
    assert (result.status, result.err) == (1, "")
    assert (
        "action 1 (attack), entry 2: the counter of theirs on ours dealt 11 in the game; the rules give 10."
        in result.out
    )
    assert "Rules 0.81 do not fit it either." in result.out
    assert "--report FILE" in result.out


def test_json_and_the_other_rule_set(user, examples):
    example = examples / "audit-reavers.toml"
    fit = user.gets("audit", example)
    assert (fit["fits"], fit["rules"], fit["content"], fit["objection"]) == (True, "0.81", "starter", None)
    assert [each.get("amount") for each in fit["accepted"]] == [None, 7093, 1840, 3990]
    result = user.types("audit", example, "--rules", "0.82", "--json")
    told = user.read(user.write(result.out))
    assert (result.status, told["other_rules"], told["accepted"]) == (1, {"0.81": True}, [])
    assert (told["objection"]["what"], told["objection"]["seen"]) == ("hint", [2217, 8867])


def test_names_are_in_the_chosen_language(user, examples):
    assert "reavers (" not in user.sees("audit", examples / "audit-reavers.toml")
    assert "reavers（" in user.sees("audit", examples / "audit-reavers.toml", "--lang", "zh")


def test_a_report_is_pinned_to_ids_and_holds_no_path(user, examples):
    user.types("audit", examples / "audit-reavers.toml", "--rules", "0.82", "--report", "report.toml")
    text = Path("report.toml").read_text(encoding="utf-8")
    report = tomllib.loads(text)
    assert (report["rules"], report["left"]["stacks"][0]["creature"]) == ("0.82", "godslayer")
    assert [report["actions"][0]["name"]] == list(report["left"]["hero"]["spells"])
    assert "\n# Objection: action 2 (attack), entry 1: " in text
    assert not [path for path in (examples, user.folder) if str(path) in text]
    assert user.types("audit", "report.toml", "--report", "again.toml").status == 1
    assert Path("again.toml").read_text(encoding="utf-8") == text


def test_a_long_entry_stays_with_its_action(user, duel, seeing):
    name = duel["left"]["stacks"][0]["id"] = "a" * 100
    user.sees("audit", seeing([{"source": name, "damage": 50}, 10]), "--report", "report.toml")
    assert [each["action"] for each in user.gets("audit", "report.toml")["accepted"]] == [1, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="no such file name")
def test_a_mods_name_stays_in_its_comment(user, seeing):
    mod = user.write("[creatures]", "odd\nround = 9\x1b.toml")
    assert "\x1b" not in user.sees("audit", seeing([50]), "--mod", mod, "--report", "report.toml")
    assert "round" not in tomllib.loads(Path("report.toml").read_text(encoding="utf-8"))


def test_a_report_replaces_no_input_and_stays_out_of_the_game(user, seeing):
    scenario, mod = seeing([50]), user.write("[creatures]", "mod.toml")
    for target in (scenario, mod):
        assert "would replace an input" in user.is_refused("audit", scenario, "--mod", mod, "--report", target)
    Path("StreamingAssets").mkdir()
    user.write("", "StreamingAssets/Core.zip")
    assert "the game's folder" in user.is_refused("audit", scenario, "--report", "StreamingAssets/report.toml")
    assert "a report is TOML" in user.is_refused("audit", scenario, "--report", "report.json")
    assert "cannot be written" in user.is_refused("audit", scenario, "--report", "nowhere/report.toml")


@pytest.mark.parametrize(
    ("seen", "action", "message"),
    [
        ([], {}, "nothing was seen"),
        ([{}], {}, "nothing was seen"),
        ([{"kills": 5}], {}, "actions[1].seen[1]: unknown key 'kills'; nearest: killed"),
        ([-1], {}, "seen[1].damage: should be greater than or equal to 0"),
        ([True], {}, "should be a number, not true"),
        ([{"range": [9, 1]}], {}, "[least, most]"),
        ([{"range": "1-2-3"}], {}, "[least, most]"),
        ([{"lucky": True, "unlucky": True}], {}, "cannot be both"),
        ([{"morale": "fine"}], {}, "unknown morale event 'fine'"),
        ([{"morale": True, "damage": 5}], {}, "an entry of its own"),
        ([{"count": 5}], {}, "with `stack`"),
        ([{"stack": "ours"}], {}, "say what was seen of the stack"),
        ([{"stack": "ours", "damage": 5}], {}, "`target` and `source`"),
        ([{"cause": "countr"}], {}, "nearest: counter"),
        ([{"target": "thiers"}], {}, "entry 1: unknown stack 'thiers'; nearest: theirs"),
        ([{"stack": "thiers", "hp": 1}], {}, "unknown stack 'thiers'"),
        ([{"stack": "thiers", "morale": False}], {}, "unknown stack 'thiers'"),
        ([{"stack": "left", "count": 10}], {}, "unknown stack 'left'; choose from: ours, theirs"),
        ([50], {"target": "thiers"}, "action 1 (attack): unknown stack 'thiers'"),
        ([50], {"to": [1, 1]}, "takes no `to`"),
        ([50], {"hover": True}, "give the hint alone"),
        ([50] * 1001, {}, "at most 1000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(user, seeing, seen, action, message):
    assert message in user.is_refused("audit", seeing(seen, action))


def test_a_hint_needs_an_action(user, duel):
    assert "hint for an action" in user.is_refused("audit", user.write(duel | {"seen": {"range": 5}}))


def test_run_and_preview_go_on_from_what_was_seen(user, examples):
    example = examples / "audit-reavers.toml"
    position = user.gets("run", example, "--script-only", "--save", "record.json")
    assert position["stacks"]["giants"]["hp"] == 27 * 1000 - 7093 - 3990
    assert user.gets("replay", "record.json")["verified"]
    assert "a record holds nothing from the real game" in user.is_refused("audit", "record.json")
    assert user.sees("preview", example)
    for command in ("run", "preview"):
        assert "`oldensim audit`" in user.is_refused(command, example, "--rules", "0.82")


@pytest.mark.parametrize(("name", "follows"), [("reavers-strike-twice", False), ("audit-reavers", True)])
def test_only_a_scenario_with_seen_imports_the_follower(examples, name, follows):
    code = "import sys, oldensim; oldensim.load(sys.argv[1]); print('oldensim.records.following' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, examples / f"{name}.toml"], capture_output=True, check=True)
    assert done.stdout.decode().strip() == str(follows)
