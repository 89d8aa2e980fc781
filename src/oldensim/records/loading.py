"""Opening a scenario or a record as a battle."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from oldensim.content.catalog import Content, load_content
from oldensim.content.files import read_table
from oldensim.content.game.finding import find_game
from oldensim.content.names import Words, fold
from oldensim.content.packs import damage_tags, ready
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.selection import STACK
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, located
from oldensim.records.battle import Battle
from oldensim.records.opening import open_battle
from oldensim.records.pinning import pin, roots
from oldensim.records.record import Start
from oldensim.records.replay import is_record, replay
from oldensim.records.scenario import Replacements, Scenario, parse, parse_scenario


def load(
    source: str | Path | Mapping[str, Any],
    *,
    seed: int | None = None,
    game: str | Path | None = None,
    mods: str | Path | Sequence[str | Path] = (),
    rules: str | None = None,
) -> Battle:
    """The battle after a scenario's script, or at a record's end. `source` is a file, or the same shape as a dict."""
    return load_with_content(source, seed=seed, game=game, mods=mods, rules=rules)[0]


def load_with_content(
    source: str | Path | Mapping[str, Any],
    *,
    seed: int | None = None,
    game: str | Path | None = None,
    mods: str | Path | Sequence[str | Path] = (),
    rules: str | None = None,
) -> tuple[Battle, Content | None]:
    """As `load`, with the content that was used. A record needs none."""
    given = parse(Replacements, {"seed": seed, "rules": rules}).model_dump(exclude_none=True)
    data = dict(source) if isinstance(source, Mapping) else read_table(Path(source))
    in_source = nullcontext() if isinstance(source, Mapping) else located(str(source))
    if is_record(data):
        if game is not None:
            find_game(game)  # unused, but a wrong one should not pass in silence
        with in_source:
            return _continue(data, given, mods), None
    content = load_content(game, mods)
    with in_source:
        return start_scenario(data, content.pack, content.label, **given), content


def _continue(data: dict[str, Any], given: dict[str, object], mods: object) -> Battle:
    battle = replay(data)
    start = battle.start.scenario
    if mods or any(getattr(start, key) != value for key, value in given.items()):
        raise BadInput(f"a record goes on with its own seed ({start.seed}), rules ({start.rules}) and definitions")
    return battle


def start_scenario(data: dict[str, Any], pack: Pack, content: str, **replacements: object) -> Battle:
    """The battle after the script. With no seed, a fresh one is drawn."""
    scenario = parse_scenario(data, partial(damage_tags, pack)).model_copy(update=replacements)
    pinned = pin(scenario, pack, secrets.randbelow(10**9) if scenario.seed is None else scenario.seed)
    pinned = _letting_place(pinned, {fold(line.stack or "") for line in scenario.actions if line.do == "place"})
    pack = _without_layouts(ready(pack, roots(pinned, pack)))
    state, events = open_battle(pinned, pack)
    battle = Battle(state.clone(), Start(pinned, pack, content, state, events))
    for number, line in enumerate(scenario.actions, 1):
        with located(f"action {number} ({line.do})"):
            action = _with_exact_ids(battle, line.action())
            while battle.round == 0 and _ends_placement(battle, action):
                battle.apply(Action("skip"))
            battle.apply(action)
    return battle


def _without_layouts(pack: Pack) -> Pack:
    """The start has its obstacles, and a record need not carry the hundreds that were not drawn."""
    return replace(pack, arenas={key: replace(arena, layouts=()) for key, arena in pack.arenas.items()})


def _letting_place(start: Scenario, placed: set[str]) -> Scenario:
    """A side whose stacks the script places has a tactics phase, unless the scenario says otherwise."""
    for side in SIDES:
        army = getattr(start, side)
        if start.tactics is None and army.tactics is None and any(fold(stack.id) in placed for stack in army.stacks):
            start = start.model_copy(update={side: army.model_copy(update={"tactics": True})})
    return start


def _with_exact_ids(battle: Battle, action: Action) -> Action:
    stacks = [piece.id for piece in battle.state.pieces if piece.kind == STACK]
    ids = Words("id", stacks + [thing.id for thing in battle.state.objects])
    action.stack = action.stack and ids.respell(action.stack)
    action.targets = tuple(ids.respell(each) if isinstance(each, str) else each for each in action.targets)
    return action


def _ends_placement(battle: Battle, action: Action) -> bool:
    """A script need not spell out that a side has finished placing."""
    if action.do == "place":
        return battle.to_act == "left" and any(stack.id == action.stack for stack in battle.start.scenario.right.stacks)
    return action.do != "skip" or action.stack is not None
