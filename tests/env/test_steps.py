"""The steps reach every legal action and nothing else. Actions are spelled here from the manual's words alone."""

from collections import defaultdict
from random import Random

import numpy as np
import pytest
from armies import any_kind_of_action, game_scenario, random_scenario, seeds

import oldensim
from oldensim.content.packs import starter
from oldensim.engine.actions import VERBS
from oldensim.env import STEPS, BattleAECEnv, Decision, PolicyAgent
from oldensim.env.numbering import ROOM
from oldensim.records.loading import start_scenario

MAGE = {"knowledge": 30, "spell_power": 3, "spells": {"Firewall": 4}}


def spelled(action, position, salvos):
    side, active = position["to_act"], position["stacks"].get(position["active"])
    pieces = position["stacks"] | position["objects"]
    spots = [pieces[each]["at"] if isinstance(each, str) else each for each in action.targets]
    verb = action.do
    if action.name is not None:
        hero = position["heroes"].get(side, {"spells": {}, "ready": {}})
        powers = [name for name in hero["ready"] if name not in hero["spells"]]
        names = {"ability": active["ready"], "cast": hero["spells"], "hero": powers, "tower": salvos}[verb]
        verb = f"{verb} {list(names).index(action.name)}"
    spots += [pieces[action.stack]["at"]] if verb == "place" else []
    spots += filter(None, [action.to, action.origin or (active["at"] if verb == "attack" else None)])
    spots = [(column if side == "left" else 11 + row % 2 - column, row) for column, row in spots]
    return tuple(STEPS.index(name) for name in [verb, *(f"hex {column},{row}" for column, row in spots)])


def after(view, steps):
    decision = Decision(view)
    return decision, [decision.step(number) for number in steps]


def check_position(battle, rng, seen, view=None, made=()):
    """Every mask on the way to a legal action. Each series of picks is followed down one branch to its end."""
    view, position, legal = view or battle.view(battle.to_act), battle.to_json(), list(battle.legal_actions())
    salvos = list(dict.fromkeys(action.name for action in legal if action.do == "tower"))
    spellings, sequels = {}, defaultdict(set)
    for action in legal:
        steps = spelled(action, position, salvos)
        steps += (STEPS.index("stop"),) if steps == made else ()
        spellings[steps] = action
        for at in range(len(made), len(steps)):
            sequels[steps[:at]].add(steps[at])
    assert len(spellings) == len(legal)

    for start, allowed in sequels.items():
        decision, given = after(view, start)
        assert not any(given)
        assert set(np.flatnonzero(decision.mask())) == allowed
        ends = [(*start, last) for last in sorted(allowed) if (*start, last) in spellings]
        # One hex stands for those that differ from it in nothing else.
        hexes = [steps for steps in ends if STEPS[steps[-1]].startswith("hex")]
        for steps in [each for each in ends if each not in hexes] + rng.sample(hexes, min(1, len(hexes))):
            action = spellings[steps]
            if action.more:
                trial = battle.clone()
                trial.apply(action)
                check_position(trial, rng, seen, view, steps)
                continue
            assert after(view, steps)[1][-1] == action
            seen |= {action.do, STEPS[steps[0]], STEPS[steps[-1]], f"{len(action.targets)} picks", position["to_act"]}
            seen |= {f"{action.do} from a hex"} if action.origin else set()


def varied(seed, pack, drawn):
    """Drawn armies, with the rare verbs made likely."""
    if "stacks" in drawn["right"] and "siege" not in drawn:
        drawn = drawn | {"right": drawn["right"] | {"retreat": True}}
    drawn["left"]["hero"] = MAGE if seed % 3 == 0 else drawn["left"].get("hero", {})
    drawn["left"] |= {"retreat": True, "focus": 18}
    return start_scenario(drawn | {"tactics": seed % 2 == 0}, pack, "test")


def check_battles(battles):
    seen, rng = set(), Random(0)
    for battle in battles:
        for turn in range(24):
            if battle.outcome is not None:
                break
            if turn % 3 == 0:
                check_position(battle, rng, seen)
            action = any_kind_of_action(battle, rng)
            while action.more or action.do in ("flee", "surrender"):
                action = any_kind_of_action(battle, rng)
            battle.apply(action)
    return seen


EVERYTHING = {*VERBS, "stop", "2 picks", "3 picks", "attack from a hex", "ability from a hex", "left", "right"}


def test_the_steps_are_the_legal_actions_of_the_starter_pack():
    seen = check_battles(varied(seed, starter(), random_scenario(seed, 5)) for seed in seeds(12))
    assert EVERYTHING - seen == {"tower"}


def test_the_steps_are_the_legal_actions_of_the_game(game):
    drawn = (varied(seed, game.pack, game_scenario(seed, game.pack, 5)) for seed in seeds(24))
    assert EVERYTHING - check_battles(drawn) == set()


def test_a_hero_can_cast_every_spell_of_the_game(game):
    spells = {key: len(spell.levels) for key, spell in game.pack.spells.items()}
    army = {"hero": {"knowledge": 99, "spells": spells}, "stacks": [{"creature": "Griffin", "count": 9}]}
    battle = start_scenario({"seed": 1, "left": army, "right": army}, game.pack, "test")
    seen = set()
    check_position(battle, Random(1), seen)
    assert len({name for name in seen if name.startswith("cast ")}) > 80


def test_there_are_slots_for_all_that_the_game_has(game):
    pack = game.pack
    grants = [
        level for table in (pack.skills, pack.artifacts, pack.laws) for row in table.values() for level in row.levels
    ]
    grants += [row for table in (pack.subskills, pack.bonuses, pack.passives) for row in table.values()]
    assert 0 < len({key for grant in grants for key in grant.abilities}) < ROOM["hero"]
    assert 0 < len({key for thing in pack.objects.values() for key in thing.salvos}) < ROOM["tower"]
    assert max(len(creature.abilities) for creature in pack.creatures.values()) < ROOM["ability"]
    assert len(pack.spells) < ROOM["cast"]


def test_a_creature_with_too_many_abilities_is_refused_at_reset(tmp_path):
    names = [f"trick_{number}" for number in range(ROOM["ability"] + 1)]
    mod = tmp_path / "juggler.toml"
    mod.write_text("".join(f"[abilities.{name}]\n" for name in names) + f"[creatures.juggler]\nabilities = {names}")
    stacks = {"left": {"count": 1}, "right": {"id": "jugglers", "creature": "juggler", "count": 1}}
    env = BattleAECEnv({side: {"stacks": [stack]} for side, stack in stacks.items()}, mods=mod)
    with pytest.raises(oldensim.BadInput, match="jugglers needs more than the 8 `ability` slots"):
        env.reset()


@pytest.fixture
def battle():
    riders = {"creature": "Cavalry", "count": 10}
    return oldensim.load({"left": {"hero": MAGE, "stacks": [riders]}, "right": {"stacks": [{"count": 1}]}}, seed=1)


def test_a_refused_step_changes_nothing(battle):
    decision, _ = after(battle.view("left"), [STEPS.index("move")])
    before = decision.observed()
    for name in ("hex 12,0", "hex 11,0", "stop", "wait"):
        with pytest.raises(oldensim.IllegalAction, match=f"{name}.* is masked out"):
            decision.step(STEPS.index(name))
    for number in (-1, len(STEPS), 1.0, None):
        with pytest.raises(oldensim.BadInput, match="a step is a whole number from 0 to 318"):
            decision.step(number)
    np.testing.assert_equal(decision.observed(), before)


def test_a_view_in_mid_pick_goes_on_from_its_picks(battle):
    stepped, _ = after(battle.view("left"), [STEPS.index("cast 0"), STEPS.index("hex 6,5")])
    battle.apply(oldensim.Action("cast", name="Firewall", target=(6, 5), more=True))
    resumed = Decision(battle.view("left"))
    assert np.array_equal(resumed.mask(), stepped.mask())
    action = resumed.step(STEPS.index("stop"))
    assert (action.targets, action.more) == (((6, 5),), False)
    assert not resumed.mask().any()
    battle.apply(action)


def test_a_policy_plays_as_an_agent_and_repeats_with_its_seed():
    agent = PolicyAgent(lambda observation, mask, rng: rng.choice(np.flatnonzero(mask)), pass_rng=True)
    battles = [oldensim.load(random_scenario(3, 3) | {"round_limit": 4}) for _ in range(3)]
    told = [oldensim.play(battle, agent, agent, seed) for battle, seed in zip(battles, (1, 1, 2), strict=True)]
    assert told[0] == told[1] != told[2]


def test_an_agent_says_which_masked_step_its_policy_gave(battle):
    agent = PolicyAgent(lambda observation, mask: STEPS.index("flee"))
    with pytest.raises(oldensim.BadInput, match=r"seed 4: .*\(flee\) is masked out"):
        oldensim.play(battle, agent, "quick", seed=4)
    with pytest.raises(oldensim.BadInput, match="right side is not to act"):
        agent.act(oldensim.load(random_scenario(1) | {"tactics": True}).view("right"), Random(1))
