"""Snares, Firewalls and Temporal Spheres, and being pushed or pulled onto them."""

import struct

import pytest
from rules.scenery import WAYS, breed, bystander, charms, ids, spell, step, trap
from table import Table, army, mage, stack

SNARED = "magic_space_trap_snare_effect"
ACROSS = [(5, 5), (6, 5)]
CENTRE = (6, 5)


def walker(id="b", at=(4, 5), count=1, creature=None, **stats):
    return stack(id, at, count, creature, **{"hp": 9000, "speed": 4, "initiative": 5} | stats)


def trapped(spell, *walkers, hero=None, pack=None, **placed):
    """The left side has laid a trap on [5, 5]."""
    left = army(bystander(), traps=[trap(spell, (5, 5), **placed)], hero=hero)
    return Table(left, list(walkers or [walker()]), pack=pack)


def traps_left(table):
    return [tuple(thing["at"]) for thing in table.position["objects"].values()]


@pytest.mark.rule("trap.snare", "move.steps")
def test_a_snare_stops_the_walk_and_cancels_the_attack():
    left = army(stack("a", (7, 5), initiative=9), hero=mage(spells=["Spatial Snare"]))
    table = Table(left, [walker(), bystander()]).cast("Spatial Snare", at=(5, 5)).do("skip")
    table.attack("a", "b", path=ACROSS)
    assert (table.hits, table["b"]["at"], table.statuses("b")) == ([], [5, 5], [SNARED])


@pytest.mark.rule("trap.snare")
def test_a_snare_springs_once():
    table = trapped("Spatial Snare")
    assert traps_left(table) == [(5, 5)]
    assert traps_left(table.do("move", "b", path=ACROSS)) == []


@pytest.mark.rule("trap.snare", "trap.firewall")
@pytest.mark.parametrize(("spell", "seen"), [("Spatial Snare", 0), ("Firewall", 1)])
def test_the_enemy_sees_a_firewall_but_no_snare(spell, seen):
    table = Table(army(stack("a", (0, 0)), hero=mage(spells=[spell])), [bystander()]).cast(spell, at=(5, 5))
    assert [len(table.battle.view(side).to_json()["objects"]) for side in ("left", "right")] == [1, seen]


@pytest.mark.rule("trap.snare")
@pytest.mark.parametrize("creature", [None, "Griffin"])
def test_a_move_that_ends_on_a_snare_does_not_spring_it_and_nor_does_leaving(creature):
    left = army(bystander(at=(6, 5)), traps=[trap("Spatial Snare", (5, 5), rounds=3)])
    table = Table(left, [walker(creature=creature)]).attack("idle", origin=(5, 5))
    assert [hit[:2] for hit in table.hits] == [("strike", "idle")]
    table.skip_until("b").do("move", to=(4, 5))
    assert (table.statuses("b"), traps_left(table), table["b"]["at"]) == ([], [(5, 5)], [4, 5])


@pytest.mark.rule("status.snare_clock", "turn.lost")
@pytest.mark.parametrize("sprung", [1, 3])
def test_a_snare_holds_through_the_next_round_and_is_gone_in_the_one_after(sprung):
    table = trapped("Spatial Snare", rounds=9).skip_until("b", round=sprung).do("move", path=ACROSS)
    table.do("skip", "idle")
    assert (table.battle.round, ids(table, "lost_turn"), table.statuses("b")) == (sprung + 1, ["b"], [SNARED])
    table.do("skip", "idle")
    assert (table.battle.round, table.battle.active, table.statuses("b")) == (sprung + 2, "b", [])


@pytest.mark.rule("trap.snare")
def test_a_snared_stack_makes_no_counter():
    left = army(stack("a", (5, 4)), traps=[trap("Spatial Snare", (5, 5))])
    table = Table(left, [walker(), bystander()]).do("move", path=ACROSS).attack("b", "a")
    assert table.hits == [("strike", "b", 1)]


@pytest.mark.rule("trap.firewall")
def test_a_firewall_stops_nobody_and_burns_friend_and_enemy_each_time():
    left = army(walker("friend", (5, 4), initiative=4), traps=[trap("Firewall", at) for at in ACROSS])
    table = Table(left, [walker()]).do("move", "b", path=[*ACROSS, (7, 5)])
    assert (table.hits, table["b"]["at"]) == ([("trap", "b", 80)] * 2, [7, 5])
    assert table.do("move", "friend", path=[(5, 5), (5, 6)]).hits == [("trap", "friend", 80)]


@pytest.mark.rule("trap.firewall")
@pytest.mark.parametrize(
    ("change", "damage"),
    [({}, 126), ({"spell_power": 8}, 126), ({"sorcery": 0.6}, 180)],  # (80 + 10) x 1.4, and x 2
)
def test_a_firewall_stores_spell_power_when_placed_and_reads_sorcery_when_stepped_on(change, damage):
    pack = charms(study={"modifiers": [{"to": {"side": "ally", "kinds": ["hero"]}, "add": change}]})
    hero = mage(spell_power=1, skills={"Sorcery": 3, "Thaumaturgy": 3}, spells=["Firewall", "study"])
    table = Table(army(stack("a", (0, 0), initiative=9), hero=hero), [walker()], pack=pack)
    table.cast("Firewall", at=(5, 5)).cast("study", "a").do("skip")
    assert table.position["heroes"]["left"]["spell_power"] == 1 + change.get("spell_power", 0)
    assert table.do("move", path=ACROSS).hits == [("trap", "b", damage)]


@pytest.mark.rule("trap.firewall")
def test_a_firewall_reads_its_owners_sorcery_and_not_the_victims():
    left = army(bystander(), traps=[trap("Firewall", (5, 5), level=4)], hero={"spell_power": 2})
    table = Table(left, army(walker(), hero={"spell_power": 9, "skills": {"Sorcery": 3}}))
    assert table.do("move", path=ACROSS).hits == [("trap", "b", 120 + 15 * 2)]


@pytest.mark.rule("trap.spheres")
@pytest.mark.parametrize(("level", "power", "damage"), [(1, 0, 200), (1, 4, 240), (2, 4, 280), (4, 4, 320)])
def test_temporal_spheres_deal_a_share_of_one_creatures_hp_whatever_the_sorcery(level, power, damage):
    hero = {"spell_power": power, "skills": {"Sorcery": 3}}
    table = trapped("Temporal Spheres", walker(count=30, hp=200), hero=hero, level=level).do("move", path=ACROSS)
    assert table.hits == [("trap", "b", damage)]  # 200 x (1 + 0.05, 0.1 or 0.15 x power)
    assert (table["b"]["at"], traps_left(table)) == ([6, 5], [])


@pytest.mark.rule("trap.spheres")
@pytest.mark.parametrize("sphere", [(6, 4), (6, 5)])
@pytest.mark.parametrize("way", WAYS)
def test_temporal_spheres_hurt_neighbours_of_both_sides_and_nobody_further(sphere, way):
    left = [stack("near", step(sphere, way + 2), 9, hp=30), stack("far", step(sphere, way + 3, 2), 9, hp=40)]
    right = [walker(at=step(sphere, way), count=9, hp=10), stack("friend", step(sphere, way + 4), 9, hp=20)]
    table = Table(army(*left, traps=[trap("Temporal Spheres", sphere)]), right).do("move", to=sphere)
    assert sorted(table.hits) == [("trap", "b", 10), ("trap", "friend", 20), ("trap", "near", 30)]


@pytest.mark.rule("trap.rounding")
@pytest.mark.parametrize(
    ("spell", "hero", "taken", "damage"),
    [
        ("Firewall", {"skills": {"Sorcery": 3}}, {"magic_damage": -0.35, "all": 0.2}, 87),  # 112 x 0.65 x 1.2
        ("Temporal Spheres", {"skills": {"Sorcery": 3}}, {"magic_damage": -0.35, "all": 0.2}, 78),
        ("Firewall", {"spell_power": 3}, {"magic_damage": -0.25}, 82),  # 110 x 0.75 = 82.5
        ("Firewall", {"spell_power": 5}, {"magic_damage": -0.25}, 98),  # 130 x 0.75 = 97.5
    ],
)
def test_trap_damage_takes_both_modifiers_in_turn_and_rounds_halves_to_even(spell, hero, taken, damage):
    table = trapped(spell, walker(count=9, hp=100, taken=taken), hero=hero)
    assert table.do("move", path=ACROSS).hits == [("trap", "b", damage)]


@pytest.mark.rule("trap.rounding")
def test_half_of_119_is_60():
    table = trapped("Temporal Spheres", walker(count=9, hp=119, taken={"all": -0.5}))
    assert table.do("move", path=ACROSS).hits == [("trap", "b", 60)]


@pytest.mark.rule("trap.rounding")
def test_trap_damage_is_worked_out_in_single_precision():
    def single(value):
        return struct.unpack("f", struct.pack("f", value))[0]

    differ = 0
    for hp in range(5, 400, 10):
        for magic, overall in ((-30, 0), (0, 10), (-35, 100), (-25, 20)):
            expected = round(single(single(hp * single(1 + magic / 100)) * single(1 + overall / 100)))
            differ += expected != round(hp * (100 + magic) * (100 + overall) / 10_000)
            taken = {"magic_damage": magic / 100, "all": overall / 100}
            table = trapped("Temporal Spheres", walker(count=9, hp=hp, taken=taken))
            assert table.do("move", path=ACROSS).hits == [("trap", "b", expected)], (hp, taken)
    assert differ > 0  # exact arithmetic would fail some of these


def black_hole(*victims, traps=(), centre=CENTRE, **keys):
    """It deals 80 + 15 x 4 = 140."""
    caster = stack("a", (0, 0), initiative=99)
    left = army(caster, hero=mage(spell_power=4, spells=["Black Hole"]), traps=list(traps))
    return Table(left, [*victims, bystander()], **keys).cast("Black Hole", at=centre)


@pytest.mark.rule("push.black_hole")
@pytest.mark.parametrize("centre", [(6, 4), (6, 5)])
def test_black_hole_pulls_the_stacks_on_its_six_points_one_hex_inwards(centre):
    table = black_hole(*[walker(f"b{way}", step(centre, way, 2)) for way in WAYS], centre=centre)
    assert [tuple(table[f"b{way}"]["at"]) for way in WAYS] == [step(centre, way) for way in WAYS]
    assert [amount for _, _, amount in table.hits] == [140] * 6


@pytest.mark.rule("push.black_hole")
def test_black_hole_moves_nobody_who_is_near_blocked_or_outside_its_star():
    spots = {"near": (7, 5), "behind": (8, 5), "walled": (4, 5), "between": (6, 3), "far": step(CENTRE, 5, 3)}
    table = black_hole(*[walker(id, at) for id, at in spots.items()], obstacles=[[5, 5]])
    assert {id: tuple(table[id]["at"]) for id in spots} == spots
    assert {target for _, target, _ in table.hits} == {"near", "behind", "walled"}


@pytest.mark.rule("push.black_hole", "push.order")
def test_a_stack_killed_by_the_black_hole_is_not_pulled():
    table = black_hole(walker(at=(8, 5), hp=140), traps=[trap("Spatial Snare", (7, 5))])
    assert (table["b"]["at"], traps_left(table)) == ([8, 5], [(7, 5)])


@pytest.mark.rule("push.order")
@pytest.mark.parametrize("turn", [1, -1])
@pytest.mark.parametrize("way", WAYS)
def test_every_stack_lands_before_any_trap_springs(way, turn):
    first = walker("first", step(CENTRE, way, 2), 10, hp=100)
    second = walker("second", step(CENTRE, way + turn, 2), 10, hp=100)
    table = black_hole(first, second, traps=[trap("Temporal Spheres", step(CENTRE, way), power=0)])
    assert table["second"]["hp"] == 1000 - 140 - 100


@pytest.mark.rule("push.order")
def test_a_stack_that_dies_in_the_blast_leaves_the_snare_under_its_corpse():
    traps = [trap("Temporal Spheres", (7, 5), power=0), trap("Spatial Snare", (6, 6))]
    table = black_hole(walker("first", (8, 5), 10, hp=100), walker("second", (7, 7), 2, hp=100), traps=traps)
    assert (table["second"]["count"], table["second"]["at"], traps_left(table)) == (0, [6, 6], [(6, 6)])


@pytest.mark.rule("push.snare", "push.order")
@pytest.mark.parametrize("creature", [None, "Griffin", "Infiltrator", "floater"])
def test_a_stack_pulled_onto_a_snare_springs_it_however_it_moves(creature):
    pack = breed("floater", modifiers=[{"flags": ["floats"]}])
    table = black_hole(walker(at=(8, 5), creature=creature), traps=[trap("Spatial Snare", (7, 5))], pack=pack)
    assert (table.statuses("b"), traps_left(table)) == ([SNARED], [])


@pytest.mark.rule("push.order")
def test_each_trap_keeps_its_immunities():
    victims = walker("phoenix", (8, 5), creature="Phoenix"), walker("griffin", (4, 5), creature="Griffin")
    table = black_hole(*victims, traps=[trap("Firewall", (7, 5)), trap("Firewall", (5, 5))])
    assert table["phoenix"]["at"] == [7, 5]
    assert [hit for hit in table.hits if hit[0] == "trap"] == [("trap", "griffin", 80 + 10 * 4)]


@pytest.mark.rule("push.order")
def test_a_push_moves_all_its_stacks_and_then_springs_their_traps():
    gust = spell({"do": "move", "how": "push"}, picks=[{"what": "hex"}], area="ring", hits="any")
    walls = [trap("Firewall", (4, 5)), trap("Firewall", (8, 5))]
    left = army(stack("a", (0, 0), initiative=9), hero=mage(spells=["gust"]), traps=walls)
    table = Table(left, [walker("west", (5, 5)), walker("east", (7, 5))], pack={"spells": {"gust": gust}})
    table.cast("gust", at=CENTRE)
    story = [event["type"] for event in table.events if event["type"] in ("move", "damage")]
    assert story == ["move", "move", "damage", "damage"]
    assert (table["west"]["at"], table["east"]["at"]) == ([4, 5], [8, 5])
