"""The words of the vocabulary that the starter pack does not use, each in a small pack of its own."""

import pytest
from table import Table, army, mage, stack

from oldensim.errors import IllegalAction

HERO = {"side": "ally", "kinds": ["hero"]}
HASTED = {"statuses": [{"spell": "Haste", "rounds": 3}]}


def dummy(id="foe", at=(6, 5), count=1, state=None, **stats):
    return stack(id, at, count, state=state, **{"hp": 1000, "damage": 100} | stats)


def modded(*effects, ability=None, passive=None, foes=None, friends=(), hero=None, dice=None, **tables):
    """`own` acts first, beside `foe`. It has the passive, and a free ability `x` with the effects, picking a stack."""
    own = {"attacks": ["shot", "melee"], "counters": ["melee_counter"], "abilities": ["x"], "passives": ["p"]}
    x = {"picks": [{"who": "any"}], "effects": list(effects), "free": True} | (ability or {})
    pack = tables | {"creatures": {"own": own}, "abilities": {"x": x}}
    pack["passives"] = {"p": passive or {}} | tables.get("passives", {})
    left = army(stack("own", (5, 5), 1, "own", hp=1000, damage=[50, 150], initiative=9, speed=3), *friends, hero=hero)
    return Table(left, foes or [dummy()], pack=pack, dice=dice)


def having(**modifier):
    return {"modifiers": [modifier]}


def pure(amount, **keys):
    return {"do": "damage", "kind": "pure", "amount": amount} | keys


def give(status, **keys):
    return {"do": "give", "status": status} | keys


def held(table, id):
    return [(each["status"], each["until"]) for each in table[id]["statuses"]]


# Effects


@pytest.mark.parametrize(("rounds", "left"), [(2, [5]), (-2, [1]), (-3, [])])
def test_prolong_adds_rounds_or_takes_them_away(rounds, left):
    table = modded({"do": "prolong", "tag": "positive", "rounds": rounds}, foes=[dummy(state=HASTED)])
    assert [until for _, until in held(table.ability("x", "foe"), "foe")] == left


def test_a_negative_term_with_a_step_drops_its_fraction():
    shorten = {"do": "prolong", "tag": "positive", "rounds": {"base": -1, "per_power": -3, "step": 2}}
    assert held(modded(shorten, foes=[dummy(state=HASTED)]).ability("x", "foe"), "foe")[0][1] == 3 - 1 - 1


def test_tick_runs_a_status_for_each_turn_that_it_had_left_and_ends_it():
    poison = {"tags": ["poison"], "triggers": [{"on": ["turn_start"], "then": {"effects": [pure(7)]}}]}
    table = modded(give("s", rounds=3), {"do": "tick", "tag": "poison"}, statuses={"s": poison}).ability("x", "foe")
    assert (table.hits, table.statuses("foe")) == ([("effect", "foe", 7)] * 3, [])


@pytest.mark.parametrize(("on", "hurt"), [("user", ["own"]), ("friends", ["a", "b"]), ("second_pick", ["b"])])
def test_an_effect_can_act_on_others_in_the_recipients_place(on, hurt):
    table = modded(pure(7, on=on), ability={"picks": [{}, {}]}, friends=[dummy("a", (0, 0)), dummy("b", (0, 2))])
    assert table.ability("x", targets=["foe", "b"]).hits == [("ability", id, 7) for id in hurt]


@pytest.mark.parametrize(("basis", "damage"), [("harm", 5), ("dealt", 0)])
def test_harm_counts_the_damage_that_could_feed_no_vampire(basis, damage):
    table = modded(pure(5), pure({"base": 1, "of": basis}, on="user"), foes=[stack("foe", (9, 5), 1, "Lich")])
    assert table.ability("x", "foe")["own"]["hp"] == 1000 - damage


def test_an_exact_amount_is_beyond_the_modifiers_of_both_sides():
    table = modded(pure(40, exact=True), passive=having(dealt={"all": 1}), foes=[dummy(taken={"all": 0.5})])
    assert table.ability("x", "foe").hits == [("ability", "foe", 40)]


def test_healing_can_limit_the_temporary_creatures_to_a_share_of_the_others():
    swell = {"do": "heal", "amount": 99_000, "overflows": True, "most_temporary": 0.5}
    assert modded(swell, foes=[dummy(count=10)]).ability("x", "foe")["foe"]["temporary"] == 5


def test_scatter_moves_a_stack_to_a_hex_within_its_reach():
    around = [dummy(f"a{n}", at) for n, at in enumerate([(5, 4), (6, 4), (5, 6), (7, 5)])]
    assert modded({"do": "move", "how": "scatter"}, friends=around).ability("x", "foe")["foe"]["at"] == [6, 6]


def test_hasten_takes_a_round_off_the_cooldown_of_spells():
    table = modded({"do": "cooldown", "how": "hasten", "on": "hero"}, hero=mage(spells=["Fireball"]))
    table.cast("Fireball", at=(0, 0)).ability("x", "own")
    assert table.position["heroes"]["left"]["ready"]["primal_4_magic_fire_globe"] == 1 + 3 - 1


def test_steal_moves_a_status_to_the_user():
    table = modded({"do": "copy", "how": "steal", "tag": "positive"}, foes=[dummy(state=HASTED)]).ability("x", "foe")
    assert (held(table, "own"), held(table, "foe")) == ([("magic_haste_effect_0", 3)], [])


@pytest.mark.parametrize(("obstacles", "lands"), [([], [7, 5]), ([dummy("wall", (7, 5))], [6, 5])])
def test_push_moves_the_target_away_if_there_is_room(obstacles, lands):
    assert modded({"do": "move", "how": "push"}, friends=obstacles).ability("x", "foe")["foe"]["at"] == lands


def test_swap_exchanges_the_user_and_its_pick_or_two_picks():
    swap = {"do": "move", "how": "swap"}
    table = modded(swap).ability("x", "foe")
    assert (table["own"]["at"], table["foe"]["at"]) == ([6, 5], [5, 5])
    table = modded(swap, ability={"picks": [{}, {}]}, friends=[dummy("a", (0, 0))]).ability("x", targets=["a", "foe"])
    assert (table["a"]["at"], table["foe"]["at"]) == ([6, 5], [0, 0])


def test_destroy_removes_so_many_creatures_the_wounded_first():
    table = modded({"do": "destroy", "what": "creatures", "count": 2}, foes=[dummy(count=5, state={"wounds": 400})])
    assert table.ability("x", "foe")["foe"]["hp"] == 3000


@pytest.mark.parametrize(("lost", "count"), [(2, 1), (3, 0)])
def test_a_filter_can_single_out_a_stack_that_is_down_to_a_share_of_its_count(lost, count):
    table = modded({"do": "destroy", "only": {"down_to": 0.25}}, foes=[dummy(state={"lost": lost})])
    assert table.ability("x", "foe")["foe"]["count"] == count


def test_gain_takes_counters_away():
    table = modded({"do": "gain", "what": "counters", "amount": -1}).ability("x", "foe")
    assert table.attack("foe", origin=(5, 4)).hits == [("strike", "foe", 100)]


def test_a_gained_counter_outlasts_the_death_of_an_auras_provider():
    table = modded(
        {"do": "gain", "what": "counters", "amount": 1}, foes=[dummy(), stack("w", (4, 5), 1, "Waurms", hp=1)]
    )
    assert table.ability("x", "own")["own"]["counters"] == 2
    assert table.attack("w")["own"]["counters"] == 2


def test_gain_steals_no_more_focus_than_the_enemy_has():
    table = modded({"do": "gain", "what": "focus", "amount": 6, "steals": True}, foes=army(dummy(), focus=4))
    assert table.ability("x", "own").position["focus"] == {"left": 4, "right": 0}


def test_clearing_cooldowns_makes_an_ability_ready_again():
    right = army(stack("foe", (9, 5), 1, "Scorpion", initiative=20), focus=12)
    table = modded({"do": "cooldown", "how": "clear"}, foes=right).ability("Adaptation: Speed").do("wait")
    table.ability("x", "foe").do("skip").ability("Adaptation: Attack")
    assert table.statuses("foe") == ["jaw_buff_3", "jaw_buff_1"]


@pytest.mark.parametrize(("roll", "damage"), [("min", 10), ("mid", 20), ("max", 30)])
def test_an_amount_with_a_high_end_is_rolled(roll, damage):
    assert modded(pure(10, high=30), dice={"roll": roll}).ability("x", "foe").hits == [("ability", "foe", damage)]


@pytest.mark.parametrize(("basis", "damage"), [("current_hp", 2 * 45 - 5), ("full_hp", 2 * 45), ("tier", 5)])
def test_an_amount_reads_the_target(basis, damage):
    table = modded(pure({"base": 1, "of": basis}), foes=[stack("foe", (9, 5), 2, "Lich", state={"wounds": 5})])
    assert table.ability("x", "foe").hits == [("ability", "foe", damage)]


def test_an_amount_reads_the_users_morale():
    table = modded(pure({"base": 10, "of": "morale"}), passive=having(override={"morale": 3}))
    assert table.ability("x", "foe").hits == [("ability", "foe", 30)]


def test_an_amount_reads_the_damage_that_fired_its_trigger():
    thorns = {"on": ["damaged"], "then": {"aim": "other", "effects": [pure({"base": 0.3, "of": "event"})]}}
    assert modded(passive={"triggers": [thorns]}).do("skip").attack("own").hits[1] == ("effect", "foe", 30)


def test_only_narrows_one_effect_by_tier():
    foes = [stack("tier4", (9, 5), 9, "Graverobber"), stack("tier5", (9, 7), 9, "Lich")]
    table = modded(pure(7, only={"max_tier": 4}), ability={"picks": [], "aim": "all", "hits": "enemy"}, foes=foes)
    assert table.ability("x").hits == [("ability", "tier4", 7)]


def test_a_summons_hp_is_the_sum_of_its_parts():
    summon = {"do": "summon", "creature": "skeleton", "hp": [30, {"per_power": 12}]}
    table = modded(summon, ability={"picks": [{"what": "free_hex"}]}).ability("x", at=(0, 0))
    assert table.of_type("stack")[0]["count"] == (30 + 12) // 6


def test_falloff_has_its_own_start_and_limit():
    shot = {"delivery": "shot", "falloff": {"after": 1, "per_hex": -0.2, "steps": 2}}
    table = modded({"do": "damage"}, ability=shot, foes=[dummy(at=(9, 5))])
    assert table.ability("x", "foe").hits == [("strike", "foe", 60)]


@pytest.mark.parametrize(("luck", "damage"), [("once", 150), ("never", 100)])
def test_an_ability_can_be_beyond_luck(luck, damage):
    table = modded({"do": "damage"}, ability={"luck": luck}, passive=having(add={"luck": 1}), dice={"luck": "always"})
    assert table.ability("x", "foe").hits == [("ability", "foe", damage)]


# Statuses


@pytest.mark.parametrize(("stacking", "until", "attack"), [("both", 4, 2), ("none", 2, 1)])
def test_a_status_given_again_adds_both_or_nothing(stacking, until, attack):
    table = modded(*[give("s", rounds=2)] * 2, statuses={"s": {"stacking": stacking} | having(add={"attack": 1})})
    assert held(table.ability("x", "foe"), "foe") == [("s", until)]
    assert table["foe"]["stats"]["attack"] == attack


def test_a_clock_can_start_next_round():
    table = modded(give("s", rounds=1), statuses={"s": {"clock": "next_round"}}).ability("x", "foe")
    assert [table.skip_until(round=round).statuses("foe") for round in (2, 3)] == [["s"], []]


@pytest.mark.parametrize("survives", [True, False])
def test_a_status_can_end_on_revival(survives):
    revive, status = {"do": "heal", "amount": 1, "revives": True}, {"on_corpse": "runs", "survives_revival": survives}
    table = modded(give("s"), pure(1000), revive, statuses={"s": status}).ability("x", "foe")
    assert (table["foe"]["hp"], table.statuses("foe")) == (1, ["s"] * survives)


@pytest.mark.parametrize("ends", [True, False])
def test_a_status_can_end_with_its_provider(ends):
    keys = {"friends": [dummy("a", (0, 0))], "foes": [dummy(damage=1000, initiative=2)]}
    table = modded(give("s"), statuses={"s": {"ends_with_provider": ends}}, **keys).ability("x", "a")
    assert table.do("skip").attack("own").statuses("a") == ([] if ends else ["s"])


@pytest.mark.parametrize(("sign", "kept"), [("positive", "up"), ("negative", "down")])
def test_a_stack_can_keep_one_sign_from_dispels(sign, kept):
    effects = [give("up"), give("down"), {"do": "dispel", "tag": "positive"}, {"do": "dispel", "tag": "negative"}]
    statuses = {"up": {"sign": "positive"}, "down": {"sign": "negative"}}
    table = modded(*effects, passive=having(flags=[f"keeps_{sign}"]), statuses=statuses)
    assert table.ability("x", "own").statuses("own") == [kept]


# Stats and flags of a stack


def test_a_floating_stack_springs_only_the_trap_that_it_stops_on():
    right = army(dummy(), traps=[{"spell": "Firewall", "at": [column, 5]} for column in (4, 3)])
    table = modded(passive=having(flags=["floats"]), foes=right).do("move", path=[(4, 5), (3, 5)])
    assert table.hits == [("trap", "own", 80)]


def test_no_shooting_leaves_only_melee():
    far = [dummy(at=(11, 5))]
    assert modded(foes=far).attack("foe").hits == [("strike", "foe", 80)]
    with pytest.raises(IllegalAction, match="cannot shoot"):
        modded(passive=having(flags=["no_shooting"]), foes=far).attack("foe")


@pytest.mark.parametrize(
    ("modifier", "target", "refusal"),
    [({"flags": ["untargetable"]}, "own", "cannot be targeted"), ({"add": {"taunt": 1}}, "a", "taunted")],
)
def test_an_enemy_cannot_pick_the_untargetable_or_pass_over_a_taunter(modifier, target, refusal):
    table = modded(passive=having(**modifier), friends=[dummy("a", (7, 5))]).skip_until("foe")
    with pytest.raises(IllegalAction, match=refusal):
        table.attack(target)


def test_a_double_counter_strikes_before_and_after():
    table = modded(passive=having(flags=["parry", "double_counter"], add={"counters": 1})).do("skip").attack("own")
    assert [cause for cause, _, _ in table.hits] == ["preemptive", "strike", "counter"]


@pytest.mark.parametrize(("flag", "taken", "dealt"), [("deals_min", 100, 50), ("takes_min", 50, 100)])
def test_damage_can_be_forced_to_its_least(flag, taken, dealt):
    table = modded(passive=having(flags=[flag]), foes=[dummy(damage=[50, 150])]).do("skip").attack("own")
    assert table.hits == [("strike", "own", taken), ("counter", "foe", dealt)]


def test_an_hp_floor_keeps_a_share_of_the_starting_hp():
    assert modded(pure(5000), passive=having(add={"hp_floor": 0.3})).ability("x", "own")["own"]["hp"] == 300


def test_focus_on_hit_sets_what_a_wound_earns():
    table = modded(pure(1), passive=having(add={"focus_on_hit": 3})).ability("x", "own")
    assert table.position["focus"]["left"] == 1 + 3


def test_bad_luck_and_bad_morale_have_chances_of_their_own():
    certain = having(add={"luck": -1, "bad_luck_chance": 0.92})
    table = modded({"do": "damage"}, passive=certain, dice={"luck": "random"})
    assert table.ability("x", "foe").hits == [("ability", "foe", 50)]
    certain = having(add={"morale": -2, "bad_morale_chance": 0.46})
    assert modded(passive=certain, dice={"morale": "random"}).battle.active == "foe"


def test_healing_and_duration_strengthen_what_their_holder_gives():
    effects = [pure(500), {"do": "heal", "amount": 100}, give("s", rounds=1), give("fixed", rounds=1)]
    statuses = {"s": {"sign": "negative"}, "fixed": {"sign": "negative", "fixed_rounds": True}}
    table = modded(*effects, passive=having(add={"healing": 0.5, "negative_given": 2}), statuses=statuses).ability(
        "x", "foe"
    )
    assert (table["foe"]["hp"], held(table, "foe")) == (500 + 150, [("s", 3), ("fixed", 1)])


def test_a_conversion_can_read_the_hero():
    conversion = {"source": "spell_power", "target": "attack", "share": 0.25, "of": "hero"}
    assert modded(passive=having(convert=[conversion]), hero={"spell_power": 12})["own"]["stats"]["attack"] == 3


def test_a_modifier_counts_the_stacks_within_its_radius():
    crowd = having(add={"attack": 1}, per={"count": "stacks", "who": "enemy", "radius": 2})
    table = modded(passive=crowd, foes=[dummy(), dummy("b", (7, 5)), dummy("c", (8, 5))])
    assert table["own"]["stats"]["attack"] == 2
    assert table.do("move", to=(4, 5))["own"]["stats"]["attack"] == 1


@pytest.mark.parametrize("moment", ["lucky", "morale"])
def test_a_trigger_hears_of_luck_and_morale(moment):
    passive = having(add={"luck": 1, "morale": 1}) | {"triggers": [{"on": [moment], "then": {"effects": [give("s")]}}]}
    for dice, heard in [({}, []), ({"luck" if moment == "lucky" else moment: "always"}, ["s"])]:
        assert modded(passive=passive, statuses={"s": {}}, dice=dice).attack("foe").statuses("own") == heard


# Heroes


def gifted(gift, **tables):
    """The hero has the gift as a sub-skill."""
    hero = {"mana": 99, "subskills": ["gift"], "spells": ["Lightning Bolt", "Fireball"]}
    return modded(hero=hero, subskills={"gift": gift}, **tables)


@pytest.mark.parametrize(("moment", "after_a_walk_to_attack"), [("moved", True), ("only_moved", False)])
def test_a_trigger_can_tell_a_move_from_the_walk_before_an_attack(moment, after_a_walk_to_attack):
    passive = {"triggers": [{"on": [moment], "then": {"effects": [pure(7)]}}]}
    assert modded(passive=passive).do("move", to=(5, 4)).hits == [("effect", "own", 7)]
    hits = modded(passive=passive).attack("foe", origin=(5, 4)).hits
    assert (("effect", "own", 7) in hits) == after_a_walk_to_attack


def test_a_hero_can_start_with_focus_and_hold_more_charges():
    assert gifted(having(add={"start_focus": 99, "focus_charges": 1})).position["focus"]["left"] == 4 * 6


def test_a_hero_can_have_more_casts_at_the_usual_cost():
    table = gifted(having(add={"casts": 1})).cast("Lightning Bolt", "foe").cast("Fireball", "foe")
    assert table.position["mana"]["left"] == 99 - 6 - 13


def test_modifiers_raise_a_heros_spell_power_and_knowledge():
    hero = {"subskills": ["gift"], "spells": ["Lightning Bolt"]}
    table = modded(hero=hero, subskills={"gift": having(add={"spell_power": 3, "knowledge": 2})})
    assert table.cast("Lightning Bolt", "foe").hits == [("spell", "foe", 25 + 3 * 10)]
    assert table.position["mana"]["left"] == 20 - 6


@pytest.mark.parametrize("source", ["hero", "aura"])
def test_spell_cooldown_changes_when_a_spell_is_ready(source):
    slow = {"add": {"spell_cooldown": 2}}
    table = gifted(having(**slow)) if source == "hero" else gifted({}, passive=having(to=HERO, **slow))
    ready = table.cast("Lightning Bolt", "foe").position["heroes"]["left"]["ready"]
    assert ready["primal_1_magic_thunderbolt"] == 1 + 2 + 2


def test_a_spell_can_state_its_own_cooldown():
    zap = {"school": "day", "tier": 5, "cooldown": 1, "levels": [{"picks": [{}], "effects": [pure(7)]}]}
    table = modded(hero=mage(spells=["zap"]), spells={"zap": zap}).cast("zap", "foe").skip_until("own", 2)
    assert table.cast("zap", "foe").hits == [("spell", "foe", 7)]


def test_a_heros_trigger_hears_of_its_own_spell():
    refund = {"on": ["acted"], "then": {"effects": [{"do": "gain", "what": "mana", "amount": 2}]}}
    assert gifted({"triggers": [refund]}).cast("Lightning Bolt", "foe").position["mana"]["left"] == 99 - 6 + 2


def test_a_status_can_silence_a_hero_for_a_while():
    at_hero = {"picks": [], "aim": "all", "hits": HERO}
    keys = {"statuses": {"mute": having(flags=["no_spells"])}, "hero": mage(spells=["Lightning Bolt"])}
    table = modded(give("mute", rounds=1), ability=at_hero, **keys).ability("x")
    with pytest.raises(IllegalAction, match="barred"):
        table.cast("Lightning Bolt", "foe")
    assert table.skip_until("own", 2).cast("Lightning Bolt", "foe").hits == [("spell", "foe", 25)]


def test_a_filter_can_single_out_the_reborn():
    phoenix = stack("bird", (9, 5), 1, "Flaming Phoenix")
    table = modded(pure(300), passive=having(to={"origin": "reborn"}, add={"attack": 4}), foes=[dummy(), phoenix])
    assert table["bird"]["stats"]["attack"] == 36
    assert table.skip_until("own").ability("x", "bird").skip_until(round=2)["bird"]["stats"]["attack"] == 40


# Objects and traps


def beside(thing, *effects, at=(4, 5), **keys):
    """The enemy has put the object or trap `thing` on the field."""
    kind = "traps" if "trap" in thing else "objects"
    right = army(dummy(at=(11, 5))) | {kind: [{"object": "thing", "at": list(at)}]}
    return modded(*effects, foes=right, objects={"thing": {"stats": {"hp": 500}} | thing}, **keys)


def test_an_object_of_several_hexes_blocks_them_all_and_is_hit_once():
    blast = {"picks": [], "area": "wide_ring", "hits": {"kinds": ["object"]}}
    table = beside({"covers": [[0, 0], [1, 0]]}, pure(7), at=(3, 5), ability=blast)
    with pytest.raises(IllegalAction, match="taken"):
        table.do("move", to=(4, 5))
    assert table.ability("x").hits == [("ability", "right_thing_3_5", 7)]
    assert table.attack([4, 5], origin=(4, 4)).hits == [("strike", "right_thing_3_5", 100)]


def test_an_objects_aura_ends_and_its_trigger_fires_when_it_is_destroyed():
    blast = {"on": ["died"], "then": {"area": "ring", "hits": "any", "effects": [pure(7)]}}
    totem = having(to="enemy", radius=1, add={"speed": -2}) | {"triggers": [blast]}
    table = beside({"stats": {"hp": 1}, "passives": ["totem"]}, passives={"totem": totem})
    assert table["own"]["stats"]["speed"] == 1
    assert table.attack([4, 5]).hits[1:] == [("effect", "own", 7)]
    assert table["own"]["stats"]["speed"] == 3


@pytest.mark.parametrize("kind", ["object", "trap"])
def test_a_status_on_an_object_or_trap_runs_out_and_fires(kind):
    doom = {"triggers": [{"on": ["expired"], "then": {"effects": [{"do": "destroy"}]}}]}
    everywhere = {"picks": [], "aim": "all", "hits": {"kinds": [kind]}}
    thing = {"trap": {"ability": {}}} if kind == "trap" else {}
    table = beside(thing, give("doom", rounds=2), ability=everywhere, statuses={"doom": doom}).ability("x")
    assert [len(table.skip_until(round=round).position["objects"]) for round in (2, 3)] == [1, 0]


def test_an_area_reaches_the_traps_in_it():
    sweep = {"picks": [], "area": "ring", "hits": {"kinds": ["trap"]}}
    assert beside({"trap": {"ability": {}}}, {"do": "destroy"}, ability=sweep).ability("x").position["objects"] == {}


def test_a_trap_has_triggers_and_so_many_charges():
    pulse = {"on": ["round_start"], "then": {"area": "blast", "hits": "enemy", "effects": [pure(3)]}}
    thing = {"trap": {"ability": {"effects": [pure(7)]}, "charges": 2}, "passives": ["pulse"]}
    table = beside(thing, passives={"pulse": {"triggers": [pulse]}})
    assert table["own"]["hp"] == 1000 - 3
    assert table.do("move", path=[(4, 5), (3, 5)]).hits == [("trap", "own", 7)]
    assert table.skip_until("own").do("move", to=(4, 5)).hits == [("trap", "own", 7)]
    assert table.position["objects"] == {}
