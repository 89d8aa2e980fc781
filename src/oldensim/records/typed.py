"""Stacks, heroes and statuses as players type them. Each comes out as a scenario states it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from oldensim.content.names import Named, find, fold, matches, spellings, titles
from oldensim.content.schema.definitions import Pack
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput, unknown
from oldensim.records.heroes import Hero, levels_of, pin_hero
from oldensim.records.scenario import parse
from oldensim.speech import tr

_MAX_TEXT = 5000
_MAX_PART = 200
_SEPARATOR = re.compile(r"[;\n、]|(?<!\d),|,(?!\d{3}(?!\d))")  # but not the comma of 1,000
_COUNT = r"(?P<count>\d{1,3}(?:[,.'’ ]\d{3})+(?!\d)|\d+)"
_COUNTED = [re.compile(rf"{_COUNT}(?![.,]?\d)(?P<name>.+)"), re.compile(rf"(?P<name>.*?[^\d.,-]){_COUNT}\)?")]
_ROUGH = re.compile(r"(\d+(?:,\d{3})*)\s*[-–~]\s*(\d+(?:,\d{3})*)")  # a range of counts
_TIMES = "xXхХ个只名"  # between a count and a name; signs such as * fold away
# Plural endings, and what the singular has in their place: English, then German, Polish and Russian.
_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "men": ["man"], "ves": ["f", "fe"], "ae": ["a"], "ices": ["ix"]}
_ENDINGS |= {"i": ["us", ""], "e": [""], "n": [""], "en": [""], "y": ["", "a"], "ów": [""]}
_ENDINGS |= {"ы": ["", "а"], "и": ["", "а", "я", "ь"], "а": [""], "ов": [""], "ей": ["", "ь"]}

_LEVEL = r"(?:level|lvl|lv)\.?"
_NUMBERED = [
    re.compile(rf"(?P<name>.+?)[\s:=(]*(?:\b{_LEVEL}\s*)?(?<!\d)(?P<number>[+-]?\d+)\)?", re.IGNORECASE),
    re.compile(rf"(?:{_LEVEL}\s*)?(?P<number>[+-]?\d++)\s*(?P<name>.+)", re.IGNORECASE),
]
_RANKS = {"basic": 1, "advanced": 2, "expert": 3}
_CALLED = {
    "level": ("lvl", "lv", "等级"),
    "attack": ("att", "atk", "攻击", "攻击力"),
    "defence": ("def", "防御"),
    "spell_power": ("power", "sp", "法强", "法术强度"),
    "knowledge": ("know", "知识"),
    "luck": ("幸运",),
    "morale": ("士气",),
    "mana": ("魔力",),
    "communion": (),
}
_ATTRIBUTES = {fold(word): key for key, words in _CALLED.items() for word in (key, *words)}
# Where a name is looked for, in order: the table, the word that picks it, and the key of a scenario's hero.
_KINDS = [
    ("heroes", "hero", "name"),
    ("skills", "skill", "skills"),
    ("subskills", "sub-skill", "subskills"),
    ("artifacts", "artifact", "artifacts"),
    ("spells", "spell", "spells"),
    ("laws", "law", "laws"),
    ("artifact_sets", "set", "artifacts"),
    ("subclasses", "sub-class", "subclass"),
    ("bonuses", "bonus", "bonuses"),
]
_MOST_COMMAS = 2  # in one name


def plain(text: str) -> str:
    """With full-width digits and punctuation as their usual forms."""
    if len(text) > _MAX_TEXT:
        raise BadInput(tr("the text is longer than {most:,} characters", most=_MAX_TEXT))
    return unicodedata.normalize("NFKC", text).strip()


def singulars(name: str) -> Iterator[str]:
    """The name as typed, and then what it could be the plural of. Any word may carry the ending: Avatars of War."""
    yield name
    words = name.casefold().split()
    for at, word in enumerate(words):
        for ending, instead in _ENDINGS.items():
            if word.endswith(ending):
                yield from (" ".join([*words[:at], word[: -len(ending)] + each, *words[at + 1 :]]) for each in instead)


def army(text: str, pack: Pack, *, rough: bool = False) -> list[dict[str, Any]]:
    """Stacks such as "100 Reavers" or "Reaver x100", between commas or on lines of their own."""
    return [(_rough_stack if rough else _stack)(part, pack) for part in _parts(text)]


def _rough_stack(text: str, pack: Pack) -> dict[str, Any]:
    """Its count may be a range, as in "30-50 Minotaurs"."""
    found = _ROUGH.search(text)
    if found is None:
        return _stack(text, pack)
    least, most = (_stack(text.replace(found[0], end, 1), pack) for end in found.groups())
    return least | {"count": sorted([least["count"], most["count"]])}


def stack(text: str, pack: Pack) -> dict[str, Any]:
    stacks = army(text, pack)
    if len(stacks) != 1:
        raise BadInput(tr('give one stack, such as "100 Reaver", not {count}', count=len(stacks)))
    return stacks[0]


def _parts(text: str) -> list[str]:
    parts = [" ".join(part.split()) for part in _SEPARATOR.split(plain(text))]
    if any(len(part) > _MAX_PART for part in parts):
        raise BadInput(tr("no name is longer than {most} characters", most=_MAX_PART))
    return [part for part in parts if part]


def _stack(text: str, pack: Pack) -> dict[str, Any]:
    found = next(filter(None, (form.fullmatch(text) for form in _COUNTED)), None)
    if found is None or not fold(found["name"]) or _ROUGH.search(text):
        raise BadInput(tr('{text!r} should be a whole number and a creature, such as "100 Reaver"', text=text))
    count = int(re.sub(r"\D", "", found["count"]))
    if not 1 <= count <= MAX_COUNT:
        raise BadInput(tr("a stack has 1 to {most:,} creatures, not {count:,}", most=MAX_COUNT, count=count))
    typed = found["name"].strip(" ×*:(")
    bare = typed[typed[0] in _TIMES :] if found.start("count") == 0 else typed[: len(typed) - (typed[-1] in _TIMES)]
    names = [*singulars(typed), *singulars(bare.strip())]  # as typed first, for a Phoenix ends in an x
    name = next((name for name in names if fold(name) and matches(name, pack.creatures)), typed)
    return {"creature": find("creature", name, pack.creatures), "count": count}


def status(text: str, pack: Pack) -> dict[str, Any]:
    """A spell with or without its level, such as "Haste 2", or else a status."""
    text = plain(text)[:_MAX_PART]
    for name, level in _readings(text):
        if matches(name, pack.spells):
            ((spell, level),) = levels_of("spell", {name: _at_least_1(name, level)}, pack.spells).items()
            return {"spell": spell, "level": level}
        if matches(name, pack.statuses):
            if level is not None:
                raise BadInput(tr("{name} is a status and not a spell, so it has no level", name=name))
            return {"status": find("status", name, pack.statuses)}
    raise _unknown("spell or status", text, [pack.spells, pack.statuses], [])


def hero(text: str, pack: Pack) -> dict[str, Any]:
    """Such as "attack 5, Sorcery 3, Expert Offense, All for One". An empty text is a hero with nothing."""
    stated: dict[str, Any] = {}
    parts = _parts(text)
    while parts:
        for length in range(min(len(parts), 1 + _MOST_COMMAS), 0, -1):
            if _take(stated, ", ".join(parts[:length]), pack):
                del parts[:length]
                break
        else:
            if len(re.findall(r"\b\d+\b", parts[0])) > 1:
                raise BadInput(
                    tr('{text!r} needs commas between its parts, as in "attack 5, defence 3"', text=parts[0])
                )
            tables = [getattr(pack, table) for table, _, _ in _KINDS]
            raise _unknown("attribute, hero, skill, artifact, spell or law", parts[0], tables, list(_CALLED))
    pin_hero(parse(Hero, stated), pack)  # so that a fault is told of this text, and not of a scenario
    return stated


def _readings(text: str) -> list[tuple[str, int | None]]:
    """The ways to take it as a name and a number."""
    numbered = filter(None, (form.fullmatch(text) for form in _NUMBERED))
    readings = [(text, None), *((found["name"], int(found["number"])) for found in numbered)]
    return [(name, number) for name, number in readings if fold(name) and name == name.strip(",")]


def _take(stated: dict[str, Any], text: str, pack: Pack) -> bool:
    """Add one thing to the hero, if the text is one."""
    for name, number in _readings(text):
        if number is not None and fold(name) in _ATTRIBUTES:
            _set(stated, _ATTRIBUTES[fold(name)], number)
            return True
    if fold(text) in _ATTRIBUTES and not matches(text, pack.skills):
        raise BadInput(tr('{text} needs a number, such as "{text} 5"', text=text))
    first, _, rest = text.partition(" ")
    for table, kind, key in _KINDS:
        readings = _readings(text) + (_readings(rest) if fold(first) == fold(kind) else [])
        if table == "skills" and fold(first) in _RANKS and fold(rest):
            readings.append((rest, _RANKS[fold(first)]))
        for name, number in readings:
            if matches(name, getattr(pack, table)):
                _add(stated, key, name, number)
                return True
    return False


def _add(stated: dict[str, Any], key: str, name: str, number: int | None) -> None:
    if key == "name":
        _set(stated, key, name)
        if number is not None:
            _set(stated, "level", number)
    elif key in ("skills", "artifacts", "spells", "laws"):
        _set(stated.setdefault(key, {}), name, _at_least_1(name, number))
    elif number is not None:
        raise BadInput(tr("{name} has no levels", name=name))
    elif key == "subclass":
        _set(stated, key, name)
    else:
        stated.setdefault(key, []).append(name)


def _set(stated: dict[str, Any], key: str, value: object) -> None:
    if key in stated:
        raise BadInput(tr("{key} is given twice: as {first} and as {second}", key=key, first=stated[key], second=value))
    stated[key] = value


def _at_least_1(name: str, level: int | None) -> int:
    if level is not None and level < 1:
        raise BadInput(tr("the levels of {name} start at 1, not {level}", name=name, level=level))
    return level or 1


def _unknown(kind: str, text: str, tables: list[Mapping[str, Named]], words: list[str]) -> BadInput:
    first, _, rest = text.partition(" ")
    name = rest if fold(first) in _RANKS and rest else [text, *(name for name, _ in _readings(text))][-1]
    return BadInput(unknown(kind, name, [*words, *(word for rows in tables for word in spellings(titles(rows)))]))
