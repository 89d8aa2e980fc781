"""What the upgraded creatures of the six factions do, where the starter pack has nothing like it.

Figures are the archive's. A dummy's Defence is its attacker's Attack, for a factor of 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from game.troops import brute, own, ready, under
from table import mage, stack

from oldensim.errors import IllegalAction

# Temple


def test_devouring_chalice_takes_the_blessings_of_the_enemies_in_its_area(play):
    blessed = under("lightweaver_buff", "aqualotl_debuff_1")
    right = [dummy(at=(9, 5), state=blessed), dummy("far", (11, 5), state=blessed)]
    table = play(ready(own("Archangel")), right).ability("Devouring Chalice", at=(8, 5))
    assert table.statuses("foe") == ["aqualotl_debuff_1"]
    assert (table.statuses("own"), len(table.statuses("far"))) == (["lightweaver_buff"], 2)


def test_unbending_pride_blocks_one_hit(play):
    right = [dummy(damage=50, attack=35, initiative=2), dummy("next", (4, 5), damage=50, attack=35)]
    table = play(ready(own("Apotheosis", counters=0)), right).ability("Unbending Pride").do("skip")
    assert table.attack("own").hits == [("strike", "own", 0)]
    assert table.attack("own").hits == [("strike", "own", 50)]


@pytest.mark.parametrize(("at", "slowed"), [((4, 5), False), ((3, 5), True)])
def test_a_purity_aura_keeps_negative_statuses_off_adjacent_friends(play, at, slowed):
    right = [stack("foe", (11, 5), 1, "Medusa Queen", initiative=50)]
    table = play([own("Apotheosis"), dummy("friend", at)], right).attack("friend")
    assert table.statuses("friend") == ["medusa_debuff"] * slowed


def test_an_austringer_shoots_twice_but_strikes_once(play):
    assert play([own("Austringer")], [dummy(at=(8, 5), defence=5)]).attack("foe").hits == [
        ("strike", "foe", 10 * 3.5),
        ("extra", "foe", 10 * 3.5),
    ]
    assert len(play([own("Austringer")], [dummy()]).attack("foe").hits) == 1


def test_piercing_shot_deals_half_and_its_quarter_more_counts_at_once(play):
    table = play(ready(own("Marksman", 80)), [dummy(at=(11, 5), defence=6)]).ability("Piercing Shot", "foe")
    assert table.hits == [("strike", "foe", 80 * 3.5 * 0.5 * 1.25)]


def test_an_aegis_shelters_adjacent_friends_from_shots(play):
    left = [own("Sun’s Aegis"), dummy("friend", (4, 5))]
    table = play(left, [stack("foe", (7, 5), 10, "Crossbowman", attack=0, damage=10, initiative=50)])
    assert table.attack("friend").hits == [("strike", "friend", 100 * 0.7)]


@pytest.mark.parametrize(
    ("creature", "stat", "total"),
    [("Sun’s Aegis", "defence", 8 + 2), ("Sunspear Cavalry", "attack", 14 + 2), ("Sun Herald", "min_damage", 11 + 1)],
)
def test_the_anointed_grow_for_good_with_each_blessing(play, creature, stat, total):
    table = play(ready(own(creature), stack("herald", (0, 0), 1, "Sun Herald", initiative=50)), [dummy()])
    table.ability("Exaltation", "own").skip_until(round=4)
    assert figures(table, "own", stat) == [total]


def test_exaltation_makes_a_friend_deal_its_most(play):
    left = ready(stack("herald", (0, 0), 1, "Sun Herald", initiative=50), own("Griffin"))
    table = play(left, [dummy(defence=7)]).ability("Exaltation", "own")
    assert table.attack("foe").hits == [("strike", "foe", 10 * 9)]


def test_swift_penance_hurts_and_strips_everyone_around_its_target(play):
    blessed = under("lightweaver_buff")
    left = ready(own("Excommunicator", at=(1, 5)), dummy("friend", (5, 5), state=blessed))
    table = play(left, [dummy(state=blessed)]).ability("Swift Penance", "foe")
    assert sorted(table.hits) == [("ability", id, 40 + 12 * 10) for id in ("foe", "friend")]
    assert table.statuses("foe") == table.statuses("friend") == []


def test_a_mother_superior_earns_two_focus_for_a_wound(play):
    assert play([own("Mother Superior", counters=0)], [brute()]).attack("own").position["focus"]["left"] == 2


def test_charge_hastens_the_whole_army_and_keeps_the_turn(play):
    table = play(ready(own("Noble Cavalry"), dummy("friend", (0, 0))), [dummy()]).ability("Charge!")
    assert (figures(table, "friend", "speed", "initiative"), table.battle.active) == ([1 + 1, 1 + 1], "own")


# Necropolis


def test_an_avatar_of_war_takes_a_point_of_attack_with_each_strike(play):
    table = play([own("Avatar of War")], [dummy(attack=10)]).attack("foe")
    assert figures(table, "own", "attack") + figures(table, "foe", "attack") == [19 + 2, 10 - 2]


def test_a_barghest_takes_a_point_of_defence_with_each_strike(play):
    table = play([own("Barghest")], [dummy(defence=10)]).attack("foe")
    assert figures(table, "own", "defence") + figures(table, "foe", "defence") == [6 + 1, 10 - 1]


@pytest.mark.parametrize(
    ("killer", "victim", "slain"),
    [
        ("Stinger", "Hydra", 1),
        ("Stinger", "Angel", 0),
        ("Hollow Reaper", "Angel", 1),
        ("Hollow Reaper", "Lich Dragon", 0),
        ("Hollow Reaper", "Worldwatcher", 0),
    ],
)
def test_a_sting_or_a_stare_kills_one_more_up_to_a_tier(play, killer, victim, slain):
    table = play([own(killer, 1)], [stack("foe", (6, 5), 5, victim, hp=1000, counters=0)]).attack("foe")
    assert table["foe"]["count"] == 5 - slain


def after_two_deaths(play, creature):
    left = [own(creature, at=(0, 0)), dummy("one", (5, 5), hp=1), dummy("two", (7, 5), hp=1)]
    return play(left, [brute()]).attack("one").skip_until("foe").attack("two")


def test_an_armored_hound_gains_defence_for_each_friend_that_dies(play):
    assert figures(after_two_deaths(play, "Armored Hound"), "own", "defence") == [8 + 3 * 2]


@pytest.mark.rule("content.contradictions")
def test_a_hollow_reaper_gains_attack_for_the_first_death_only(play):
    assert figures(after_two_deaths(play, "Hollow Reaper"), "own", "attack") == [25 + 3]


@pytest.mark.parametrize("victim", ["friend", "own"])
def test_a_kennelmaster_earns_a_focus_point_for_a_death_on_its_side(play, victim):
    table = play([own("Kennelmaster", 1), dummy("friend", (7, 5))], [brute(damage=20_000)]).attack(victim)
    assert table.position["focus"]["left"] == 1 + 1  # the wound earns one too


def test_hail_makes_an_enemy_take_the_most(play):
    left = ready(own("Kennelmaster", at=(0, 0)), stack("griffin", (5, 5), 10, "Griffin"))
    table = play(left, [dummy(defence=7)]).ability("Hail!", "foe")
    assert table.attack("foe").hits == [("strike", "foe", 10 * 9)]


@pytest.mark.parametrize(
    ("summoner", "ability", "creature", "count"),
    [
        ("Merchant of Death", "Dig Up Bones", "skeleton", 3 * 10),
        ("Merchant of Death", "Ensnare Memories", "flicker", 10),
        ("Kennelmaster", "Fetch!", "pet", 10),
    ],
)
def test_graverobbers_summon_by_their_number(play, summoner, ability, creature, count):
    (arrival,) = play(ready(own(summoner)), [dummy()]).ability(ability, at=(4, 5)).of_type("stack")
    assert (arrival["creature"], arrival["count"]) == (creature, count)


@pytest.mark.parametrize(
    ("creature", "at", "attack", "tick"),
    [
        ("Phantasm", (6, 5), 0, 8 + 1 * 10),
        ("Merchant of Death", (7, 5), 0, 16 + 3 * 10),
        ("Giant Toad", (6, 5), 0, 24 + 6 * 10),
        ("Armored Hound", (6, 5), 20, (12 + 2 * 10) * 40 / 20),  # a wound reads Attack and Defence
        ("Dragonslayer", (6, 5), 20, (32 + 8 * 10) * 40 / 20),
    ],
)
def test_a_curse_a_poison_or_a_wound_hurts_at_the_start_of_two_turns(play, creature, at, attack, tick):
    table = play([own(creature, attack=attack)], [dummy(at=at)]).attack("foe")
    ticks = table.hits[1:] + table.skip_until("foe", round=4).hits
    assert ticks == [("effect", "foe", tick)] * 2


@pytest.mark.rule("content.tick")
@pytest.mark.parametrize(("turn", "ticks"), [("ready", 3), ("done", 2)])
def test_deaths_embrace_runs_every_tick_that_is_left_and_ends_the_status(play, turn, ticks):
    poisoned = {"turn": turn, "statuses": [{"status": "graverobber_poison", "rounds": 3, "power": 10}]}
    table = play(ready(own("Pestilent Lich")), [dummy(state=poisoned)]).ability("Death’s Embrace", "foe")
    assert (table["foe"]["hp"], table.statuses("foe")) == (10_000 - ticks * (16 + 3 * 10), [])


def test_a_free_target_shot_hits_the_enemies_around_an_empty_hex(play):
    left = [own("Pestilent Lich"), dummy("friend", (8, 4))]
    right = [dummy(at=(7, 5), defence=12), dummy("other", (9, 5), defence=12)]
    table = play(left, right).ability("Free Target", at=(8, 5))
    assert table.hits == [("strike", "foe", 10 * 16), ("strike", "other", 10 * 16)]
    assert table.position["focus"]["left"] == 1


def test_a_free_target_shot_loses_damage_by_the_range_of_its_hex_and_needs_room(play):
    table = play([own("Pyroboros", at=(0, 5))], [dummy(at=(7, 5), defence=21)]).ability("Free Target", at=(6, 5))
    assert table.hits == [("strike", "foe", 10 * 22 * 0.8)]
    with pytest.raises(IllegalAction, match="cannot shoot"):
        play([own("Pyroboros")], [dummy()]).ability("Free Target", at=(9, 5))


def test_a_sanguine_lichs_shot_mends_every_friend_but_revives_nobody(play):
    hurt = {"wounds": 50, "lost": 1}
    left = [own("Sanguine Lich", damage=10, state={"wounds": 30}), dummy("a", (0, 0), state=hurt)]
    table = play([*left, dummy("b", (0, 1), state=hurt | {"wounds": 5})], [dummy(at=(8, 5), defence=12)]).attack("foe")
    assert [(event["id"], event["amount"]) for event in table.of_type("heal")] == [("a", 100 * 0.2), ("b", 5)]


def test_call_the_pack_adds_a_fifth_as_temporary_creatures(play):
    table = play(ready(own("Barghest", 20, state={"lost": 10})), [dummy()]).ability("Call the Pack")
    assert (table["own"]["count"], table["own"]["temporary"]) == (20 + 4, 4)


@pytest.mark.rule("content.scatter")
def test_howl_of_the_banshee_sends_an_enemy_to_any_hex_that_it_could_move_to(play):
    def landing(seed):
        table = play(ready(own("Wraith")), [dummy()], dice={"roll": "random"}, seed=seed)
        return tuple(table.ability("Howl of the Banshee", "foe")["foe"]["at"])

    assert {landing(seed) for seed in range(40)} == {(7, 5), (5, 4), (6, 4), (5, 6), (6, 6)}


def test_blood_transfusion_revives_a_friend_with_what_it_takes_even_from_the_undead(play):
    left = ready(own("Vampire Scholar", 4), dummy("friend", (0, 0), hp=50, state={"lost": 5}))
    table = play(left, [stack("foe", (11, 5), 100, "Skeleton")]).ability("Blood Transfusion", targets=["foe", "friend"])
    assert (table.hits, table["friend"]["hp"]) == ([("ability", "foe", 30 * 4)], 50 + 30 * 4)
    assert table.battle.active == "own"


@pytest.mark.parametrize("targets", [["angel", "own"], ["foe", "armor"]])
def test_blood_transfusion_refuses_embodiments_and_constructs(play, targets):
    left = ready(own("Vampire Scholar"), stack("armor", (0, 0), 1, "Animated Armor"))
    with pytest.raises(IllegalAction, match="immune"):
        play(left, [dummy(), stack("angel", (11, 5), 1, "Angel")]).ability("Blood Transfusion", targets=targets)


# Grove


def awakened(play, creature, right, *friends, **keys):
    """It has 3 Focus charges again, from Morning Dew, and it is its turn in round 2."""
    hoplets = [stack(f"dew{row}", (0, row), 1, "Dawn Hoplet", initiative=10) for row in range(3)]
    table = play(ready(own(creature), *hoplets, *friends), right, **keys).skip_until("own")
    table.ability(next(iter(table["own"]["ready"]))).do("skip")
    for _ in hoplets:
        table.ability("Morning Dew")
    return table.skip_until("own")


def test_morning_dew_gives_a_focus_charge_once(play):
    table = play([own("Dawn Hoplet")], [dummy()]).ability("Morning Dew")
    assert table.position["focus"]["left"] == 6
    with pytest.raises(IllegalAction, match="no uses left"):
        table.skip_until("own").ability("Morning Dew")


def test_a_dusk_hoplet_lends_spell_power_for_a_round_and_leaves_some_for_good(play):
    left = ready(own("Dusk Hoplet", 1), dummy("friend", (0, 0)), hero=mage(spell_power=5))
    table = play(left, [dummy(damage=100, initiative=10)]).ability("Bloom")
    assert table.position["heroes"]["left"]["spell_power"] == 5 + 2
    assert table.attack("own").skip_until(round=4).position["heroes"]["left"]["spell_power"] == 5 + 1


def test_icy_veins_keep_a_vampire_from_healing_on_its_counter(play):
    table = play([own("Brumal Naiad")], [stack("foe", (6, 5), 2, "Vampire", state={"lost": 2})]).attack("foe")
    assert ([cause for cause, _, _ in table.hits], table.of_type("heal")) == (["strike", "counter"], [])


def test_rivulet_retreat_blinks_four_hexes_for_nothing_once_a_round(play):
    table = awakened(play, "Vernal Naiad", [dummy()]).ability("Rivulet Retreat", at=(9, 5))
    assert (table["own"]["at"], table.battle.active, table.position["focus"]["left"]) == ([9, 5], "own", 18)
    with pytest.raises(IllegalAction, match="cooldown"):
        table.ability("Rivulet Retreat", at=(10, 5))


def test_unrelenting_stone_turns_attack_into_defence(play):
    table = awakened(play, "Fungal Iriyad", [dummy()]).ability("Unrelenting Stone")
    assert figures(table, "own", "attack", "defence") == [0, 11 + 6]


def test_living_cover_makes_an_adjacent_friend_take_the_least(play):
    table = play([own("Fungal Iriyad", at=(4, 5)), dummy("friend", (5, 5))], [brute(damage=[10, 30])])
    assert table.attack("friend").hits == [("strike", "friend", 10)]


def test_a_fungal_iriyad_leaves_a_stone_that_takes_two_hits(play):
    table = play([own("Fungal Iriyad", 1), dummy("friend", (0, 0))], [brute(damage=999)]).attack("own")
    (stone,) = table.position["objects"].values()
    assert (stone["at"], stone["hp"]) == ([5, 5], 2)


def test_earthshatter_leaves_enemies_within_two_hexes_no_other_target(play):
    table = awakened(play, "Crystal Iriyad", [dummy(at=(7, 5))], dummy("friend", (8, 5))).ability("Earthshatter")
    with pytest.raises(IllegalAction, match="taunted"):
        table.skip_until("foe").attack("friend")


@pytest.mark.rule("content.thorns")
@pytest.mark.parametrize(
    ("attacker", "at", "reflected"),
    [("Cavalry", (6, 5), [85]), ("Dread Knight", (6, 5), []), ("Cultist", (7, 5), []), ("Crossbowman", (8, 5), [])],
)
def test_crystal_thorns_cost_a_melee_attacker_up_to_tier_5_one_creature(play, attacker, at, reflected):
    table = play([own("Crystal Iriyad", 99)], [stack("foe", at, 5, attacker, initiative=50)]).attack("own")
    assert [amount for cause, _, amount in table.hits if cause == "reflect"] == reflected


@pytest.mark.rule("content.mist")
def test_mist_form_crosses_a_wall_and_takes_35_percent_less(play):
    wall = [(7, row) for row in range(11)]
    table = awakened(play, "Mist Qilin", [dummy(at=(9, 5), damage=100, attack=24)], obstacles=wall)
    with pytest.raises(IllegalAction, match="out of reach"):
        table.do("move", to=(8, 5))
    table.ability("Mist Form").do("move", to=(8, 5))
    assert table.skip_until("foe").attack("own").hits[0] == ("strike", "own", 100 * 0.65)


def test_scintillating_scales_add_30_percent_to_magic_damage_beside_them(play):
    left = ready(stack("qilin", (5, 5), 1, "Mist Qilin"), own("Starchild", at=(0, 5)))
    table = play(left, [dummy(), dummy("far", (8, 5))]).ability("Starfall", at=(7, 5))
    assert table.hits == [("ability", "foe", 6 * 10 * 1.3), ("ability", "far", 6 * 10)]


def test_protective_roots_keep_off_magic_damage(play):
    left = ready(own("Sporemancer", at=(0, 0)), dummy("friend", (5, 5)))
    table = play(left, ready(stack("foe", (11, 5), 10, "Starchild"))).ability("Protective Roots", "friend")
    assert table.ability("Starfall", at=(5, 5)).hits == []


# Hive


@pytest.mark.rule("content.assimilator")
@pytest.mark.parametrize(
    ("queen", "attack", "friends_attack"),
    [("Hive Mother", 40 * (1 + 2 * 0.25), 40 * 1.25), ("Hive Huntress", 40 * (1 + 4 * 0.25), 40)],
)
def test_adoration_repeats_the_bonus_against_the_temple_for_two_rounds(play, queen, attack, friends_attack):
    left = ready(own(queen, attack=40), dummy("friend", (0, 0), attack=40))
    table = play(left, [stack("foe", (11, 5), 1, "Swordsman")]).ability("Blasphemous Adoration").skip_until(round=2)
    assert figures(table, "own", "attack") + figures(table, "friend", "attack") == [attack, friends_attack]
    assert figures(table.skip_until(round=3), "own", "attack") == [40 * 1.25]


@pytest.mark.rule("content.assimilator")
def test_an_angel_gains_a_hive_mothers_bonus_once_and_cannot_pass_it_on(play):
    left = ready(own("Hive Mother"), stack("angel", (0, 0), 1, "Angel", attack=40), dummy("friend", (0, 1), attack=40))
    table = play(left, [stack("foe", (11, 5), 1, "Swordsman")]).ability("Blasphemous Adoration").do("skip")
    events = table.ability("Refract and Reflect", "friend").of_type("status")
    assert figures(table, "angel", "attack") == [40 * 1.25]
    assert [event["status"] for event in events] == ["hive_queen_buff_null"]


@pytest.mark.parametrize(("target", "speed"), [("friend", 6 + 4), ("foe", 6 - 4)])
def test_promise_of_love_hastens_a_friend_and_slows_an_enemy(play, target, speed):
    table = play(ready(own("Hive Mother"), dummy("friend", (0, 0), speed=6)), [dummy(speed=6)])
    assert figures(table.ability("Promise of Love", target), target, "speed") == [speed]


def test_devour_takes_a_stack_at_two_fifths_of_its_number_and_leaves_no_corpse(play):
    def devour(count):
        right = [dummy(count=count, state={"lost": 10 - count}), dummy("other", (11, 5))]
        return play(ready(own("Devourer", 1)), right).ability("Devour", "foe")["foe"]

    assert (devour(4)["count"], devour(4)["corpse"]) == (0, False)
    with pytest.raises(IllegalAction, match="cannot target"):
        devour(5)


def test_whispers_of_doubt_hold_the_counter_to_its_least(play):
    table = play([own("Chanter")], [dummy(damage=[10, 30], attack=10, counters=1)]).attack("foe")
    assert table.hits[1] == ("counter", "own", 10)


# Dungeon


def test_staggering_hits_draw_no_counter_from_anyone_that_round(play):
    left = [own("Guile Infiltrator"), dummy("friend", (7, 5), initiative=10)]
    table = play(left, [dummy(counters=2)])
    assert [cause for cause, _, _ in table.attack("foe").hits + table.attack("foe").hits] == ["strike", "strike"]
    assert "no_counter" not in table.skip_until(round=2)["foe"]["flags"]


def test_shadowstrike_ignores_defence_at_any_range_for_that_blow_alone(play):
    table = play(ready(own("Guile Infiltrator")), [dummy(at=(11, 5), defence=99)]).ability("Shadowstrike", "foe")
    assert table.hits == [("ability", "foe", (39 + 78 + 1) / 2)]  # 10 x 3-6 x 26 / 20, rounded up
    assert figures(table, "own", "armor_pen") == [0]


def test_a_sharper_blade_gains_luck_with_each_attack_and_counter(play):
    table = play([own("Bleak Infiltrator")], [dummy()]).attack("foe").attack("own")
    assert figures(table, "own", "luck") == [2 + 2]


def test_a_veil_of_shadows_cannot_be_attacked_that_round(play):
    table = play(ready(own("Bleak Infiltrator")), [dummy()]).ability("Veil of Shadows")
    with pytest.raises(IllegalAction, match="cannot be targeted"):
        table.attack("own")
    assert table.skip_until("foe", round=2).attack("own").hits[0] == ("strike", "own", 1)


def test_dragonflight_hits_and_pushes_all_around_its_landing_where_there_is_room(play):
    left = ready(own("Ashen Dragon", 1, at=(0, 0)), dummy("friend", (9, 5), defence=37))
    table = play(left, [dummy(at=(11, 5), defence=37), dummy("wall", (12, 5))]).ability("Dragonflight", at=(10, 5))
    assert table.hits == [("ability", "friend", 70), ("ability", "foe", 70)]
    assert [table[id]["at"] for id in ("own", "friend", "foe")] == [[10, 5], [8, 5], [11, 5]]


def test_enemies_beside_an_ashen_dragon_deal_their_least(play):
    table = play([own("Ashen Dragon", 1)], [brute(damage=[10, 30], attack=25)])
    assert table.attack("own").hits[0] == ("strike", "own", 10)


def test_a_black_dragon_moves_both_armies_luck_by_one(play):
    table = play([own("Black Dragon"), dummy("friend", (0, 0))], [dummy()])
    assert figures(table, "friend", "luck") + figures(table, "foe", "luck") == [1, -1]


def test_a_jasper_dancer_deals_double_in_melee_and_draws_no_counter(play):
    table = play([own("Jasper Dancer")], [dummy(defence=8 + 1, counters=1)]).attack("foe")
    assert table.hits == [("strike", "foe", 10 * 6 * 2)]


def test_a_chthonic_hydra_poisons_and_counters_all_around_it_and_mends_on_its_turn(play):
    right = [brute(damage=50, attack=30, defence=25), dummy("behind", (4, 5), defence=25)]
    table = play([own("Chthonic Hydra", 2, damage=30)], right).attack("own")
    assert sorted(table.hits[1:]) == [("counter", id, 2 * 30 * 0.5) for id in ("behind", "foe")]  # at 24 + 1 Attack
    assert (figures(table, "behind", "dealt"), table["own"]["hp"]) == ([{"all": -0.25}], 2 * 160)


@pytest.mark.parametrize(("victim", "taken"), [("Swordsman", 0.25), ("Skeleton", None), ("Cave Dragon", None)])
def test_toxic_blood_weakens_an_adjacent_enemy_that_can_be_poisoned(play, victim, taken):
    table = play([own("Toxic Troglodyte")], [brute(), stack("beside", (4, 5), 1, victim, initiative=1)]).attack("own")
    assert table["beside"]["stats"]["taken"].get("all") == taken


def test_a_medusa_queen_shoots_back_at_a_shooter_unless_an_enemy_is_beside_her(play):
    shooter = stack("foe", (11, 5), 1, "Crossbowman", hp=1000, defence=17, initiative=50)
    table = play([own("Medusa Queen")], [shooter]).attack("own")
    assert (table.hits[1], figures(table, "foe", "initiative")) == (("counter", "foe", 10 * 13), [50 - 2])
    assert len(play([own("Medusa Queen")], [shooter, dummy("beside")]).attack("own").hits) == 1


def test_a_medusa_queen_counters_a_melee_blow_for_half(play):
    table = play([own("Medusa Queen")], [brute(defence=17)]).attack("own")
    assert table.hits[1] == ("counter", "foe", 10 * 13 * 0.5)


def test_petrification_doubles_blows_and_stops_the_counter_and_the_turn(play):
    table = play(ready(own("Medusa Sculptor")), [dummy(defence=20, counters=1)])
    assert table.ability("Petrification", "foe").hits == []
    assert table.attack("foe").hits == [("strike", "foe", 10 * 15 * 2)]
    assert ([event["id"] for event in table.of_type("lost_turn")], table.statuses("foe")) == (["foe"], [])


def test_unyielding_will_ignores_the_attackers_attack(play):
    table = play(ready(own("Minotaur Lord", counters=0)), [dummy(damage=70, attack=99)]).ability("Unyielding Will")
    assert table.do("skip").attack("own").hits == [("strike", "own", 70 * 20 / (20 + 15))]


def test_an_adrenaline_surge_comes_with_the_extra_action_of_morale(play):
    table = play([own("Minotaur Vanguard")], [dummy()], dice={"morale": "always"}).do("move", to=(4, 5))
    assert figures(table, "own", "attack", "defence", "speed") == [15 + 8, 11 + 8, 6 + 2]


# Schism


@pytest.mark.rule("content.extra_damage")
@pytest.mark.parametrize(("creature", "at", "extra"), [("Aga’Shoth Mat’ha", 6, 20), ("Bloated Arbitrator", 8, 4 * 10)])
def test_extra_damage_is_a_packet_that_luck_defence_and_tags_pass_by(play, creature, at, extra):
    foe = dummy(at=(at, 5), defence=20, taken={"basic_attack": -0.5})
    table = play([own(creature, attack=0, damage=20, luck=1)], [foe], dice={"luck": "always"}).attack("foe")
    assert table.hits == [("strike", "foe", 10 * 20 * 20 / 40 * 0.5 * 1.5), ("strike", "foe", extra)]


def test_a_command_switches_two_stacks_within_eight_hexes(play):
    table = play(ready(own("Bloated Arbitrator"), dummy("friend", (0, 5))), [dummy(at=(8, 5)), dummy("far", (9, 5))])
    with pytest.raises(IllegalAction, match="out of range"):
        table.ability("Command: Switch Places", targets=["friend", "far"])
    table.ability("Command: Switch Places", targets=["friend", "foe"])
    assert (table["friend"]["at"], table["foe"]["at"]) == ([8, 5], [0, 5])


@pytest.mark.parametrize(
    ("creature", "ability", "barred", "left"),
    [("Bloated Arbitrator", "Frozen Pages", "cast", "hero"), ("Mistress of Chains", "Hourglass", "hero", "cast")],
)
def test_the_enemy_hero_loses_its_spells_or_its_abilities_for_the_round(play, creature, ability, barred, left):
    def verbs():
        return {action.do for action in table.battle.legal_actions()} & {"cast", "hero"}

    table = play(ready(own(creature)), ready(dummy(), hero=mage(spells={"Lightning Bolt": 1}))).ability(ability)
    assert verbs() == {left}
    table.skip_until("foe", round=2)
    assert verbs() == {barred, left}


def test_disgorge_storm_hurts_and_slows_every_enemy(play):
    table = play(ready(own("Rift Arbitrator")), [dummy(speed=5), dummy("far", (11, 0))]).ability("Disgorge Storm")
    assert (table.hits, figures(table, "foe", "speed")) == ([("ability", id, 25) for id in ("foe", "far")], [5 - 1])


@pytest.mark.parametrize(
    ("creature", "ability", "dealt"),
    [
        ("Unthinkable Shoth", "Black Ice Shard", {"foe": 100}),
        ("Aga’Shoth Mat’ha", "Icy Spikes", {"foe": 50, "beside": 50}),
        ("Binder", "Abyssal Tendril", {"foe": 50}),
        ("Votary", "Gaze of the Abyss: Slow", {"foe": 50, "beside": 50}),
    ],
)
def test_a_share_of_a_stacks_damage_as_pure_damage_ignores_defence(play, creature, ability, dealt):
    right = [dummy(at=(7, 5), defence=99), dummy("beside", (8, 5), defence=99)]
    table = play(ready(own(creature, damage=10)), right).ability(ability, "foe")
    assert {target: amount for _, target, amount in table.hits} == dealt


def test_an_abyssal_tendril_takes_a_counter_away(play):
    assert play(ready(own("Binder")), [dummy(counters=2)]).ability("Abyssal Tendril", "foe")["foe"]["counters"] == 1


def test_a_moment_of_insanity_makes_an_enemy_attack_its_nearest(play):
    right = [dummy(at=(9, 5), damage=40), dummy("beside", (10, 5))]
    table = play(ready(own("Abyssal Overseer")), right).ability("Moment of Insanity", "foe")
    assert table.hits == [("berserk", "beside", 40)]


def test_control_mind_costs_an_enemy_its_turn_that_round(play):
    table = play(ready(own("Abyssal Executor")), [dummy()]).ability("Control Mind", "foe")
    assert ([event["id"] for event in table.of_type("lost_turn")], table.battle.round) == (["foe"], 2)
    assert table.do("skip").battle.active == "foe"


def test_will_of_the_abyss_lets_an_executor_act_twice(play):
    table = play(ready(own("Abyssal Executor", 1)), [dummy()]).ability("Will of the Abyss")
    assert [table.attack("foe").battle.active for _ in range(2)] == ["own", "foe"]
