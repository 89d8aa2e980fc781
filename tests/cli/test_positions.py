"""Stating a position in mid-battle, and what is only roughly known."""

import pytest

SKIP = {"do": "skip"}


@pytest.fixture
def ours(duel):
    return duel["left"]["stacks"][0]


def test_the_round_counts_towards_the_limit(user, duel):
    assert user.position(duel | {"round": 7})["round"] == 7
    assert user.position(duel | {"round": 7, "round_limit": 7, "actions": [SKIP, SKIP]})["outcome"] == "truncated"


def test_wounds_are_on_the_top_creature(user, duel):
    duel["right"]["stacks"][0]["wounds"] = 4
    duel["left"]["stacks"][0]["stats"]["damage"], duel["left"]["stacks"][0]["count"] = 6, 1
    assert user.position(duel)["stacks"]["theirs"]["hp"] == 96
    assert user.position(duel | {"actions": [{"do": "attack", "target": "theirs"}]})["stacks"]["theirs"]["count"] == 9


def test_those_lost_can_be_revived_and_no_more(user, duel, ours):
    ours |= {"creature": "priest", "lost": 3}
    mend = {"effects": [{"do": "heal", "amount": 999, "revives": True}]}
    pack = user.write({"creatures": {"priest": {"abilities": ["mend"]}}, "abilities": {"mend": mend}}, "pack.json")
    position = user.position(duel | {"actions": [{"do": "ability", "name": "mend"}]}, "--mod", pack)
    assert position["stacks"]["ours"]["count"] == 13


@pytest.mark.parametrize(
    ("turn", "queue"), [("ready", ["ours", "theirs"]), ("waiting", ["theirs", "ours"]), ("done", ["theirs"])]
)
def test_turn_sets_the_place_in_the_queue(user, duel, ours, turn, queue):
    ours["turn"] = turn
    assert user.position(duel | {"round": 2})["queue"] == queue


def test_a_waiting_stack_cannot_wait_again(user, duel, ours):
    ours["turn"] = "waiting"
    assert "already waited" in user.is_refused("run", user.write(duel | {"actions": [SKIP, {"do": "wait"}]}))


def test_when_all_are_done_the_next_round_begins(user, duel, ours):
    ours["turn"] = duel["right"]["stacks"][0]["turn"] = "done"
    assert user.position(duel | {"round": 2})["round"] == 3


def test_a_status_acts_and_lasts_the_rounds_stated(user, duel, ours):
    ours["statuses"] = [{"spell": "Haste", "rounds": 2}]
    speeds = [
        user.position(duel | {"round": 3, "actions": [SKIP] * skips})["stacks"]["ours"]["stats"]["speed"]
        for skips in (0, 2, 4)
    ]
    assert speeds[0] == speeds[1] > speeds[2] == 1


def test_mana_and_focus_are_what_is_left(user, duel):
    duel["left"] |= {"focus": 7, "hero": {"knowledge": 5, "mana": 1, "spells": ["Haste"]}}
    position = user.position(duel)
    assert (position["mana"]["left"], position["focus"]["left"]) == (1, 7)
    cast = {"do": "cast", "name": "Haste", "target": "ours"}
    assert "the hero has 1" in user.is_refused("run", user.write(duel | {"actions": [cast]}))


def test_a_trap_springs_and_expires(user, duel):
    duel["right"]["traps"] = [{"spell": "Firewall", "at": [3, 5], "rounds": 1}]
    position = user.position(duel | {"round": 4, "actions": [{"do": "move", "to": [3, 5]}, SKIP]})
    assert [event["cause"] for event in position["events"] if event["type"] == "damage"] == ["trap"]
    assert (position["round"], position["objects"]) == (5, {})


def test_an_object_blocks_its_hex(user, duel):
    duel["right"]["objects"] = [{"spell": "Crystal Crown", "at": [3, 5]}]
    assert "[3, 5] is taken" in user.is_refused("run", user.write(duel | {"actions": [{"do": "move", "to": [3, 5]}]}))


def test_ranges_are_drawn_by_the_seed_and_split_evenly(user, duel):
    duel["right"]["stacks"] = [{"id": "guards", "count": [30, 32], "split": [2, 4]}]
    drawn = []
    for seed in range(30):
        stacks = user.position(duel, "--seed", seed)["stacks"]
        drawn.append([stacks[f"guards_{number}"]["count"] for number in range(1, len(stacks))])
    assert {sum(counts) for counts in drawn} == {30, 31, 32}
    assert {len(counts) for counts in drawn} == {2, 3, 4}
    assert all(max(counts) - min(counts) <= 1 for counts in drawn)


def test_a_record_keeps_what_was_drawn(user, examples):
    drawn = user.gets("run", examples / "unknown-guards.toml", "--script-only", "--save", "record.json")
    assert user.gets("run", "record.json", "--script-only") == drawn


def test_a_summon_does_not_take_a_stacks_id(user, duel):
    duel["right"]["stacks"][0]["id"] = "left_plain_1"
    duel["left"]["hero"] = {"knowledge": 9, "spells": ["Mirror Copy"]}
    cast = {"do": "cast", "name": "Mirror Copy", "target": "ours", "at": [3, 5]}
    stacks = user.position(duel | {"actions": [cast]})["stacks"]
    assert [stack["side"] for stack in stacks.values()] == ["left", "right", "left"]
