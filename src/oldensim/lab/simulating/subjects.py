"""From what the user gives to the cases that are played."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from oldensim.content.catalog import Content, load_content
from oldensim.content.files import read_table
from oldensim.content.game.finding import find_game
from oldensim.content.packs import Key, damage_tags
from oldensim.content.schema.definitions import Pack
from oldensim.errors import BadInput, located
from oldensim.lab.parcels import wrap
from oldensim.lab.simulating.cases import Case, Fixed, opened
from oldensim.lab.simulating.changes import Terms, changed
from oldensim.records.battle import Battle
from oldensim.records.loading import load, start_scenario
from oldensim.records.match import View
from oldensim.records.pinning import pin, roots
from oldensim.records.replay import is_record
from oldensim.records.scenario import Scenario, parse_scenario, replacements
from oldensim.records.views import check_own_terms, is_view
from oldensim.speech import later, tr
from oldensim.speech.joining import series

Source = str | Path | Mapping[str, Any] | Battle | View
_DICE = {"roll": later("roll {how}"), "luck": later("luck {how}"), "morale": later("morale {how}")}
_HELD = {"min": later("held::min"), "mid": later("held::mid"), "max": later("held::max")}
_HELD |= {"never": later("held::never"), "always": later("held::always")}
MAX_VARIANTS = 12


@dataclass
class Subject:
    """A scenario, or one variant of it."""

    name: str
    case: Case
    scenario: Scenario | None  # a view has none
    label: str  # of the content
    content: Content | None = None  # a record and a view need none
    seed: int = 0
    strongest: Case | None = None  # with the right side's ranges at their tops
    remarks: dict[str, Callable[[], str]] = field(default_factory=dict)

    @property
    def notes(self) -> dict[str, str]:
        """In the language being spoken now: one result may be shown in several."""
        return {key: say() for key, say in self.remarks.items()}


def subjects(
    sources: Sequence[Source], vary: Sequence[str], game: str | Path | None, mods: list[Path], rules: str | None
) -> list[Subject]:
    """One for each source, then one for each change to the first."""
    if not 1 <= len(sources) + len(vary) <= MAX_VARIANTS or not sources:
        raise BadInput(tr("give 1 to {most} scenarios, variants included", most=MAX_VARIANTS))
    contents = cache(load_content)
    made, given = list[Subject](), list[Terms]()
    for number, source in enumerate(sources, 1):
        path = Path(source) if isinstance(source, str | Path) else None
        given.append(Terms(read_table(path) if path else _data(source), game, mods, rules))
        content = None if _self_contained(given[-1].data) else contents(game, tuple(mods))
        with located(str(path) if path else None):
            made.append(_subject(os.fspath(path or f"scenario {number}"), given[-1], content))
    for text in vary:
        with located(tr("the variant {text!r}", text=text)):
            if _self_contained(given[0].data):
                raise BadInput(tr("a record or a view cannot be changed; give a scenario"))
            terms = changed(given[0], text)
            made.append(_subject(text, terms, contents(terms.game, tuple(terms.mods))))
    return made


def _data(source: object) -> dict[str, Any]:
    if isinstance(source, Battle | View):
        return source.record() if isinstance(source, Battle) else source.to_json()
    if not isinstance(source, Mapping):
        raise BadInput(f"give a scenario's path or dict, a battle or a view, not {type(source).__name__}")
    return dict(source)


def _self_contained(data: dict[str, Any]) -> bool:
    return is_view(data) or is_record(data)


def _subject(name: str, terms: Terms, content: Content | None) -> Subject:
    rules = replacements(rules=terms.rules)
    if content is not None:
        subject = _of_scenario(name, terms.data, content, rules)
    elif is_view(terms.data):
        subject = _of_view(name, terms, rules)
    else:
        subject = _of_battle(name, load(terms.data, game=terms.game, mods=terms.mods, rules=terms.rules))
    source = opened(subject.case)
    if isinstance(source, Fixed):
        if source.state.outcome is not None:
            raise BadInput(tr("the battle is already over, so there is nothing to simulate"))
        subject.remarks["fixed"] = partial(
            tr, later("Every battle goes on from the same position, with new dice. Earlier losses count.")
        )
    elif source.drawn:
        subject.remarks["drawn"] = partial(_drawn, source.drawn)
    if subject.scenario and any(_held(subject.scenario)):
        subject.remarks["held"] = partial(_holds, subject.scenario)
    if any(not source.pack.creatures[troop.creature].gold for troop in source.troops):
        subject.remarks["unpriced"] = partial(tr, later("A creature with no price is valued by its strength."))
    return subject


def _drawn(drawn: dict[str, str]) -> str:
    return tr("Drawn for each battle: {what}.", what=series(map(tr, drawn.values())))


def _holds(scenario: Scenario) -> str:
    return tr("The scenario holds dice, and every battle keeps to that: {held}.", held=series(_held(scenario)))


def _held(scenario: Scenario) -> Iterator[str]:
    for kind, text in _DICE.items():
        if (how := getattr(scenario.dice, kind)) != "random":
            yield tr(text, how=tr(_HELD[how] if isinstance(how, str) else "held::as listed"))
    if any(results for _, results in scenario.dice.first):
        yield tr("the first results")


def _of_view(name: str, terms: Terms, rules: dict[str, str]) -> Subject:
    if terms.game is not None:
        find_game(terms.game)  # a wrong one should not pass in silence
    view = View.from_json(terms.data)
    check_own_terms(terms.data, rules.get("rules"), modded=bool(terms.mods))
    subject = Subject(name, Case(json.dumps(terms.data)), None, "as in the view")
    if view.enemy_hero == "secret":
        subject.remarks["secret"] = partial(
            tr, later("The enemy hero's spells and skills are secret, so it plays without them.")
        )
    return subject


def _of_battle(name: str, battle: Battle, content: Content | None = None) -> Subject:
    start = battle.start
    case = Case(json.dumps(battle.record()))
    return Subject(name, case, start.scenario, start.content, content, start.scenario.seed or 0)


def _of_scenario(name: str, data: dict[str, Any], content: Content, rules: dict[str, str]) -> Subject:
    scenario = parse_scenario(data, partial(damage_tags, content.pack)).model_copy(update=rules)
    seed = scenario.seed or 0
    if scenario.actions or scenario.sightings():
        return _of_battle(name, start_scenario(data, content.pack, content.label, seed=seed, **rules), content)
    scenario = scenario.model_copy(update={"seen": [], "dice": scenario.dice.model_copy(update={"fresh": []})})
    parcel = wrap(content.pack, _all_roots(scenario, content.pack))
    subject = Subject(name, case_of(scenario, parcel, content.label), scenario, content.label, content, seed)
    if any(least < most for least, most in (stack.count for stack in scenario.right.stacks)):
        stacks = [stack.model_copy(update={"count": (stack.count[1],) * 2}) for stack in scenario.right.stacks]
        strongest = scenario.model_copy(update={"right": scenario.right.model_copy(update={"stacks": stacks})})
        subject.strongest = case_of(strongest, parcel, content.label)
    return subject


def case_of(scenario: Scenario, parcel: str, label: str) -> Case:
    return Case(scenario.model_dump_json(exclude_defaults=True), parcel, label)


def _all_roots(scenario: Scenario, pack: Pack) -> Iterator[Key]:
    """The rows of every battle that can be drawn. A site leads to all its guards, but a town to no upgrade."""
    pinned = pin(scenario, pack, 0)
    yield from roots(pinned, pack)
    if pinned.siege and scenario.siege and len(pinned.siege.upgrades) > len(scenario.siege.upgrades):
        for level in pack.towns[str(pinned.siege.faction)].levels[: len(pinned.siege.upgrades) + 1]:
            yield from (("defences", key) for key in level.upgrades)
