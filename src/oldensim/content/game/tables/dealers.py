"""The damage dealer, which every attack, ability, spell, trap and trigger of the game runs."""

from functools import reduce
from operator import or_

from oldensim.content.game.reading import Data, Node, lean, listed
from oldensim.content.game.tables import damage, mechanics, patterns
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.modifiers import extend, our_tags
from oldensim.content.game.tables.plans import Plan, for_the_side, give, scaled
from oldensim.content.game.tables.targets import ALLEGIANCES, ANY, Target, side_of, target
from oldensim.content.schema.selection import SELF

Aimed = tuple[int, Data]  # whom an effect may fall on, and the effect
_MANY = {word: word for word in ("simultaneous", "ordered", "chain", "multicast")}


def dealer(node: Node, plan: Plan, reach: int = 0) -> Data:
    """The fields of an ability that say what it does, and to whom."""
    cast, affect = (target(node.child(key, "target")) for key in ("castTargetParams", "affectTargetParams"))
    aimed = aimed_effects(node, plan)
    ability = lean(area=patterns.area(node, "attackPatternSid"))
    untargeted, instant = node.flag("untargetedCast"), node.flag("instacast")
    picked = not (untargeted or instant or plan.trap or plan.trigger is not None or cast.relations == SELF)
    if picked:
        ability["picks"] = [cast.pick(reach)]
    if node.flag("allMechsMustBeApplied") and picked and cast.what == "piece":
        ability["picks"][0]["who"] |= plan.first_pick
    several(node, cast, ability)

    for_others = [(whom, effect) for whom, effect in aimed if not for_the_side(effect)]
    on_itself = not (picked or plan.trap) and (untargeted or cast.relations == SELF or not for_others)
    if on_itself and "area" not in ability and "hits" not in plan.fields:
        ability["effects"] = [effect for whom, effect in aimed if whom & SELF]
    else:
        plan.after += [effect for _, effect in aimed if for_the_side(effect)]
        ability |= _spread(for_others, affect)
        if not (picked or plan.trap or on_itself):
            ability["aim"] = _aim(plan)
    ability |= plan.fields
    if ability.get("aim") in ("all", "town"):
        ability.pop("area", None)
    extend(ability, "tags", our_tags(node.texts("tags")) + plan.tags)
    return lean(**ability, after=plan.after)


def _aim(plan: Plan) -> str:
    """A trigger on what its holder does to another is aimed at that other."""
    trigger = plan.trigger
    return "subject" if trigger is not None and trigger.get("other") == {"side": "self"} else "all"


def aimed_effects(node: Node, plan: Plan) -> list[Aimed]:
    status, packet = _status(node), damage.packet(node, plan)
    late = listed(status[1].get("status", ""), ADDITIONS.after_damage)
    if late:
        node.guess("content.guillotine")
    made = [each for mechanic in node.children("targetMechanics", "mechanic") for each in _mechanic(mechanic, plan)]
    return [(whom, effect) for whom, effect in [*([packet, status] if late else [status, packet]), *made] if whom]


def _mechanic(node: Node, plan: Plan) -> list[Aimed]:
    node.expect("afterAttack", False)
    return [(ANY, effect) for effect in mechanics.effects(node, plan)]


def _status(node: Node) -> Aimed:
    whom = node.word("buffTarget_", ALLEGIANCES, "all")
    buff = node.child("buff", "gift")
    if not buff.data:
        return 0, {}
    per_stack = buff.values("durationPerStack")
    rounds = scaled(buff.number("duration"), per_stack.number(0, 0), per_stack.number(1, 0))
    gift = give(buff, buff.text("sid"), None if buff.number("duration") < 0 else rounds)
    return whom, gift | lean(charges=max(0, buff.whole("charges", 0)))


def _spread(aimed: list[Aimed], affect: Target) -> Data:
    """The recipients are all whom some effect falls on, and an effect that is for fewer says so."""
    reached = [(whom & affect.relations, effect) for whom, effect in aimed]
    everyone = reduce(or_, (whom for whom, _ in reached), 0)
    effects = [
        effect if whom == everyone else effect | {"only": {"side": side_of(whom)} | affect.filter}
        for whom, effect in reached
        if whom or not everyone
    ]
    return {"effects": effects} | lean(hits=affect.who(everyone) if everyone else None)


def several(node: Node, first: Target, ability: Data) -> None:
    """Add what a dealer with more than one target needs."""
    how, count = node.word("multitargetType", _MANY, "simultaneous"), node.whole("numTargets", 1)
    later = [target(each) for each in node.children("orderedCastParams", "target")]
    for each in node.children("orderedAffectParams", "target"):
        target(each)
    node.expect("autoFillSelection", how in ("chain", "multicast"))
    node.expect("excludeAffected", how == "chain")
    if count < 2:
        return
    if how == "simultaneous":
        ability["up_to"] = count
    elif not later or (how == "ordered" and count > 2):
        raise node.refusal(f"unknown way to choose {count} targets")
    elif how == "ordered":
        ability.setdefault("picks", []).append(later[0].pick())
    elif how == "chain":
        ability["chain"] = {"jumps": count - 1, "range": later[0].range, "factor": later[0].factor}
    else:
        node.guess("content.multicast")
        ability["repeats"] = [
            first.factor,
            *(later[min(at, len(later) - 1)].factor for at in range(min(count, 99) - 1)),
        ]
