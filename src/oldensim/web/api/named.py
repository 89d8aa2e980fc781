"""Heroes and armies that are kept by name between fights."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from pydantic import ConfigDict, Field

from oldensim.errors import BadInput
from oldensim.records.forms import MAX_ARMY, MAX_NAME, Name, Table
from oldensim.records.heroes import Hero
from oldensim.records.scenario import Stack, parse
from oldensim.speech import tr
from oldensim.web.api.stated import Asked
from oldensim.web.api.tidying import tidy_hero, tidy_stacks
from oldensim.web.served import Served, Server

router = APIRouter(prefix="/named", tags=["set-up"])
Kind = Literal["armies", "heroes"]
_LASTING = ("creature", "count", "split", "stats")  # the rest of a stack belongs to one battle


class _Company(Table):
    hero: Hero | None = None
    stacks: Annotated[list[Stack], Field(min_length=1, max_length=MAX_ARMY)]


class Keeping(Asked):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: Name
    value: dict[str, Any] = Field(description="A hero as in a scenario, or an army's `stacks` and any `hero`.")
    replace: bool = Field(False, description="Otherwise a name that is taken is refused.")


@dataclass(frozen=True)
class Kept:
    armies: dict[str, dict[str, Any]]
    heroes: dict[str, dict[str, Any]]


@router.get("")
def kept(served: Server) -> Kept:
    """By name."""
    return Kept(served.shelf.named("armies"), served.shelf.named("heroes"))


@router.post("/{kind}")
def keep(served: Server, kind: Kind, keeping: Keeping) -> Kept:
    """Keep a hero or an army. An army's hexes, wounds and statuses are left out."""
    value = tidy_hero(parse(Hero, keeping.value), served.content.pack) if kind == "heroes" else _army(served, keeping)
    if not keeping.replace and keeping.name in served.shelf.named(kind):
        raise BadInput(tr("the name {name} is taken", name=repr(keeping.name)))
    served.shelf.keep_named(kind, keeping.name, value)
    return kept(served)


def _army(served: Served, keeping: Keeping) -> dict[str, Any]:
    army, pack = parse(_Company, keeping.value), served.content.pack
    stacks = [{key: stack[key] for key in _LASTING if key in stack} for stack in tidy_stacks(army.stacks, pack)]
    return {"stacks": stacks} | ({} if army.hero is None else {"hero": tidy_hero(army.hero, pack)})


@router.delete("/{kind}")
def forget(served: Server, kind: Kind, name: Annotated[str, Query(max_length=MAX_NAME)]) -> Kept:
    """Delete a hero or an army."""
    served.shelf.delete_named(kind, name)
    return kept(served)
