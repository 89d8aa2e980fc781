"""The mechanics that bring stacks, objects and traps onto the field."""

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import patterns
from oldensim.content.game.tables.plans import OBJECTS, Plan, give, scaled, scaled_at

_HIVE = "demon"


def _summon(values: Node, at: int) -> Data:
    return {"do": "summon", "creature": values.link("creatures", values.text(at))}


def _marked(values: Node, at: int, rounds: Data | None = None) -> Data:
    """The status that a summon comes with."""
    gift = give(values, values.text(at), rounds)
    return lean(status=gift["status"], rounds=gift.get("rounds"))


def _obstacle(values: Node, plan: Plan) -> Data:
    """Its lifetime is in its own row."""
    sid = values.link("objects", values.text(1))
    for at, known in enumerate((1, 1, 0), 2):
        values.expect(at, known)
    lifetime = values.work.rows(OBJECTS)[sid].data.get("lifetime")
    return {"do": "place", "object": sid} | lean(rounds=lifetime and {"base": lifetime})


def spawn_object(values: Node, plan: Plan) -> list[Data]:
    kind = values.word(0, {kind: kind for kind in ("unit", "trap", "obstacle")})
    values.expect(5, True, False)
    if values.flag(6) and plan.trigger is not None:  # once for each stack
        plan.trigger["subject"] |= {"origin": "army"}
    if kind == "unit":
        return [_summon(values, 1) | {"count": scaled_at(values, 2)}]
    if kind == "trap":
        return [{"do": "place", "object": values.link("objects", values.text(1)), "rounds": scaled_at(values, 2)}]
    return [_obstacle(values, plan)]


def summon_in_pattern(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "obstacle")
    values.expect(6, False)
    return [_obstacle(values, plan) | lean(area=patterns.area(values, 5))]


def summon_with_buff(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "unit")
    values.expect(6, "spellPower")
    values.expect(8, True)
    summon = _summon(values, 1) | {"count": scaled_at(values, 2)} | _marked(values, 5)
    if values.flag(7):
        values.guess("content.avatar")
        summon["layers"] = {"per_power": 1}
    return [summon]


def summon_percent(values: Node, plan: Plan) -> list[Data]:
    for at, known in ((0, "unit"), (3, "start_squad"), (5, ""), (7, 2), (8, 0), (9, 1)):
        values.expect(at, known)
    values.expect(6, True, False)
    values.guess("content.raising")
    for_enemy = lean(for_enemy=values.word(2, {"ally": False, "enemy": True}))
    return [_summon(values, 1) | {"hp": [{"base": values.number(4), "of": "start_hp"}]} | for_enemy]


def substitute_by_hp(values: Node, plan: Plan) -> list[Data]:
    for at, known in enumerate((True, True, False, False, True), 2):
        values.expect(at, known)
    size = {"hp": [{"base": values.number(1), "of": "start_hp"}], "count": {"per_power": 1}}
    return [_summon(values, 0) | size | {"permanent": True}]


def copy_unit(values: Node, plan: Plan) -> list[Data]:
    values.expect(4, False)
    return [{"do": "summon"} | _marked(values, 0, scaled(values.number(1), values.number(3), values.number(2)))]


def spawn_lava_larva(values: Node, plan: Plan) -> list[Data]:
    for at, known in ((0, "unit"), (3, 0.04), (4, 0.02), (5, 3)):  # the last three are a specialty's, in `additions`
        values.expect(at, known)
    values.guess("summon.eggs")
    brood = {"base": values.number(2), "of": "army_hp", "among": {"tags": [_HIVE]}}
    return [_summon(values, 1) | {"hp": [brood]} | _marked(values, 7, {"base": values.number(6)})]


def spawn_revived_phoenix(values: Node, plan: Plan) -> list[Data]:
    values.expect(0, "unit")
    values.link("creatures", values.text(1))
    share = values.number(2)
    return [{"do": "summon", "reborn": True, "count": scaled(1, 2, 2 * share)}]
