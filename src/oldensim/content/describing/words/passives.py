"""What a trait, skill, artifact or law grants."""

from collections import Counter
from dataclasses import replace

from oldensim.content.describing.book import Book, kind_name
from oldensim.content.describing.words.abilities import repeated
from oldensim.content.describing.words.effects import THEN, effects, hexes
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.modifiers import modifier_lines, trigger_line
from oldensim.content.describing.words.phrases import (
    FOCUS_CHARGE,
    LEVEL,
    ROUND,
    counted,
    joined,
    listed,
    noted,
    number,
    percent,
    qualified,
    quoted,
    said,
)
from oldensim.content.describing.words.stats import changed, stat_name
from oldensim.content.describing.words.tags import faction, school, terrain
from oldensim.content.describing.words.voice import ITSELF, TARGET, Voice
from oldensim.content.schema.passives import Extra, Grant, Passive, SpellBonus, Upgrade
from oldensim.speech import later, tr
from oldensim.speech.joining import series

_BATTLES = {"any": "", "siege": later("if::in a siege"), "besieging": later("if::when besieging")}
_LANDS = {"any": "", "own": later("if::on its own land"), "foreign": later("if::on foreign land")}
_SCALES = {
    "hero_level": later("scale::hero level"),
    "own_level": later("scale::item level"),
    "communion": later("scale::Communion level"),
}


def nothing() -> Line:
    return Line(tr("told::no effect on a battle"))


def passive_lines(voice: Voice, passive: Passive) -> list[Line]:
    extras = [Line(_condition(voice.book, extra), tuple(_granted(voice, extra))) for extra in passive.extras]
    return _granted(voice, passive) + extras


def _granted(voice: Voice, grant: Grant) -> list[Line]:
    book = voice.book
    points = counted(grant.growth, later("unit::attribute point"), "+")
    texts = said(
        (grant.spells, tr("grants {spells}", spells=_names(book, "spells", grant.spells))),
        (grant.subskills, tr("grants as sub-skills {names}", names=_names(book, "subskills", grant.subskills))),
        (grant.growth, tr("{points} with each new level", points=points)),
        (grant.terrain, tr("its battles are fought on {terrain}", terrain=terrain(grant.terrain))),
    )
    texts += [
        tr("spell::{old} becomes {new}", old=quoted(book.name("spells", old)), new=_spell(book, new))
        for old, new in grant.masterful.items()
    ]
    # An ability may have a row for each level of its skill, all of one name.
    names = {each.abilities: _names(book, "abilities", each.abilities) for each in grant.upgrades}
    shared = Counter(names.values())
    names = {ids: noted(name, series(ids)) if shared[name] > 1 else name for ids, name in names.items()}
    return [
        *(line for modifier in grant.modifiers for line in modifier_lines(book, modifier)),
        *map(Line, texts),
        *(_spell_bonus(book, bonus) for bonus in grant.spell_bonuses),
        *(trigger_line(voice, trigger) for trigger in grant.triggers),
        *(ability_mention(book, id) for id in grant.abilities),
        *(_upgrade(voice, upgrade, names[upgrade.abilities]) for upgrade in grant.upgrades),
    ]


def _names(book: Book, table: str, ids: tuple[str, ...]) -> str:
    return listed(quoted(book.name(table, id)) for id in ids)


def _spell(book: Book, id: str) -> str:
    name = book.name("spells", id)
    return book.distinct(("spells", id)).replace(name, quoted(name), 1)


def ability_mention(book: Book, id: str) -> Line:
    return Line(label=book.title(("abilities", id)) or kind_name("abilities"), about=("abilities", id))


def _spell_bonus(book: Book, bonus: SpellBonus) -> Line:
    whose = tr("side::the enemy's") if bonus.whose == "enemy" else tr("side::its")
    spells = joined([school(bonus.school), _spell(book, bonus.spell) if bonus.spell else tr("bonus::spells")], " ")
    spells = qualified(spells, said((bonus.max_tier, tr("bonus::up to tier {tier}", tier=bonus.max_tier))))
    cost = tr("bonus::mana cost")
    changes = said(
        (bonus.level, counted(bonus.level, LEVEL, "+")),
        (bonus.power, changed(stat_name("spell_power"), number(bonus.power, "+"))),
        (bonus.mana, changed(cost, number(bonus.mana, "+"))),
        (bonus.mana_share, changed(cost, percent(bonus.mana_share, "+"))),
        (bonus.cooldown, tr("{rounds} of cooldown", rounds=counted(bonus.cooldown, ROUND, "+"))),
        (bonus.uses, tr("at most {casts} of each in a battle", casts=counted(bonus.uses, later("unit::cast")))),
        (bonus.any_order, tr("can be an extra cast after a spell of the same school")),
        (bonus.banned, tr("bonus::cannot be cast")),
        (bonus.learns, tr("can be learnt from the enemy up to tier {tier}", tier=bonus.learns)),
    )
    return Line(joined([whose, spells], " "), tuple(map(Line, changes)), terse=True)


def _upgrade(voice: Voice, upgrade: Upgrade, names: str) -> Line:
    per_point = later("{damage} damage per point of the hero's attributes")
    texts = said(
        (upgrade.damage, changed(tr("stat::damage"), number(upgrade.damage, "+"))),
        (upgrade.per_attribute, tr(per_point, damage=number(upgrade.per_attribute, "+"))),
        (upgrade.focus, tr("costs::{charges}", charges=counted(upgrade.focus, FOCUS_CHARGE, "+"))),
    )
    texts += [tr("area: {shape}", shape=hexes(voice, upgrade.area, tr(TARGET)))] if upgrade.area else []
    texts += [repeated(upgrade.repeats)] if upgrade.repeats else []
    more = effects(voice, upgrade.effects) + effects(replace(voice, target=tr(ITSELF)), upgrade.after, tr(THEN))
    return Line(tr("improves {abilities}", abilities=names), (*map(Line, texts), *more))


def at_level(name: str, level: int) -> str:
    return tr("rank::{name} at level {level}", name=name, level=level)


def skills(book: Book, levels: dict[str, int]) -> str:
    names = ((book.name("skills", id), level) for id, level in levels.items())
    return listed(at_level(name, level) if level > 1 else name for name, level in names)


def _condition(book: Book, extra: Extra) -> str:
    steps = {0: later("at {scale} {start}"), 1: later("at {scale} {start} and each level after")}
    step = steps.get(extra.every, later("at {scale} {start} and every {every} levels after"))
    clauses = said(
        (extra.skills, tr("if::with {skills}", skills=skills(book, extra.skills))),
        (extra.faction, tr("for a {faction} hero", faction=faction(extra.faction))),
        (True, tr(_BATTLES[extra.battle])),
        (True, tr(_LANDS[extra.land])),
        (extra.start or extra.every, tr(step, scale=tr(_SCALES[extra.scale]), start=extra.start, every=extra.every)),
    )
    return joined(clauses) or tr("if::always")
