"""Where an environment's battles come from."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from oldensim.content.catalog import load_content
from oldensim.content.files import read_table
from oldensim.errors import BadInput, located, unknown
from oldensim.lab.armies import Recruiter
from oldensim.lab.simulating.cases import Fixed
from oldensim.records.battle import Battle
from oldensim.records.loading import load, start_scenario
from oldensim.records.replay import is_record
from oldensim.records.scenario import Replacements, parse

Source = str | Path | Mapping[str, Any] | Battle | Callable[[int], Mapping[str, Any]]
Mods = str | Path | Sequence[str | Path]

_ARMIES = {"even": Recruiter.even, "mirror": Recruiter.mirror, "guarded": Recruiter.guarded}


def battles(
    scenario: Source | None, armies: str | None, game: str | Path | None, mods: Mods, rules: str | None
) -> Callable[[int], Battle]:
    """A function from a seed to a battle. Files and content are read here, once."""
    if scenario is not None and armies is not None:
        raise BadInput("give a scenario or `armies`, not both")
    if isinstance(scenario, Battle):
        if mods or rules:
            raise BadInput("a battle goes on with its own rules and definitions")
        return _copies(scenario.clone())
    where = str(scenario) if isinstance(scenario, str | Path) else None
    stated = read_table(Path(scenario)) if isinstance(scenario, str | Path) else scenario
    if isinstance(stated, Mapping) and is_record(dict(stated)):
        return _copies(load(where or stated, game=game, mods=mods, rules=rules))
    if not (stated is None or isinstance(stated, Mapping) or callable(stated)):
        raise BadInput(f"a scenario is a path, a dict, a battle or a function of a seed, not {stated!r:.80}")
    kind = armies or "even"
    if kind not in _ARMIES:
        raise BadInput(unknown("armies", kind, _ARMIES))

    given = parse(Replacements, {"rules": rules}).model_dump(exclude_none=True)
    content = load_content(game, mods)
    if stated is None:
        stated = partial(_ARMIES[kind], Recruiter(content.pack))

    def begin(seed: int) -> Battle:
        data = stated(seed) if callable(stated) else stated
        with located(where) if where else nullcontext():
            return start_scenario(dict(data), content.pack, content.label, seed=seed, **given)

    return begin


def _copies(battle: Battle) -> Callable[[int], Battle]:
    """Each with new dice from its position on, or a learner would learn the rolls."""
    return Fixed(battle.state, battle).battle
