"""What `seen` means, and what an audit infers. The striker deals 100 a creature unless told otherwise."""

import pytest
from rules.sparring import ABOVE, BELOW, dummy, guard, striker, under
from table import army, mage

import oldensim
from oldensim.analysis.auditing import bearing
from oldensim.content.ledger import ledger
from oldensim.records.following import search, stepping
from oldensim.records.replay import replay

SKIP = {"do": "skip"}


def scenario(left, right, *actions, **keys):
    sides = [army(*side) if isinstance(side, list) else side for side in (left, right)]
    return {"rules": "0.81", "left": sides[0], "right": sides[1], "actions": list(actions)} | keys


def attack(*seen, **keys):
    return {"do": "attack", "target": "b", "seen": list(seen)} | keys


def audit(*parts, **keys):
    return oldensim.audit(scenario(*parts, **keys))


def objection(*parts, **keys):
    found = audit(*parts, **keys).objection
    return found and (found.action, found.entry, found.what, found.possible)


def inferred(result):
    assert result.objection is None
    return [(each["action"], each["what"], each["id"]) for each in result.inferred]


def amounts(battle):
    return [event["amount"] for event in battle.events() if event["type"] == "damage"]


@pytest.mark.parametrize(("damage", "fits"), [(99, False), (100, True), (173, True), (200, True), (201, False)])
def test_damage_must_be_in_the_range(damage, fits):
    found = objection([striker(damage=[100, 200])], [dummy()], attack(damage))
    assert found == (None if fits else (1, 1, "damage", [100, 200]))


def test_the_counter_comes_from_those_that_the_seen_damage_left():
    sides = [striker(damage=[100, 900])], [guard(count=10, hp=100)]
    assert objection(*sides, attack(250, 8 * 10)) is None
    found = audit(*sides, attack(350, 8 * 10)).objection
    assert (found.entry, found.possible, found.doubts) == (2, [7 * 10, 7 * 10], [])


def test_kills_must_follow_from_the_damage():
    sides = [striker(damage=[100, 900])], [dummy(count=10, hp=100)]
    assert objection(*sides, attack({"damage": 250, "killed": 3})) == (1, 1, "killed", [2, 2])
    assert objection(*sides, attack({"killed": 9})) is None
    assert objection(*sides, attack({"killed": 10})) == (1, 1, "killed", [1, 9])


def test_an_unseen_roll_is_solved_from_what_followed():
    result = audit([striker(damage=[100, 900])], [guard(count=10, hp=100)], attack({"cause": "counter", "damage": 30}))
    assert inferred(result) == [(1, "roll", "b")]


def test_a_roll_known_by_its_kills_is_solved_from_the_hp():
    seen = attack({"killed": 2}, {"stack": "B", "hp": 1000 - 217, "count": 8, "at": [5, 5]})
    assert amounts(oldensim.load(scenario([striker(damage=[100, 900])], [dummy(count=10, hp=100)], seen))) == [217]


def test_an_objection_after_an_unseen_roll_is_in_doubt_only_if_the_roll_could_matter():
    left, right = [striker(damage=[100, 900])], [guard(count=10, hp=100), guard("c", ABOVE, initiative=2)]
    assert "not seen" in audit(left, right, attack({}, 35)).objection.doubts[0]
    assert audit(left, right, attack(), attack(35, target="a")).objection.doubts == []


@pytest.mark.parametrize(("luck", "damage", "what"), [(1, 150, "lucky"), (-1, 50, "unlucky")])
def test_luck_is_inferred_unless_it_is_stated_or_held(luck, damage, what):
    sides = [striker(luck=luck)], [dummy()]
    assert inferred(audit(*sides, attack(100))) == []
    assert inferred(audit(*sides, attack(damage))) == [(1, what, "a")]
    assert inferred(audit(*sides, attack({"damage": damage, what: True}), dice={"luck": "never"})) == []
    assert objection(*sides, attack({"damage": damage, what: False})) == (1, 1, "damage", [100, 100])
    assert "[dice]" in audit(*sides, attack(damage), dice={"luck": "never"}).objection.doubts[0]
    assert audit(*sides, attack(120)).objection.hints == [f"if it was {what}, the rules give {damage}"]


def test_a_stack_without_luck_cannot_be_lucky():
    assert objection([striker()], [dummy()], attack({"lucky": True})) == (1, 1, "luck", "plain")


def test_morale_is_inferred_from_whose_turn_it_is():
    right = [dummy(morale=-1, initiative=3), dummy("c", ABOVE, morale=-1, initiative=2), dummy("d", BELOW)]
    result = audit([striker(morale=1)], right, attack(100), attack(100, stack="a"), SKIP | {"stack": "d"})
    assert inferred(result) == [(1, "morale", "a"), (2, "bad_morale", "b"), (2, "bad_morale", "c")]


def test_a_morale_event_needs_a_check_and_a_denial_stands():
    again = attack(100, stack="a")
    assert inferred(audit([striker(morale=1)], [dummy()], attack({"morale": "High"}), again)) == []
    assert objection([striker()], [dummy()], attack({"morale": True})) == (1, 1, "morale", False)
    assert objection([striker(morale=1)], [dummy()], attack({"morale": "bad"})) == (1, 1, "morale", False)
    found = audit([striker(morale=1)], [dummy()], attack({"morale": False}), again).objection
    assert (found.action, found.entry, found.what) == (2, None, "action")
    assert "turn.ties" in [rule.id for rule in found.rules]


@pytest.mark.parametrize("tactics", [False, True])
def test_the_top_level_sees_what_comes_before_the_first_action(tactics):
    sides = [striker(morale=-1)], [dummy()]
    seen = [{"morale": "bad", "stack": "a"}]
    assert inferred(audit(*sides, SKIP | {"stack": "b"}, seen=seen, tactics=tactics)) == []
    assert objection([striker()], [dummy()], SKIP | {"stack": "a"}, seen=seen, tactics=tactics)[:2] == (0, 1)


def test_a_hint_is_the_strike_before_anything_thins_the_attacker():
    left = [striker(at=(2, 5), count=10, hp=40, speed=5)]
    right = army(dummy(), traps=[{"spell": "Firewall", "at": [3, 5]}])  # 80 damage
    route = {"path": [[3, 5], [4, 5]]}
    assert objection(left, right, attack({"range": 1000}, 80, {"range": 800, "cause": "strike"}, **route)) is None
    assert objection(left, right, attack({"range": "800-800"}, **route)) == (1, 1, "hint", [1000, 1000])


def test_a_hovered_action_is_checked_and_not_played():
    hover = attack({"range": "100 – 200"}, hover=True)
    assert amounts(oldensim.load(scenario([striker(damage=[100, 200])], [dummy()], hover, attack(111)))) == [111]
    assert objection([striker()], [dummy()], hover) == (1, 1, "hint", [100, 100])


def test_an_entry_out_of_place_or_with_no_packet_gets_a_hint():
    assert 'add cause = "counter", target = "a"' in audit([striker()], [guard()], attack(10)).objection.hints[0]
    assert objection([striker()], [guard()], attack({"target": [4, 5], "damage": 10})) is None
    assert objection([striker()], [dummy()], attack(100, 10)) == (1, 2, "packet", 1)


@pytest.mark.parametrize(("paid", "fits"), [(199, False), (200, True), (217, True), (399, True), (401, False)])
def test_deferred_rolls_are_solved_to_add_up_to_the_payment(paid, fits):
    left = [striker(damage=[100, 200]), striker("c", (5, 4), damage=[100, 200], initiative=20)]
    parts = left, [dummy(has=[under("Reality Distortion")])], attack(0), attack(0), SKIP | {"seen": paid}
    found = audit(*parts).objection
    if fits:
        assert amounts(oldensim.load(scenario(*parts))) == [0, 0, paid]
    else:
        assert "damage.deferred" in [rule.id for rule in found.rules]
        assert found.doubts


@pytest.mark.parametrize("seen", [{"damage": 0}, {"killed": 0}])
def test_a_last_stand_hides_a_lethal_roll(seen, tmp_path):
    (mod := tmp_path / "mod.toml").write_text("statuses.stubborn.modifiers = [{ add = { last_stands = 1 } }]")
    sides = [striker(damage=[100, 1000])], [dummy(count=9, hp=100, has=["stubborn"])]
    assert amounts(oldensim.load(scenario(*sides, attack(seen)), mods=mod)) == [0]


def test_an_objection_names_the_guesses_of_the_rows_involved(tmp_path):
    (mod := tmp_path / "mod.toml").write_text('statuses.odd.guesses = ["content.mist"]')
    for holder, named in (("b", True), ("c", False)):
        right = [dummy(id, at, has=["odd"] * (id == holder)) for id, at in (("b", (5, 5)), ("c", ABOVE))]
        found = oldensim.audit(scenario([striker()], right, attack(1)), mods=mod).objection
        assert ("content.mist" in [rule.id for rule in found.rules]) == named


@pytest.mark.parametrize("second", ["c", "d"])
def test_a_chain_goes_to_the_seen_target(second):
    left = army(striker(at=(0, 0)), hero=mage(spells=["Chain Lightning"]))
    cast = {"do": "cast", "name": "Chain Lightning", "target": "b", "seen": [{}, {"target": second}]}
    battle = oldensim.load(scenario(left, [dummy(), dummy("c", ABOVE), dummy("d", BELOW)], cast))
    assert [event["target"] for event in battle.events() if event["type"] == "damage"][:2] == ["b", second]
    assert replay(battle.record()).to_json() == battle.to_json()


def test_held_rolls_serve_what_is_unseen_and_go_on_afterwards():
    sides = [striker(damage=[100, 200])], [guard(damage=[10, 20])]
    battle = oldensim.load(scenario(*sides, attack(111), dice={"roll": [0.9, 1.0, 0.0, 0.3]}))
    battle.apply(oldensim.Action("attack", target="a"))
    assert amounts(battle) == [111, 20, 10, 130]


def test_first_results_come_before_the_ordinary_holds():
    dice = {"first": {"roll": [0.25], "luck": [True]}, "roll": "max", "luck": "never"}
    sides = [striker(damage=[100, 500], luck=1)], [guard(damage=[10, 20], luck=1)]
    assert amounts(oldensim.load(scenario(*sides, attack(), dice=dice))) == [200 * 1.5, 20]


def test_what_is_drawn_is_told_and_never_depends_on_a_fresh_seed():
    drawn = scenario([striker(count=[1, 1000])], [dummy()], attack(1), arena="rocky")
    first, second = (oldensim.audit(drawn).to_json() for _ in range(2))
    assert first == second
    assert first["drawn"] == ["obstacles", "count"]
    assert "the number of creatures" in first["objection"]["doubts"][0]


def test_factors_leave_out_those_that_are_one():
    found = audit([striker(count=3, attack=20, dealt={"all": 0.1})], [dummy()], attack(1)).objection
    read = {"count": 3, "min_damage": 100, "max_damage": 100, "dealt": 1.1, "attack": 20, "defence": 0}
    assert found.factors == read | {"attack_factor": 2}


def test_the_work_stays_linear_and_a_search_cut_short_says_so(monkeypatch):
    played, play = [], stepping.Script.play
    monkeypatch.setattr(stepping.Script, "play", lambda *given: played.append(1) or play(*given))
    sides = [striker(morale=1, luck=1, damage=[100, 101])], [dummy(hp=10**6)]
    script = [attack(150, stack="a"), attack(100, stack="a"), SKIP | {"stack": "b"}] * 90
    assert len(inferred(audit(*sides, *script))) == 2 * 90
    assert len(played) < 4 * len(script)
    monkeypatch.setattr(search, "_BUDGET", 0)
    monkeypatch.setattr(search, "_BUDGET_PER_ACTION", 0)
    assert "reached its limit" in audit(*sides, *script).objection.doubts[0]


def test_every_rule_that_an_objection_can_name_is_an_unconfirmed_one_of_the_ledger():
    tables = bearing.BY_FACTOR, bearing.BY_CAUSE, bearing.BY_SUBJECT, bearing.BY_CIRCUMSTANCE
    named = {id for table in tables for ids in table.values() for id in ids}
    assert not named - {rule.id for rule in ledger() if rule.evidence in ("open", "assumed")}
