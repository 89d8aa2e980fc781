"""A scenario that cannot be played gets one message that names the cause."""

import pytest

PLAIN = {"count": 1}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"creature": "Swordman"}, "left.stacks[1]: unknown creature 'Swordman'; nearest: Swordsman"),
        ({"cuont": 3}, "left.stacks[1]: unknown key 'cuont'; nearest: count"),
        ({"Count": 3}, "the key 'count' is given twice"),
        ({"seed": 3}, "'seed' belongs at the top level"),
        ({"at": [12, 4]}, "at: [12, 4] is off the board"),
        ({"at": [10**700, 4]}, "is off the board"),
        ({"at": [5, 5]}, "theirs: [5, 5] is taken by ours"),
        ({"at": "4,5"}, "a hex is written [column, row]"),
        ({"count": 0}, "greater than or equal to 1"),
        ({"count": 1_000_001}, "less than or equal to 1000000"),
        ({"count": 1_000_000, "lost": 1}, "those lost included"),
        ({"count": True}, "should be a number, not true"),
        ({"count": 1.5}, "should be a whole number, not 1.5"),
        ({"count": "1.000"}, "could be read in two ways"),
        ({"count": float("nan")}, "should be a number, not nan"),
        ({"count": [5]}, "one number, or a range"),
        ({"count": [5, 3]}, "[least, most], not [5, 3]"),
        ({"split": 2}, "cannot have `at`"),
        ({"id": "theirs"}, "taken by another stack"),
        ({"id": "left"}, "taken by a hero"),
        ({"id": "left_phoenix_heart_5_3"}, "kept for an object"),
        ({"id": "x" * 100, "at": None, "split": 2}, "more than 100 characters"),
        ({"id": "a\x1b[2J"}, r"'a\x1b[2J' holds a control character"),
        ({"wounds": 10}, "would kill a creature of 10 HP"),
        ({"turn": "waited"}, "nearest: waiting"),
        ({"stats": {"taken": {"magic_damge": 1}}}, "unknown damage tag 'magic_damge'; nearest: magic_damage"),
        ({"stats": {"armor_pen": float("inf")}}, "armor_pen: should be a number, not inf"),
        ({"statuses": [{}]}, "give either `spell` or `status`"),
        ({"statuses": [{"status": "Haste", "level": 2}]}, "`level` goes with `spell`"),
        ({"statuses": [{"spell": "Lightning Bolt"}]}, "Lightning Bolt gives no status"),
    ],
)
def test_a_bad_stack_is_refused(user, duel, keys, message):
    duel["left"]["stacks"][0] |= keys
    refusal = user.is_refused("run", user.write(duel))
    assert message in refusal
    assert len(refusal) < 700


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stacks": []}, "left.stacks: should have at least 1 item"),
        ({"stacks": PLAIN}, "left.stacks: should be a list"),
        ({"stacks": [PLAIN] * 8}, "at most 7 stacks, not 8"),
        ({"stacks": [PLAIN] * 51}, "at most 50 items"),
        ({"stacks": [{"count": 7, "split": 7, "summoned": True}] * 8}, "at most 50 stacks"),
        ({"focus": 19}, "over the cap of 18"),
        ({"hero": {"spells": {"Haste": 5}}}, "Haste has levels 1 to 4, not 5"),
        ({"hero": {"spells": ["Haste", "HASTE"]}}, "Haste is listed twice"),
        ({"hero": {"skills": ["Sorcry"]}}, "nearest: Sorcery"),
        ({"traps": [{"spell": "Firewall", "at": [5, 5]}]}, "Firewall: [5, 5] is taken"),
        ({"traps": [{"spell": "Haste", "at": [1, 1]}]}, "Haste places nothing"),
    ],
)
def test_a_bad_army_is_refused(user, duel, keys, message):
    duel["left"] |= keys
    assert message in user.is_refused("run", user.write(duel))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arena": "rokcy"}, "nearest: rocky"),
        ({"obstacles": [[4, 5]]}, "[4, 5] is taken by an obstacle"),
        ({"round": 101}, "past the round_limit of 100"),
        ({"dice": {"roll": "middle"}}, "dice.roll: unknown roll 'middle'; nearest: mid"),
        ({"dice": {"roll": [0.5, 2]}}, "dice.roll[2]: should be less than or equal to 1"),
        ({"dice": {"luck": True}}, "dice.luck: should be 'random', 'never', 'always', or a list"),
    ],
)
def test_a_bad_setting_is_refused(user, duel, keys, message):
    assert message in user.is_refused("run", user.write(duel | keys))


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"do": "atack"}, "actions[2].do: unknown action 'atack'; nearest: attack"),
        ({"do": "attack", "target": 3}, "actions[2].target: should be an id, or a hex"),
        ({"do": "attack", "target": "our"}, "action 2 (attack): unknown stack 'our'; nearest: ours"),
        ({"do": "skip", "stack": "ours"}, "action 2 (skip): it is the turn of theirs, not of ours"),
        ({"do": "move", "to": [4, 5]}, "action 2 (move): [4, 5] is taken"),
        ({"do": "move", "to": [9, 5]}, "action 2 (move): [9, 5] is out of reach"),
        ({"do": "cast", "name": "Haste"}, "action 2 (cast): the right side has no hero"),
    ],
)
def test_a_bad_action_is_refused_with_its_number(user, duel, action, message):
    assert message in user.is_refused("run", user.write(duel | {"actions": [{"do": "skip"}, action]}))


def test_ids_that_differ_only_in_case_must_be_typed_exactly(user, duel):
    duel["right"]["stacks"].append({"id": "Theirs", "count": 1, "at": [3, 5]})
    assert user.position(duel | {"actions": [{"do": "attack", "target": "Theirs"}]})["stacks"]["Theirs"]["count"] == 0
    loose = duel | {"actions": [{"do": "attack", "target": "THEIRS"}]}
    assert "could be any of theirs, Theirs" in user.is_refused("run", user.write(loose))


UNREADABLE = {
    "empty": ("\ufeff\r\n", "the file is empty"),
    "only a comment": ("# to do", "left: is missing"),
    "full-width comma": ("seed = 1\nobstacles = [[1，2]]", "line 2 has '，' (U+FF0C) outside quotes"),
    "full-width digit": ('{"seed":\n\n１}', "line 3 has '１' (U+FF11) outside quotes"),
    "no-break space": ("seed =\xa01", "line 1 has '\\xa0' (U+00A0) outside quotes"),
    "curly quotes": ("rules = “0.81”", "line 1 has '“' (U+201C) outside quotes"),
    "pasted fence": ("```toml\nseed = 1\n```", "at '```toml'"),
    "endless number": ("seed = " + "9" * 5000, "a number has thousands of digits"),
    "syntax": ("seed = 1\nrules = ", "not valid TOML"),
    "utf-16": ("seed = 1".encode("utf-16"), "save it as UTF-8"),
    "repeated key": ('{"seed": 1, "seed": 2}', "'seed' is given twice"),
    "large": ("#" * (2**20 + 1), "limit of 1 MiB"),
    "deep JSON": ('{"a":' * 41 + "1" + "}" * 41, "nested more than 40 deep"),
    "deep lists": ("a = " + "[" * 100_000, "nested more than 40 deep"),
    "deep key": ("a." * 400_000 + "a = 1", "nested more than 40 deep"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_file_is_refused(user, case):
    content, message = UNREADABLE[case]
    assert message in user.is_refused("run", user.write(content, "battle.toml"))


@pytest.mark.parametrize("path", ["absent.toml", "."])
def test_a_missing_file_is_refused(user, path):
    assert f"{path}: cannot be read" in user.is_refused("run", path)
