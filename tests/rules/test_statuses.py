"""The life of a status: its clock, stacking, death, revival and provider."""

import pytest
from rules.scenery import breed, bystander, charms, ids, spell
from table import Table, army, mage, stack

STRONG = {"modifiers": [{"add": {"attack": 3}}]}
KISSED = {"statuses": [{"spell": "Naira's Kiss", "rounds": 3}]}


def enchanter(pack, *friends, enemies=(), **hero):
    """The stack `a` acts first, and its hero knows the pack's spells."""
    left = army(stack("a", (0, 0), hp=900, initiative=50), *friends, hero=mage(spells=list(pack["spells"]), **hero))
    return Table(left, [*enemies, bystander()], pack=pack)


def last_round(table, holds):
    """Skip whole rounds for as long as this holds."""
    assert holds()
    while holds():
        table.skip_until(round=table.battle.round + 1)
    return table.battle.round - 1


def slain_with(**status):
    """`victim` gets a status of 3 rounds and dies, both in round 1."""
    pack = charms(3, mark=STRONG | status)
    pack["spells"]["raise"] = spell(
        {"do": "heal", "amount": 1, "revives": True}, picks=[{"who": {"kinds": ["corpse"]}}]
    )
    table = enchanter(pack, stack("victim", (4, 5)), enemies=[stack("killer", (5, 5), initiative=9)])
    return table.cast("mark", "victim").do("skip").attack("victim", "killer")


@pytest.mark.rule("status.lifecycle", "status.clocks")
@pytest.mark.parametrize("given", [1, 3])
@pytest.mark.parametrize(
    ("clock", "rounds", "more"), [("this_round", 1, 0), ("this_round", 3, 2), ("next_round", 2, 2)]
)
def test_a_status_counts_the_round_in_which_it_came_unless_its_clock_starts_later(given, clock, rounds, more):
    table = enchanter(charms(rounds, mark=STRONG | {"clock": clock})).skip_until(round=given).cast("mark", "a")
    assert last_round(table, lambda: table["a"]["stats"]["attack"] == 3) == given + more


@pytest.mark.rule("status.clocks")
@pytest.mark.parametrize("given", [1, 3])
@pytest.mark.parametrize("name", ["Firewall", "Crystal Crown"])
def test_a_trap_or_object_of_two_rounds_counts_the_round_in_which_it_came(given, name):
    table = Table(army(stack("a", (0, 0)), hero=mage(spells=[name])), [bystander()])
    table.skip_until(round=given).cast(name, at=(5, 5))
    assert last_round(table, lambda: table.position["objects"]) == given + 1


@pytest.mark.rule("status.clocks")
def test_a_status_ends_before_the_next_rounds_triggers():
    burn = {"on": ["round_start"], "then": {"effects": [{"do": "damage", "kind": "pure", "amount": 10}]}}
    table = enchanter(charms(3, burn={"triggers": [burn]})).cast("burn", "a").skip_until(round=5)
    assert table["a"]["hp"] == 900 - 2 * 10  # at the start of rounds 2 and 3


@pytest.mark.rule("status.lifecycle")
def test_by_default_a_status_ends_with_its_holder():
    table = slain_with().skip_until(round=2).cast("raise", "victim")
    assert (table.statuses("victim"), table["victim"]["stats"]["attack"]) == ([], 0)


@pytest.mark.rule("status.lifecycle")
def test_a_status_may_run_out_on_the_corpse():
    table = slain_with(on_corpse="runs")
    assert last_round(table, lambda: table.statuses("victim")) == 3


@pytest.mark.rule("status.lifecycle")
def test_a_status_may_pause_on_the_corpse_and_go_on_after_revival():
    table = slain_with(on_corpse="pauses").skip_until(round=6).cast("raise", "victim")
    assert last_round(table, lambda: table["victim"]["stats"]["attack"] == 3) == 6 + 2


@pytest.mark.rule("status.lifecycle")
@pytest.mark.parametrize(("survives", "attack"), [(True, 3), (False, 0)])
def test_a_status_states_whether_it_survives_revival(survives, attack):
    table = slain_with(on_corpse="runs", survives_revival=survives).skip_until(round=2)
    assert table.statuses("victim") == ["mark"]
    assert table.cast("raise", "victim")["victim"]["stats"]["attack"] == attack


@pytest.mark.rule("status.lifecycle")
@pytest.mark.parametrize(("ends", "attack"), [(True, 0), (False, 3)])
def test_a_status_states_whether_it_ends_with_its_provider(ends, attack):
    pack = breed("priest", abilities=["bless"]) | {
        "abilities": {"bless": {"picks": [{"who": "friend"}], "effects": [{"do": "give", "status": "mark"}]}},
        "statuses": {"mark": STRONG | {"ends_with_provider": ends}},
    }
    left = [stack("priest", (4, 5), 1, "priest", initiative=9), bystander()]
    table = Table(left, [stack("killer", (5, 5))], pack=pack).ability("bless", "idle")
    assert table["idle"]["stats"]["attack"] == 3
    assert table.attack("priest", "killer")["idle"]["stats"]["attack"] == attack


@pytest.mark.rule("status.stacking")
@pytest.mark.parametrize(
    ("status", "attack_by_round"),
    [
        ({}, [3, 3, 3, 3, 3, 0]),
        ({"max_rounds": 4}, [3, 3, 3, 3, 0, 0]),
        ({"stacking": "layers"}, [6, 6, 6, 0, 0, 0]),
        ({"stacking": "both"}, [6, 6, 6, 6, 6, 0]),
        ({"stacking": "separate"}, [6, 6, 3, 0, 0, 0]),
        ({"stacking": "none"}, [3, 3, 0, 0, 0, 0]),
    ],
)
def test_a_status_of_three_rounds_given_in_rounds_one_and_two_stacks_as_it_states(status, attack_by_round):
    table = enchanter(charms(3, mark=STRONG | status)).cast("mark", "a").skip_until(round=2).cast("mark", "a")
    assert [table.skip_until(round=number)["a"]["stats"]["attack"] for number in range(2, 8)] == attack_by_round


@pytest.mark.rule("status.stacking")
def test_each_hit_of_piercing_cold_adds_two_rounds():
    riders = [stack(f"r{row}", (4, row), 1, "Aga'Shoth Rider") for row in (4, 5, 6)]
    table = Table(riders, [bystander(at=(5, 5))])
    assert [table.attack("idle")["idle"]["statuses"][0]["until"] for _ in riders] == [2, 4, 6]


@pytest.mark.rule("status.providers")
def test_power_of_murmurs_outlives_its_provider_but_the_aura_on_mana_does_not():
    left = army(stack("druid", (4, 5), 1, "Murmurmancer"), stack("a", (0, 0)), hero=mage(spells=["Lightning Bolt"]))
    table = Table(left, [stack("killer", (5, 5), hp=9000, damage=900, initiative=2)])

    def bolt():
        table.cast("Lightning Bolt", "killer")
        return table.hits[0][2], -table.of_type("mana")[0]["change"]

    assert bolt() == (50, 6 - 2)  # the damage of level 2
    table.do("skip").attack("druid", "killer").skip_until("a", round=3)
    assert bolt() == (50, 6)


@pytest.mark.rule("status.providers")
def test_only_the_strongest_aura_of_a_kind_counts_and_the_next_takes_over():
    druids = [stack("weak", (0, 0), 1, "Herbomancer"), stack("strong", (4, 5), 1, "Murmurmancer")]
    left = army(*druids, stack("weak_too", (0, 1), 1, "Herbomancer"), hero=mage(spells=["Haste"]))
    table = Table(left, [stack("killer", (5, 5), damage=900, initiative=20), bystander()])
    assert list(table.position["heroes"]["left"]["spells"].values()) == [8 - 2]
    table.attack("strong").cast("Haste", "weak")
    assert table.of_type("mana")[0]["change"] == -(8 - 1)


@pytest.mark.rule("status.providers")
def test_an_aura_on_stacks_ends_with_its_provider_and_returns_with_its_revival():
    left = army(stack("rider", (4, 5), 1, "Cavalry"), stack("a", (0, 0)), hero=mage(spells=["Rewind Life"]))
    table = Table(left, [stack("killer", (5, 5), damage=900, initiative=20)])
    assert table["a"]["stats"]["morale"] == 1 + 1  # the aura, and an army of one faction
    assert table.attack("rider")["a"]["stats"]["morale"] == 1
    assert table.cast("Rewind Life", "rider")["a"]["stats"]["morale"] == 1 + 1


@pytest.mark.rule("status.healing_block")
@pytest.mark.parametrize(("count", "hp"), [(1, 0), (2, 200)])
def test_a_healing_block_runs_out_on_the_living_but_not_on_a_corpse(count, hp):
    left = army(stack("victim", (4, 5), count, hp=100, counters=0), bystander(), hero=mage(spells={"Rewind Life": 2}))
    right = army(stack("killer", (5, 5), damage=100, initiative=9), hero=mage(spells=["Fatal Decay"]))
    table = Table(left, right).cast("Fatal Decay", "victim").attack("victim")
    assert table.cast("Rewind Life", "victim").of_type("heal") == []
    table.skip_until("idle", round=9).cast("Rewind Life", "victim")
    assert table["victim"]["hp"] == hp


@pytest.mark.rule("status.ablution")
@pytest.mark.parametrize(("creature", "healed"), [("Inquisitor", True), ("Angel", False), ("Vampire", False)])
def test_holy_ablution_cleanses_and_heals_only_a_healable_creature(creature, healed):
    patient = stack("patient", (0, 1), 2, creature, state=KISSED | {"wounds": 50}, initiative=1, hp=100)
    table = Table(army(stack("a", (0, 0), 1, "Hierophant"), patient, focus=18), [bystander()])
    table.ability("Holy Ablution")
    expected = ([], 200) if healed else (["magic_nairas_kiss_effect_0"], 150)
    assert (table.statuses("patient"), table["patient"]["hp"]) == expected


def with_an_angel(spells, *others):
    friends = stack("a", (0, 0), initiative=50), stack("angel", (0, 5), 1, "Angel")
    return Table(army(*friends, *others, hero=mage(spells=spells)), [bystander()])


@pytest.mark.rule("status.mimic")
def test_an_angel_gains_a_friends_positive_status_for_as_long():
    table = with_an_angel(["Haste"]).cast("Haste", "a")
    assert last_round(table, lambda: table["angel"]["stats"]["speed"] == 4 + 2) == 2


@pytest.mark.rule("status.mimic")
@pytest.mark.parametrize(
    ("target", "status"),
    [("a", {"sign": "negative"}), ("a", {"sign": "positive", "copyable": False}), ("idle", {"sign": "positive"})],
)
def test_an_angel_copies_nothing_negative_uncopyable_or_an_enemys(target, status):
    table = enchanter(charms(mark=status), stack("angel", (0, 5), 1, "Angel")).cast("mark", target)
    assert ids(table, "status") == [target]


@pytest.mark.rule("status.mimic")
@pytest.mark.parametrize("hits", ["ally", {"side": "ally", "max_tier": 6}])
def test_an_angel_gains_a_mass_spell_once_whether_or_not_it_is_a_target(hits):
    pack = charms(mark=STRONG | {"sign": "positive", "stacking": "layers"})
    pack["spells"]["mark"] = spell({"do": "give", "status": "mark"}, picks=[], aim="all", hits=hits)
    table = enchanter(pack, stack("angel", (0, 5), 1, "Angel"), stack("b", (0, 9))).cast("mark")
    assert table["angel"]["stats"]["attack"] == 30 + 3


@pytest.mark.rule("status.mimic")
def test_angels_do_not_copy_each_others_copies():
    table = with_an_angel(["Haste"], stack("second", (0, 9), 1, "Angel")).cast("Haste", "a")
    assert ids(table, "status") == ["a", "angel", "second"]


@pytest.mark.rule("status.mimic", "summon.copy")
def test_an_angel_does_not_take_on_the_fate_of_a_mirror_copy():
    table = with_an_angel(["Mirror Copy"]).cast("Mirror Copy", "a", at=(1, 0)).skip_until(round=2)
    assert table["angel"]["count"] == 1


@pytest.mark.rule("status.kiss_skip")
@pytest.mark.parametrize("ending", ["expires", "dispelled", "holder dies"])
def test_no_turn_is_skipped_when_nairas_kiss_ends(ending):
    kiss = {"statuses": [{"spell": "Naira's Kiss", "rounds": 1}]}
    kissed = stack("kissed", (0, 1), state=kiss, hp=1 if ending == "holder dies" else 900, initiative=5)
    left = army(stack("a", (0, 0), 1, "Hierophant", initiative=9), kissed, focus=18)
    table = Table(left, [stack("b", (9, 0), initiative=7), stack("c", (9, 1), initiative=3)])
    turns = ids(table.ability("Holy Ablution") if ending == "dispelled" else table.do("skip"), "turn")
    turns += ids(table.skip_until("c", round=2), "turn")
    assert table.statuses("kissed") == []
    assert (table.of_type("lost_turn"), [id for id in turns if id in "bc"]) == ([], ["b", "c", "b", "c"])


@pytest.mark.rule("status.faerie_hit")
def test_a_faerie_dragon_takes_its_first_hit_like_any_other():
    attackers = [
        stack(id, at, hp=900, attack=15, damage=40, initiative=20) for id, at in (("a", (4, 5)), ("b", (6, 5)))
    ]
    table = Table(attackers, [stack("dragon", (5, 5), 2, "Faerie Dragon")])
    assert [table.attack("dragon")["dragon"]["hp"] for _ in attackers] == [150 - 40, 150 - 80]
