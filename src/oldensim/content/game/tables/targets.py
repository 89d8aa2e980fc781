"""Whom a damage dealer may choose, and whom it reaches."""

from dataclasses import dataclass

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.schema.selection import ENEMY, FRIEND, RELATIONS, SELF

ANY = SELF | FRIEND | ENEMY
ALLEGIANCES = {
    "none": 0,
    "self": SELF,
    "allynoself": FRIEND,
    "ally": SELF | FRIEND,
    "enemy": ENEMY,
    "noself": FRIEND | ENEMY,
    "all": ANY,
}
_SIDES = {relations: side for side, relations in RELATIONS.items()}
_UNITS = {"alive": ["stack"], "self": ["stack"], "ally": ["stack"], "dead": ["corpse"], "all": ["stack", "corpse"]}
_THINGS = {"attackable_object": ["object"], "defense_structure": ["structure"], "demons_egg": ["object"]}
_SELECTIONS = {"object": "piece", "hex": "free_hex", "hexOrObject": "hex"}


def side_of(relations: int) -> str:
    """The narrowest of our sides that holds them all."""
    return _SIDES.get(relations, "any")


def side(node: Node, key: str | int) -> str:
    return side_of(node.word(key, ALLEGIANCES))


@dataclass(frozen=True)
class Target:
    relations: int
    filter: Data  # but for the side
    what: str
    range: int  # from the first pick
    near: int
    factor: float

    def who(self, relations: int = ANY) -> Data:
        return {"side": side_of(self.relations & relations)} | self.filter

    def pick(self, reach: int = 0) -> Data:
        who = self.who() if self.what == "piece" else None
        return {"what": self.what} | lean(who=who, range=reach or self.range, near=self.near)


def target(node: Node) -> Target:
    units = node.word("targetCondition_", _UNITS, "alive")
    words = node.values("targetTags")
    meanings = {"unit": units, "summoned_object": units} | _THINGS
    kinds = list(dict.fromkeys(kind for at in words.data for kind in words.word(at, meanings)))
    tags = node.texts("targetTags")
    narrowed = lean(
        kinds=kinds or units,
        tags=[tag for tag in tags if tag == "demons_egg"],
        origin="summoned" if "summoned_object" in tags else "",
    )
    return Target(
        node.word("castTarget_", ALLEGIANCES, "all"),
        narrowed,
        node.word("selection", _SELECTIONS, "object"),
        node.whole("distanceFromFirst", 0),
        node.whole("distance") if node.word("areaType", {"": False, "near_units": True}, "") else 0,
        node.number("dmgMultiplierPerMultitarget", 1),
    )
