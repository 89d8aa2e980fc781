"""The rules that the archive lacks, which `additions.toml` keeps as data."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from oldensim.content.game.reading import Data


@dataclass(frozen=True)
class Additions:
    no_extra_strike: list[str]
    own_turn: list[str]
    luck_each: list[str]
    pause_on_corpse: list[str]
    fatal: list[str]
    after_damage: list[str]
    exact_damage: list[str]
    whole_moves: list[str]
    never_hired: list[str]
    masterful: list[str]
    triggers: dict[str, Data]
    effects: dict[str, Data]
    damage_tags: dict[str, list[str]]
    same_ability: dict[str, str]
    aliases: dict[str, list[str]]
    passives: dict[str, Data]
    arenas: dict[str, Data]
    defences: dict[str, Data]


ADDITIONS = Additions(**tomllib.loads((files("oldensim.content.game") / "additions.toml").read_text(encoding="utf-8")))
