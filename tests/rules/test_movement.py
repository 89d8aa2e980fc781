"""Where stacks can go, and by which routes."""

import random
from itertools import pairwise

import pytest
from rules.scenery import HEXES, NEIGHBOURS, WAYS, breed, bystander, offered, step, trap, walking_distances
from table import Table, army, stack

from oldensim import IllegalAction

FLOATER = breed("floater", modifiers=[{"flags": ["floats"]}])
OVER_THE_WALL = [(5, 5), (6, 5)]


class Field:
    """A mover among random obstacles and stacks, with more random hexes to spare."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.start, self.friend, *spots = rng.sample(HEXES, len(HEXES))
        self.enemies, self.spare = spots[:5], spots[5:45]
        self.obstacles = spots[45 : 45 + rng.randint(0, 40)]
        self.speed = rng.randint(2, 10)
        self.blocked = {self.friend, *self.enemies, *self.obstacles}

    def table(self, creature=None, **right):
        left = [stack("a", self.start, 1, creature, speed=self.speed, initiative=50, hp=9000)]
        enemies = [stack(f"b{n}", at, initiative=60 + n, hp=9000, counters=0) for n, at in enumerate(self.enemies)]
        left.append(bystander(at=self.friend))
        table = Table(left, army(*enemies, **right), obstacles=self.obstacles, pack=FLOATER)
        for _ in enemies:
            table.do("wait")
        return table

    def in_range(self, blocked):
        distances = walking_distances(self.start, blocked)
        return {spot: steps for spot, steps in distances.items() if steps <= self.speed and spot not in self.blocked}

    def is_walk(self, path):
        return self.blocked.isdisjoint(path) and all(b in NEIGHBOURS[a] for a, b in pairwise([self.start, *path]))

    def cheapest(self, harmful):
        """For each destination, the least (harmful hexes passed, steps) of any walk within the speed."""
        best, ends = {}, {self.start: 0}
        for steps in range(1, self.speed + 1):
            before, ends = ends, {}
            for here, harms in before.items():
                passed = harms + (here in harmful and here != self.start)
                for there in set(NEIGHBOURS[here]) - self.blocked - {self.start}:
                    ends[there] = min(ends.get(there, passed), passed)
                    best[there] = min(best.get(there, (passed, steps)), (passed, steps))
        return best


@pytest.mark.rule("move.kinds", "move.routes")
@pytest.mark.parametrize("creature", [None, "floater"])
@pytest.mark.parametrize("seed", range(15))
def test_a_walker_is_offered_one_shortest_route_to_each_hex_within_its_speed(seed, creature):
    field = Field(seed)
    moves = offered(field.table(creature), "move")
    expected = [(spot, steps) for spot, steps in field.in_range(field.blocked).items() if steps > 0]
    assert sorted((move.to, len(move.path)) for move in moves) == sorted(expected)
    assert all(field.is_walk(move.path) and move.path[-1] == move.to for move in moves)


@pytest.mark.rule("move.kinds")
@pytest.mark.parametrize("creature", ["Griffin", "Infiltrator"])
@pytest.mark.parametrize("seed", range(8))
def test_flying_and_blink_reach_every_free_hex_within_their_speed(seed, creature):
    field = Field(seed)
    moves = offered(field.table(creature), "move")
    assert sorted(move.to for move in moves) == sorted(field.in_range(()).keys() - {field.start})


@pytest.mark.rule("move.kinds", "turn.actions")
@pytest.mark.parametrize("seed", range(15))
def test_a_walker_may_strike_from_each_hex_beside_an_enemy_that_it_can_reach(seed):
    field = Field(seed)
    stands = field.in_range(field.blocked)
    expected = [(f"b{n}", spot) for n, at in enumerate(field.enemies) for spot in NEIGHBOURS[at] if spot in stands]
    attacks = offered(field.table(), "attack")
    assert sorted((attack.target, attack.origin) for attack in attacks) == sorted(expected)
    assert all(field.is_walk(attack.path) and len(attack.path) == stands[attack.origin] for attack in attacks)


@pytest.mark.rule("move.kinds")
@pytest.mark.parametrize("seed", range(4))
def test_a_move_is_accepted_exactly_if_the_hex_is_within_reach(seed):
    field = Field(seed)
    table = field.table()
    start, arrived = table.battle, set()
    for spot in HEXES:
        table.battle = start.clone()
        try:
            arrived.add(tuple(table.do("move", to=spot)["a"]["at"]))
        except IllegalAction:
            continue
    assert arrived == field.in_range(field.blocked).keys() - {field.start}


@pytest.mark.rule("move.routes")
@pytest.mark.parametrize("creature", [None, "floater"])
@pytest.mark.parametrize("seed", range(15))
def test_the_route_offered_passes_the_fewest_hexes_of_visible_harm_and_is_then_the_shortest(seed, creature):
    field = Field(seed)
    walls, snares = field.spare[:30], field.spare[30:]
    traps = [trap("Firewall", at) for at in walls] + [trap("Spatial Snare", at) for at in snares]
    table = field.table(creature, traps=traps, hero={"subskills": ["Overwatch"]})
    harmful = {spot for at in field.enemies for spot in NEIGHBOURS[at]} | set(() if creature else walls)
    moves = offered(table, "move")
    assert all(field.is_walk(move.path) for move in moves)
    costs = {move.to: (len(harmful.intersection(move.path[:-1])), len(move.path)) for move in moves}
    assert costs == field.cheapest(harmful)


@pytest.mark.rule("move.routes")
@pytest.mark.parametrize(("speed", "hits"), [(2, [("trap", "a", 80)]), (3, [])])
def test_a_move_with_no_path_goes_round_a_firewall_if_its_speed_allows(speed, hits):
    table = Table([stack("a", (4, 5), hp=900, speed=speed)], army(bystander(), traps=[trap("Firewall", (5, 5))]))
    table.do("move", to=(6, 5))
    assert (table.hits, table["a"]["at"]) == (hits, [6, 5])


@pytest.mark.rule("move.routes")
def test_a_route_goes_round_the_sides_own_snare():
    table = Table(army(stack("a", (4, 5), speed=3), traps=[trap("Spatial Snare", (5, 5))]), [bystander()])
    assert table.do("move", to=(6, 5))["a"]["at"] == [6, 5]


@pytest.mark.rule("move.routes")
def test_any_other_legal_path_may_be_given():
    table = Table([stack("a", (4, 5), hp=900, speed=3)], army(bystander(), traps=[trap("Firewall", (4, 4))]))
    table.do("move", path=[(4, 4), (5, 4), (5, 5)])
    assert (table.hits, table["a"]["at"]) == ([("trap", "a", 80)], [5, 5])


@pytest.mark.rule("move.routes", "move.kinds")
@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ([(4, 4), (5, 4), (6, 4), (7, 4)], "speed 3"),
        ([(4, 4), (6, 4)], "jumps"),
        ([(5, 4)], "jumps"),
        ([(5, 5), (6, 5)], "taken"),
        ([(3, 5), (2, 5)], "taken"),
        ([(4, 6), (4, 7)], "taken"),
    ],
)
def test_a_path_too_long_broken_or_through_anything_is_refused(path, reason):
    left = [stack("a", (4, 5), speed=3), bystander("friend", (3, 5))]
    table = Table(left, [bystander(at=(4, 6))], obstacles=[[5, 5]])
    with pytest.raises(IllegalAction, match=reason):
        table.do("move", path=path)


@pytest.mark.rule("move.kinds")
@pytest.mark.parametrize("start", [(6, 4), (6, 5)])
@pytest.mark.parametrize("way", WAYS)
def test_speed_is_the_range_in_hexes(start, way):
    table = Table([stack("a", start, speed=3)], [bystander()])
    with pytest.raises(IllegalAction, match="out of reach"):
        table.do("move", to=step(start, way, 4))
    assert table.do("move", to=step(start, way, 3))["a"]["at"] == list(step(start, way, 3))


@pytest.mark.rule("move.kinds")
def test_a_stack_with_no_speed_cannot_move_but_still_strikes():
    table = Table([stack("a", (4, 5), speed=0)], [bystander(at=(5, 5))])
    assert offered(table, "move") == []
    assert table.attack("idle").hits == [("strike", "idle", 1)]


@pytest.mark.rule("move.kinds")
@pytest.mark.parametrize("creature", ["Griffin", "Infiltrator", "floater"])
@pytest.mark.parametrize("spell", ["Firewall", "Spatial Snare", "Temporal Spheres"])
def test_flying_blink_and_floating_pass_over_traps(creature, spell):
    right = army(bystander(), traps=[trap(spell, (5, 5))])
    table = Table([stack("a", (4, 5), 9, creature, speed=2)], right, pack=FLOATER).do("move", path=OVER_THE_WALL)
    assert (table.of_type("trap"), table["a"]["at"]) == ([], [6, 5])


@pytest.mark.rule("move.landing")
@pytest.mark.parametrize("creature", ["Griffin", "Infiltrator", "floater"])
def test_landing_on_a_trap_springs_it(creature):
    right = army(bystander(), traps=[trap("Firewall", (6, 5))])
    table = Table([stack("a", (4, 5), 1, creature, speed=2, hp=900)], right, pack=FLOATER).do("move", to=(6, 5))
    assert table.hits == [("trap", "a", 80)]


@pytest.mark.rule("move.landing", "move.steps")
def test_a_flier_that_dies_where_it_lands_makes_no_attack():
    right = army(bystander(at=(7, 5)), traps=[trap("Firewall", (6, 5))])
    table = Table([stack("a", (4, 5), 1, "Griffin"), bystander("friend")], right).attack("idle", origin=(6, 5))
    assert table.hits == [("trap", "a", 80)]


@pytest.mark.rule("move.steps")
def test_a_stack_thinned_on_its_way_strikes_with_those_left():
    right = army(bystander(at=(7, 5)), traps=[trap("Firewall", (5, 5))])
    table = Table([stack("a", (4, 5), 10, hp=20, damage=7, speed=2)], right).attack("idle", path=OVER_THE_WALL)
    assert table.hits == [("trap", "a", 80), ("strike", "idle", (10 - 80 // 20) * 7)]
