"""Hits recorded from the real client by yusha144 (OldenEra-RetaliationHints, MIT), replayed with the game's creatures.

The recording gives each stack's stats and statuses. The heroes' modifiers are fitted to it, as is one route.
"""

import json

import pytest
from content.dummies import dummy
from table import stack

from oldensim.analysis.auditing.audit import audit_scenario

LINES = 17
WIDTH = 13
FITTED_ROUTES = {235: [(4, 3), (3, 3), (3, 2), (3, 1), (3, 0)]}
OF_HEROES = ("skill_formation", "sub_skill")  # the recorded stats hold what these do
TOTALS = {"hp": "hp", "attack": "offence", "defence": "defence", "min_damage": "damage_min", "max_damage": "damage_max"}
TRAITS = {
    "armor_pen": "armor_pen",
    "attack_pen": "attack_pen",
    "charge_bonus": "damage_per_hex",
    "hit_cap": "max_in_dmg",
}


@pytest.fixture(scope="module")
def lines(archive):
    path = archive.with_name("client-hits.jsonl")
    if not path.exists():
        pytest.skip("client-hits.jsonl is not beside the archive")
    recorded = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(recorded) == LINES
    return recorded


def hex_of(index):
    return index % WIDTH, index // WIDTH


def barrier(charges):
    return {"status": "angel_carapace_effect", "charges": charges}


def fitted(line, kind):
    """Those that are not fitted must come from the creatures and their statuses."""
    modifiers = line["modifiers"]
    return {tag: share for tag, share in modifiers.get(kind, {}).items() if f"{kind}.{tag}" in modifiers["guessed"]}


def placed(play, id, unit, more=(), **stats):
    """The recorded stack. Its recorded stats include its statuses, so the base is what they leave."""
    buffs = [buff.split(":") for buff in unit["buffs"] if not buff.startswith(OF_HEROES)]
    statuses = [{"status": name} | ({"rounds": int(rounds)} if int(rounds) > 0 else {}) for name, rounds, _ in buffs]
    state = {"statuses": [*statuses, *more], "wounds": unit["hp"] - unit["top_hp"]}

    def having(base, state):
        damage = [base.pop("min_damage"), base.pop("max_damage")]
        return stack(id, hex_of(unit["hex"]), unit["count"], unit["sid"], state=state, damage=damage, **base, **stats)

    totals = {ours: unit[theirs] for ours, theirs in TOTALS.items()}
    trial = play([having(dict(totals), state | {"turn": "done"})], [dummy(at=(0, 10))])[id]["stats"]
    assert {name: trial[name] for name in TRAITS} == {name: unit.get(key, 0) for name, key in TRAITS.items()}
    assert (trial["counters"], trial["taken"].get("all", 0)) == (
        unit.get("num_counters", 1),
        unit.get("in_all_dmg_mod", 0),
    )
    return having({name: 2 * total - trial[name] for name, total in totals.items()}, state)


def written_down(play, lines, line):
    """A line as a scenario. A barrier keeps the blows before its packet from changing the recorded stacks."""
    counter, follows = line["phase"] == "counter", line["kind"] == "additional_damage"
    dealer = {"dealt": fitted(line, "out_tags"), "luck": int(line["luck"] == 1.5), "initiative": 0 if counter else 50}
    left = [placed(play, "a", line["attacker"], [barrier(2)] * counter, **dealer)]
    right = [placed(play, "b", line["defender"], [barrier(1)] * follows, taken=fitted(line, "in_tags"), initiative=25)]
    target = "b"
    if line["kind"] == "splash":
        main = next(other for other in lines if (other["id"], other["kind"]) == (line["id"], "hit"))
        right.append(placed(play, target := "main", main["defender"]))

    if counter:
        action = {"stack": "b", "do": "attack", "target": "a"}
    elif line["modifiers"].get("attack_mult") == 0.5:
        action = {"stack": "a", "do": "ability", "name": "Arrow Barrage", "target": target}
    else:
        route = {"from": hex_of(line["from_hex"]), "path": FITTED_ROUTES.get(line["id"], [])}
        action = {"stack": "a", "do": "attack", "target": target} | route
    action |= {"seen": seen_in(line), "hover": line["kind"] == "preview_only"}
    return {"left": {"stacks": left}, "right": {"stacks": right}, "actions": [action]}


def range_of(line):
    """Where the client's was not recorded, the one worked out from its stats."""
    return line["preview"] or line["derived"]["range"]


def seen_in(line):
    hint, packet = {"range": range_of(line)}, {"source": "a", "target": "b"}
    if line["kind"] == "preview_only":
        return [hint]
    hit = {}
    if line["damage"] is not None:
        hit = {"damage": line["damage"], "killed": line["killed"], "lucky": line["luck"] == 1.5}
    if (line["phase"], line["kind"]) == ("opening", "hit"):
        return [hint, packet | hit]
    return [packet] * (line["kind"] == "additional_damage") + [packet | hint | hit]


@pytest.mark.parametrize("number", range(LINES))
def test_a_recorded_line_fits_rules_081_and_its_range_does_not_fit_082(play, game, lines, number):
    line = lines[number]
    scenario = written_down(play, lines, line)
    then, now = (audit_scenario(scenario | {"rules": rules}, game) for rules in ("0.81", "0.82"))
    assert then.objection is None
    assert list(then.accepted())[-1]["range"] == range_of(line)
    assert then.inferred == []
    if line["kind"] == "additional_damage" or line["defender"].get("max_in_dmg"):  # Attack and Defence play no part
        assert now.fits
    else:
        assert now.objection.what in ("hint", "range")
        assert (now.objection.seen, now.other_rules) == (range_of(line), {"0.81": True})


def test_a_whole_exchange_leaves_what_the_client_recorded(play, lines):
    strike, extra, counter = packets = [line for line in lines if line["id"] == 932]
    table = play(
        [placed(play, "a", strike["attacker"], taken=fitted(counter, "in_tags"), initiative=50)],
        [placed(play, "b", strike["defender"], taken=fitted(strike, "in_tags"))],
        dice={"roll": [line["derived"]["roll_position"] for line in (strike, counter)]},
    ).attack("b")
    ours = [(event["amount"], event["killed"], event["count"]) for event in table.of_type("damage")]
    assert ours == [(line["damage"], line["killed"], line["after"]["count"]) for line in packets]
    status, rounds, _ = extra["defender"]["buffs"][0].split(":")
    assert [(held["status"], held["until"]) for held in table["b"]["statuses"]] == [(status, int(rounds))]
