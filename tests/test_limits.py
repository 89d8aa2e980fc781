"""docs/limits.md says what the code does, and past a limit the refusal takes little memory and time."""

import json
import re
from pathlib import Path

import pytest
from capped import COMMAND, capped
from little_game import files as little_files
from little_game import zipped

import oldensim
from oldensim.agents import players
from oldensim.analysis import odds
from oldensim.content import files, packs
from oldensim.content.game import roots
from oldensim.content.schema import base
from oldensim.engine import resolution, state, statuses, turns
from oldensim.engine.effects import enchanting
from oldensim.lab import limits, matchups, workers
from oldensim.lab.advising import run as advising
from oldensim.lab.contest import arena
from oldensim.lab.hosting import shelf
from oldensim.lab.optimising import run as optimising
from oldensim.lab.simulating import batches, changes, subjects
from oldensim.records import forms, seen, typed, typed_actions
from oldensim.web import guard
from oldensim.web.api import audits, battles, jobs, setups
from oldensim.web.jobs import office

MIB = 2**20


def constants():
    return {
        "A JSON file, in MiB": files.MAX_BYTES / MIB,
        "A TOML file, in MiB": files.MAX_TOML_BYTES / MIB,
        "Nesting": files.MAX_DEPTH,
        "Tables and lists in a file": files.MAX_BRACKETS,
        "Actions in a script, in a record, or in all the lines of a battle": forms.MAX_ACTIONS,
        "Entries in one `seen`": seen.MAX_SEEN,
        "Held results of one kind in `dice.first`": forms.MAX_RESULTS,
        "Items in any other list or table of a scenario": forms.MAX_ITEMS,
        "Characters in a scenario's name or id": forms.MAX_NAME,
        "Characters in a pack's id": packs.MAX_ID,
        "Stacks in an army": forms.MAX_ARMY,
        "Stacks that a side is stated with, summons included": forms.MAX_STACKS,
        "Creatures in a stack": state.MAX_COUNT,
        "A stat, an amount or a power": base.MAX_NUMBER,
        "A share, either side of 0": base.MAX_SHARE,
        "Rounds": forms.MAX_ROUNDS,
        "Stacks in a battle, the dead included": state.MAX_PIECES - len(state.SIDES),
        "Statuses on a piece": statuses.MAX_STATUSES,
        "Layers of a status": statuses.MAX_LAYERS,
        "Triggers within triggers": resolution.MAX_DEPTH,
        "Abilities and triggers in a step": resolution.MAX_USES,
        "Effects in a step, one for each recipient": state.MAX_EFFECTS,
        "Turns that one `tick` brings forward": enchanting.MAX_TICKS,
        "Actions in a round, after which the battle is `truncated`": turns.MAX_STEPS,
        "Files in an archive": roots.MAX_FILES,
        "An archive, packed or unpacked, in MiB": roots.MAX_UNPACKED / MIB,
        "One unpacked file, in MiB": roots.MAX_FILE / MIB,
        "Characters in an army, a hero or an action": typed._MAX_TEXT,
        "Characters in one of its names": typed._MAX_PART,
        "Words in an action": typed_actions._MAX_WORDS,
        "Characters in a variant's changes": changes._MAX_LENGTH,
        "Battles of `simulate`": batches.MAX_BATTLES,
        "Variants of a simulation, the original included": subjects.MAX_VARIANTS,
        "Battles of `matchups` for a pair": matchups.MAX_BATTLES,
        "Gold of a side in `matchups`": matchups.MAX_GOLD,
        "Battles of `advise` for an action": advising.MAX_SAMPLES,
        "Battles of `optimise`": optimising.MAX_BATTLES,
        "Games of `arena`": arena.MAX_GAMES,
        "Samples for the odds": odds.MAX_SAMPLES,
        "Simulated actions of `search@N`": players.MAX_BUDGET,
        "Seconds of a run": limits.MAX_SECONDS,
        "Workers": workers.MAX_WORKERS,
        "Kept battles": shelf.MAX_BOUTS,
        "Kept heroes and armies": shelf.MAX_NAMED,
        "A request, other than a file to open, in MiB": guard.MAX_REQUEST / MIB,
        "A scenario to write as TOML, in KiB of JSON": setups.MAX_EXPORT / 2**10,
        "Agents' actions in answer to one request": battles.MAX_REPLIES,
        "Samples for a request's odds": battles.MAX_SAMPLES,
        "Actions that the page compares with the game": audits.MAX_SCRIPT,
        "Entries that the page compares with the game": audits.MAX_ENTRIES,
        "Jobs running at once": office.MAX_RUNNING,
        "Finished jobs that are remembered": office.MAX_FINISHED,
        "Battles of a job": jobs.MAX_BATTLES,
        "Seconds of a job": office.MAX_SECONDS,
        "Seconds before a job that nobody asks about is cancelled": office.UNWATCHED_SECONDS,
    }


def test_the_page_has_the_numbers_of_the_code():
    page = (Path(__file__).parents[1] / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| ([\d,]+) \|", page, re.MULTILINE)
    assert {limit: int(value.replace(",", "")) for limit, value in rows} == constants()


def duel(stack=None, **keys):
    return {"left": {"stacks": [{"count": 1} | (stack or {})]}, "right": {"stacks": [{"count": 1}]}} | keys


def record(**keys):
    return oldensim.load(duel(), seed=1).record() | keys


def keys(count, value=0):
    return dict.fromkeys(map(str, range(count)), value)


PAST = {
    "size": (lambda: "{" + " " * 64 * MIB, "larger than the limit of 64 MiB"),
    "nesting": (lambda: '{"a":' * 10**6, "nested more than 40 deep"),
    "brackets": (lambda: '{"a":[' + "[]," * 20_000_000 + "0]}", "more than 4,000,000 tables and lists"),
    "key": (lambda: '{"' + "㍿" * 10**7 + '": 1}', "unknown key '㍿"),
    "script": (lambda: duel(actions=[{"do": "skip"}] * 100_001), "actions: should have at most 100000 items"),
    "steps": (lambda: record(steps=[{"action": {}, "events": [], "draws": 0, "checksum": ""}] * 100_001), "100000"),
    "a record's keys": (lambda: record(**keys(500_000)), "unknown key '0'"),
    "a pack's rows": (lambda: record(definitions={"statuses": keys(500_000)}), "statuses.0: should be a table"),
    "a pack's list": (lambda: record(definitions={"statuses": {"x": {"modifiers": [0] * 10**6}}}), "modifiers[1]"),
    "seen": (lambda: duel(seen=[1] * 10**6), "seen: should have at most 1000 items"),
    "stacks": (lambda: duel(left={"stacks": [{}] * 10**6}), "should have at most 50 items"),
    "split": (lambda: duel({"count": 10**6, "split": 10**6}), "less than or equal to 7"),
    "count": (lambda: duel({"count": 10**6 + 1}), "less than or equal to 1000000,"),
    "stat": (lambda: duel({"stats": {"hp": 10**4000}}), "less than or equal to 1000000000"),
    "rounds": (lambda: duel(round_limit=10**18), "less than or equal to 1000,"),
}


def refusal(*arguments):
    """The caps are many times what a refusal needs, and far less than what reading on would."""
    done = capped(COMMAND, *arguments, AS=800 * MIB, CPU=20)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), done.stderr[-500:]
    return done.stderr


@pytest.mark.parametrize("case", PAST)
def test_a_file_past_a_limit_is_refused_under_a_cap(case, tmp_path):
    make, message = PAST[case]
    content = make()
    (tmp_path / "big.json").write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    assert message in refusal("run", tmp_path / "big.json")


def test_a_file_with_no_end_is_refused_under_a_cap():
    assert "larger than the limit of 64 MiB" in refusal("run", "/dev/zero")


@pytest.mark.parametrize(("count", "size", "message"), [(50_001, 0, "50,000"), (1, 33 * MIB, "32 MiB")])
def test_an_archive_past_a_limit_is_refused_under_a_cap(count, size, message, tmp_path):
    zipped(tmp_path / "Core.zip", little_files() | {f"DB/{number}.json": bytes(size) for number in range(count)})
    assert message in refusal("game", "check", "--game", tmp_path / "Core.zip")


def test_typed_text_past_a_limit_is_refused_under_a_cap():
    assert "longer than 5,000 characters" in refusal("duel", "1 " * 50_000, "1 Reaver")
