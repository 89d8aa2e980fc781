"""When a hero acts, what it costs, and what spells do to whom."""

import pytest
from rules.scenery import breed, bystander, charms, offered, spell, usable
from table import Table, army, mage, stack

from oldensim import IllegalAction

BOLT = "Lightning Bolt"  # Primal, tier 1, 6 mana, 25 + 10 x Spell Power


def led_by(hero, *enemies, friends=(), focus=0, defender=None, **keys):
    """The hero's stacks `a` and `b` act first."""
    left = army(stack("a", (0, 0), initiative=90), stack("b", (0, 1), initiative=80), *friends, hero=hero, focus=focus)
    return Table(left, army(*enemies, bystander(), hero=defender), **keys)


def foe(id="foe", at=(6, 5), creature=None, **stats):
    return stack(id, at, 1, creature, **{"hp": 9000} | stats)


def mana(table):
    return table.position["mana"]["left"]


@pytest.mark.rule("hero.turn")
@pytest.mark.parametrize("active", ["a", "b"])
def test_a_hero_acts_during_any_friendly_stacks_turn_and_leaves_it_open(active):
    table = led_by(mage(spells=[BOLT]), focus=6).skip_until(active)
    table.cast(BOLT, "idle").do("hero", name="Heroic Strike", target="idle")
    assert (table["idle"]["hp"], table.battle.active) == (9000 - 25 - 30, active)
    assert table.do("move", active, to=(1, 1))[active]["at"] == [1, 1]


@pytest.mark.rule("hero.turn")
def test_a_hero_does_not_act_during_an_enemys_turn():
    table = led_by(mage(spells=[BOLT]), focus=6).skip_until("idle")
    assert usable(table, "cast") | usable(table, "hero") == set()
    with pytest.raises(IllegalAction, match="no hero"):
        table.cast(BOLT, "idle")


@pytest.mark.rule("hero.casts")
def test_a_hero_casts_one_spell_a_round():
    table = led_by(mage(spells=[BOLT, "Haste"])).cast(BOLT, "idle").do("skip")
    assert usable(table, "cast") == set()
    with pytest.raises(IllegalAction, match="no more spells"):
        table.cast("Haste", "a")
    assert table.skip_until(round=2).cast("Haste", "a")["a"]["stats"]["speed"] == 1 + 2


@pytest.mark.rule("hero.casts")
@pytest.mark.parametrize(("rank", "cost"), [(1, 16), (2, 14), (3, 12)])  # Haste costs 8
def test_thaumaturgy_adds_one_spell_of_another_school_for_more_mana(rank, cost):
    table = led_by(mage(skills={"Thaumaturgy": rank}, spells=[BOLT, "Fireball", "Haste", "Fatal Decay"]))
    assert mana(table.cast(BOLT, "idle")) == 500 - 6
    with pytest.raises(IllegalAction, match="school"):
        table.cast("Fireball", at=(6, 5))
    assert mana(table.cast("Haste", "a")) == 500 - 6 - cost
    assert usable(table, "cast") == set()
    assert mana(table.skip_until(round=2).cast("Fatal Decay", "idle")) == 500 - 6 - cost - 4


@pytest.mark.rule("hero.casts", "hero.mana")
def test_the_extra_spell_needs_its_raised_cost():
    table = led_by(mage(mana=6 + 15, skills={"Thaumaturgy": 1}, spells=[BOLT, "Haste"])).cast(BOLT, "idle")
    with pytest.raises(IllegalAction, match="needs 16 mana"):
        table.cast("Haste", "a")


@pytest.mark.rule("hero.casts")
def test_no_spell_is_cast_twice_in_a_round_even_with_casts_to_spare_and_no_cooldown():
    pack = charms(one={}, two={}) | {"subskills": {"zeal": {"modifiers": [{"add": {"casts": 2}}]}}}
    table = led_by(mage(subskills=["zeal"], spells=["one", "two"]), pack=pack).cast("one", "a")
    assert usable(table, "cast") == {"two"}
    assert usable(table.skip_until(round=2), "cast") == {"one", "two"}


@pytest.mark.rule("hero.cooldown")
@pytest.mark.parametrize("first", [1, 2])
@pytest.mark.parametrize(
    ("name", "tier"), [(BOLT, 1), ("Fireball", 2), ("Cave In", 3), ("Vulnerability", 4), ("Black Hole", 5)]
)
def test_a_spell_is_ready_again_after_its_tier_plus_one_rounds(first, name, tier):
    table = led_by(mage(spells=[name]), foe()).skip_until(round=first).cast(name, at=(6, 5))
    with pytest.raises(IllegalAction, match="cooldown"):
        table.skip_until(round=first + tier).cast(name, at=(6, 5))
    table.skip_until(round=first + tier + 1).cast(name, at=(6, 5))
    assert len(table.of_type("use")) == 1


@pytest.mark.rule("hero.mana")
@pytest.mark.parametrize("knowledge", [1, 7])
def test_a_hero_has_ten_mana_a_point_of_knowledge_and_rounds_do_not_refill_it(knowledge):
    table = led_by(mage(knowledge=knowledge, spells=[BOLT]))
    assert mana(table) == 10 * knowledge
    assert mana(table.cast(BOLT, "idle").skip_until(round=5)) == 10 * knowledge - 6


@pytest.mark.rule("hero.mana")
def test_a_spell_needs_all_its_mana():
    assert mana(led_by(mage(mana=6, spells=[BOLT])).cast(BOLT, "idle")) == 0
    table = led_by(mage(mana=5, spells=[BOLT]))
    assert usable(table, "cast") == set()
    with pytest.raises(IllegalAction, match="needs 6 mana"):
        table.cast(BOLT, "idle")


@pytest.mark.rule("hero.mana")
def test_mana_gained_in_battle_may_pass_the_start():
    table = Table(army(stack("a", (0, 0), 1, "Herbomancer"), hero=mage(knowledge=2), focus=18), [bystander()])
    assert mana(table.ability("Shroomsong")) == 20 + 4 * 3


@pytest.mark.rule("hero.strike")
@pytest.mark.parametrize(("level", "damage"), [(1, 30), (2, 36), (6, 60), (20, 144)])
def test_heroic_strike_grows_with_the_level_alone(level, damage):
    hero = {"level": level, "attack": 9, "spell_power": 9, "skills": {"Sorcery": 3, "Offense": 3}}
    table = led_by(hero, foe(defence=50), focus=6).do("hero", name="Heroic Strike", target="foe")
    assert [hit[1:] for hit in table.hits] == [("foe", damage)]


@pytest.mark.rule("hero.strike")
def test_heroic_strike_costs_a_charge_and_comes_once_a_round():
    table = led_by({}, focus=17)
    for number, left in ((1, 11), (2, 5)):
        table.skip_until(round=number).do("hero", name="Heroic Strike", target="idle")
        assert (table.position["focus"]["left"], usable(table, "hero")) == (left, set())
    with pytest.raises(IllegalAction, match="needs 6 Focus"):
        table.skip_until(round=3).do("hero", name="Heroic Strike", target="idle")


@pytest.mark.rule("hero.spell_damage")
@pytest.mark.parametrize(("rank", "tenths"), [(0, 10), (1, 12), (2, 13), (3, 14)])
@pytest.mark.parametrize(("level", "power", "plain"), [(2, 0, 50), (2, 7, 50 + 10 * 7), (4, 6, 100 + 15 * 6)])
def test_spell_damage_is_base_and_power_times_sorcery(rank, tenths, level, power, plain):
    hero = mage(spell_power=power, spells={BOLT: level}, skills={"Sorcery": rank} if rank else {})
    assert led_by(hero).cast(BOLT, "idle").hits == [("spell", "idle", plain * tenths // 10)]


@pytest.mark.rule("hero.duration")
@pytest.mark.parametrize(("power", "bonus", "rounds"), [(0, 0, 2), (3, 0, 2), (4, 0, 3), (11, 0, 4), (4, 2, 5)])
def test_haste_lasts_two_rounds_one_more_for_four_spell_power_and_the_heros_bonus(power, bonus, rounds):
    pack = {"subskills": {"patience": {"modifiers": [{"add": {"positive_given": bonus}}]}}}
    table = led_by(mage(spell_power=power, spells=["Haste"], subskills=["patience"]), pack=pack).cast("Haste", "a")
    assert [table.skip_until(round=number)["a"]["stats"]["speed"] for number in (rounds, rounds + 1)] == [3, 1]


@pytest.mark.rule("hero.magic")
def test_magic_damage_ignores_attack_and_defence():
    table = led_by(mage(attack=30, spells=[BOLT]), foe(defence=70), defender={"defence": 9})
    assert table.cast(BOLT, "foe").hits == [("spell", "foe", 25)]


@pytest.mark.rule("hero.magic")
@pytest.mark.parametrize(("rank", "damage"), [(1, 85), (2, 75), (3, 65)])
def test_resistance_cuts_magic_damage_and_draws_nothing(rank, damage):
    dice = {"roll": "random", "luck": "random"}
    table = led_by(mage(spells={BOLT: 3}), defender={"skills": {"Resistance": rank}}, dice=dice).cast(BOLT, "idle")
    assert (table.hits, table.battle.draws) == ([("spell", "idle", damage)], 0)


@pytest.mark.rule("hero.pure", "hero.magic")
@pytest.mark.parametrize(("overall", "damage"), [(0, 30), (0.2, 36), (-0.5, 15)])
def test_pure_damage_skips_resistance_but_keeps_the_modifiers_on_all_damage(overall, damage):
    table = led_by({}, foe(taken={"all": overall}), focus=6, defender={"skills": {"Resistance": 3}})
    assert table.do("hero", name="Heroic Strike", target="foe")["foe"]["hp"] == 9000 - damage


@pytest.mark.rule("hero.immunity")
@pytest.mark.parametrize(("creature", "allowed"), [(None, {1, 4, 5}), ("Cave Dragon", {5}), ("Faerie Dragon", set())])
def test_immunity_by_tier_keeps_a_stack_from_being_picked(creature, allowed):
    tiers = {
        "primal_1_magic_thunderbolt": 1,
        "night_11_magic_vulnerability": 4,
        "night_14_magic_nairas_kiss": 5,
    }
    table = led_by(mage(spells=list(tiers)), foe(creature=creature))
    assert {tiers[cast.name] for cast in offered(table, "cast") if cast.target == "foe"} == allowed


@pytest.mark.rule("hero.immunity")
def test_immunity_by_tier_holds_against_friends_and_areas():
    table = led_by(mage(spells=["Haste", "Fireball"]), foe(), friends=[foe("dragon", (5, 5), "Cave Dragon")])
    with pytest.raises(IllegalAction, match="immune"):
        table.cast("Haste", "dragon")
    assert table.cast("Fireball", at=(5, 5)).hits == [("spell", "foe", 50)]


@pytest.mark.rule("hero.immunity")
@pytest.mark.parametrize(("creature", "hurt_by"), [("Phoenix", [BOLT]), ("Qilin", ["Fireball"]), ("Inquisitor", [])])
def test_immunity_by_damage_tag_stops_only_that_damage(creature, hurt_by):
    def hurts(name):
        return led_by(mage(spells=[name]), foe(creature=creature)).cast(name, at=(6, 5))["foe"]["hp"] < 9000

    assert [name for name in (BOLT, "Fireball") if hurts(name)] == hurt_by


@pytest.mark.rule("hero.immunity")
@pytest.mark.parametrize("side", ["friend", "enemy"])
@pytest.mark.parametrize(
    ("immune", "hp", "statuses"),
    [
        ({}, 8990, ["chill"]),
        ({"abilities": ["frost"]}, 9000, []),
        ({"damage": ["frost"]}, 9000, ["chill"]),
        ({"statuses": ["cold"]}, 8990, []),
        ({"effects": ["give"]}, 8990, []),
    ],
)
def test_immunity_goes_by_the_ability_the_damage_the_status_or_the_kind_of_effect(side, immune, hp, statuses):
    effects = {"do": "damage", "kind": "magic", "amount": 10}, {"do": "give", "status": "chill"}
    pack = breed("proof", modifiers=[{"immune": immune}]) | {
        "statuses": {"chill": {"tags": ["cold"]}},
        "spells": {"frost": spell(*effects, tags=["frost"], picks=[{"what": "hex"}], hits="any")},
    }
    target = [foe(creature="proof")]
    enemies, friends = (target, []) if side == "enemy" else ([], target)
    table = led_by(mage(spells=["frost"]), *enemies, friends=friends, pack=pack).cast("frost", at=(6, 5))
    assert (table["foe"]["hp"], table.statuses("foe")) == (hp, statuses)


@pytest.mark.rule("hero.picks")
@pytest.mark.parametrize("spots", [[[5, 5]], [[5, 5], [8, 2]]])
def test_a_spell_with_several_like_targets_may_stop_at_fewer(spots):
    table = led_by(mage(spells=["Firewall"])).cast("Firewall", targets=spots)
    assert ([thing["at"] for thing in table.position["objects"].values()], mana(table)) == (spots, 500 - 12)


@pytest.mark.rule("hero.picks")
@pytest.mark.parametrize(("spots", "reason"), [([[5, 5], [6, 5], [7, 5]], "1 to 2"), ([[5, 5], [5, 5]], "twice")])
def test_a_spell_takes_no_more_targets_than_it_allows_and_none_twice(spots, reason):
    with pytest.raises(IllegalAction, match=reason):
        led_by(mage(spells=["Firewall"])).cast("Firewall", targets=spots)


@pytest.mark.rule("hero.picks")
@pytest.mark.parametrize("targets", [["one"], ["two", "one"]])
def test_an_attack_with_several_targets_may_stop_at_fewer(targets):
    table = Table([stack("a", (4, 5), 9, "Onyx Dancer")], [foe("one", (7, 5)), foe("two", (7, 6))])
    table.ability("Fighting Style: Bouncing Glaives", targets=targets)
    assert [target for _, target, _ in table.hits] == targets


@pytest.mark.rule("hero.picks")
def test_chain_lightning_jumps_at_random_to_a_stack_in_range_that_it_can_hurt():
    enemies = foe(), foe("near", (9, 5)), foe("far", (10, 5)), foe("qilin", (7, 5), "Qilin")
    friends = foe("friend", (4, 5)), foe("dragon", (5, 5), "Cave Dragon")
    hero, jumps = mage(spells=["Chain Lightning"]), set()
    for seed in range(20):
        table = led_by(hero, *enemies, friends=friends, dice={"roll": "random"}, seed=seed)
        jumps.add(tuple(table.cast("Chain Lightning", "foe").hits))
    assert jumps == {(("spell", "foe", 100), ("spell", id, 50)) for id in ("near", "friend")}


@pytest.mark.rule("hero.picks")
def test_chain_lightning_goes_on_from_its_last_target_and_hits_nobody_twice():
    enemies = foe("one", (3, 5)), foe("two", (6, 5)), foe("three", (9, 5))
    table = led_by(mage(spells={"Chain Lightning": 4}), *enemies).cast("Chain Lightning", "one")
    assert table.hits == [("spell", "one", 300), ("spell", "two", 150), ("spell", "three", 75)]
