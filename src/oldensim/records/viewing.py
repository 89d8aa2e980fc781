"""Opening a scenario, a record or a view's JSON as one side's view."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oldensim.content.catalog import Content, load_content
from oldensim.content.files import read_table
from oldensim.content.game.finding import find_game
from oldensim.content.names import Words, fold
from oldensim.content.packs import guesses, used_by
from oldensim.engine.state import SIDES
from oldensim.errors import BadInput, located
from oldensim.records import typed
from oldensim.records.heroes import Hero, hero_roots
from oldensim.records.loading import load_with_content
from oldensim.records.match import View
from oldensim.records.replay import is_record
from oldensim.records.views import check_own_terms, is_view
from oldensim.speech import tr
from oldensim.speech.joining import side_name


@dataclass(frozen=True)
class Viewing:
    """Nothing here depends on a secret."""

    view: View
    content: Content | None  # a record and a view need none
    label: str  # of the content
    guesses: list[str]

    @property
    def languages(self) -> set[str]:
        return (self.content or Content(self.view.state.setting.pack, self.label)).languages


def open_view(
    path: Path,
    side: str | None = None,
    *,
    knows_hero: bool = False,
    enemy_hero: str | None = None,
    game: str | None = None,
    mods: Sequence[Path] = (),
    rules: str | None = None,
) -> Viewing:
    """After the script, and by default for the side to act. `enemy_hero` is a guess, as a player types it."""
    if knows_hero and enemy_hero is not None:
        raise BadInput(tr("give the scenario's enemy hero or a guess at it, not both"))
    side = None if side is None else Words("side", SIDES).require(side)
    data, content, label, own = read_table(path), None, "as in the view", []
    if is_view(data):
        if game is not None:
            find_game(game)  # a wrong one should not pass in silence
        with located(str(path)):
            view = _stored(data, side, knows_hero, bool(mods) and enemy_hero is None, rules)
    else:
        # A fresh seed would draw another position each time, and the numbers of a table would mean nothing.
        seed = None if is_record(data) or "seed" in map(fold, data) else 0
        battle, content = load_with_content(path, seed=seed, game=game, mods=mods, rules=rules)
        view, start = battle.view(side or battle.to_act or SIDES[0], knows_hero=knows_hero), battle.start
        hero = getattr(start.scenario, view.side).hero or Hero()
        label, own = start.content, guesses(used_by(start.pack, hero_roots(hero, start.pack)))
    if enemy_hero is not None:
        pack = (content or load_content(game, mods)).pack
        with located(tr("the enemy hero")):
            guess = typed.hero(enemy_hero, pack)
        view = view.assuming(guess, game=game, mods=mods)
    return Viewing(view, content, label, sorted({*own, *guesses(view.state.setting.pack)}))


def _stored(data: dict[str, Any], side: str | None, knows_hero: bool, modded: bool, rules: str | None) -> View:
    view = View.from_json(data)
    if side not in (None, view.side):
        raise BadInput(
            tr(
                "this is the {side} side's view, and does not hold what the {other} side knows",
                side=side_name(view.side),
                other=side_name(side),
            )
        )
    if knows_hero and view.enemy_hero == "secret":
        raise BadInput(tr("a view does not hold the enemy hero; give a guess at it"))
    check_own_terms(data, rules, modded=modded)
    return view
