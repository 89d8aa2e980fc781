"""From a player's guess at the enemy hero to a state that has it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from oldensim.content.catalog import load_content
from oldensim.content.packs import overlay, used_by
from oldensim.content.schema.stats import STATS
from oldensim.engine import board, guessing
from oldensim.engine.kits import ATTRIBUTES
from oldensim.engine.state import RIGHT, State
from oldensim.errors import BadInput, located
from oldensim.records.grants import Stance
from oldensim.records.heroes import EVERY_HERO, Hero, hero_roots, pin_hero
from oldensim.records.outfit import outfit
from oldensim.records.scenario import parse
from oldensim.speech import tr


def assume(
    view: State, enemy: int, stated: Mapping[str, Any], game: str | Path | None, mods: str | Path | Sequence[str | Path]
) -> State:
    if not view.side(enemy).has_hero:
        raise BadInput(tr("the enemy has no hero, so there is none to supply"))
    content = load_content(game, mods).pack
    with located(tr("the enemy hero")):
        hero = _with_attributes(pin_hero(parse(Hero, stated), content), view, enemy)
        # The view's own rows come last: the statuses that its stacks hold must stay the same ones.
        pack = overlay([used_by(content, [("passives", EVERY_HERO), *hero_roots(hero, content)]), view.setting.pack])
        state = guessing.with_hero(view, enemy, outfit(pack, _stances(hero, view, enemy))[0][0], pack)
    if hero.mana is not None:
        state.side(enemy).mana = hero.mana
    return state


def _with_attributes(hero: Hero, view: State, enemy: int) -> Hero:
    """They are public, so they are no part of a guess."""
    seen = {name: int(view.hero(enemy).stat(STATS[name])) for name in ATTRIBUTES}
    for name, total in seen.items():
        if getattr(hero, name) not in (None, total):
            raise BadInput(
                tr(
                    "its {name} is public, and is {total}, not {stated}",
                    name=name,
                    total=total,
                    stated=getattr(hero, name),
                )
            )
    return hero.model_copy(update=seen)


def _stances(hero: Hero, view: State, enemy: int) -> list[Stance]:
    army = [stack.kit.row.id for stack in view.pieces[2:] if stack.side == enemy and stack.came_with_army()]
    siege: Literal["none", "besieging", "besieged"] = "besieged" if enemy == RIGHT else "besieging"
    if board.is_empty(view.setting.town):
        siege = "none"
    return [Stance(hero, army, siege, siege == "besieged", []), Stance(None, [], "none", False, [])]
