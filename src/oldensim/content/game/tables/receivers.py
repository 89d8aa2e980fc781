"""Which stacks a hero's bonus is for."""

from oldensim.content.game.reading import Data, Node, lean
from oldensim.content.game.tables.plans import UNITS

_SIDES = {"ally": "ally", "enemy": "enemy", "all": "any"}
_SUMMONED = "summoned_object"


def stacks(node: Node, *, sided: bool) -> list[Data]:
    """A filter for each kind of receiver. It is not `sided` if the status that it gives names the side."""
    common = lean(
        side=sided and node.word("receiverAllegiance", _SIDES, "ally"),
        faction=node.text("fraction", ""),
        native=node.word("biomeType", {"": False, "native": True}, ""),
    )
    named = node.texts("receivers")
    if not named:
        return [common]
    kinds: list[Data] = [{"min_tier": int(word), "max_tier": int(word)} for word in named if word.isdecimal()]
    if _SUMMONED in named:
        kinds.append({"origin": "summoned"})
    if units := [word for word in named if word in node.work.rows(UNITS)]:  # the game keeps ids of cut units
        kinds.append({"tags": units})
    return [common | kind for kind in kinds]
