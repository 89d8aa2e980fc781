"""`oldensim duel`, and the text that it reads."""

import pytest

from oldensim import BadInput
from oldensim.content.packs import starter
from oldensim.records import typed

PACK = """
[abilities]
jab = { delivery = "melee", effects = [{ do = "damage" }] }
pike = { delivery = "reach", effects = [{ do = "damage" }] }
bow = { delivery = "shot", falloff = { after = 6 }, effects = [{ do = "damage" }] }
smash = { names.en = "Great Smash", delivery = "melee", focus = 2, effects = [{ do = "damage", share = 3.0 }] }
mend = { picks = [{ who = "friend" }], effects = [{ do = "damage" }] }
gulp = { picks = [{ who = { side = "enemy", down_to = 0.4 } }], effects = [{ do = "damage" }] }

[statuses]
frail = { names.en = "Frail", modifiers = [{ add = { taken = 0.5 } }] }
stunned = { modifiers = [{ flags = ["loses_turn"] }] }

[creatures]
ox = { stats = { hp = 100, min_damage = 1, max_damage = 1, initiative = 99, counters = 1 }, counters = ["jab"] }
"""
STATS = "hp = 10, min_damage = 10, max_damage = 10, speed = 5, morale = -5"
PACK += f'rider = {{ stats = {{ {STATS}, charge_bonus = 0.1 }}, attacks = ["jab"], abilities = ["smash"] }}\n'
PACK += f'worm = {{ stats = {{ {STATS} }}, abilities = ["mend", "gulp"] }}\n'
PACK += f'pikeman = {{ stats = {{ {STATS} }}, attacks = ["pike", "jab"] }}\n'
PACK += f'archer = {{ stats = {{ {STATS} }}, attacks = ["bow", "jab"] }}\n'


@pytest.fixture
def mod(user):
    return ["--mod", user.write(PACK, "pack.toml")]


def hits(result):
    return [(packet["cause"], packet["amount"]) for packet in result["preview"]["middle"]["packets"]]


@pytest.mark.parametrize("on_the_game", [False, True])
def test_a_hundred_reavers_attack_twelve_phoenixes(user, request, on_the_game):
    command = ["duel", "100 Reaver", "12 Phoenix", "--rules", "0.81"]
    command += ["--game", request.getfixturevalue("archive")] if on_the_game else []
    result = user.gets(*command)
    ours, theirs = (result["stacks"][id] for id in ("attacker", "defender"))
    strike = result["preview"]["low"]["packets"][0]
    assert (ours["count"], theirs["count"], strike["source"], result["rules"]) == (100, 12, "attacker", "0.81")
    assert strike["range"][1] == pytest.approx(4 * strike["range"][0], abs=3)  # a Reaver deals 10 to 40
    text = user.sees(*command)
    assert f"Reaver L1 strikes Phoenix R1 for {strike['amount']}" in text
    assert f"Chance to kill Phoenix R1  {result['odds']['chances']['kill']['value']:.1%} +/- " in text
    assert "secret" not in text


@pytest.mark.parametrize(
    ("attacker", "options", "distance", "packets", "words"),
    [
        ("rider", [], 1, [("strike", 100), ("counter", 9)], "melee strike from the next hex"),
        ("rider", ["--distance", 5], 5, [("strike", 140), ("counter", 9)], "after a move of 4"),
        ("pikeman", [], 2, [("strike", 100)], "Long Reach"),
        ("archer", [], 6, [("strike", 100)], "the longest with no falloff"),
        ("archer", ["--distance", 8], 8, [("strike", 80)], "A shot from 8"),
        ("archer", ["--distance", 1], 1, [("strike", 100), ("counter", 9)], "melee"),
        ("rider", ["--ability", "smash"], 1, [("strike", 300), ("counter", 7)], "melee"),
    ],
)
def test_the_slower_and_sadder_stack_still_attacks(user, mod, attacker, options, distance, packets, words):
    result = user.gets("duel", f"10 {attacker}", "10 ox", *mod, *options)
    assert (result["distance"], hits(result)) == (distance, packets)
    assert words in result["manner"]


@pytest.mark.parametrize(
    ("options", "strike"),
    [
        (["--hero", "attack 10"], 100 * 30 // 20),
        (["--enemy-hero", "defence 5"], 100 * 20 // 25),
        (["--enemy-status", "frail"], 150),
        (["--status", "frail"], 100),
    ],
)
def test_heroes_and_statuses_go_to_their_own_side(user, mod, options, strike):
    assert hits(user.gets("duel", "10 rider", "10 ox", "--rules", "0.81", *mod, *options))[0] == ("strike", strike)


def test_wounds_change_how_many_fall(user, mod):
    result = user.gets("duel", "5 rider", "10 ox", *mod, "--wounds", 1, "--enemy-wounds", 50)
    assert [packet["killed"] for packet in result["preview"]["middle"]["packets"]] == [1, 1]


def test_a_hero_with_no_knowledge_is_given_the_mana_for_its_spell(user):
    result = user.gets("duel", "1 Griffin", "99 Skeleton", "--hero", "Lightning Bolt", "--ability", "Lightning Bolt")
    assert [cause for cause, _ in hits(result)] == ["spell"]


def test_the_enemy_hero_is_no_secret(user):
    result = user.gets("duel", "9 Swordsman", "99 Skeleton", "--distance", 3, "--enemy-hero", "attack 4, All for One")
    assert result["preview"]["unknown"] is None
    assert [cause for cause, _ in hits(result)] == ["strike", "counter"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Reaver", "1 ox"], "the attacker: 'Reaver' should be a whole number and a creature"),
        (["1 rider", "5 Reever"], "the defender: unknown creature 'Reever'; nearest: Reaver"),
        (["1", "rider", "1", "ox"], "put each stack, hero or status in quotes"),
        (["30-50 rider", "1 ox"], "'30-50 rider' should be a whole number and a creature"),
        (["1 rider, 2 ox", "1 ox"], "give one stack"),
        (["1 ox", "1 ox"], "no plain attack"),
        (["1 rider", "1 ox", "--distance", 7], "the distance is 7, and rider has speed 5"),
        (["1 rider", "1 ox", "--distance", 0], "from 1 to 12"),
        (["1 rider", "1 ox", "--ability", "fly"], "choose from: Great Smash"),
        (["1 worm", "1 ox", "--ability", "mend"], "it takes another friendly stack"),
        (["1 worm", "1 ox", "--ability", "gulp"], "it takes an enemy stack that meets its condition"),
        (["1 rider", "1 ox", "--status", "stunned"], "gets no turn"),
        (["1 rider", "1 ox", "--status", "frail 2"], "has no level"),
        (["1 rider", "1 ox", "--enemy-status", "Hast 2"], "--enemy-status: unknown spell or status 'Hast'"),
        (["1 rider", "1 ox", "--hero", "Expert Ofense"], "nearest: Offense"),
        (["1 rider", "1 ox", "--hero", "\x1b[2J"], "\\x1b[2J"),
        (["1 rider", "1 ox", "--wounds", -1], "--wounds takes"),
        (["1 rider", "1 ox", "--enemy-wounds", 100], "would kill a creature of 100 HP"),
    ],
)
def test_bad_input_is_refused(user, mod, arguments, message):
    assert message in user.is_refused("duel", *arguments, *mod)


def named(stack):
    return starter().creatures[stack["creature"]].names["en"], stack["count"]


@pytest.mark.parametrize(
    "text",
    [
        "100 Reavers",
        "Reaver x100",
        "100x reaver",
        "100 × REAVER",
        "Reaver (100)",
        "100弑神者",
        "１００个弑神者",
        "弑神者*100",
    ],
)
def test_a_stack_is_read_however_it_is_typed(text):
    assert named(typed.stack(text, starter())) == ("Reaver", 100)


def test_an_army_is_split_at_commas_but_not_those_of_thousands():
    text = "1,000 Skeletons,2 Phoenixes，１，２００ crossbowmen; Phoenix 3\n4 liches、Phoenix x5"
    assert list(map(named, typed.army(text, starter()))) == [
        *[("Skeleton", 1000), ("Phoenix", 2), ("Crossbowman", 1200)],
        *[("Phoenix", 3), ("Lich", 4), ("Phoenix", 5)],
    ]


@pytest.mark.parametrize("text", ["-5 Reaver", "1.5 Reaver", "0 Reaver", "2,000,000 Reaver", "100", "9" * 5000, ""])
def test_a_count_that_is_none_is_refused(text):
    with pytest.raises(BadInput):
        typed.stack(text, starter())


def test_a_hero_is_attributes_first_and_then_names():
    text = "attack 5，3 defense, luck: -1, level 10, Sorcery 3, Expert Defense, All for One, Haste lvl 2"
    assert typed.hero(text, starter()) == {
        "attack": 5,
        "defence": 3,
        "luck": -1,
        "level": 10,
        "skills": {"Sorcery": 3, "Defense": 3},
        "subskills": ["All for One"],
        "spells": {"Haste": 2},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("attack 1, atk 2", "given twice"),
        ("attack", "needs a number"),
        ("attack 5 defence 3", "needs commas"),
        ("Sorcery 4", "levels 1 to 3"),
        ("Sorcery 0", "start at 1"),
        ("All for One 2", "has no levels"),
    ],
)
def test_a_hero_that_cannot_be_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        typed.hero(text, starter())


def test_a_named_hero_takes_a_level_and_may_have_a_comma(game):
    assert typed.hero("Ister level 10", game.pack) == {"name": "Ister", "level": 10}
    name = next(row.names["en"] for row in game.pack.heroes.values() if "," in row.names["en"])
    assert typed.hero(f"attack 2, {name}, level 3", game.pack) == {"attack": 2, "name": name, "level": 3}
    assert [*typed.hero("Magic Arrow, spell Magic Arrow", game.pack)] == ["subskills", "spells"]
