"""Named heroes and their sub-classes."""

from oldensim.content.describing.words.lines import Line, roll, terse
from oldensim.content.describing.words.passives import at_level, nothing, passive_lines, skills
from oldensim.content.describing.words.phrases import number, said
from oldensim.content.describing.words.stats import FLAGS, changed, stat_name, value_of
from oldensim.content.describing.words.tags import faction
from oldensim.content.describing.words.terms import term
from oldensim.content.describing.words.voice import Voice
from oldensim.content.schema.heroes import NamedHero, Subclass
from oldensim.speech import later, tr

_ATTRIBUTES = ("attack", "defence", "spell_power", "knowledge")
_ROLES = {"might": later("role::might"), "magic": later("role::magic")}


def hero(voice: Voice, row: NamedHero) -> list[Line]:
    book, stats = voice.book, dict.fromkeys(_ATTRIBUTES, 0.0) | row.stats
    start = [f"{stat_name(stat)} {value_of(stat, value)}" for stat, value in stats.items()]
    lines = _class(row) + terse(tr("label::at level 1"), [*start, *(tr(FLAGS[flag]) for flag in row.flags)])
    for growth in row.growth:
        gains = (
            changed(stat_name(stat), number(gain, "+")) for stat, gain in zip(_ATTRIBUTES, growth.gains, strict=True)
        )
        lines += terse(tr("average gain per level, from level {level}", level=growth.level), gains)
    lines += roll(tr("label::starting skills"), (skills(book, {each.skill: each.level}) for each in row.skills))
    spells = (at_level(book.name("spells", each.spell), each.level) for each in row.spells)
    specialty = passive_lines(voice, row.specialty) or [nothing()]
    name = book.title_in(row.specialty.names)
    return [*lines, *roll(tr("label::starting spells"), spells), Line(name, tuple(specialty), tr("label::specialty"))]


def subclass(voice: Voice, row: Subclass) -> list[Line]:
    needs = [Line(tr("needs {skills}", skills=skills(voice.book, row.skills)))] if row.skills else []
    return _class(row) + needs + (passive_lines(voice, row.passive) or [nothing()])


def _class(row: NamedHero | Subclass) -> list[Line]:
    return terse(
        "", said((row.faction, faction(row.faction)), (row.role, tr("role::{role} hero", role=term(_ROLES, row.role))))
    )
