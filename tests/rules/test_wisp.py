"""The hidden silence that a Flaming Phoenix starts with."""

import pytest
from rules.scenery import breed, bystander, charms, ids, spell, usable
from table import Table, army, mage, stack

from oldensim import IllegalAction

pytestmark = pytest.mark.rule("status.wisp")

WISP = "wisp_silence"
AWAKEN, HEATWAVE = "phoenix_ability_2", "phoenix_ability_3"


def phoenix(creature="Flaming Phoenix", count=2, holding=None, **stats):
    return stack("bird", (4, 5), count, creature, state=holding and {"statuses": [{"status": holding}]}, **stats)


def facing(bird, *, hero=None, pack=None, dice=None, **foe):
    """The Phoenix acts first, with a full pool of Focus."""
    enemy = stack("b", (5, 5), **{"hp": 9000, "initiative": 5} | foe)
    return Table(army(bird, bystander(), focus=18, hero=hero), [enemy], pack=pack, dice=dice)


def story(table):
    names = {"damage": "cause", "status": "status", "status_end": "status"}
    return [event[names[event["type"]]] for event in table.events if event["type"] in names]


def test_the_silence_spares_only_awaken():
    table = facing(phoenix())
    assert usable(table, "ability") == {AWAKEN}
    with pytest.raises(IllegalAction, match="silenced"):
        table.ability("Heatwave")


def test_the_enemy_sees_the_silence_but_not_its_name():
    bird = facing(phoenix()).battle.view("right").to_json()["stacks"]["bird"]
    assert (bird["statuses"], "silenced" in bird["flags"]) == ([], True)


def test_attacks_and_focus_work_and_do_not_end_it():
    table = Table([phoenix()], [stack("b", (5, 5), hp=9000)]).attack("b")
    assert story(table) == ["strike", "counter"]
    assert (table.position["focus"]["left"], table.statuses("bird")) == (2 + 1, [WISP])


def test_awaken_ends_it():
    table = facing(phoenix()).ability("Awaken: Fire II")
    assert WISP not in table.statuses("bird")
    assert "silenced" not in table["bird"]["flags"]


def test_the_first_counter_ends_it_before_its_damage():
    table = facing(phoenix()).do("skip").attack("bird", "b")
    assert story(table) == ["strike", WISP, "counter"]
    assert usable(table.skip_until("bird"), "ability") == {AWAKEN, HEATWAVE}


def test_a_preemptive_counter_ends_it_too():
    table = facing(phoenix(), hero={"subskills": ["Preemptive Strike"]}).do("skip").attack("bird", "b")
    assert story(table) == [WISP, "preemptive", "strike"]


def test_the_counter_ends_it_before_luck_is_rolled():
    omen = {"triggers": [{"on": ["lucky"], "then": {"effects": [{"do": "give", "status": "glad"}]}}]}
    table = facing(phoenix(holding="omen", luck=1), pack=charms(omen=omen, glad={}), dice={"luck": "always"})
    assert story(table.do("skip").attack("bird", "b")) == ["strike", WISP, "glad", "counter"]


@pytest.mark.parametrize(("counters", "attacker", "at"), [(0, None, (5, 5)), (1, "Hydra", (5, 5)), (1, "Faun", (9, 5))])
def test_a_hit_that_draws_no_counter_leaves_it(counters, attacker, at):
    table = Table([phoenix(counters=counters)], [stack("b", at, 1, attacker)]).do("skip").attack("bird", "b")
    assert (story(table), table.statuses("bird")) == (["strike"], [WISP])


def test_overwatch_is_no_counter_and_leaves_it():
    table = facing(phoenix(), hero={"subskills": ["Overwatch"]}).do("wait").do("move", "b", to=(6, 5))
    assert story(table) == ["overwatch"]
    assert WISP in table.statuses("bird")


@pytest.mark.parametrize("creature", ["Phoenix", "Energy Phoenix"])
def test_the_counter_of_no_other_phoenix_ends_it(creature):
    table = facing(phoenix(creature)).do("skip").attack("bird", "b")
    assert (story(table), table.statuses("bird")) == (["strike", "counter"], [WISP])


@pytest.mark.parametrize(
    ("ward", "kept"), [({"immune": {"effects": ["dispel"]}}, True), ({"flags": ["keeps_positive"]}, False)]
)
def test_immunity_to_dispelling_keeps_it_through_a_counter_but_protection_of_positive_statuses_does_not(ward, kept):
    table = facing(phoenix(holding="ward"), pack=charms(ward={"modifiers": [ward]})).do("skip").attack("bird", "b")
    assert "counter" in story(table)
    assert (WISP in table.statuses("bird")) == kept


@pytest.mark.parametrize(("tag", "left"), [("positive", []), ("negative", [WISP])])
def test_it_is_dispelled_as_a_positive_status(tag, left):
    pack = {"spells": {"purge": spell({"do": "dispel", "tag": tag})}}
    table = facing(phoenix(), hero=mage(spells=["purge"]), pack=pack).cast("purge", "bird")
    assert table.statuses("bird") == left


def test_it_fires_no_trigger_on_gaining_a_positive_status():
    cheer = {"effects": [{"do": "gain", "what": "focus", "amount": 1}]}
    pack = breed("fan", triggers=[{"on": ["gained_status"], "subject": "friend", "tags": ["positive"], "then": cheer}])
    table = Table(
        army(stack("fan", (0, 0), 1, "fan"), phoenix(), hero=mage(spells=["Haste"])), [bystander()], pack=pack
    )
    assert table.position["focus"]["left"] == 0
    assert table.cast("Haste", "bird").position["focus"]["left"] == 1


def test_it_cannot_be_copied():
    steal = {"picks": [{"who": "enemy"}], "effects": [{"do": "copy", "how": "steal", "tag": "positive"}]}
    pack = breed("thief", abilities=["steal"]) | {"abilities": {"steal": steal}}
    left = army(phoenix(), stack("angel", (0, 0), 1, "Angel", initiative=0), hero=mage(spells=["Haste"]))
    table = Table(left, [stack("thief", (9, 5), 1, "thief")], pack=pack)
    assert table.statuses("angel") == []
    table.cast("Haste", "bird").do("skip").ability("steal", "bird")
    assert (table.statuses("bird"), table.statuses("thief")) == ([WISP], ["magic_haste_effect_0"])


def test_a_reborn_phoenix_does_not_get_it_again():
    table = facing(phoenix(), damage=9000).do("skip").attack("bird", "b")
    assert ids(table, "death") == ["bird"]
    table.skip_until("bird", round=2)
    assert (table.statuses("bird"), usable(table, "ability")) == ([], {AWAKEN, HEATWAVE})
