"""What a hero's bonus can point to: an ability, a change to one, or a status for its stacks or itself."""

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables import dealers, mechanics, patterns, targets
from oldensim.content.game.tables.additions import ADDITIONS
from oldensim.content.game.tables.mechanics import HERO_ABILITIES, hero_ability_ids
from oldensim.content.game.tables.plans import Plan, for_the_side, give

HEROIC_STRIKE, CATAPULT = "skill_warrior_ability", "attack_siege_ability"  # every hero has these
_CAMPAIGN = "heroes_abilities/heroes_abilities_base/campaign*"


def granted(node: Node, sid: str, level: int) -> str:
    """The id of a hero ability at a level, counted from 0."""
    ids = hero_ability_ids(node, sid)
    if not 0 <= level < len(ids):
        raise node.refusal(f"{sid} has no level {level + 1}")
    row = node.follow(sid, "hero_ability", HERO_ABILITIES)
    made = [_ability(each, ids[0] == HEROIC_STRIKE) for each in row.children("levels", "ability")][level]
    if node.put("abilities", made, ids[level]) != ids[level]:
        raise row.refusal(f"is no longer the same as {ADDITIONS.same_ability.get(sid, ids[level])}")
    return ids[level]


def _ability(node: Node, heroic: bool) -> Data:
    node.expect("attackType_", "cast")
    node.expect("charges", 1, -1)  # for each cooldown
    blow = node.child("damageDealer", "dealer")
    blow.expect("triggerCounter", False)
    made = dealers.dealer(blow, Plan())
    for effect in made.get("effects", ()) if heroic else ():
        effect.get("amount", {})["heroic"] = True
    costs = lean(focus=node.whole("energyLevel", 0), cooldown=max(0, node.whole("cd", 0)))
    return lean(names=node.names("name"), uses=node.whole("castsPerBattle", 0)) | made | costs


def upgrades(node: Node, sid: str) -> tuple[str, list[Data]]:
    """The game's id of the ability that it changes, and the changes: one for each level of that ability."""
    info = node.follow(sid, "ability_info", "heroes_abilities/heroes_abilities_infos/*")
    target = info.text("targetAbilitySid")
    if target in node.work.rows(_CAMPAIGN):
        info.pass_over("deltaAbilitySid")
        return target, []
    delta = info.follow(info.text("deltaAbilitySid"), "hero_ability", "heroes_abilities/heroes_abilities_bonuses/*")
    levels = [_delta(level) for level in delta.children("levels", "ability")]
    if not levels:
        raise delta.refusal("is missing", "levels")
    ids = hero_ability_ids(info, target)
    changes: list[Data] = [{"abilities": [key]} | levels[min(at, len(levels) - 1)] for at, key in enumerate(ids)]
    for change in changes:
        change |= lean(after=[_of(effect, change["abilities"]) for effect in change.get("after", ())])
    return target, changes


def _of(effect: Data, abilities: list[str]) -> Data:
    return effect | {"abilities": abilities} if "chance" in effect else effect


def _delta(node: Node) -> Data:
    node.expect("charges", 0)
    node.expect("cd", 0)
    blow = node.child("damageDealer", "dealer")
    blow.pass_over("instacast", "untargetedCast")  # these repeat the ability's own
    node.expect("buffTarget_", blow.text("buffTarget_", ""))
    for term in ("BaseDmg", "StatDmg"):
        blow.expect(f"max{term}", blow.number(f"min{term}", 0))
    made = [effect for _, effect in dealers.aimed_effects(blow, Plan())]
    after = [effect for effect in made if for_the_side(effect)]
    if chance := node.number("zeroCdChance", 0):
        after.append({"do": "cooldown", "how": "clear", "chance": {"base": chance, "of": "morale"}})
    change = lean(
        damage=blow.number("minBaseDmg", 0),
        per_attribute=blow.number("minStatDmg", 0),
        focus=node.whole("energyLevel", 0),
        area=patterns.area(blow, "attackPatternSid"),
        effects=[effect for effect in made if not for_the_side(effect)],
        after=after,
    )
    dealers.several(blow, targets.target(blow.child("castTargetParams", "target")), change)
    return change


def for_stacks(node: Node, sid: str, who: Data) -> Data:
    """The trigger by which a hero hands a status to each stack that fits `who`, on the side that the game names."""
    info = node.follow(sid, "buff_info", "side_buffs/bonus_buff_infos/*")
    info.expect("charges", 1)
    gift = give(info, info.text("sid"), {"base": info.number("duration")})
    subject = who | {"side": targets.side(info, "allegiance")}
    return {"on": ["battle_start", "summoned"], "subject": subject, "then": {"aim": "subject", "effects": [gift]}}


def for_side(node: Node, sid: str) -> Data:
    """The modifiers and triggers that give a side its status from the start."""
    gift = mechanics.side_buff(node, sid)
    status = node.work.table("statuses")[gift["status"]]
    lasting = "rounds" not in gift and not status.get("dispellable", True)
    if lasting and gift["on"] == "hero" and gift["status"] not in node.work.result.faults.get("statuses", ()):
        triggers = [trigger for trigger in status.get("triggers", ()) if not _for_campaign(node, trigger)]
        return lean(modifiers=status.get("modifiers"), triggers=triggers)
    if "rounds" in gift:
        node.guess("content.opening_status")
        gift["rounds"] = {"base": max(1, gift["rounds"]["base"] - 1)}
    return {"triggers": [{"on": ["battle_start"], "then": {"effects": [gift]}}]}


def _for_campaign(node: Node, trigger: Data) -> bool:
    named = {key for effect in trigger["then"].get("effects", ()) for key in effect.get("abilities", ())}
    return bool(named) and named <= node.work.rows(_CAMPAIGN).keys()
