"""What the apps are given agrees with the engine, over random battles."""

import json
from dataclasses import replace
from random import Random

import pytest
from armies import random_battle, random_play, seeds

from oldensim.lab.hosting import chronicle, lines, menu
from oldensim.lab.hosting.bout import Bout
from oldensim.lab.hosting.seats import Roster
from oldensim.lab.hosting.shelf import Shelf
from oldensim.lab.hosting.showing import foresee, show
from oldensim.records.match import Match
from oldensim.records.replay import replay
from oldensim.records.scenario import Scripted
from oldensim.speech import speaking


def texts(actions):
    return {json.dumps({key: each[key] for key in sorted(each) if key != "more"}) for each in actions}


@pytest.mark.parametrize("seed", seeds(6))
def test_the_menu_leads_to_every_legal_action_and_no_other(seed, content):
    for battle, _ in random_play(seed, 4, 12, content):
        if battle.state.picking is None:
            view = battle.view(battle.to_act)
            offers = [offer for offer in menu.offers(view) if offer.refusal is None]
            aimed = [aim.action for offer in offers if not offer.action for aim in menu.aims(view, offer.key).aims]
            listed = [*aimed, *(offer.action for offer in offers if offer.action)]
            assert texts(listed) == texts(action.to_json() for action in battle.legal_actions())


def pointed(view, rng):
    """An action as a player reaches it."""
    offer, picks = rng.choice([offer for offer in menu.offers(view) if offer.refusal is None]), []
    action = offer.action
    while action is None:
        found = menu.aims(view, offer.key, picks)
        if found.finish and (not found.aims or rng.random() < 0.3):
            return found.finish
        aim = rng.choice(found.aims)
        picks.append(aim.at)
        action = None if aim.more else aim.action
    return action


@pytest.mark.parametrize("seed", seeds(6))
def test_a_battle_played_by_pointing_is_drawn_as_the_engine_has_it_and_survives_the_shelf(seed, content, tmp_path):
    bout = Bout.of_battle(random_battle(seed, content, 4), {"left": "player", "right": "quick"})
    rng, roster, shelf = Random(seed), Roster(), Shelf(tmp_path / "shelf.sqlite")
    with speaking(["en", "zh"][seed % 2]):
        for _ in range(25):
            if bout.to_act is None:
                break
            if rng.random() < 0.1 and bout.last_decision() is not None:
                bout.undo()
            if bout.agent_to_act:
                bout.answer(roster)
            else:
                action = Scripted.model_validate(pointed(bout.view("left"), rng)).action()
                assert foresee(bout, "left", action, 10).runs
                bout.play(action, "left")
            shelf.keep(bout)
            showing, position = show(bout, "left"), bout.view("left").to_json()
            pieces = position["stacks"] | position["objects"]
            standing = {id: (each["at"], each["hp"]) for id, each in pieces.items() if each["hp"] != 0}
            assert {each.id: (list(each.at), each.hp) for each in showing.board.tokens if each.hp != 0} == standing
        again = shelf.bout(bout.id)
        assert show(again, "left") == show(bout, "left")
    again.open = True
    assert replay(again.record()).to_json() == bout.line[-1].battle.to_json()


@pytest.mark.parametrize("viewer", ["all", "left"])
@pytest.mark.parametrize("seed", seeds(4))
def test_a_jump_to_any_step_shows_what_walking_there_does(seed, content, viewer, monkeypatch):
    monkeypatch.setattr(chronicle, "_BOOKMARKED", 8)
    monkeypatch.setattr(lines, "_KEPT", 5)
    battle, _ = list(random_play(seed, most_actions=60, content=content))[-1]
    record, seats = battle.record(), {"left": "player", "right": "player"}
    walker, jumper = Bout.of_record(record, seats), Bout.of_record(record, seats)
    pages = [walker.chronicle(viewer).page(node) for node in walker.line]
    match = Match(battle.start.state.clone())
    positions = [match.to_json()]
    for choice in battle.choices():
        match.perform(choice)
        positions.append(match.to_json())
    for at in Random(seed).sample(range(len(pages)), len(pages)):
        page = jumper.chronicle(viewer).page(jumper.line[at])
        assert replace(page, node=pages[at].node) == pages[at]
        assert jumper.line[at].battle.to_json() == positions[at]
