"""Opening a scenario or a record as a battle."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from oldensim.content.catalog import Content, load_content
from oldensim.content.files import read_table
from oldensim.content.game.finding import find_game
from oldensim.content.packs import damage_tags
from oldensim.content.schema.definitions import Pack
from oldensim.errors import BadInput, located
from oldensim.records.battle import Battle
from oldensim.records.record import begin
from oldensim.records.replay import is_record, replay
from oldensim.records.scenario import parse_scenario, replacements
from oldensim.records.script import end_placement, stage, with_exact_ids
from oldensim.speech import tr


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
    given = replacements(seed, rules)
    data, file = read_source(source)
    if is_record(data):
        if game is not None:
            find_game(game)  # unused, but a wrong one should not pass in silence
        with located(file):
            return _continue(data, given, mods), None
    content = load_content(game, mods)
    with located(file):
        return start_scenario(data, content.pack, content.label, **given), content


def read_source(source: str | Path | Mapping[str, Any]) -> tuple[dict[str, Any], str | None]:
    """Its data, and the name of its file if it is one."""
    return (dict(source), None) if isinstance(source, Mapping) else (read_table(Path(source)), str(source))


def _continue(data: dict[str, Any], given: dict[str, object], mods: object) -> Battle:
    battle = replay(data)
    start = battle.start.scenario
    if mods or any(getattr(start, key) != value for key, value in given.items()):
        raise BadInput(
            tr(
                "a record goes on with its own seed ({seed}), rules ({rules}) and definitions",
                seed=start.seed,
                rules=start.rules,
            )
        )
    return battle


def start_scenario(data: dict[str, Any], pack: Pack, content: str, **replacements: object) -> Battle:
    """The battle after the script. With no seed, a fresh one is drawn."""
    scenario = parse_scenario(data, partial(damage_tags, pack)).model_copy(update=replacements)
    seed = secrets.randbelow(10**9) if scenario.seed is None else scenario.seed
    if scenario.sightings():
        from oldensim.records.following.search import follow

        followed = follow(scenario, pack)
        pinned, pack = followed.solution().model_copy(update={"seed": seed}), followed.pack
    else:
        pinned, pack = stage(scenario, pack, seed)
    battle = begin(pinned, pack, content)
    for number, line in enumerate(scenario.actions, 1):
        with located(tr("action {number} ({verb})", number=number, verb=line.do)):
            action = with_exact_ids(battle.state, line.action())
            end_placement(battle, action)
            if not line.hover:
                battle.apply(action)
    return battle
