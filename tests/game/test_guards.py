"""Guarded map objects. The guards' numbers are those of the game's event banks."""

import re
from collections import Counter

import pytest
from table import Table, army

import oldensim
from oldensim.errors import BadInput
from oldensim.records.replay import replay

HERO = army({"creature": "Angel", "count": 30}, {"creature": "Cavalry", "count": 60}, hero={})
UTOPIA = {"guards": "Dragon Utopia"}
LISTED = [2, 3, 2, 2, 3, 2]  # its first variant


def guards(table):
    return [each for each in table.position["stacks"].values() if each["side"] == "right"]


def counts(table):
    return [each["count"] for each in guards(table)]


@pytest.mark.rule("guards.variants", "board.guarded")
def test_the_guards_surround_the_attacker(play):
    table = play(HERO, UTOPIA | {"variant": 1})
    assert counts(table) == LISTED
    assert [each["creature"] for each in guards(table)] == [
        "black_dragon_upg",
        "black_dragon",
        "black_dragon_upg_alt",
    ] * 2
    assert [each["at"] for each in guards(table)] == [[10, 0], [12, 5], [10, 10], [1, 0], [0, 5], [1, 10]]
    assert [table["left_1"]["at"], table["left_2"]["at"]] == [[3, 5], [9, 5]]


@pytest.mark.rule("board.guarded")
def test_the_black_towers_dragon_faces_the_attacker(play):
    table = play(HERO, {"guards": "Black Tower"})
    assert [(each["creature"], each["count"], each["at"]) for each in guards(table)] == [("dragon_upg", 1, [12, 5])]
    assert table["left_1"]["at"] == [0, 2]


@pytest.mark.rule("guards.variants")
def test_the_variant_is_drawn_by_its_chance(play):
    """Mearea's Altar has 3, 4, 5 or 6 Couatls, at 30, 30, 25 and 15 in 100."""
    one = army({"count": 1})
    drawn = Counter(counts(play(one, {"guards": "Mearea's Altar"}, seed=seed))[0] for seed in range(600))
    assert [drawn[count] / 600 for count in (3, 4, 5, 6)] == pytest.approx([0.3, 0.3, 0.25, 0.15], abs=0.05)


@pytest.mark.rule("guards.scaling")
@pytest.mark.parametrize(
    ("keys", "of_two", "of_three"),
    [
        ({"difficulty": "hard", "week": 9}, 2, 3),  # 1, and no growth
        ({"difficulty": "easy"}, 1, 2),  # 0.5
        ({"difficulty": "Hell"}, 3, 5),  # 1.5
        ({"difficulty": "hell", "week": 6}, 6, 9),  # 1.5 x (1 + 5 x 0.2)
        ({"difficulty": "impossible", "week": 11}, 4, 6),  # 1 + 10 x 0.1
        ({"difficulty": "hell", "week": 6, "astrology": "Week of Rage"}, 7, 11),  # 3 x 1.2
        ({"difficulty": "hell", "week": 6, "astrology": "Week of Peace"}, 5, 7),  # 3 x 0.8
    ],
)
def test_the_difficulty_and_the_week_scale_the_guards(play, keys, of_two, of_three):
    table = play(HERO, UTOPIA | {"variant": 1}, **keys)
    assert counts(table) == [{2: of_two, 3: of_three}[count] for count in LISTED]
    assert replay(table.battle.record()).to_json() == table.position


@pytest.mark.rule("guards.scaling")
def test_scaling_never_empties_a_stack_and_passes_some_objects_by(play):
    assert counts(play(HERO, {"guards": "Black Tower"}, difficulty="easy", astrology="Week of Peace")) == [1]
    assert counts(play(HERO, {"guards": "Trophy Hunter's Den"}, difficulty="hell", week=9)) == [4]


@pytest.mark.rule("guards.arena")
def test_a_dwelling_is_fought_for_on_the_standard_arena(play):
    table = play(HERO, {"guards": "Radiant Forge"})
    assert [(each["creature"], each["count"]) for each in guards(table)] == [("angel", 2)] * 2
    assert table.battle.start.scenario.arena == "standard"


def test_a_stated_arena_and_stated_stacks_replace_the_objects(play):
    table = play(HERO, UTOPIA | {"variant": 1}, arena="open")
    assert replay(table.battle.record()).to_json()["stacks"]["left_1"]["at"] == [0, 2]
    table = play(HERO, UTOPIA | army({"creature": "Cave Dragon", "count": 9}))
    assert (counts(table), table["left_1"]["at"]) == ([9], [3, 5])
    assert replay(table.battle.record()).to_json() == table.position


def test_every_guarded_object_is_fought_to_an_end_and_its_record_verifies(play, game):
    for seed, key in enumerate(game.pack.sites):
        battle = play(HERO, {"guards": key}, seed=seed, difficulty="deadly", week=3).battle
        oldensim.play(battle, oldensim.agent("quick"), oldensim.agent("quick"))
        record = battle.record()
        assert battle.outcome in ("left", "right"), key
        assert replay(record).to_json() == battle.to_json()
        assert list(record["definitions"]["sites"]) == [key]


def test_the_output_says_what_was_drawn(user, archive):
    file = user.write({"left": HERO, "right": {"guards": "Dragon Utopia"}, "week": 2, "terrain": "Lava"})
    run = ["run", file, "--game", archive, "--script-only", "--seed", 4]
    drawn = user.gets(*run)["battlefield"]
    variant = drawn.pop("variant")
    assert drawn == {
        "arena": "dragon_utopia",
        "guards": "dragon_utopia",
        "difficulty": "hard",
        "week": 2,
        "terrain": "Lava",
    }
    heading = f"Guards of Dragon Utopia, variant {variant}, difficulty hard, week 2, Lava terrain"
    assert heading in user.sees(*run, "--save", "record.json")
    assert heading in user.sees("replay", "record.json", "--watch")


@pytest.mark.parametrize(
    ("right", "keys", "message"),
    [
        (
            {"guards": "Dragon Utopai"},
            {},
            "right.guards: unknown guarded object 'Dragon Utopai'; nearest: Dragon Utopia",
        ),
        (UTOPIA | {"variant": 5}, {}, "right.variant: Dragon Utopia has variants 1 to 4"),
        (UTOPIA, {"difficulty": "nightmare"}, "difficulty: unknown difficulty 'nightmare'"),
        (UTOPIA, {"week": 0}, "week: "),
        (UTOPIA, {"siege": {}}, "give `siege` or `guards`, not both"),
        (UTOPIA | {"hero": {}}, {}, "guards have no hero"),
        (UTOPIA | army({"count": 1}, variant=2), {}, "these `stacks` are not variant 2 of Dragon Utopia"),
        (UTOPIA | army({"count": 1}), {"week": 2}, "scale only `guards`, and never stated `stacks`"),
        (army({"count": 1}), {"difficulty": "easy"}, "scale only `guards`"),
        (army({"count": 1}, variant=1), {}, "right: `variant` goes with `guards`"),
        ({}, {}, "right: give its `stacks`"),
    ],
)
def test_bad_input(play, right, keys, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        play(HERO, right, **keys)


def test_only_the_right_side_can_be_guards():
    with pytest.raises(BadInput, match=re.escape("`guards` belongs under [right]")):
        Table(UTOPIA, HERO)


@pytest.mark.parametrize(
    ("right", "keys", "kind"),
    [
        (UTOPIA, {}, "guarded object"),
        (HERO, {"siege": {}}, "town"),
        (HERO, {"terrain": "Grass"}, "terrain"),
        (HERO, {"astrology": "Week of Luck"}, "week or month"),
    ],
)
def test_the_starter_pack_says_what_it_lacks(right, keys, kind):
    with pytest.raises(BadInput, match=f"this content has no {kind}: those come from the game, so give --game"):
        Table(HERO, right, **keys)


def test_a_pack_can_bring_its_own_guarded_object():
    site = {"arena": "guarded", "variants": [{"stacks": [{"creature": "skeleton", "count": 40}]}]}
    table = Table(HERO, {"guards": "crypt"}, pack={"sites": {"crypt": site}})
    assert counts(table) == [40]
    assert replay(table.battle.record()).to_json() == table.position
