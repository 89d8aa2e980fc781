"""What the neutral creatures do in battle.

Figures are the archive's. A dummy's Defence is its attacker's Attack, for a factor of 1. Rolls fall in the middle.
"""

import pytest
from content.dummies import dummy, figures
from game.troops import brute, own, ready, under
from table import mage, stack

from oldensim.errors import IllegalAction


@pytest.mark.parametrize(
    ("attacker", "at", "dealt"), [("Swordsman", 6, 40), ("Crossbowman", 8, 40), ("Cultist", 7, 100)]
)
def test_animated_armor_takes_60_percent_less_but_not_from_long_reach(play, attacker, at, dealt):
    table = play([own("Animated Armor")], [stack("foe", (at, 5), 10, attacker, attack=8, damage=10, initiative=50)])
    assert table.attack("own").hits[0] == ("strike", "own", dealt)


@pytest.mark.parametrize("avatar", ["avatar", "avatar_nature", "avatar_unfrozen"])
def test_an_avatar_has_3_hp_whatever_it_is_given_and_loses_1_a_hit(play, avatar):
    table = play([own(avatar, 1, counters=0, state=under("phoenix_wisp_buff_1"))], [brute(damage=999)]).attack("own")
    assert table["own"]["hp"] == 3 - 1


def test_nothing_heals_an_avatar(play):
    left = [own("Sanguine Lich"), stack("avatar", (0, 0), 1, "avatar", state={"wounds": 2})]
    assert play(left, [dummy(at=(8, 5))]).attack("foe")["avatar"]["hp"] == 1


def test_a_schism_avatar_gains_one_barrier_at_the_start_of_each_turn(play):
    table = play([own("avatar_unfrozen", 1, counters=0)], [stack("foe", (6, 5), 1, "Guard Captain")])
    table.skip_until("foe", round=3)
    assert table.attack("own").hits == [("strike", "own", 0), ("extra", "own", 1)]


def test_a_negative_status_lasts_one_round_on_a_couatl(play):
    table = play(ready(own("Concubus")), [stack("foe", (11, 5), 1, "Couatl")]).ability("Handcuffs", "foe")
    assert [table.statuses("foe"), table.skip_until(round=2).statuses("foe")] == [["succubus_debuff_1"], []]


@pytest.mark.parametrize(("victim", "factor"), [("Cave Dragon", 2), ("Giant Toad", 2), ("Hydra", 1)])
def test_a_dragonslayer_deals_double_to_dragons(play, victim, factor):
    table = play([own("Dragonslayer", damage=10)], [stack("foe", (6, 5), 9, victim, defence=24)]).attack("foe")
    assert table.hits[0] == ("strike", "foe", 100 * factor)


@pytest.mark.rule("content.ability_rank")
def test_dragons_blood_keeps_off_spells_and_abilities_but_not_attacks(play):
    right = ready(
        stack("foe", (8, 5), 1, "Concubus", initiative=10),
        stack("groll", (8, 4), 1, "Groll"),
        hero=mage(spells={"Lightning Bolt": 1}),
    )
    table = play(ready(own("Dragonslayer")), right).ability("Dragon’s Blood").do("skip")
    for refused in (lambda: table.cast("Lightning Bolt", "own"), lambda: table.ability("Handcuffs", "own")):
        with pytest.raises(IllegalAction, match="immune"):
            refused()
    assert len(table.attack("own").hits) == 1
    assert table.ability("Rrr, Jump!", at=(6, 5)).hits == []


@pytest.mark.rule("content.leap")
def test_a_toads_leap_pushes_its_new_neighbours_away_unhurt(play):
    left = ready(own("Giant Toad", at=(3, 5)), dummy("friend", (4, 5)))
    table = play(left, [dummy()]).ability("Leap", at=(5, 5))
    assert [table[id]["at"] for id in ("own", "friend", "foe")] == [[5, 5], [3, 5], [7, 5]]
    assert (table.hits, table.battle.active) == ([], "own")


def test_a_sticky_tongue_pulls_in_the_stack_behind_an_empty_hex(play):
    table = play(ready(own("Giant Toad")), [dummy(at=(7, 5))]).ability("Sticky Tongue", at=(6, 5))
    assert (table["foe"]["at"], table.battle.active) == ([6, 5], "own")


@pytest.mark.rule("content.contradictions")
def test_a_grolls_jump_hits_friends_too(play):
    left = ready(own("Groll", at=(1, 5)), dummy("friend", (4, 5), defence=8))
    table = play(left, [dummy(defence=8, counters=1)]).ability("Rrr, Jump!", at=(5, 5))
    assert table.hits == [("ability", "friend", 10 * 6), ("ability", "foe", 10 * 6)]


@pytest.mark.rule("content.stun")
def test_a_grolls_rock_costs_its_target_the_turn_but_not_the_counter(play):
    left = ready(own("Groll", at=(0, 0)), dummy("friend", (5, 5), initiative=10))
    table = play(left, [dummy(defence=99, counters=1)])
    assert table.ability("Big Rock, Rrr!", "foe").hits == [("ability", "foe", 10 * 6 * 1.5)]
    assert [cause for cause, _, _ in table.attack("foe").hits] == ["strike", "counter"]
    assert [event["id"] for event in table.of_type("lost_turn")] == ["foe"]


def test_a_halfling_prances_over_an_enemy_and_shoots_at_full_strength(play):
    table = play(ready(own("Halfling")), [dummy(defence=6)]).ability("Prance Away", at=(11, 5))
    assert table.attack("foe").hits == [("strike", "foe", 10 * 3)]


def test_a_kittenhorns_killer_turns_on_its_nearest(play):
    left = [own("Kittenhorn", 1), dummy("friend", (0, 0))]
    table = play(left, [brute(damage=90, attack=10), dummy("beside", (7, 5), defence=10)]).attack("own")
    assert table.hits == [("strike", "own", 90), ("berserk", "beside", 90)]


def test_a_kittenhorn_cheers_its_friends(play):
    table = play(ready(own("Kittenhorn"), stack("friend", (0, 0), 1, "Pixie")), [dummy()]).ability("Wheeee")
    assert figures(table, "friend", "morale") == [1 + 3]  # an army of one faction has 1


def fed_lich_dragon(play):
    """It has landed on one corpse and beside another, and left a third."""
    victims = [stack(f"victim{column}", (column, 5), 1, "Skeleton") for column in (7, 8)]
    right = ready(stack("foe", (11, 0), 10, "Starchild", hp=1000, initiative=50))
    table = play(ready(own("Lich Dragon", 1), stack("far", (8, 4), 1, "Skeleton"), *victims), right)
    table.ability("Starfall", at=(8, 5)).do("move", to=(7, 5))
    return table.skip_until("own", round=2)


def test_each_corpse_that_a_lich_dragon_absorbs_adds_the_whole_of_its_abilities_again(play):
    table = fed_lich_dragon(play)
    assert [table[id]["corpse"] for id in ("victim7", "victim8", "far")] == [False, False, True]
    assert table.ability("Bone Armageddon").hits == [("ability", "foe", 333 * (1 + 2))]
    table = fed_lich_dragon(play).ability("Self‑Reconstruction")
    assert (table["own"]["count"], table["own"]["temporary"]) == (1 + 3, 3)


def test_a_lich_dragons_cone_hits_six_hexes_friends_too(play):
    cone = [(5, 4), (6, 4), (7, 5), (5, 6), (6, 6)]
    left = [own("Lich Dragon", 1), *(dummy(f"friend{n}", at, defence=66) for n, at in enumerate(cone))]
    table = play(left, [dummy(defence=66), dummy("far", (8, 5))]).attack("foe")
    assert [amount for _, _, amount in table.hits] == [99] * 6


@pytest.mark.rule("content.time_loop")
@pytest.mark.parametrize(("walker", "start", "columns"), [("foe", 11, (10, 9, 8)), ("friend", 7, (8, 9, 10))])
def test_a_time_loop_sends_a_walker_of_either_side_back_once_and_ends_its_turn(play, walker, start, columns):
    left = ready(own("Worldwatcher", at=(0, 0)), stack("friend", (7, 5), 1, "Medusa Queen"))
    table = play(left, ready(stack("foe", (11, 5), 1, "Medusa Sculptor"))).ability("Time Loop", at=(9, 5))
    path = [(column, 5) for column in columns]
    table.skip_until(walker).ability("Slither Away", at=path[-1], path=path)  # which would leave the turn open
    assert (table[walker]["at"], table.position["objects"]) == ([start, 5], {})
    assert table.battle.active != walker


@pytest.mark.rule("content.time_loop")
@pytest.mark.parametrize(("goal", "ends"), [((9, 5), [11, 5]), ((8, 5), [8, 5])])
def test_a_time_loop_catches_a_flier_only_where_it_lands(play, goal, ends):
    table = play(ready(own("Worldwatcher")), [stack("foe", (11, 5), 1, "Griffin")]).ability("Time Loop", at=(9, 5))
    assert table.do("move", to=goal)["foe"]["at"] == ends


@pytest.mark.rule("content.raising")
def test_ghouls_rise_from_the_last_peasants_with_twice_their_starting_hp(play):
    table = play([own("peasant", 60, state={"lost": 40})], [brute(damage=9999)]).attack("own")
    (ghouls,) = table.of_type("stack")
    assert (ghouls["side"], ghouls["at"], ghouls["origin"]) == ("left", [5, 5], "summoned")
    assert (ghouls["creature"], ghouls["count"]) == ("undead_peasant", 2 * 100 * 5 / 20)
    assert (table["own"]["corpse"], table.battle.outcome) == (False, None)


def test_a_ghoul_gains_two_damage_with_each_turn(play):
    table = play([own("Ghoul")], [dummy()]).skip_until(round=3)
    assert figures(table, "own", "min_damage", "max_damage") == [4 + 2 * 3, 7 + 2 * 3]


def test_a_primal_remnants_copy_has_its_number_and_dies_of_any_damage(play):
    table = play(ready(own("Primal Remnant", state={"lost": 5})), [dummy(at=(7, 5))])
    (copy,) = table.ability("Vegetation Propagation", at=(6, 5)).of_type("stack")
    assert (copy["creature"], copy["count"]) == ("primal_remnant", 10)
    table.skip_until("foe", round=5).attack(copy["id"])
    assert (table.hits, table[copy["id"]]["count"], table["own"]["count"]) == ([("strike", copy["id"], 1)], 0, 10)


def test_cleansing_spores_reach_adjacent_friends_only(play):
    slowed = under("aqualotl_debuff_1")
    left = ready(own("Primal Remnant", state=slowed), *(dummy(f"f{x}", (x, 5), state=slowed) for x in (4, 3)))
    table = play(left, [dummy(state=slowed)]).ability("Cleansing Spores")
    assert [event["id"] for event in table.of_type("status_end")] == ["f4", "own"]


def test_doreaths_way_blinks_anywhere_hurts_enemies_only_and_puts_the_other_ways_on_cooldown(play):
    left = ready(own("Sentinel of Glory", 2, at=(0, 0)), dummy("friend", (9, 5)))
    table = play(left, [dummy(at=(11, 5), defence=99)]).ability("Doreath’s Way", at=(10, 5))
    assert (table.hits, table.battle.active) == ([("ability", "foe", 2 * 50)], "own")
    assert list(table["own"]["ready"].values()) == [1 + 3] * 4


@pytest.mark.rule("content.starfall")
def test_each_star_hits_all_around_it_also_where_they_overlap(play):
    left = ready(own("Starchild", at=(0, 0)), dummy("friend", (4, 5)))
    table = play(left, [dummy()]).ability("Starfall", targets=[(5, 5), (7, 5), (11, 0)])
    assert sorted(table.hits) == [("ability", id, 6 * 10) for id in ("foe", "foe", "friend")]


def test_a_blinding_strike_holds_for_three_rounds_or_until_the_next_wound(play):
    def blinded():
        left = ready(own("Unicorn"), dummy("friend", (7, 5), initiative=10))
        return play(left, [dummy(defence=16, counters=1)]).ability("Blinding Strike", "foe")

    assert blinded().hits == [("strike", "foe", 10 * 10)]
    assert blinded().skip_until("foe").battle.round == 1 + 3
    assert blinded().attack("foe").battle.active == "foe"
