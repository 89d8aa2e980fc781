"""What a battle's pieces, statuses and place are called."""

from typing import Any

from oldensim.content.describing.words.terms import UNNAMED
from oldensim.content.languages import in_language
from oldensim.engine.state import SIDES
from oldensim.records.pinning import PLAIN
from oldensim.records.scene import Figure, Scene
from oldensim.speech import language, tr
from oldensim.speech.joining import aside, clauses, closed_up, listed


def battlefield(start: dict[str, Any]) -> dict[str, Any]:
    """What a record's start says of the place and the time, by id."""
    stated = {key: start.get(key) for key in ("arena", "terrain", "astrology", "difficulty", "week", "siege")}
    stated |= {key: start["right"].get(key) for key in ("guards", "variant")}
    return {key: value for key, value in stated.items() if value is not None}


class Namer:
    """It reads a record's head as plain data, so that words which this version does not know cannot stop it."""

    def __init__(self, head: dict[str, Any], language: str = "en") -> None:
        self.language = language
        self.definitions = head["definitions"]
        self.scene = Scene(head["start"])
        self.battlefield = battlefield(head["start"])

    def circumstances(self) -> str:
        """The place and the time, or nothing for a plain field."""
        at, parts = self.battlefield, []
        if siege := at.get("siege"):
            upgrades = [self._called("defences", key) for key in siege.get("upgrades", [])]
            walls, count = tr("fortification {level}", level=siege["fortification"]), siege["buildings"]
            parts += [tr("Siege of a town of the {faction}", faction=self._called("towns", siege["faction"]))]
            parts += [aside(walls, listed(upgrades)) if upgrades else walls]
            parts += [tr("{count} building" if count == 1 else "{count} buildings", count=count)]
        if "guards" in at:
            parts += [tr("Guards of {site}", site=self._called("sites", at["guards"]))]
        parts += [tr("variant {value}", value=at["variant"])] if "variant" in at else []
        if "difficulty" in at:
            parts += [tr("difficulty {value}", value=_ours("difficulties", at["difficulty"]) or at["difficulty"])]
        parts += [tr("week {value}", value=at["week"])] if "week" in at else []
        parts += [self._called("weeks", at["astrology"])] if "astrology" in at else []
        if "terrain" in at:
            parts += [tr("{terrain} terrain", terrain=self._called("terrains", at["terrain"]))]
        return closed_up(clauses(parts))

    def sort_of(self, thing: Figure) -> str:
        """What an object is to a player."""
        row = self.row("objects", thing.row)
        if row.get("kind") == "structure":
            return (
                "tower" if row.get("salvos") else "gate" if row.get("gate") else "door" if row.get("doors") else "wall"
            )
        return "trap" if thing.hp is None else "obstacle" if row.get("kind") == "scenery" else "object"

    def name(self, figure: Figure) -> str:
        if figure.row == PLAIN and figure.token:
            return figure.id
        return self._called("creatures" if figure.token else "objects", figure.row)

    def who(self, id: str) -> str:
        if id in SIDES:
            return tr("The left hero" if id == "left" else "The right hero")
        figure = self.scene.known[id]
        if figure.token:
            return f"{self.name(figure)} {figure.token}"
        return tr("object::{name} at {hex}", name=self.name(figure), hex=list(figure.at))

    def row(self, table: str, key: str) -> dict[str, Any]:
        row: dict[str, Any] = self.definitions.get(table, {}).get(key, {})
        return row

    def named(self, table: str, key: str) -> str:
        """Empty if it has no name."""
        return in_language(self.row(table, key).get("names", {}), self.language)

    def _called(self, table: str, key: str) -> str:
        own = self.row(table, key).get("names", {}).get(self.language)
        return str(own or _ours(table, key) or self.named(table, key) or key)

    def title(self, key: str) -> str:
        """Of whatever an event names as its ability."""
        tables = ("spells", "abilities", "statuses", "objects", "passives")
        names = (self.named(table, key) for table in tables)
        return next(filter(None, names), "")

    def status(self, key: str) -> str:
        return self.named("statuses", key)


def _ours(table: str, key: str) -> str:
    """The Chinese for a row that the game's texts do not name. In English its id says as much."""
    ours = UNNAMED.get(table, {}).get(key)
    return tr(ours) if ours and language() == "zh" else ""
