"""Named heroes and their sub-classes."""

from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.passives import NOTHING, passive_lines, skills
from oldensim.content.describing.words.phrases import number, said
from oldensim.content.describing.words.stats import FLAGS, stat_name, value_of
from oldensim.content.describing.words.tags import faction
from oldensim.content.describing.words.voice import Voice
from oldensim.content.schema.heroes import NamedHero, Subclass

_ATTRIBUTES = ("attack", "defence", "spell_power", "knowledge")


def hero(voice: Voice, row: NamedHero) -> list[Line]:
    book, stats = voice.book, dict.fromkeys(_ATTRIBUTES, 0.0) | row.stats
    start = [f"{stat_name(stat)} {value_of(stat, value)}" for stat, value in stats.items()]
    lines = _class(row) + terse("at level 1", [*start, *(FLAGS[flag] for flag in row.flags)])
    for growth in row.growth:
        gains = (f"{number(gain, '+')} {stat_name(stat)}" for stat, gain in zip(_ATTRIBUTES, growth.gains, strict=True))
        lines += terse(f"average gain per level, from level {growth.level}", gains)
    lines += terse("starting skills", (skills(book, {each.skill: each.level}) for each in row.skills))
    spells = (f"{book.name('spells', each.spell)} at level {each.level}" for each in row.spells)
    specialty = passive_lines(voice, row.specialty) or [NOTHING]
    name = book.title_in(row.specialty.names)
    return [*lines, *terse("starting spells", spells), Line(name, tuple(specialty), "specialty")]


def subclass(voice: Voice, row: Subclass) -> list[Line]:
    needs = [Line(f"needs {skills(voice.book, row.skills)}")] if row.skills else []
    return _class(row) + needs + (passive_lines(voice, row.passive) or [NOTHING])


def _class(row: NamedHero | Subclass) -> list[Line]:
    return terse("", said((row.faction, faction(row.faction)), (row.role, f"{row.role} hero")))
