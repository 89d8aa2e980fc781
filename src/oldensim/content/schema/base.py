"""What all definitions share: bounded numbers, links by id, and fields worked out once."""

from typing import Annotated, Final

from annotated_types import Interval

MAX_NUMBER: Final = 1_000_000_000
MAX_SHARE: Final = 1000

Small = Annotated[int, Interval(ge=0, le=999)]
Number = Annotated[float, Interval(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Share = Annotated[float, Interval(ge=-MAX_SHARE, le=MAX_SHARE)]


class Link:
    """Marks a string as the id of a row in a table of the pack."""

    def __init__(self, table: str) -> None:
        self.table = table


AbilityId = Annotated[str, Link("abilities")]
ArenaId = Annotated[str, Link("arenas")]
CreatureId = Annotated[str, Link("creatures")]
ObjectId = Annotated[str, Link("objects")]
PassiveId = Annotated[str, Link("passives")]
PatternId = Annotated[str, Link("patterns")]
SkillId = Annotated[str, Link("skills")]
SpellId = Annotated[str, Link("spells")]
StatusId = Annotated[str, Link("statuses")]
SubskillId = Annotated[str, Link("subskills")]


def derive(definition: object, **values: object) -> None:
    """Fill the fields that a frozen definition works out from its others."""
    for name, value in values.items():
        object.__setattr__(definition, name, value)
