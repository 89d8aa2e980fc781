"""The habits of the guards' agent. It leads the left side here, whose stack "a" is to act."""

import json
import zipfile
from random import Random

import pytest
from armies import seeds
from table import Table, army, mage, stack

import oldensim
from oldensim import Action
from oldensim.agents import guard_weights as weights
from oldensim.engine import board
from oldensim.lab.armies import Recruiter
from oldensim.records.loading import start_scenario

GUARDS = oldensim.agent("guards")


def choice(table):
    assert table.battle.active == "a"
    return GUARDS.act(table.battle.view("left"), Random(1))


def fighter(id, at, count=10, **stats):
    return stack(id, at, count, **{"hp": 10, "damage": 3, "initiative": 5 if id == "a" else 1} | stats)


def shooter(id, at, count=10, **stats):
    return stack(id, at, count, "Crossbowman", **{"initiative": 5 if id == "a" else 1} | stats)


def gap(one, other):
    return board.distance(board.cell_at(*one), board.cell_at(*other))


def between(first, second):
    """Of two equal targets it takes the first, so a test makes the second the better."""
    return Table([fighter("a", (5, 5))], [fighter("first", (4, 5), **first), fighter("second", (6, 5), **second)])


@pytest.mark.rule("ai.blows")
def test_it_prefers_a_kill_to_a_wound():
    assert choice(between({"hp": 30}, {"hp": 30})).target == "first"
    assert choice(between({"hp": 31}, {"hp": 31, "state": {"wounds": 1}})).target == "second"


@pytest.mark.rule("ai.blows")
def test_it_weighs_the_counter_but_strikes_even_at_a_loss():
    assert choice(between({"count": 40}, {"count": 20})).target == "second"
    assert choice(Table([fighter("a", (5, 5))], [fighter("giant", (6, 5), 900)])).do == "attack"


@pytest.mark.rule("ai.blows")
def test_it_spends_focus_and_casts_before_it_strikes():
    reavers = army(stack("a", (4, 5), 10, "Reaver"), focus=6)
    assert choice(Table(reavers, [stack("b", (5, 5), 10, hp=500, damage=[40, 40])])).do == "ability"
    led = army(fighter("a", (4, 5), 50), hero=mage(spells={"Fireball": 1}))
    table = Table(led, [fighter("near", (5, 5), 50), fighter("far", (10, 5), 50)])
    assert choice(table) == Action("cast", name="primal_4_magic_fire_globe", target=(10, 5))


@pytest.mark.rule("ai.targets")
def test_even_a_shot_goes_to_a_target_with_no_counter():
    enemies = [fighter("first", (9, 4)), fighter("second", (9, 6), counters=0)]
    assert choice(Table([shooter("a", (5, 5))], enemies)).target == "second"


@pytest.mark.rule("ai.targets")
def test_it_prefers_a_target_that_waits_and_shuns_one_that_has_acted():
    assert choice(between({}, {"initiative": 9}).do("wait")).target == "second"
    assert choice(between({"initiative": 9}, {}).do("skip")).target == "second"


@pytest.mark.rule("ai.ground")
def test_it_strikes_from_a_hex_that_blocks_a_shooter():
    enemies = [fighter("b", (6, 5), counters=0), shooter("bows", (8, 5), 1, hp=900, taken={"all": -0.9})]
    action = choice(Table([fighter("a", (4, 5), speed=5)], enemies))
    assert (action.target, action.origin) == ("b", (7, 5))


@pytest.mark.rule("ai.ground")
def test_it_keeps_off_a_trap_that_it_sees():
    ours, theirs = [fighter("a", (3, 5), speed=5)], fighter("b", (6, 5))
    usual = choice(Table(ours, [theirs])).origin
    trapped = army(theirs, traps=[{"spell": "Firewall", "at": list(usual)}])
    assert choice(Table(ours, trapped)).origin not in (usual, None)


@pytest.mark.rule("ai.ground", "ai.patience")
def test_it_waits_and_stops_short_of_the_enemys_reach_until_its_patience_ends():
    sides = [fighter("a", (2, 5), speed=5)], [fighter("b", (10, 5), 50, speed=4)]
    table = Table(*sides)
    assert choice(table).do == "wait"
    assert gap(choice(table.do("wait").do("skip")).to, (10, 5)) == 4 + 1 + 1
    assert gap(choice(Table(*sides, round=5)).to, (10, 5)) == 3


@pytest.mark.rule("ai.holding", "ai.patience")
def test_melee_holds_back_while_its_shooters_have_the_upper_hand():
    ours, walker = [fighter("a", (0, 5), speed=3), shooter("bows", (0, 1))], fighter("b", (12, 5))
    table = Table(ours, [walker])
    assert choice(table).do == "wait"
    assert choice(table.do("wait").skip_until("a")).do == "skip"
    assert choice(Table(ours, [walker, shooter("rivals", (12, 1))])).do == "move"
    assert choice(Table(ours, [walker], round=11)).do == "move"


@pytest.mark.rule("ai.blocked", "ai.patience")
def test_a_blocked_shooter_steps_out_unless_the_blow_is_worth_more():
    ours, brute = [shooter("a", (5, 5), speed=4)], fighter("b", (6, 5), 100)
    assert gap(choice(Table(ours, [brute])).to, (6, 5)) > 2
    assert choice(Table(ours, [fighter("b", (6, 5), 1)])).do == "attack"
    assert choice(Table(ours, [brute], round=5)).do == "attack"


@pytest.mark.parametrize("barrier", ["obstacles", "crystals"])
def test_it_goes_round_what_it_cannot_break_and_through_what_it_can(barrier):
    ours, theirs = fighter("a", (0, 9), speed=3), [stack("b", (12, 9), speed=0)]
    if barrier == "obstacles":
        table = Table([ours], theirs, obstacles=[[6, row] for row in range(1, 11)])
    else:
        table = Table(army(ours, objects=[{"object": "crystal_crown", "at": [6, row]} for row in range(11)]), theirs)
    oldensim.play(table.battle, "guards", "guards")
    assert table.battle.outcome == "left"


@pytest.mark.rule("ai.patience")
def test_it_plays_legally_with_and_without_a_hero_and_finishes(game):
    recruiter = Recruiter(game.pack)
    for seed in seeds(6):
        battle = start_scenario((recruiter.guarded, recruiter.even)[seed % 2](seed), game.pack, "test")
        oldensim.play(battle, "guards", "guards")  # which checks each action
        assert battle.outcome != "truncated"


def rows(archive, folder):
    with zipfile.ZipFile(archive) as files:
        names = [name for name in files.namelist() if folder in name and name.endswith(".json")]
        return {row["id"]: row for name in names for row in json.loads(files.read(name))["array"]}


@pytest.mark.rule("ai.weights")
def test_the_figures_are_the_games(archive):
    profiles = rows(archive, "ai_battle/battle_ai_normal")
    shared = {
        "damageEffectiveValue": weights.PER_HP,
        "killValue": weights.PER_KILL,
        "killStackValue": weights.PER_STACK,
        "killStackValuePerTierMultipliers": weights.BY_TIER,
        "targetIsSummonMultiplier": weights.ON_A_SUMMON,
        "targetNoCounterValue": weights.CANNOT_ANSWER,
        "targetWaitValue": weights.HAS_WAITED,
        "targetWithoutActionsValue": weights.HAS_ACTED,
        "targetCanReachAllyValue": weights.THREATENS,
        "targetLowPowerValue": weights.IS_WEAK,
        "lowUnitPowerThreshold": weights.WEAK_SHARE,
        "blockRangersValue": weights.PER_SHOOTER_BLOCKED,
        "trapHexValue": weights.ON_A_TRAP,
    }
    walking = {"agressiveness": weights.PER_HEX_GAINED, "grouping": weights.PER_FRIEND_BESIDE}
    roles = {"melee_type": weights.FIGHTER, "reach_type": weights.REACHER, "range_type": weights.SHOOTER}
    for name, role in (roles | {"range_type_alt": weights.BLOCKED}).items():
        ours = shared | ({} if role is weights.SHOOTER else walking)
        ours |= {"meleeDmgValueMultiplier": role.melee, "reachDmgValueMultiplier": role.reach}
        ours |= {"rangeDmgValueMultiplier": role.shot, "effectiveCounterDamageValue": role.counter}
        ours |= {"dangerMelee": role.danger, "targeting": role.aim, "selfHexValue": role.stay}
        assert ours == {key: profiles[f"{name}_normal"].get(key, 0) for key in ours}
    assert float(profiles["melee_type_normal"]["transitions"][0]["conditionParams"][0]) == weights.UPPER_HAND


@pytest.mark.rule("ai.weights")
def test_a_creatures_attacks_give_the_profile_that_the_game_names(archive, game):
    units, roles = rows(archive, "units_logics/"), {}
    for row in Recruiter(game.pack).creatures:
        table = Table([stack("a", (0, 5), 1, row.id)], [stack("b", (12, 5))], content=game.pack)
        roles[row.id] = weights.born_as(table.battle.state.pieces[2])
    named = {"melee": weights.FIGHTER, "reach": weights.REACHER, "range": weights.SHOOTER}
    assert len(roles) > 100
    differing = [id for id, role in roles.items() if role is not named[units[id].get("ai", "melee")[:5]]]
    assert len(differing) <= 1  # as the ledger says
