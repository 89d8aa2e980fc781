"""A fault refuses only what uses it, and a user's pack can mend it."""

import pytest
from little_game import UNITS, beast, duel, files, table, zipped

import oldensim
from oldensim.content.catalog import load_content


def patched(**changes):
    return "--game", zipped("Core.zip", files(**changes))


def refused(content):
    return {key for name, rows in content.data.items() for key in rows if content.refusal(name, key)}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"newKey": 1}, "unknown key 'newKey'"),
        ({"broken": "unknown mechanic 'dance'"}, "unknown mechanic 'dance'"),
        ({"max_rounds": -1}, "max_rounds: should be greater than or equal to 0, not -1"),
        (
            {"triggers": [{"on": ["turn_start"], "then": {"effects": [{"do": "give", "status": "gone"}]}}]},
            "it links to 'gone', which is not among the statuses",
        ),
    ],
)
def test_a_fault_refuses_all_that_leads_to_it_and_the_rest_plays(user, change, cause):
    game = patched(bold=change)
    assert refused(load_content("Core.zip")) == {"bold", "howl", "wolf"}
    message = user.is_refused("run", user.write(duel()), *game)
    assert "Grey Wolf (creatures.wolf) is refused, because it uses Bold (statuses.bold)" in message
    assert f"DB/buffs/buffs.json: {cause}. " in message
    assert "a pack that replaces statuses.bold" in message
    assert ('harmless = ["newKey"]' in message) == ("newKey" in change)
    assert user.gets("run", user.write(duel("Hare")), *game)["outcome"] == "left"


def test_a_creature_that_cannot_strike_is_refused(user):
    patched(hare={"attacks": ["skill_warrior_ability"]})
    assert f"{UNITS}: to attack or counter with" in load_content("Core.zip").refusal("creatures", "hare")


def test_a_fault_in_a_mod_names_the_mod(user):
    mod = zipped("bears.zip", {UNITS: table(beast("bear", passives=["growl"]))})
    message = user.is_refused("run", user.write(duel("bear")), *patched(), "--mod", mod)
    assert f"creatures.bear is refused: bears.zip: {UNITS}: it links to 'growl'" in message


@pytest.mark.parametrize("change", [{"newKey": 1}, {"broken": "unknown bonus"}, {"bonuses": [{"pieces": -1}]}])
def test_a_refused_set_is_never_worn_without_its_bonus(user, change):
    game = patched(trophies=change)
    wearing = user.write(duel(hero={"artifacts": ["fang", "pelt"]}))
    assert "artifact_sets.trophies is refused" in user.is_refused("run", wearing, *game)
    assert user.position(duel(hero={"artifacts": ["carrot"]}), *game)["round"] == 1


def test_no_way_into_a_table_gives_a_refused_row_by_its_id(user):
    patched(bold={"newKey": 1})
    creatures = load_content("Core.zip").pack.creatures
    for read in (lambda: creatures["wolf"], lambda: creatures.get("wolf"), lambda: dict(creatures)):
        with pytest.raises(oldensim.BadInput, match="is refused"):
            read()
    assert (creatures.get("hare").id, creatures.get("bear")) == ("hare", None)


def test_a_pack_replaces_a_refused_row_and_results_say_so(user):
    game = patched(bold={"broken": "unknown mechanic"})
    mine = user.write("statuses.bold.modifiers = [{ add.attack = 7 }]", "mine.toml")
    position = user.position(duel(), *game, "--mod", mine, "--save", "out.json")
    assert position["content"].endswith(" + mine.toml (replaces the refused Bold)")
    assert position["stacks"]["ours"]["stats"]["attack"] == 7
    assert user.gets("replay", "out.json")["content"] == position["content"]
    assert "is refused" in user.is_refused("run", "battle.json", *game)


def test_a_key_declared_harmless_plays_and_results_say_so(user):
    game = patched(bold={"newKey": 1})
    mine = user.write('harmless = ["newKey", "neverSeen"]', "mine.toml")
    position = user.position(duel(), *game, "--mod", mine)
    assert position["content"].endswith(" + mine.toml (takes newKey as harmless)")
    assert position["stacks"]["ours"]["stats"]["attack"] == 2


@pytest.mark.parametrize("other", [{"newer": 1}, {"broken": "unknown mechanic"}, {"max_rounds": -1}])
def test_a_harmless_key_excuses_no_other_fault(user, other):
    mine = user.write('harmless = ["newKey"]', "mine.toml")
    message = user.is_refused("run", user.write(duel()), *patched(bold={"newKey": 1} | other), "--mod", mine)
    assert "is refused" in message
    assert "newKey" not in message


def test_a_users_creature_is_refused_only_when_it_is_used(user):
    game = patched(bold={"newKey": 1})
    mine = user.write('[creatures.jackal]\nattacks = ["melee"]\npassives = ["Howl"]', "mine.toml")
    assert user.position(duel("Hare"), *game, "--mod", mine)["content"].endswith(" + mine.toml")
    assert "creatures.jackal is refused" in user.is_refused("run", user.write(duel("jackal")), *game, "--mod", mine)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('harmless = "newKey"', "harmless: should be a list of keys"),
        ('creatures.fox.passives = ["howls"]', "creatures.fox: unknown id in passives 'howls'; nearest: howl"),
        ("[abilities.melee]", "to attack or counter with 'melee'"),
    ],
)
def test_a_bad_pack_over_the_game_is_refused(user, text, cause):
    message = user.is_refused("run", user.write(duel()), *patched(), "--mod", user.write(text, "mine.toml"))
    assert message.startswith("oldensim: mine.toml: ")
    assert cause in message


def test_packs_lie_over_zip_mods_in_whatever_order_they_are_given(user):
    mine = user.write("creatures.wolf.stats.hp = 5", "mine.toml")
    mod = zipped("mod.zip", {UNITS: table(beast("wolf", 30), beast("hare", 40))})
    stacks = oldensim.load(duel("wolf"), game=zipped("Core.zip"), mods=[mine, mod]).to_json()["stacks"]
    assert [stack["hp"] for stack in stacks.values()] == [3 * 5, 40]


def test_run_says_which_guesses_the_battle_rests_on(user):
    game = patched(bold={"guesses": ["status.courage"]})
    assert user.position(duel(), *game)["guesses"] == ["status.courage"]
    assert "guesses, which `oldensim rules` explains: status.courage" in user.sees("run", "battle.json", *game)
    assert user.position(duel("Hare"), *game)["guesses"] == []
