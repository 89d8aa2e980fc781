"""The rule ledger: what the engine does, and how well each rule is known."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

EVIDENCE = {
    "recorded": "It agrees with hits recorded from the real client.",
    "configuration": "The game's data or its own text gives it.",
    "reported": "Players, modders or the author of another simulator describe it; we have not checked it.",
    "assumed": "No source gives it, so it is what the game's descriptions imply.",
    "open": "Nobody has confirmed it. The rule states the default taken.",
}
SOURCES = (
    "The recordings are yusha144's (OldenEra-RetaliationHints, MIT), made before patch 0.82.06, with the heroes' "
    "bonuses fitted rather than recorded. The configuration is the game's archive of July 2026. A replay shows that "
    "the simulator agrees with itself, not with the game."
)


@dataclass(frozen=True)
class Rule:
    id: str
    section: str
    evidence: str
    text: str
    question: str | None = None


def ledger() -> list[Rule]:
    parts = sorted((files("oldensim.content") / "rules").iterdir(), key=lambda part: part.name)
    sections = [section for part in parts for section in tomllib.loads(part.read_text(encoding="utf-8"))["sections"]]
    return [Rule(section=section["title"], **rule) for section in sections for rule in section["rules"]]
