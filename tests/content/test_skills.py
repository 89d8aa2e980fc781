"""What a hero's strike, skills, sub-skills and artifacts do in battle."""

import pytest
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction

KNIGHTS_HONOR = ["Plate Armor", "Armet", "Misericorde", "Lance", "Drum of War"]


def dummy(id="foe", at=(6, 5), **stats):
    return stack(id, at, **{"hp": 10_000, "damage": 100} | stats)


def led_by(hero, *friends, foes=None, focus=0, **stats):
    """`own` acts first, beside `foe`."""
    return Table(army(dummy("own", (5, 5), initiative=9, **stats), *friends, hero=hero, focus=focus), foes or [dummy()])


def ranks(name, *values):
    return pytest.mark.parametrize(("rank", name), list(enumerate(values, 1)))


@pytest.mark.parametrize(("level", "damage"), [(1, 30), (11, 90)])
def test_heroic_strike_grows_with_level_and_ignores_attack_and_defence(level, damage):
    table = led_by({"level": level, "attack": 20}, foes=[dummy(defence=50)], focus=12)
    assert table.do("hero", name="Heroic Strike", target="foe").hits == [("ability", "foe", damage)]
    with pytest.raises(IllegalAction, match="cooldown"):
        table.do("hero", "own", name="Heroic Strike", target="foe")


@ranks("dealt", 110, 115, 120)
def test_offense_strengthens_basic_attacks(rank, dealt):
    table = led_by({"skills": {"Offense": rank}})
    assert table.attack("foe").hits == [("strike", "foe", dealt), ("counter", "own", 100)]


@ranks("taken", 90, 85, 80)
def test_defense_softens_basic_attacks(rank, taken):
    table = led_by({"skills": {"Defense": rank}})
    assert table.attack("foe").hits == [("strike", "foe", 100), ("counter", "own", taken)]


@ranks("taken", 170, 150, 130)
def test_resistance_softens_magic_damage_to_friends(rank, taken):
    table = led_by(mage(skills={"Resistance": rank}, spells={"Fireball": 4})).cast("Fireball", "foe")
    assert table.hits == [("spell", "own", taken), ("spell", "foe", 200)]


@ranks("dealt", 120, 130, 140)
def test_sorcery_strengthens_spells_but_not_heroic_strike(rank, dealt):
    table = led_by(mage(skills={"Sorcery": rank}, spells={"Lightning Bolt": 3}), focus=6)
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", dealt)]
    assert table.do("hero", name="Heroic Strike", target="foe").hits == [("ability", "foe", 30)]


@pytest.mark.parametrize("rank", [1, 2, 3])
@pytest.mark.parametrize(("skill", "stat"), [("Luck", "luck"), ("Leadership", "morale")])
def test_luck_and_leadership_add_a_point_a_rank(skill, stat, rank):
    table = led_by({"skills": {skill: rank}})
    assert (table["own"]["stats"][stat], table["foe"]["stats"][stat]) == (rank, 0)


@ranks("cost", 16, 14, 12)
def test_thaumaturgy_allows_one_dearer_spell_of_another_school(rank, cost):
    hero = mage(mana=100, skills={"Thaumaturgy": rank}, spells=["Lightning Bolt", "Fireball", "Haste", "Carapace"])
    table = led_by(hero).cast("Lightning Bolt", "foe")
    with pytest.raises(IllegalAction, match="school"):
        table.cast("Fireball", "foe")
    assert table.cast("Haste", "own").position["mana"]["left"] == 100 - 6 - cost
    with pytest.raises(IllegalAction, match="no more spells"):
        table.cast("Carapace", "own")


@pytest.mark.parametrize(("own", "enemy", "columns"), [(1, 0, 3), (2, 0, 4), (3, 0, 5), (3, 2, 3), (1, 3, 2)])
def test_tactics_deepens_the_zone_and_cancels_the_enemys(own, enemy, columns):
    heroes = [{"skills": {"Tactics": rank} if rank else {}} for rank in (own, enemy)]
    table = Table(army(dummy("own", (0, 5)), hero=heroes[0]), army(dummy(at=(12, 5)), hero=heroes[1]))
    assert table.do("place", "own", to=(columns - 1, 5))["own"]["at"] == [columns - 1, 5]
    with pytest.raises(IllegalAction, match="outside"):
        table.do("place", "own", to=(columns, 5))


@ranks("raised", 12, 13, 14)
@pytest.mark.parametrize(("action", "stat", "other"), [("wait", "attack", "defence"), ("skip", "defence", "attack")])
def test_battlecraft_rewards_waiting_and_skipping_for_the_round(action, stat, other, rank, raised):
    table = led_by({"skills": {"Battlecraft": rank}}, attack=10, defence=10).do(action)
    assert (table["own"]["stats"][stat], table["own"]["stats"][other]) == (raised, 10)
    assert table.skip_until(round=2)["own"]["stats"][stat] == 10


def test_battlecraft_reaches_a_summoned_stack():
    table = led_by(mage(skills=["Battlecraft"], spells=["Mirror Copy"]), attack=10)
    copy = table.cast("Mirror Copy", "own", at=(4, 5)).of_type("stack")[0]["id"]
    assert table.skip_until(copy).do("wait")[copy]["stats"]["attack"] == 12


def with_eggs(rank=1, **hero):
    """The Hive stacks began with 2000 HP."""
    hive = stack("hive", (0, 0), 60, "Hornet", state={"lost": 40}, initiative=0)
    table = led_by({"skills": {"Summon Swarm": rank}} | hero, hive, focus=18)
    return table.do("hero", name=f"skill_faction_demons_{rank}", at=(7, 5))


@ranks("percent", 8, 12, 16)
def test_eggs_hatch_next_round_into_larvae_with_a_share_of_the_hives_hp(rank, percent):
    (larvae,) = with_eggs(rank).skip_until(round=2).of_type("stack")
    assert (larvae["creature"], larvae["count"], larvae["at"]) == ("lava_larva", 20 * percent // 16, [7, 5])


def test_larvae_last_two_rounds():
    table = with_eggs()
    larvae = table.skip_until(round=2).of_type("stack")[0]["id"]
    assert [table.skip_until(round=round)[larvae]["count"] for round in (3, 4)] == [10, 0]


def test_premature_emergence_hatches_eggs_at_once():
    table = with_eggs().do("hero", name="Premature Emergence", at=(7, 5))
    (larvae,) = table.of_type("stack")
    assert larvae["id"] in table.position["queue"]
    assert table.position["objects"] == {}


@pytest.mark.parametrize(("subskills", "hatched"), [([], 0), (["Hardened Shells"], 1)])
def test_eggs_survive_a_hit_only_with_hardened_shells(subskills, hatched):
    table = with_eggs(subskills=subskills).do("skip").attack([7, 5], "foe")
    assert len(table.skip_until(round=2).of_type("stack")) == hatched


@pytest.mark.parametrize(("action", "hits"), [("wait", [("overwatch", "foe", 100)]), ("skip", [])])
def test_overwatch_strikes_a_leaver_only_while_waiting(action, hits):
    assert led_by({"subskills": ["Overwatch"]}).do(action).do("move", to=(7, 5)).hits == hits


@pytest.mark.parametrize(("action", "causes"), [("skip", ["preemptive", "strike"]), ("wait", ["strike", "counter"])])
def test_preemptive_strike_counters_first_only_after_a_skip(action, causes):
    table = led_by({"subskills": ["Preemptive Strike"]}).do(action).attack("own")
    assert [cause for cause, _, _ in table.hits] == causes


@pytest.mark.parametrize(("skills", "each"), [([], 2), (["Defense"], 4)])
def test_all_for_one_counts_adjacent_friends_and_doubles_with_defense(skills, each):
    table = led_by({"subskills": ["All for One"], "skills": skills}, dummy("near", (4, 5)), dummy("far", (0, 0)))
    assert [table[id]["stats"]["defence"] for id in ("own", "near", "far", "foe")] == [2 * each, 2 * each, each, 0]


@pytest.mark.parametrize(("subskills", "damage"), [([], 25), (["Lightning Strikes Twice"], 50)])
def test_lightning_strikes_twice_lets_a_lucky_spell_deal_double(subskills, damage):
    left = army(dummy("own", (5, 5), initiative=9), hero=mage(luck=1, subskills=subskills, spells=["Lightning Bolt"]))
    table = Table(left, [dummy()], dice={"luck": "always"})
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", damage)]
    assert table.attack("foe").hits[0] == ("strike", "foe", 150)


@pytest.mark.parametrize(
    ("artifact", "stat", "levels"),
    [
        ("Plate Armor", "defence", [3, 5]),
        ("Armet", "defence", [2, 3]),
        ("Misericorde", "attack", [2, 3]),
        ("Lance", "attack", [3, 5]),
        ("Drum of War", "min_damage", [101, 102]),
        ("Drum of War", "max_damage", [101, 102]),
    ],
)
def test_an_artifact_strengthens_the_army(artifact, stat, levels):
    assert [led_by({"artifacts": {artifact: level}})["own"]["stats"][stat] for level in (1, 2)] == levels


@pytest.mark.parametrize(("pieces", "points", "chance"), [(2, 0, 0), (3, 1, 0), (4, 1, 0), (5, 1, 0.03)])
def test_knights_honor_adds_luck_and_morale_and_then_their_chances(pieces, points, chance):
    stats = led_by({"artifacts": KNIGHTS_HONOR[:pieces]})["own"]["stats"]
    assert [stats[name] for name in ("luck", "morale", "luck_chance", "morale_chance")] == [points] * 2 + [chance] * 2
