"""Opening a scenario or a record as a battle."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from oldensim.content.files import read_table
from oldensim.content.packs import damage_tags, load_content
from oldensim.content.schema.definitions import Pack
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, located, unknown
from oldensim.records.battle import Battle
from oldensim.records.opening import open_battle
from oldensim.records.pinning import pin
from oldensim.records.record import Start
from oldensim.records.replay import is_record, replay
from oldensim.records.scenario import Scenario, parse_scenario


def load(
    source: str | Path | Mapping[str, Any],
    *,
    seed: int | None = None,
    game: str | Path | None = None,
    mods: Sequence[str | Path] = (),
    rules: str | None = None,
) -> Battle:
    """The battle after a scenario's script, or at a record's end. `source` is a file, or the same shape as a dict."""
    data = dict(source) if isinstance(source, Mapping) else read_table(Path(source))
    pack = None if is_record(data) else load_content(game, mods)
    with nullcontext() if isinstance(source, Mapping) else located(str(source)):
        if pack is None:
            return _continue(data, seed, mods, rules)
        given = {key: value for key, value in (("seed", seed), ("rules", rules)) if value is not None}
        return start_scenario(data | given, pack, " + ".join(["starter", *(Path(mod).name for mod in mods)]))


def _continue(data: dict[str, Any], seed: int | None, mods: Sequence[str | Path], rules: str | None) -> Battle:
    battle = replay(data)
    start = battle.start.scenario
    if seed not in (None, start.seed) or rules not in (None, start.rules) or mods:
        raise BadInput(f"a record goes on with its own seed ({start.seed}), rules ({start.rules}) and definitions")
    return battle


def start_scenario(data: dict[str, Any], pack: Pack, content: str) -> Battle:
    """The battle after the script. With no seed, a fresh one is drawn."""
    scenario = parse_scenario(data)
    _check_tags(scenario, pack)
    if scenario.tactics is None and scenario.round == 1 and any(line.do == "place" for line in scenario.actions):
        scenario = scenario.model_copy(update={"tactics": True})
    pinned = pin(scenario, pack, secrets.randbelow(10**9) if scenario.seed is None else scenario.seed)
    state, events = open_battle(pinned, pack)
    battle = Battle(state.clone(), Start(pinned, pack, content, state, events))
    for number, line in enumerate(scenario.actions, 1):
        action = line.action()
        while battle.round == 0 and _ends_placement(battle, action):
            battle.apply(Action("skip"))
        with located(f"action {number} ({line.do})"):
            battle.apply(action)
    return battle


def _ends_placement(battle: Battle, action: Action) -> bool:
    """A script need not spell out that a side has finished placing."""
    if action.do == "place":
        return battle.to_act == "left" and any(stack.id == action.stack for stack in battle.start.scenario.right.stacks)
    return action.do != "skip" or action.stack is not None


def _check_tags(scenario: Scenario, pack: Pack) -> None:
    """A misspelt tag would silently change nothing."""
    for side in SIDES:
        for number, stack in enumerate(getattr(scenario, side).stacks, 1):
            for tag in [*stack.stats.dealt, *stack.stats.taken] if stack.stats else []:
                if tag != "all" and tag not in (known := damage_tags(pack)):
                    raise BadInput(
                        f"{side}.stacks[{number}].stats: {unknown('damage tag', tag, ['all', *sorted(known)])}"
                    )
