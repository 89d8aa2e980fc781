"""The game's spells, as far as the starter pack's tests do not play them. The hero has 10 Spell Power."""

from functools import partial

import pytest
from content import casting as shared
from content.casting import POWER, by_level, lasts
from content.dummies import dummy, figures
from table import army, mage, stack

from oldensim.errors import IllegalAction


@pytest.fixture(scope="module")
def casting(game):
    return partial(shared.casting, content=game.pack)


def own(creature=None, count=1, at=(5, 5), *, state=None, **stats):
    """Acts first, beside `foe`."""
    if creature:
        return stack("own", at, count, creature, state=state, **{"initiative": 30} | stats)
    return dummy("own", at, count, state=state, **{"initiative": 30} | stats)


def under(*spells, level=1, **keys):
    return {"statuses": [{"spell": spell, "level": level} | keys for spell in spells]}


def amounts(table):
    return [amount for _, _, amount in table.hits]


def summoned(table):
    return table.of_type("stack")[0]["id"]


def mana(table, side="left"):
    return table.position["mana"][side]


# Daylight


@by_level("dealt", 200 * 1.15, 200 * 1.2, 200 * 1.2, 200 * 1.3)
def test_blessing_strengthens_attacks(casting, level, dealt):
    table = casting("Blessing", level, [own(damage=[100, 300])]).cast("Blessing", "own" if level < 3 else None)
    assert amounts(table.attack("foe")) == [round(dealt)]


def test_masterful_blessing_also_forces_the_most_and_has_no_cooldown(casting):
    table = casting("Masterful Blessing", 1, [own(damage=[100, 300])]).cast("Masterful Blessing", "own")
    assert amounts(table.attack("foe")) == [345]  # 300 x 1.15
    assert lasts(table.skip_until(round=2).cast("Masterful Blessing", "own"), "own") == 2 * (1 + POWER // 4)


def test_blessing_passes_the_undead_by(casting):
    table = casting("Blessing", 3, [own(), stack("bones", (0, 0), 1, "Skeleton")]).cast("Blessing")
    assert (len(table.statuses("own")), table.statuses("bones")) == (1, [])


@pytest.mark.rule("content.misplaced")
def test_a_misplaced_key_does_nothing(casting, game):
    archer = own("Crossbowman", 10, (0, 5), attack=0, damage=10)
    table = casting("Favorable Wind", 4, [archer]).cast("Favorable Wind", "own")
    assert amounts(table.attack("foe")) == [112]  # 100 x 1.4 x 0.8 for 6 hexes
    assert game.pack.statuses[table.statuses("own")[0]].guesses == ("content.misplaced",)

    table = casting("Masterful Unnatural Calm", 1, foes=[dummy(damage=[100, 300], counters=1)])
    assert amounts(table.cast("Masterful Unnatural Calm", "foe").attack("foe"))[1] == 170  # 200 x 0.85


def test_shorten_shadow_grows_each_round_and_takes_its_growth_with_it(casting):
    table = casting("Shorten Shadow", 2, foes=[dummy(attack=20, defence=20)]).cast("Shorten Shadow", "foe")
    rounds = [figures(table.skip_until(round=round), "foe", "attack", "defence") for round in (1, 2, 3, 4)]
    assert rounds == [[17, 17], [14, 14], [11, 11], [20, 20]]  # for 1 + 10 // 4 rounds


def test_enlarge_shadow_grows_only_once_as_its_bonus_does_not_add_up(casting):
    table = casting("Enlarge Shadow", 2).cast("Enlarge Shadow", "own")
    assert [figures(table.skip_until(round=round), "own", "attack") for round in (1, 2, 3, 4)] == [[3], [6], [6], [0]]


def test_one_shadow_dispels_the_other_with_its_growth(casting):
    table = casting("Enlarge Shadow", 3, [own(attack=20, state=under("Shorten Shadow", level=2, rounds=9))], round=2)
    assert figures(table.skip_until(round=4), "own", "attack") == [20 - 3 * 3]
    assert figures(table.cast("Enlarge Shadow", "own"), "own", "attack") == [20 + 3]


@pytest.mark.parametrize(("level", "counters", "left"), [(1, 2, 1), (3, 2, 0), (1, 999, "unlimited"), (3, 999, 0)])
def test_weakening_ray_takes_one_counter_or_all_for_the_round(casting, level, counters, left):
    table = casting("Weakening Ray", level, foes=[dummy(counters=counters)])
    before = table["foe"]["counters"]
    assert table.cast("Weakening Ray", "foe")["foe"]["counters"] == left
    assert table.skip_until(round=2)["foe"]["counters"] == before


@pytest.mark.parametrize(("power", "rounds"), [(4, 2), (5, 3), (9, 3), (10, 4)])
@pytest.mark.parametrize(("spell", "target", "held"), [("Inner Light", "own", "Web"), ("Wean", "foe", "Haste")])
def test_a_status_is_shortened_by_2_and_by_1_for_each_whole_5_spell_power(casting, spell, target, held, power, rounds):
    state = under(held, rounds=9)
    table = casting(spell, 1, [own(state=state)], [dummy(state=state)], hero={"spell_power": power})
    assert lasts(table.cast(spell, target), target) == 9 - rounds


def test_wean_ends_a_short_status_and_leaves_the_other_sign(casting):
    table = casting("Wean", 1, foes=[dummy(state=under("Haste", "Web", rounds=4))]).cast("Wean", "foe")
    assert table.statuses("foe") == ["magic_web_effect_0"]


@by_level("taunted", False, True)
def test_taunt_holds_enemies_within_2_hexes_then_3(casting, level, taunted):
    table = casting("Taunt", level, [own(at=(3, 5)), dummy("friend", (7, 5))], [dummy(initiative=5)])
    table.cast("Taunt", "own").do("skip")
    assert any(action.target == "friend" for action in table.battle.legal_actions()) != taunted


def test_each_hit_shortens_taunt_by_a_round(casting):
    table = casting("Taunt", 3, foes=[dummy(), dummy("second", (4, 5))]).cast("Taunt", "own").do("skip")
    assert lasts(table, "own") == 3 + POWER // 6
    assert lasts(table.attack("own"), "own") == 3 + POWER // 6 - 1


def test_arinas_touch_lends_hp_to_each_creature(casting):
    table = casting("Arina's Touch", 2, [own(count=10, hp=50)]).cast("Arina's Touch", "own")
    assert (table["own"]["hp"], figures(table, "own", "initiative")) == (600, [31])  # 10 x 50 x 1.2
    assert table.skip_until(round=2 + POWER // 6)["own"]["hp"] == 500


def test_song_of_power_clears_a_cooldown(casting):
    table = casting("Song of Power", 1, [own("Griffin")], focus=18).ability("Valiant Cry")
    assert table["own"]["ready"] == {"griffin_ability_1": 3}
    assert table.cast("Song of Power", "own")["own"]["ready"] == {"griffin_ability_1": 1}


@by_level("left", 3, 0)
def test_song_of_power_lifts_what_blocks_from_level_2(casting, level, left):
    table = casting("Song of Power", level, [own(state=under("Silence", "Twilight", "Shackles"))])
    assert len(table.cast("Song of Power", "own").statuses("own")) == left


@by_level("again", False, False, True)
def test_song_of_power_gives_a_use_back_from_level_3(casting, level, again):
    table = casting("Song of Power", level, [own("Vine Iriyad")], hero={"spells": {"Energize": 4}}, focus=18)
    table.ability("Awaken").cast("Energize").skip_until(round=2).cast("Song of Power", "own")
    assert any(action.do == "ability" for action in table.battle.legal_actions()) == again


@by_level("answers", [100, 0], [120, 120], [120, 120])
def test_riposte_counters_first_and_from_level_2_harder_and_twice(casting, level, answers):
    table = casting("Riposte", level, [own(damage=100, counters=1)], [dummy(), dummy("second", (4, 5))])
    table.cast("Riposte", "own").do("skip")
    for id, answer in zip(["foe", "second"], answers, strict=True):
        assert table.attack("own", id).hits == [("preemptive", id, answer)] * bool(answer) + [("strike", "own", 1)]


@by_level("bonus", 35, 75)
def test_heavenly_blades_add_a_packet_that_ignores_defence_and_heal_as_much(casting, level, bonus):
    table = casting("Heavenly Blades", level, [own(damage=100, state={"wounds": 500})], [dummy(defence=20)])
    assert amounts(table.cast("Heavenly Blades", "own").attack("foe")) == [50, bonus]  # 100 x 20 / 40
    assert table["own"]["hp"] == 10_000 - 500 + bonus


def test_heavenly_blades_on_both_sides_follow_each_blow_once(casting):
    blades = under("Heavenly Blades", "Vengeance", power=0)
    table = casting("Haste", 1, [own(damage=100, state=blades)], [dummy(damage=10, counters=1, state=blades)])
    assert table.attack("foe").hits == [
        *[("strike", "foe", 100), ("reflect", "own", 60), ("effect", "own", 35), ("effect", "foe", 35)],
        *[("counter", "own", 10), ("reflect", "foe", 60), ("effect", "foe", 35), ("effect", "own", 35)],
    ]


def test_heavenly_blades_do_not_heal_the_undead(casting):
    table = casting("Heavenly Blades", 1, [own("Skeleton", state={"wounds": 5})]).cast("Heavenly Blades", "own")
    assert (amounts(table.attack("foe"))[1], table["own"]["hp"]) == (35, 6 - 5)


@by_level("count", 9, 9, 9, 0)
def test_heavenly_blades_destroy_a_summon_at_level_4(casting, level, count):
    table = casting("Heavenly Blades", level, foes=[dummy(count=9, state={"summoned": True}), dummy("far", (9, 9))])
    assert table.cast("Heavenly Blades", "own" if level < 3 else None).attack("foe")["foe"]["count"] == count


@pytest.mark.rule("content.multicast")
@pytest.mark.parametrize(
    ("spell", "level", "power", "packets"),
    [
        ("Judgement", 1, 10, [(200 + 30 * 10) // 4] * 4),
        ("Judgement", 1, 1, [(200 + 30 * 1) // 4] * 4),
        ("Judgement", 4, 10, [(400 + 60 * 10) // 4] * 4),
        ("Magic Arrow", 1, 10, [(25 + 5 * 10) // 3] * 3),
    ],
)
def test_a_multicast_splits_its_damage_into_equal_packets(casting, spell, level, power, packets):
    assert amounts(casting(spell, level, hero={"spell_power": power}).cast(spell, "foe")) == packets


@pytest.mark.rule("content.multicast")
def test_a_barrier_takes_one_of_judgements_packets_and_a_death_ends_them(casting):
    table = casting("Judgement", 1, foes=[dummy(hp=200, state=under("Carapace"))])
    assert amounts(table.cast("Judgement", "foe")) == [0, 125, 125]


@pytest.mark.rule("content.floor")
@by_level("kept rounds", (20, 2), (35, 2), (35, 4), (50, 4))
def test_arinas_chosen_keeps_a_share_of_the_count_that_it_found(casting, level, kept, rounds):
    foes = [dummy(damage=5000), dummy("last", (9, 9))]
    table = casting("Arina's Chosen", level, [own(count=100, hp=10, state={"lost": 900})], foes)
    table.cast("Arina's Chosen", "own").do("skip").attack("own")
    assert (table["own"]["count"], lasts(table, "own")) == (kept, rounds - 1)


def turns_of(table, id):
    """How often it acts in the rest of this round. Every other stack skips."""
    round, turns = table.battle.round, 0
    while table.battle.round == round:
        turns += table.battle.active == id
        table.attack("foe") if table.battle.active == id else table.do("skip")
    return turns


@pytest.mark.parametrize(
    ("initiative", "turn", "now"), [(40, "ready", 2), (5, "ready", 2), (5, "waiting", 2), (5, "done", 1)]
)
def test_masterful_arinas_chosen_adds_one_action_in_each_of_its_rounds(casting, initiative, turn, now):
    chosen = dummy("chosen", (7, 5), initiative=initiative, state={"turn": turn})
    table = casting("Masterful Arina's Chosen", 1, [own(), chosen]).cast("Masterful Arina's Chosen", "chosen")
    assert [turns_of(table, "chosen") for _ in range(3)] == [now, 2, 1]


def test_masterful_healing_water_cleanses_now_and_next_round(casting):
    right = army(dummy(), hero=mage(spells=["Web"]))
    table = casting("Masterful Healing Water", 3, [own(state=under("Twilight", rounds=9))], right)
    assert "no_shooting" not in table.cast("Masterful Healing Water", "own")["own"]["flags"]
    assert figures(table.do("skip").cast("Web", "own"), "own", "speed") == [0]
    assert figures(table.skip_until(round=2), "own", "speed") == [1]


# Nightshade


@by_level("damage rounds", (10 + 10 * 10, 3), (10 + 10 * 10, 4), (15 + 15 * 10, 4))
def test_despair_hurts_as_each_turn_begins(casting, level, damage, rounds):
    table = casting("Despair", level).cast("Despair", "foe").skip_until(round=9)
    assert table.hits == [("effect", "foe", damage)] * rounds


def test_only_masterful_despair_curses_the_undead_and_two_casts_run_side_by_side(casting):
    foes = [stack("foe", (9, 5), 100, "Skeleton")]
    with pytest.raises(IllegalAction, match="immune"):
        casting("Despair", 1, foes=foes).cast("Despair", "foe")
    table = casting("Masterful Despair", 1, foes=foes).cast("Masterful Despair", "foe").skip_until(round=2)
    assert amounts(table.cast("Masterful Despair", "foe").do("skip")) == [110, 110]


@pytest.mark.rule("content.cloak")
@pytest.mark.parametrize("start", [(5, 5), (3, 5)])
@by_level("dealt", 100, 125, 125, 150)
def test_shade_cloak_strengthens_one_attack_with_or_without_a_walk(casting, start, level, dealt):
    table = casting("Shade Cloak", level, [own(at=start, damage=100, speed=2)]).cast("Shade Cloak", "own")
    assert (amounts(table.attack("foe")), table.statuses("own")) == ([dealt], [])


@pytest.mark.rule("content.cloak")
@pytest.mark.parametrize("action", [{"do": "move", "to": (4, 5)}, {"do": "wait"}, {"do": "skip"}])
def test_any_other_action_ends_shade_cloak(casting, action):
    table = casting("Shade Cloak", 1).cast("Shade Cloak", "own").do(**action)
    assert (table.battle.round, table.statuses("own")) == (1, [])


def test_shade_cloak_hides_from_attacks_and_spells_until_the_round_ends(casting):
    friends = [own(), dummy("hidden", (7, 5), state={"turn": "done"})]
    table = casting("Shade Cloak", 1, friends, army(dummy(), hero=mage(spells=["Lightning Bolt"])))
    table.cast("Shade Cloak", "hidden").do("skip")
    assert {action.target for action in table.battle.legal_actions()} == {None, "own"}
    assert table.skip_until(round=2).statuses("hidden") == []


@pytest.mark.rule("content.exact_damage")
@by_level("damage", 40 + 10 * 10, 40 + 15 * 10, 40 + 20 * 10)
def test_nothing_modifies_umbral_grip(casting, level, damage):
    foe = dummy(defence=30, taken={"all": 0.5, "absolute_damage": -0.5, "magic_damage": -0.5})
    table = casting("Umbral Grip", level, foes=[foe], hero={"skills": {"Sorcery": 3}})
    assert amounts(table.cast("Umbral Grip", "foe")) == [damage]


@pytest.mark.parametrize(("creature", "count"), [("Angel", 10 - 1), ("Avatar", 10)])
def test_umbral_grip_kills_one_more_up_to_tier_7(casting, creature, count):
    table = casting("Umbral Grip", 4, foes=[stack("foe", (9, 5), 10, creature, hp=1000)])
    assert table.cast("Umbral Grip", "foe")["foe"]["count"] == count


@pytest.mark.rule("content.duplicates")
def test_of_two_rows_of_one_id_the_later_wins(casting):
    assert casting("Fatal Decay", 4, foes=[dummy(hp=100)]).cast("Fatal Decay", "foe")["foe"]["hp"] == 70


@by_level("rounds", 2, 3, 4, 4)
def test_a_sleeper_loses_its_turns_and_never_sleeps_again(casting, level, rounds):
    table = casting("Sleep", level).cast("Sleep", "foe").skip_until("foe")
    assert table.battle.round == rounds + 1
    assert table.skip_until("own", round=6).cast("Sleep", "foe").statuses("foe") == ["magic_sleep_ignore"]


def test_damage_wakes_a_sleeper_in_time_to_counter(casting):
    table = casting("Sleep", 3, foes=[dummy(counters=1)]).cast("Sleep", "foe").attack("foe")
    assert [cause for cause, _, _ in table.hits] == ["strike", "counter"]
    assert (table.statuses("foe"), table.battle.active) == (["magic_sleep_ignore"], "foe")


def test_at_level_4_damage_takes_two_rounds_off_sleep(casting):
    table = casting("Sleep", 4, foes=[dummy(counters=1)]).cast("Sleep", "foe").attack("foe")
    assert (table.hits, lasts(table, "foe")) == ([("strike", "foe", 1)], 4 - 2)


def test_twilight_stops_shots_and_at_level_3_weakens_blows(casting):
    archer = stack("foe", (7, 5), 10, "Crossbowman", attack=0, damage=20)
    table = casting("Twilight", 3, foes=[archer]).cast("Twilight", "foe").do("skip").attack("own")
    assert (table.hits, table["foe"]["at"]) == ([("strike", "own", 85)], [6, 5])  # 200 x 0.5 x 0.85


def test_silence_stops_abilities_and_focus(casting):
    table = casting("Silence", 1, [own()], army(stack("foe", (6, 5), 1, "Griffin"), focus=12))
    table.cast("Silence", "foe").attack("foe")
    with pytest.raises(IllegalAction, match="silenced"):
        table.ability("Valiant Cry")
    assert table.attack("own").position["focus"]["right"] == 12


def test_masterful_vulnerability_adds_up(casting):
    table = casting("Masterful Vulnerability", 1, [own(damage=100)]).cast("Masterful Vulnerability", "foe")
    assert amounts(table.skip_until(round=2).cast("Masterful Vulnerability", "foe").attack("foe")) == [100 + 2 * 20]


@pytest.mark.parametrize(("spell", "base"), [("Summon Starchild", 8), ("Summon Primal Remnant", 12)])
@by_level("reach per_power silent", (1, 1, True), (2, 1, True), (2, 1, False), (2, 2, False))
def test_a_summon_comes_near_a_friend(casting, spell, base, level, reach, per_power, silent):
    table = casting(spell, level)
    with pytest.raises(IllegalAction, match="out of range"):
        table.cast(spell, at=(4 - reach, 5))
    new = table[summoned(table.cast(spell, at=(5 - reach, 5)))]
    assert (new["count"], new["origin"], "silenced" in new["flags"]) == (base + per_power * POWER, "summoned", silent)


@pytest.mark.rule("attack.berserk")
def test_masterful_berserk_sets_off_each_stack_around_its_target(casting):
    foes = [dummy(at=(8, 5), damage=100), dummy("near", (9, 5), damage=200)]
    table = casting("Masterful Berserk", 4, foes=foes).cast("Masterful Berserk", "foe")
    assert table.hits == [("berserk", "near", 130), ("berserk", "foe", 260)]


@pytest.mark.rule("attack.berserk")
def test_berserk_with_nobody_in_reach_leaves_no_bonus(casting):
    table = casting("Berserk", 4, foes=[dummy(at=(11, 5))]).cast("Berserk", "foe")
    assert (table.hits, table.statuses("foe")) == ([], [])


@pytest.mark.parametrize("spare", [0, 1])
@by_level("limit", 20, 25, 35)
def test_coup_de_grace_kills_a_stack_that_a_hit_leaves_at_its_limit(casting, level, limit, spare):
    foes = [dummy(count=100, hp=1), dummy("far", (9, 9))]
    table = casting("Coup de Grâce", level, [own(damage=100 - limit - spare)], foes).cast("Coup de Grâce", "foe")
    assert table.attack("foe")["foe"]["count"] == spare * (limit + 1)


@by_level("percent", 15 + 0.5 * 10, 20 + 0.5 * 10, 30 + 0.5 * 10, 30 + 1 * 10)
def test_shadow_army_adds_temporary_creatures(casting, level, percent):
    table = casting("Shadow Army", level, [own(count=100, hp=10, state={"lost": 50})]).cast("Shadow Army", "own")
    assert (table["own"]["count"], table["own"]["temporary"]) == (100 + percent, percent)


def test_shadow_army_never_makes_more_temporary_creatures_than_there_are_others(casting):
    table = casting("Shadow Army", 4, [own(count=100, hp=10)], hero={"spell_power": 30})
    counts = [table.skip_until(round=round).cast("Shadow Army", "own")["own"]["count"] for round in (1, 7)]
    assert counts == [160, 200]  # not 160 x 1.6


# Primal


@by_level("damage slow", (50 + 10 * 10, 3), (100 + 10 * 10, 3), (100 + 15 * 10, 3), (100 + 15 * 10, 6))
def test_ice_bolt_hurts_and_delays(casting, level, damage, slow):
    table = casting("Ice Bolt", level, foes=[dummy(initiative=8)]).cast("Ice Bolt", "foe")
    assert (amounts(table), figures(table, "foe", "initiative"), lasts(table, "foe")) == ([damage], [8 - slow], 2)


def test_ice_bolt_passes_a_naiad_by(casting):
    table = casting("Ice Bolt", 1, foes=[stack("foe", (9, 5), 1, "Naiad")]).cast("Ice Bolt", "foe")
    assert (table.hits, figures(table, "foe", "initiative")) == ([], [5])


@pytest.mark.rule("content.earths_rage")
@by_level("walls inside", (100, 0), (200, 0), (200, 100 + 15 * 10), (400, 100 + 15 * 10))
def test_earths_rage_hits_every_structure_and_then_those_behind_them(casting, level, walls, inside):
    friends = [own(at=(0, 5)), dummy("raider", (11, 1))]
    foes = [dummy(at=(12, 5)), dummy("sally", (3, 5))]
    siege = {"faction": "human", "fortification": 1, "upgrades": ["Doors"]}
    table = casting("Earth's Rage", level, friends, foes, siege=siege)
    expected = dict.fromkeys(table.position["objects"], walls + 15 * POWER)
    assert expected
    expected |= {"raider": inside, "foe": inside} if inside else {}
    assert {target: amount for _, target, amount in table.cast("Earth's Rage").hits} == expected


@pytest.mark.rule("content.earths_rage")
def test_earths_rage_does_nothing_in_the_open(casting):
    assert casting("Earth's Rage", 4, foes=[dummy(at=(12, 5))]).cast("Earth's Rage").hits == []


@by_level("tier", 3, 3, 4, 5)
def test_anti_magic_keeps_off_spells_up_to_a_tier(casting, level, tier):
    tiers = {"night_9_magic_twilight": 3, "night_11_magic_vulnerability": 4, "day_15_magic_judgement": 5}
    table = casting("Anti-Magic", level, foes=army(dummy(), hero=mage(spells=list(tiers))))
    table.cast("Anti-Magic", "own").do("skip")
    castable = {action.name for action in table.battle.legal_actions() if action.do == "cast"}
    assert castable == {spell for spell in tiers if tiers[spell] > tier}


def test_anti_magic_destroys_a_summon_and_temporary_creatures(casting):
    foes = [dummy(count=9, state={"summoned": True}), dummy("far", (9, 9))]
    table = casting("Anti-Magic", 1, [own(count=100)], foes, hero={"spells": {"Shadow Army": 1}})
    assert table.cast("Shadow Army", "own")["own"]["count"] == 120
    assert table.skip_until(round=2).cast("Anti-Magic", "own")["own"]["count"] == 100
    assert table.skip_until(round=7).cast("Anti-Magic", "foe")["foe"]["count"] == 0


def test_anti_magic_takes_nothing_from_a_higher_immunity(casting):
    table = casting("Haste", 1, [own("Faerie Dragon", state=under("Anti-Magic"))])
    assert figures(table, "own", "spell_immunity") == [5]


@by_level("damage slow", (75 + 15 * 10, 0), (75 + 20 * 10, 0), (75 + 20 * 10, 2), (150 + 20 * 10, 4))
def test_circle_of_winter_hits_a_ring_pushes_it_outwards_and_delays_enemies(casting, level, damage, slow):
    foes = [dummy("middle"), dummy(at=(7, 5), initiative=8), dummy("stuck", (6, 4)), dummy("behind", (7, 3))]
    table = casting("Circle of Winter", level, foes=foes).cast("Circle of Winter", at=(6, 5))
    assert sorted(table.hits) == [("spell", id, damage) for id in ("foe", "own", "stuck")]
    assert [table[id]["at"] for id in ("own", "middle", "foe", "stuck")] == [[4, 5], [6, 5], [8, 5], [6, 4]]
    assert figures(table, "foe", "initiative") + figures(table, "own", "initiative") == [8 - slow, 9]


@by_level("damage most", (50 + 5 * 10, 3), (100 + 5 * 10, 3), (100 + 5 * 10, 4), (100 + 10 * 10, 4))
def test_stone_fangs_hit_several_different_enemies(casting, level, damage, most):
    ids = [f"foe{n}" for n in range(most + 1)]
    table = casting("Stone Fangs", level, foes=[dummy(id, (9, row)) for row, id in enumerate(ids)])
    for refused in (ids, ["foe0", "foe0"]):
        with pytest.raises(IllegalAction, match=r"targets|twice"):
            table.cast("Stone Fangs", targets=refused)
    assert table.cast("Stone Fangs", targets=ids[:most]).hits == [("spell", id, damage) for id in ids[:most]]


def test_masterful_chain_lightning_loses_a_quarter_with_each_jump(casting):
    table = casting("Masterful Chain Lightning", 2, foes=[dummy(f"foe{n}", (2 * n, 1)) for n in range(4)])
    assert amounts(table.cast("Masterful Chain Lightning", "foe0")) == [300, 225, 168]  # 168.75 is rounded down


# Arcane


@pytest.mark.rule("content.focus_damage")
@by_level("each", 30, 40, 55, 75)
def test_energy_explosion_counts_the_whole_charges_of_the_side_that_it_hits(casting, level, each):
    table = casting("Energy Explosion", level, foes=army(dummy(), focus=17), focus=6)
    assert sorted(table.cast("Energy Explosion", at=(5, 4)).hits) == [
        ("spell", "foe", 2 * each),
        ("spell", "own", each),
    ]


@by_level("charges", 1, 1, 2, 3)
def test_energize_gives_focus_charges(casting, level, charges):
    assert casting("Energize", level).cast("Energize").position["focus"] == {"left": 6 * charges, "right": 0}


@by_level("shot reach", (70, 100), (40, 100), (40, 40))
def test_optical_illusion_turns_shots_and_from_level_3_long_reach(casting, level, shot, reach):
    bow = stack("bow", (9, 5), 1, "Crossbowman", attack=0, damage=100)
    pike = stack("pike", (3, 5), 1, "Graverobber", attack=0, damage=100, initiative=3)
    table = casting("Optical Illusion", level, foes=[bow, pike]).cast("Optical Illusion", "own").do("skip")
    assert [amounts(table.attack("own", id)) for id in ("bow", "pike")] == [[shot], [reach]]


@by_level("reach", 4, 6, 9)
def test_blink_moves_a_friend_so_far_and_leaves_it_its_turn(casting, level, reach):
    table = casting("Blink", level, [own(at=(0, 1))])
    with pytest.raises(IllegalAction, match="out of range"):
        table.cast("Blink", "own", at=(reach + 1, 1))
    assert (table.cast("Blink", "own", at=(reach, 1))["own"]["at"], table.battle.active) == ([reach, 1], "own")


def test_only_masterful_blink_moves_an_enemy(casting):
    with pytest.raises(IllegalAction, match="cannot target"):
        casting("Blink", 1).cast("Blink", "foe", at=(9, 5))
    assert casting("Masterful Blink", 1).cast("Masterful Blink", "foe", at=(9, 5))["foe"]["at"] == [9, 5]


@by_level("held", 2, 1)
def test_shackles_stop_counters_and_from_level_2_dispel_riposte(casting, level, held):
    table = casting("Shackles", level, foes=[dummy(counters=1, state=under("Riposte"))]).cast("Shackles", "foe")
    assert (len(table.statuses("foe")), table.attack("foe").hits) == (held, [("strike", "foe", 1)])


def test_masterful_carapace_keeps_off_negative_statuses_while_it_holds(casting):
    table = casting("Masterful Carapace", 1, foes=army(dummy(), hero=mage(spells=["Web", "Twilight"])))
    table.cast("Masterful Carapace", "own").do("skip").cast("Web", "own")
    assert table.statuses("own") == ["magic_carapace_effect_0_special"]
    assert table.attack("own").skip_until("foe").cast("Twilight", "own").statuses("own") == ["magic_twilight_effect"]


@by_level("each resisted", (15, 0.5), (25, 0.5), (40, 0.5), (40, 1))
def test_impending_fate_goes_by_tier_and_is_pure_at_level_4(casting, level, each, resisted):
    foes = [stack("low", (9, 1), 99, "Skeleton"), stack("high", (9, 5), 9, "Minotaur", taken={"magic_damage": -0.5})]
    table = casting("Impending Fate", level, foes=foes).cast("Impending Fate")
    assert table.hits == [("spell", "low", 1 * each), ("spell", "high", 4 * each * resisted)]


def test_a_masterful_mirror_copy_of_an_enemy_fights_for_the_caster(casting):
    table = casting("Masterful Mirror Copy", 1, foes=[stack("foe", (8, 5), 7, "Griffin", initiative=1)])
    copy = table[summoned(table.cast("Masterful Mirror Copy", "foe", at=(9, 5)))]
    assert (copy["side"], copy["creature"], copy["count"]) == ("left", "griffin", 7)


@pytest.mark.rule("content.guillotine")
@pytest.mark.parametrize(("spell", "growth"), [("Guillotine", 1), ("Masterful Guillotine", 2)])
@by_level("first", 30 + 3 * 10, 45 + 3 * 10, 45 + 6 * 10)
def test_guillotine_takes_a_share_of_one_creature_and_more_with_each_cast(casting, spell, growth, level, first):
    table = casting(spell, level, foes=[dummy(count=99, hp=100)])
    dealt = [amounts(table.skip_until(round=round).cast(spell, "foe")) for round in (1, 3, 5)]
    assert dealt == [[first * (1 + growth * earlier)] for earlier in range(3)]


@pytest.mark.parametrize(("count", "left"), [(26, 0), (27, 26)])
def test_guillotine_at_level_4_kills_a_stack_that_it_leaves_at_a_quarter(casting, count, left):
    foes = [dummy(count=count, hp=100, state={"lost": 100 - count}), dummy("far", (9, 9))]
    assert casting("Guillotine", 4, foes=foes).cast("Guillotine", "foe")["foe"]["count"] == left  # after 105 damage


def test_masterful_rewind_life_raises_a_corpse_beyond_its_starting_count(casting):
    friends = [own(), dummy("fallen", (7, 5), 10, hp=10)]
    table = casting("Masterful Rewind Life", 1, friends, [dummy(damage=100, initiative=40)]).attack("fallen")
    raised = table.cast("Masterful Rewind Life", "fallen")["fallen"]
    assert (raised["count"], raised["temporary"]) == (25, 15)  # 50 + 20 x 10 HP


@by_level("friend enemy", (5 - 2 + 1, 5 + 2 - 1), (4, 6), (4, 6), (5 + 1, 5 - 1))
def test_doreaths_tide_moves_both_sides_and_at_level_4_undoes_web_and_haste(casting, level, friend, enemy):
    table = casting("Doreath's Tide", level, [own(speed=5, state=under("Web"))], [dummy(speed=5, state=under("Haste"))])
    table.cast("Doreath's Tide")
    assert [figures(table, id, "speed", "initiative") for id in ("own", "foe")] == [[friend, 31], [enemy, 0]]


# Of no school


def bolt(table, target, side):
    """The damage and the cost of that side's next Lightning Bolt."""
    before = mana(table, side)
    return *amounts(table.cast("Lightning Bolt", target)), before - mana(table, side)


def test_spell_eruption_makes_the_next_spell_free_and_half_as_strong_again(casting):
    table = casting("Spell Eruption", 1, hero={"spells": {"Lightning Bolt": 1}}).cast("Spell Eruption")
    assert mana(table) == 500 - 10
    bolts = [bolt(table.skip_until(round=round), "foe", "left") for round in (2, 4)]
    assert bolts == [(25 + 10 * 15, 0), (25 + 10 * 10, 6)]


def test_dusk_dampening_doubles_the_cost_of_the_enemys_next_spell_and_halves_its_power(casting):
    right = army(dummy(), hero=mage(spell_power=10, spells=["Lightning Bolt"]))
    table = casting("Dusk Dampening", 1, foes=right).cast("Dusk Dampening")
    bolts = [bolt(table.skip_until("foe", round), "own", "right") for round in (2, 4)]
    assert bolts == [(25 + 10 * 5, 2 * 6), (25 + 10 * 10, 6)]


@pytest.mark.parametrize(("summon", "count"), [(True, 0), (False, 9)])
def test_dispel_summon_removes_only_a_summon(casting, summon, count):
    table = casting("Dispel Summon", 1, foes=[dummy(count=9, state={"summoned": summon}), dummy("far", (9, 9))])
    assert table.cast("Dispel Summon", "foe")["foe"]["count"] == count


AVATAR = "bonus_magic_astral_summon_{}"


@pytest.mark.rule("content.avatar")
@pytest.mark.parametrize(("rank", "per_power"), [(1, 6), (2, 8), (3, 10), (4, 12), (5, 14)])
def test_an_avatar_deals_more_for_each_point_of_spell_power(casting, rank, per_power):
    table = casting(AVATAR.format(rank), 1).cast(AVATAR.format(rank), at=(7, 5))
    assert amounts(table.skip_until(summoned(table)).attack("foe")) == [10 + per_power * POWER]


def test_an_avatar_of_the_skill_attacks_with_spell_power_and_falls_to_the_third_hit(casting):
    hero = {"attack": 7, "defence": 7, "skills": {"skill_summoner": 1}}
    foes = [dummy(f"foe{n}", at, damage=500) for n, at in enumerate([(8, 5), (7, 4), (7, 6)])]
    table = casting("Haste", 1, foes=foes, hero=hero).cast(AVATAR.format(1), at=(7, 5))
    avatar = summoned(table)
    assert figures(table, avatar, "attack", "defence") == [POWER, 0]
    assert [table.skip_until(f"foe{n}").attack(avatar)[avatar]["hp"] for n in range(3)] == [2, 1, 0]


@pytest.mark.rule("content.one_avatar")
def test_a_second_avatar_takes_the_place_of_its_sides_first(casting):
    basic, other = AVATAR.format(1), AVATAR.format("nature_2")
    table = casting(basic, 1, foes=army(dummy(), hero=mage(spells=[basic])), hero={"spells": {other: 1}})
    first = summoned(table.cast(basic, at=(4, 5)))
    enemys = summoned(table.skip_until("foe").cast(basic, at=(8, 5)))
    second = summoned(table.skip_until("own").cast(other, at=(3, 5)))
    assert [table[id]["count"] for id in (first, enemys, second)] == [0, 1, 1]


@pytest.mark.rule("content.opening_status")
def test_the_orb_of_inhibition_bars_spells_in_round_1_alone(casting):
    table = casting("Haste", 1, foes=army(dummy(), hero=mage(artifacts=["Orb of Inhibition"])))
    with pytest.raises(IllegalAction, match="barred"):
        table.cast("Haste", "own")
    assert table.skip_until(round=2).cast("Haste", "own").statuses("own") == ["magic_haste_effect_0"]
