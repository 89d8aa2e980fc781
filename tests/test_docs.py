"""The manual's examples run, and its tables miss nothing."""

import dataclasses
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import typing
from pathlib import Path

import pytest
import typer.main
from webbed import Site

import oldensim
from oldensim.cli import app_of
from oldensim.content.packs import starter
from oldensim.content.schema import abilities, definitions, effects, modifiers, selection, stats
from oldensim.engine.actions import VERBS
from oldensim.records import forms, scenario

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md")), "examples/README.md"]


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text(page), re.MULTILINE | re.DOTALL)


def prose(page):
    return re.sub(r"^```.*?^```$", "", text(page), flags=re.MULTILINE | re.DOTALL)


def missing(page, words):
    """Those that the page's prose and tables never quote."""
    words = set(words)
    assert words
    return words - {word for span in re.findall(r"`(.*?)`", prose(page)) for word in re.findall(r"[\w./-]+", span)}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", [page for page in [*PAGES, "README.md"] if blocks(page, "python")])
def test_python_blocks_run_in_order(page):
    scope = {}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), scope)


@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")])
def test_commands_run_in_order(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line)
        assert program == "oldensim"
        done = subprocess.run([sys.executable, "-m", "oldensim", *arguments], capture_output=True, check=False)
        assert (done.returncode, done.stderr) == (0, b""), line


@pytest.mark.parametrize("number", range(len(blocks("docs/scenarios.md", "toml"))))
def test_scenario_blocks_load(number):
    assert oldensim.load(tomllib.loads(blocks("docs/scenarios.md", "toml")[number]), seed=1).outcome is None


def test_pack_blocks_do_what_they_say(tmp_path):
    spiny = 'creatures.hedgehog = { stats = { hp = 1000, attack = 8 }, passives = ["thorns"] }'
    mods = []
    for number, block in enumerate([*blocks("docs/packs.md", "toml"), spiny]):
        mods.append(tmp_path / f"{number}.toml")
        mods[-1].write_text(block, encoding="utf-8")
    fox = {"count": 1, "at": [5, 3], "stats": {"hp": 100, "damage": 50, "initiative": 5}}
    duel = {
        "left": {"hero": {"spell_power": 5, "knowledge": 1, "spells": ["Frostbite"]}, "stacks": [fox]},
        "right": {"stacks": [{"creature": "hedgehog", "count": 1, "at": [6, 3]}]},
        "actions": [{"do": "cast", "name": "Frostbite", "at": [6, 3]}, {"do": "attack", "at": [6, 3]}],
    }
    battle = oldensim.load(duel, mods=mods)
    assert [event["amount"] for event in battle.events() if event["type"] == "damage"] == [30 + 8 * 5, 50, 50 // 5]
    assert battle.to_json()["stacks"]["right_1"]["stats"]["attack"] == 8 * 0.75


def test_every_scenario_key_is_described():
    tables = [table for table in scenario.Table.__subclasses__() if table.__module__ == scenario.__name__]
    keys = [field.alias or name for table in tables for name, field in table.model_fields.items()]
    assert not missing("docs/scenarios.md", [*keys, *VERBS, *forms.ROLLS, *forms.CHECKS])


def test_every_pack_key_is_described():
    modules = abilities, definitions, effects, modifiers, selection
    classes = [each for module in modules for each in vars(module).values() if isinstance(each, type)]
    classes = [each for each in classes if each.__module__.startswith("oldensim.")]
    fields = [field for each in classes if dataclasses.is_dataclass(each) for field in dataclasses.fields(each)]
    assert not missing("docs/packs.md", {field.name for field in fields if field.init} - {"id"})


def test_every_effect_has_a_row():
    table = text("docs/packs.md").partition("\n## Effects")[2].partition("\n## ")[0]
    kinds = [kind.__name__.lower() for kind in typing.get_args(effects.AnyEffect)]
    assert re.findall(r"^\| `(\w+)`", table, re.MULTILINE) == ["do", *kinds]


def test_every_stat_flag_moment_and_basis_is_described():
    assert not missing(
        "docs/packs.md", [*stats.STATS, *stats.FLAGS, *modifiers.MOMENTS, *typing.get_args(effects.Basis)]
    )


def test_the_starter_pack_is_listed():
    pack, listing = starter(), text("docs/packs.md").partition("## Your own pack")[0]
    tables = pack.creatures, pack.spells, pack.skills, pack.subskills, pack.artifacts
    names = {row.names["en"] for table in tables for row in table.values() if row.id != "plain"}
    assert not names - {name.strip() for name in re.split(r"[,;:|]", listing)}


def test_every_option_is_described():
    commands = typer.main.get_command(app_of()).commands
    options = [name for command in commands.values() for option in command.params for name in option.opts]
    assert not missing("docs/commands.md", [*commands, *(name for name in options if name.startswith("--"))])


def test_the_table_of_events_fits_the_examples():
    table = text("docs/commands.md").partition("### Events")[2].partition("| Field of")[0]
    fields = {}
    for kinds, keys in re.findall(r"^\| (`.*?) \| (.*?) \|", table, re.MULTILINE):
        fields |= dict.fromkeys(re.findall(r"\w+", kinds), frozenset(["type", *re.findall(r"\w+", keys)]))
    for path in (ROOT / "examples").glob("*.toml"):
        battle = oldensim.load(path, seed=1, mods=list((ROOT / "examples" / "mods").glob("*.toml")))
        position = battle.to_json()
        assert not missing("docs/commands.md", [*position, *next(iter(position["stacks"].values()))])
        for event in battle.events() + oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("quick")):
            assert event.keys() == fields[event["type"]]


@pytest.mark.parametrize("page", ["examples/README.md", "docs/examples.zh.md"])
def test_every_example_is_indexed(page):
    examples = [*(ROOT / "examples").glob("*.toml"), *(ROOT / "examples/game").glob("*.toml")]
    assert [path.name for path in examples if f"{path.name})" not in text(page)] == []


def test_the_bot_plays_through_a_real_server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    scope, site = {}, Site(tmp_path)
    try:
        exec(blocks("docs/playing.md", "python")[0], scope)
        assert scope["play_one"](site.address) in ("left", "right")
    finally:
        site.stop()


def test_every_public_name_is_described():
    assert not missing("docs/python.md", oldensim.__all__)


def test_every_record_key_is_described():
    record = oldensim.load(ROOT / "examples" / "reavers-strike-twice.toml").record()
    assert not missing("docs/records.md", [*record, *record["rules"], *record["steps"][0], *record["end"]])


def test_every_engine_module_is_described():
    modules = {path.name for path in (ROOT / "src" / "oldensim" / "engine").glob("*.py")}
    assert not missing("docs/architecture.md", modules - {"__init__.py"})


@pytest.mark.parametrize("page", [*PAGES, "README.md", "README.zh.md"])
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(page)):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], f"{file}#{anchor}"
