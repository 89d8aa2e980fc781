"""Checking the rules against what the real game showed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import inf
from pathlib import Path
from typing import Any

from oldensim import speech
from oldensim.analysis.auditing.inferences import inferences, unseen_rolls
from oldensim.analysis.auditing.objection import Inquiry
from oldensim.analysis.auditing.wording import Names, in_actions, span, term
from oldensim.content.catalog import Content, load_content
from oldensim.content.languages import choose
from oldensim.content.packs import damage_tags
from oldensim.engine.rulesets import REVISION, RULE_SETS
from oldensim.errors import BadInput, located
from oldensim.records.following.search import follow
from oldensim.records.loading import read_source
from oldensim.records.pinning import left_to_chance
from oldensim.records.replay import is_record
from oldensim.records.scenario import Scenario, parse_scenario, replacements
from oldensim.records.views import refuse_view
from oldensim.speech import later, speaking, tr
from oldensim.speech.joining import clauses

# By whether the scenario's own rules fit, and whether these do.
_OTHER_RULES = {
    (True, True): later("Rules {name} fit it too."),
    (True, False): later("Rules {name} do not fit it."),
    (False, True): later("Rules {name} fit the whole scenario."),
    (False, False): later("Rules {name} do not fit it either."),
}
_COUNTED = {"damage": later("seen::{count} damage"), "killed": later("seen::{count} killed")}


def audit(
    source: str | Path | Mapping[str, Any],
    *,
    game: str | Path | None = None,
    mods: str | Path | Sequence[str | Path] = (),
    rules: str | None = None,
    lang: str = "en",
) -> "Audit":
    """Compare a scenario's `seen` values with the rules. `source` is a file, or the same shape as a dict."""
    given = replacements(rules=rules)
    data, file = read_source(source)
    content = load_content(game, mods)
    language = "en" if lang == "en" else choose(lang, content.languages)
    with located(file):
        return audit_scenario(data | given, content, language)


def audit_scenario(data: dict[str, Any], content: Content, language: str = "en") -> "Audit":
    refuse_view(data)
    if is_record(data):
        raise BadInput(
            tr("a record holds nothing from the real game: `replay` checks it, and `audit` takes a scenario")
        )
    scenario = parse_scenario(data, partial(damage_tags, content.pack))
    if not scenario.sightings():
        raise BadInput(tr("nothing was seen: give an action what the game showed, as in seen = [{ damage = 1840 }]"))
    return Audit(scenario, content, language)


class Audit:
    def __init__(
        self, scenario: Scenario, content: Content, language: str, *, seconds: float = inf, naming: type[Names] = Names
    ) -> None:
        """`seconds` bounds the search under each rule set."""
        self.scenario, self.content, self.seconds = scenario, content, seconds
        self.followed = followed = follow(scenario, content.pack, seconds)
        state, miss = followed.steps[-1].state, followed.miss
        assert state is not None
        self.names = naming(state, language)
        self.drawn = left_to_chance(scenario, followed.script.start, content.pack)
        self.inferred = list(inferences(followed, self.names))
        self.objection = Inquiry(followed, miss, self.names).objection(self.drawn) if miss else None
        self.fits = miss is None
        self._is_english = language == speech.language() == "en"

    @cached_property
    def other_rules(self) -> dict[str, bool]:
        """Whether each other rule set fits the whole scenario."""
        return {name: self._fits(name) for name in RULE_SETS if name != self.scenario.rules}

    def _fits(self, rules: str) -> bool:
        try:
            scenario = self.scenario.model_copy(update={"rules": rules})
            return follow(scenario, self.content.pack, self.seconds).miss is None
        except BadInput:  # as when a stack that the script names is never summoned
            return False

    def accepted(self) -> Iterator[dict[str, Any]]:
        """The hints and packets that were seen and fit."""
        for step in self.followed.steps:
            miss, entries = step.miss, self.followed.script.entries(step.number)
            hints = [(at, step.hint) for at, entry in enumerate(entries, 1) if entry.kind == "hint"]
            for number, packet in [*hints, *((packet.number, packet) for packet in step.packets)]:
                if number is None or packet is None:
                    continue
                seen = entries[number - 1]
                if miss and (miss.part, miss.number) == (seen.kind, number):
                    return
                event = {key: packet.event[key] for key in ("cause", "source", "target", "range")}
                shown = tr("as hinted")
                if seen.kind == "packet":
                    event |= {key: packet.event[key] for key in ("amount", "killed", "luck")}
                    shown = clauses(_told(seen.stated())) or tr("as seen")
                text = tr(
                    "{packet}, range {range}: {shown}",
                    packet=self.names.packet(packet),
                    range=span(event["range"]),
                    shown=shown,
                )
                yield {"action": step.number, "entry": number, "what": seen.kind, **event, "text": text}

    def findings(self) -> list[str]:
        """The verdict first."""
        place, count = self.followed.script.place, self.scenario.sightings()
        verdict = tr(
            "Fits: the rules give the 1 entry seen."
            if count == 1
            else "Fits: the rules give all {count} entries seen.",
            count=count,
        )
        lines = list(self.objection.lines()) if self.objection else [verdict]
        lines += [tr(_OTHER_RULES[self.fits, fits], name=name) for name, fits in self.other_rules.items()]
        lines += [
            tr("Inferred: {place}: {text}.", place=place(each["action"]), text=each["text"]) for each in self.inferred
        ]
        if rolls := unseen_rolls(self.followed):
            so_many = tr("{count} roll" if len(rolls) == 1 else "{count} rolls", count=len(rolls))
            what = tr("{so_many} {in_actions}", so_many=so_many, in_actions=in_actions(rolls))
            lines.append(tr("Not seen exactly: {what}. The middle of what fits was taken.", what=what))
        seed = self.followed.script.start.seed
        return lines + [
            tr("Drawn with seed {seed}: {what}. State `{key}` as in the game.", seed=seed, what=tr(what), key=key)
            for key, what in self.drawn.items()
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "fits": self.fits,
            "rules": self.scenario.rules,
            "revision": REVISION,
            "content": self.content.label,
            "entries": self.scenario.sightings(),
            "objection": self.objection and self.objection.to_json(),
            "other_rules": dict(self.other_rules),
            "accepted": list(self.accepted()),
            "inferred": [dict(each) for each in self.inferred],
            "unseen_rolls": len(unseen_rolls(self.followed)),
            "drawn": list(self.drawn),
            "findings": self.findings(),
        }

    def report(self) -> str:
        """A scenario in TOML that stands by itself, with the findings as comments. It is English, for maintainers."""
        from oldensim.analysis.auditing.report import report

        with speaking("en"):
            english = self if self._is_english else Audit(self.scenario, self.content, "en")
            return report(english.followed, self.content.label, english.findings())


def _told(seen: dict[str, Any]) -> Iterator[str]:
    yield from (tr(text, count=seen[key]) for key, text in _COUNTED.items() if key in seen)
    yield from (term(key) for key in ("lucky", "unlucky") if seen.get(key))
