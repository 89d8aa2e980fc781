"""`oldensim preview`"""

import math
import re
from copy import deepcopy

import pytest
from armies import random_play, seeds
from rich.cells import cell_len

import oldensim
from oldensim.analysis import options
from oldensim.analysis.wording import Teller
from oldensim.content.packs import starter

SORCERER = {"skills": {"Sorcery": 3}}


def creature(name, id, count, at, **stats):
    """With the creature's price and traits, but round numbers."""
    usual = {"hp": 10, "attack": 0, "defence": 0, "damage": 1, "initiative": 1, "speed": 1}
    return {"id": id, "creature": name, "count": count, "at": at, "stats": usual | stats}


def battle(left, right, **keys):
    return {"seed": 1, "dice": {"morale": "never"}, "left": left, "right": right} | keys


def mage(**spells):
    return {"spell_power": 1, "mana": 500, "spells": {name.replace("_", " "): level for name, level in spells.items()}}


@pytest.fixture
def field():
    """A walker with speed 2, beside one enemy and two hexes from another."""
    ours = creature("Swordsman", "ours", 10, [4, 5], damage=[4, 6], initiative=9, speed=2)
    theirs = [creature("Skeleton", "bones", 10, [5, 5], damage=2), creature("Lich", "mages", 5, [2, 5], counters=0)]
    return battle({"stacks": [ours]}, {"stacks": theirs})


def rows(user, scenario, *options, do=None):
    listed = user.gets("preview", user.write(scenario), "--all", "-n", 10, *options)["options"]
    return [row for row in listed if do in (None, row["action"]["do"])]


def price(name):
    return next(row.gold for row in starter().creatures.values() if row.names["en"] == name)


def test_the_best_trade_in_gold_comes_first(user, field):
    first, second, *rest = rows(user, field)
    assert (first["action"]["target"], first["trade"]) == ("mages", 5 * price("Lich"))
    assert (second["action"]["target"], second["trade"]) == ("bones", 5 * price("Skeleton") - 1 * price("Swordsman"))
    assert [(row["action"]["do"], row["trade"]) for row in rest] == [("move", 0), ("wait", 0), ("skip", 0)]


def test_a_creature_with_no_price_is_valued_by_its_strength(user, duel):
    ours, theirs = (0.5 * math.sqrt((2 * damage + 1) * 20 * 20 * 10) for damage in (5, 2))
    assert rows(user, duel)[0]["trade"] == round(5 * theirs - 1 * ours)
    assert "valued by its strength" in user.sees("preview", "battle.json")


def test_the_rows_stand_for_every_legal_action_once(user, field):
    listed = rows(user, field)
    assert sum(1 + len(row["others"]) for row in listed) == len(oldensim.load(field).legal_actions())
    stay = listed[1]
    assert (stay["action"]["from"], sorted(stay["others"])) == ([4, 5], [[4, 4], [4, 6], [5, 4], [5, 6]])


def test_the_table_gives_the_least_and_most_of_each_sides_losses(user, field):
    text = user.sees("preview", user.write(field))
    row = r"2  attack Skeleton R1 from \[4, 5\], or 4 other.* 4-6 \(40-60\) +0-1 \(8-12\) +- +- +\+3\n"
    assert re.search(row, text)
    assert "leaves out statuses" in " ".join(text.split())


def test_a_move_onto_a_trap_has_its_own_row(user, duel):
    duel["left"]["stacks"][0] |= {"at": [1, 5], "count": 100}
    duel["right"]["traps"] = [{"spell": "Firewall", "at": [2, 5], "power": 1}]
    harmless, burnt = rows(user, duel, do="move")
    assert (len(harmless["others"]), burnt["action"]["to"], burnt["others"]) == (4, [2, 5], [])
    assert burnt["exchange"]["preview"]["middle"]["totals"]["friends"]["hp"] == 80 + 10


def test_moves_that_draw_overwatch_are_apart_from_those_that_do_not(user, duel):
    duel["left"]["stacks"][0] |= {"at": [3, 5], "stats": {"hp": 10, "speed": 2}}
    duel["right"] |= {"hero": {"subskills": ["Overwatch"]}}
    duel["right"]["stacks"][0] |= {"at": [5, 5], "turn": "waiting"}
    duel["obstacles"] = [[3, 4], [3, 6]]  # so that the hexes beyond [4, 5] are reached only through it
    harmless, struck = rows(user, duel, do="move")
    assert [4, 5] in [harmless["action"]["to"], *harmless["others"]]
    assert sorted([struck["action"]["to"], *struck["others"]]) == [[4, 4], [4, 6]]
    assert struck["exchange"]["preview"]["middle"]["totals"]["friends"]["hp"] == 10 * 2
    assert "draws overwatch" in user.sees("preview", "battle.json")


def test_friendly_fire_is_apart_and_counts_no_overkill(user):
    phoenix = creature("Phoenix", "bird", 1, [4, 5], hp=500, damage=50, initiative=9, speed=0)
    left = {"stacks": [phoenix, creature("Swordsman", "friend", 3, [4, 4])]}
    scenario = user.write(battle(left, {"stacks": [creature("Skeleton", "bones", 9, [5, 5], damage=2)]}))
    assert user.gets("preview", scenario, "--pick", "attack bones")["friendly_fire"] == [{"hp": 30, "creatures": 3}] * 3
    assert re.search(r" 5 \(50\) +0 \(8\) .*\n.*friendly fire 3 \(30\)", user.sees("preview", scenario))


def test_both_picks_of_a_two_pick_spell_are_tried(user, field):
    field["left"]["hero"] = mage(Mirror_Copy=1)
    (copy,) = rows(user, field, do="cast")
    assert (copy["action"]["targets"][0], 1 + len(copy["others"])) == ("ours", 6 - 1)


def test_several_targets_are_extended_greedily(user, field):
    volley = """[spells.volley]\nnames.en = "Volley"\nschool = "day"\ntier = 1
    levels = [{ up_to = 2, picks = [{ who = "enemy" }], effects = [{ do = "damage", amount = 10, kind = "pure" }] }]"""
    field["left"]["hero"] = mage(Volley=1)
    field["right"]["stacks"].append(creature("Skeleton", "more", 1, [9, 9], hp=20))
    mod = ["--mod", user.write(volley, "volley.toml")]
    lich, skeleton = price("Lich"), price("Skeleton")
    casts = rows(user, field, *mod, do="cast")
    assert [row["trade"] for row in casts] == [lich + skeleton, lich, skeleton, round(skeleton / 2)]
    assert casts[0]["action"]["targets"] == ["mages", "bones"]
    assert "greedy" in user.gets("preview", "battle.json", *mod)["notes"]


def test_the_best_15_are_listed_and_the_stacks_own_options_never_crowded_out(user, examples):
    scenario = examples / "full-battle.toml"
    best, every = (user.gets("preview", scenario, "-n", 10, *more) for more in ([], ["--all"]))
    assert best["total"] == len(every["options"]) > len(best["options"])
    assert best["options"][:15] == every["options"][:15]
    assert {row["action"]["do"] for row in best["options"][:15]} == {"cast"}
    assert "move" in {row["action"]["do"] for row in best["options"]}


def test_one_action_shows_its_route_packets_luck_and_odds(user, field):
    field["left"]["stacks"][0]["stats"]["luck"] = 3
    text = user.sees("preview", user.write(field), "--pick", "attack skeletons from 5,4")
    assert "Route: [4, 4], [5, 4]" in text
    assert re.findall(r"(strikes|counters) .* for (\d+)", text) == [
        *[("strikes", "40"), ("counters", "12")],
        *[("strikes", "50"), ("counters", "10")],
        *[("strikes", "60"), ("counters", "8")],
    ]
    assert text.count("[24% lucky]") == 3
    assert "Odds from 2000 samples" in text
    assert "not the mean" in text
    assert text.isascii()


def test_a_wide_histogram_is_binned_and_adds_up(user, duel):
    duel["left"]["stacks"][0]["stats"]["damage"] = [10, 1000]
    duel["right"]["stacks"][0] |= {"count": 10_000, "stats": {"hp": 10, "counters": 0}}
    bins = re.findall(r"^ +(\d+)-(\d+) +<?([\d.]+)%", user.sees("preview", user.write(duel), "--pick", 1), re.MULTILINE)
    assert len(bins) == 10
    assert [int(low) for low, _, _ in bins[1:]] == [int(high) + 1 for _, high, _ in bins[:-1]]
    assert sum(float(share) for _, _, share in bins) == pytest.approx(100, abs=0.6)


def test_the_seed_and_samples_are_the_odds_own(user, field):
    scenario = user.write(field)
    one, other = (user.gets("preview", scenario, "--pick", 2, "-n", 300, "--seed", seed) for seed in (1, 2**70))
    assert one["preview"] == other["preview"]
    assert one["odds"] != other["odds"]
    assert one["odds"]["samples"] == 300


def test_a_scenario_with_no_seed_is_the_same_position_each_time(user, field):
    del field["seed"]
    field["left"]["stacks"][0]["count"] = [1, 100_000]
    assert user.sees("preview", user.write(field), "-n", 10) == user.sees("preview", "battle.json", "-n", 10)


def test_the_other_side_sees_what_could_be_done_to_it(user, field):
    field["left"]["hero"] = mage(Fireball=1)
    listed = rows(user, field, "--side", "right")
    assert listed[0]["trade"] == 5 * price("Lich")
    assert listed[0]["exchange"]["preview"]["middle"]["totals"]["friends"]["creatures"] == 5
    assert "cast" not in {row["action"]["do"] for row in listed}
    assert re.search("You lose +Enemy loses", user.sees("preview", "battle.json", "--side", "right"))


@pytest.fixture
def wall(duel):
    duel["left"]["stacks"][0] |= {"at": [1, 5], "count": 100}
    duel["right"] |= {"hero": SORCERER, "traps": [{"spell": "Firewall", "at": [2, 5], "power": 1}]}
    return duel


def test_an_unknown_row_comes_last_with_its_reason_and_the_remedy(user, wall):
    assert [row["known"] for row in rows(user, wall)] == [True, True, True, False]
    for more in ([], ["--pick", 4]):
        text = " ".join(user.sees("preview", "battle.json", *more).split())
        assert "the damage to ours L1 reads the enemy hero's bonuses" in text
        assert "--known-hero" in text


@pytest.mark.parametrize(
    ("supplied", "damage"),
    [(["--known-hero"], 126), (["--enemy-hero", "Expert Sorcery"], 126), (["--enemy-hero", ""], 90)],
)
def test_a_supplied_hero_gives_numbers_that_are_marked(user, wall, supplied, damage):
    text = user.sees("preview", user.write(wall), "--pick", "move 2,5", *supplied)
    assert f"Firewall hits ours L1 for {damage}:" in text
    assert "rest on the enemy hero that you supplied" in text


def test_a_record_and_a_view_give_what_their_scenario_does(user, field):
    started = oldensim.load(field)
    started.save("record.json")
    files = [user.write(field), "record.json", user.write(started.view("left").to_json(), "view.json")]
    tables = [user.sees("preview", file, "-n", 10).partition("\n\n")[2] for file in files]
    assert tables == [tables[0]] * 3
    assert "left side's view" in user.is_refused("preview", "view.json", "--side", "right")
    assert "its own rules" in user.is_refused("preview", "view.json", "--rules", "0.81")


def test_a_view_takes_a_guess_but_holds_no_enemy_hero(user, wall):
    view = user.write(oldensim.load(wall).view("left").to_json())
    assert "does not hold the enemy hero" in user.is_refused("preview", view, "--known-hero")
    assert "for 126:" in user.sees("preview", view, "--pick", "move 2,5", "--enemy-hero", "Sorcery 3")


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("on_the_game", [False, True])
def test_nothing_printed_depends_on_a_secret(user, request, field, on_the_game, side):
    game = ["--game", request.getfixturevalue("archive")] if on_the_game else []
    attributes = dict.fromkeys(["attack", "defence", "spell_power", "knowledge", "luck", "morale"], 1)
    enemy = "right" if side == "left" else "left"
    field[enemy] |= {"hero": attributes, "traps": [{"spell": "Firewall", "at": [3, 6]}]}
    twin = deepcopy(field) | {"seed": 987654}
    twin[enemy]["hero"] = attributes | {"mana": 77, "skills": {"Sorcery": 3}}
    twin[enemy]["hero"] |= {"spells": ["Fireball", "Berserk", "Black Hole", "Mirror Copy"]}
    twin[enemy]["traps"].append({"spell": "Spatial Snare", "at": [3, 5]})
    twin[enemy]["focus"] = 12

    def printed(scenario, viewer):
        command = ["preview", user.write(scenario), "--side", viewer, "-n", 20, *game]
        forms = [[], ["--all", "--json"], ["--pick", 1], ["--pick", "move 3,6"], ["--pick", "attack snare"]]
        return [user.types(*command, *more) for more in forms]

    seen = printed(field, side)
    assert [each.status for each in seen] == [0, 0, 0, 0, 2]
    assert seen == printed(twin, side)
    assert printed(field, enemy) != printed(twin, enemy)


@pytest.mark.parametrize(
    ("change", "answer"),
    [({"tactics": True}, "tactics phase"), ({"actions": [{"do": "attack", "target": "theirs"}]}, "The left side wins")],
)
def test_a_position_with_no_turn_gets_an_answer(user, duel, change, answer):
    duel["right"]["stacks"][0]["count"] = 1
    scenario = user.write(duel | change)
    assert answer in user.sees("preview", scenario)
    assert user.gets("preview", scenario)["options"] == []
    assert answer in user.is_refused("preview", scenario, "--pick", 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--pick", 6], "run from 1 to 5, not 6"),
        (["--pick", 0], "run from 1 to 5, not 0"),
        (["--pick", ""], "unknown action"),
        (["--pick", "atack bones"], "nearest: attack"),
        (["--pick", "attack bonez"], "nearest: bones"),
        (["--pick", "move 12,5"], "out of reach"),
        (["--pick", "move bones"], "needs one hex"),
        (["--pick", "attack bones from 4,4 5,4"], "with one hex"),
        (["--pick", "cast Haste on ours"], "no hero to cast"),
        (["--pick", 1, "--all"], "give either"),
        (["--side", "up"], "unknown side"),
        (["-n", 0], "10 to 1,000,000 samples"),
        (["--enemy-hero", "Sorcery"], "has no hero"),
        (["--enemy-hero", "Sorcery", "--known-hero"], "not both"),
    ],
)
def test_bad_input_is_refused(user, field, arguments, message):
    assert message in user.is_refused("preview", user.write(field), *arguments)


def test_a_name_that_fits_two_stacks_is_refused(user, field):
    field["right"]["stacks"][1]["creature"] = "Skeleton"
    assert "any of R1, R2" in user.is_refused("preview", user.write(field), "--pick", "attack skeletons")


def test_long_names_and_huge_numbers_fit_the_page(user, duel):
    for side, id in (("left", "[bold]" + "长" * 60), ("right", "x" * 100)):
        duel[side]["stacks"][0] |= {"id": id, "count": 10**6}
        duel[side]["stacks"][0]["stats"] |= {"hp": 10**9, "damage": [10**7, 10**8]}
    for more in ([], ["--pick", 1]):
        text = user.sees("preview", user.write(duel), "-n", 10, *more).partition("Round 1")[2]
        assert max(map(cell_len, text.splitlines())) <= 100
        assert "[bold]" in text


@pytest.mark.parametrize("on_the_game", [False, True])
@pytest.mark.parametrize("seed", seeds(2))
def test_each_rows_words_can_be_typed_back(request, on_the_game, seed):
    content, tried = request.getfixturevalue("game") if on_the_game else None, 0
    for number, (position, _) in enumerate(random_play(seed, 4, 45, content)):
        view = position.view(position.to_act)
        teller = Teller(view, "zh" if number % 2 else "en")
        for option in options.ranked(view) if number % 11 == 0 else []:
            assert options.picked(view, teller.action(option.action)) == option.action
            tried += 1
    assert tried


@pytest.mark.parametrize("command", ["run", "replay", "audit"])
def test_a_command_that_needs_the_whole_battle_says_that_it_was_given_a_view(user, duel, command):
    view = user.write(oldensim.load(duel).view("left").to_json(), "view.json")
    assert "this is one side's view" in user.is_refused(command, view)
