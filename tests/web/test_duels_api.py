"""A Cavalry costs 850 gold, has 85 HP, Attack 12 and speed 7. A Lich costs 320, and shoots in full up to 4 hexes."""

import pytest


@pytest.fixture
def duel(api):
    def duel(attacker=(), defender=(), lang="en", **options):
        stacks = {"attacker": {"creature": "Cavalry", **dict(attacker)}}
        stacks["defender"] = {"creature": "Lich", **dict(defender)}
        return api.post("/duels", json=stacks | options, params={"lang": lang}).json()

    return duel


def stats(contender):
    return {stat["label"]: stat["value"] for stat in contender["card"]["stats"]}


@pytest.mark.parametrize(
    ("given", "counts"),
    [
        ((None, None), (24, 64)),  # 24 x 850 is nearest to 20,000, and 64 x 320 to that
        ((32, None), (32, 85)),
        ((None, 1), (1, 1)),
        ((10**6, None), (10**6, 10**6)),
        ((3, 500), (3, 500)),
    ],
)
def test_a_count_left_out_matches_the_cost(duel, given, counts):
    fought = duel({"count": given[0]}, {"count": given[1]})
    assert (fought["attacker"]["count"], fought["defender"]["count"]) == counts
    assert fought["attacker"]["gold"] == 850 * counts[0]


def test_a_shooter_keeps_its_distance_unless_told(duel):
    shot, blow = (duel({"creature": "Lich"}, distance=distance) for distance in (None, 1))
    assert (shot["distance"], shot["manner"][:6]) == (4, "A shot")
    assert [toll["id"] for toll in shot["forecast"]["tolls"]] == ["defender"]
    assert [toll["id"] for toll in blow["forecast"]["tolls"]] == ["defender", "attacker"]
    assert len(blow["forecast"]["runs"]) == 3


def test_wounds_heroes_and_statuses_show_in_the_numbers(duel):
    fought = duel({"count": 2, "wounds": 5, "hero": "attack 5"}, {"statuses": ["Haste 2"]})
    shown = stats(fought["attacker"])
    assert (shown["HP"], shown["Total HP"], shown["Attack"]) == ("80/85", "165", "17")
    assert [status["name"] for status in fought["defender"]["card"]["statuses"]] == ["Haste"]


def test_a_spell_is_offered_if_a_duel_can_aim_it(duel):
    caster = {"hero": "spell power 3, Lightning Bolt, Firewall"}
    offered = {title: id for id, title in duel(caster)["abilities"].items()}
    assert "Firewall" not in offered
    cast = duel(caster, ability=offered["Lightning Bolt"])["forecast"]
    assert cast["words"] == "cast Lightning Bolt on Lich R1"


def test_it_speaks_chinese(duel):
    assert duel(lang="zh")["attacker"]["who"] == "骑兵 L1"
    assert duel((), {"hero": "attack"}, lang="zh")["detail"].startswith("防守方：英雄：")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"attacker": {"creature": "Cavalrie"}}, "nearest: Cavalry"),
        ({"attacker": {"count": 0}}, "attacker.count"),
        ({"attacker": {"wounds": 85}}, "85"),
        ({"attacker": {"hero": "attack"}}, "Attacker: Hero: attack needs a number"),
        ({"defender": {"statuses": ["Hast"]}}, "Defender: Statuses: unknown spell or status"),
        ({"defender": {"statuses": ["Haste"] * 21}}, "defender.statuses"),
        ({"distance": 12}, "out of reach"),
        ({"distance": 13}, "distance"),
        ({"rules": "0.1"}, "0.1"),
    ],
)
def test_bad_input_names_its_cause(duel, asked, cause):
    assert cause in duel(**asked)["detail"]
