"""A row of any table, with the statuses, objects and abilities that it mentions described where it first does."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import singledispatch

from oldensim.content.describing.book import PARTS, Book, kind_name
from oldensim.content.describing.words import battlefields, cards, heroes
from oldensim.content.describing.words.abilities import STRIKES, ability_lines, cooling, costs
from oldensim.content.describing.words.areas import area
from oldensim.content.describing.words.lines import Line, roll, terse
from oldensim.content.describing.words.modifiers import modifier_lines, trigger_line
from oldensim.content.describing.words.passives import ability_mention, nothing, passive_lines
from oldensim.content.describing.words.phrases import (
    CHARGE,
    LEVEL,
    at_levels,
    counted,
    joined,
    noted,
    percent,
    said,
)
from oldensim.content.describing.words.tags import classed, faction, school, terrain
from oldensim.content.describing.words.terms import term
from oldensim.content.describing.words.voice import (
    ANY_POWER,
    HERO_POWER,
    STACK_POWER,
    TARGET,
    TOWN_POWER,
    Voice,
)
from oldensim.content.packs import Key
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.battlefields import Arena, Defence, Difficulty, Site, Terrain, Town
from oldensim.content.schema.definitions import Creature, FieldObject, Spell, Status
from oldensim.content.schema.heroes import ArtifactSet, NamedHero, Ranked, Subclass, Week
from oldensim.content.schema.passives import Passive
from oldensim.content.schema.selection import Pattern
from oldensim.speech import later, tr

_MAX_DEPTH = 8  # a pack may chain its statuses without end
_PASSIVE = later("label::passive")
_POWERS = {"creatures": STACK_POWER, "defences": TOWN_POWER}
_COUNTERS = {
    "melee": later("strike::melee counter"),
    "reach": later("strike::Long Reach counter"),
    "shot": later("strike::ranged counter"),
}


def describe(book: Book, key: Key) -> list[Line]:
    """Nothing for a row that is too faulty to read."""
    if (row := book.row(key)) is None:
        return []
    voice = Voice(book, _POWERS.get(key[0], ANY_POWER if key[0] in PARTS else HERO_POWER))
    return _expanded(voice, _told(row, voice) or [nothing()], {key}, 0)


def passives_pooled(lines: list[Line]) -> list[Line]:
    """For comparing, as it makes no difference which of a creature's passives holds a trait."""
    passive = tr(_PASSIVE)
    own = [line for line in lines if line.label == passive or line.label.endswith(noted("", passive))]
    pool = Line("", tuple(part for line in own for part in line.parts), passive)
    return [*(line for line in lines if line not in own), pool]


def _expanded(voice: Voice, lines: Iterable[Line], seen: set[Key], depth: int) -> list[Line]:
    done = []
    for line in lines:
        parts, key = list(line.parts), line.about
        if key is not None and (row := voice.book.row(key)) is None:
            parts.append(Line(tr("this {kind} cannot be read", kind=kind_name(key[0]))))
        elif key is not None and key in seen:
            parts += [] if voice.book.title(key) else [Line(tr("told::as above"))]
        elif key is not None and depth >= _MAX_DEPTH:
            parts.append(Line(tr("see the {kind} {id}", kind=kind_name(key[0]), id=key[1])))
        elif key is not None:
            seen.add(key)
            if isinstance(row, Ability):
                line, parts = replace(line, text=joined(costs(row))), ability_lines(voice, row)
            else:
                parts += _told(row, voice)
        inner = _expanded(voice, parts, set(seen) if line.level else seen, depth + (key is not None))
        done.append(replace(line, parts=tuple(inner), subject=voice.book.title(key) if key else ""))
    return done


@singledispatch
def _told(row: object, voice: Voice) -> list[Line]:
    raise TypeError(f"no words for {row}")


def _levels(levels: Iterable[list[Line]]) -> list[Line]:
    return [Line("", tuple(lines or [nothing()]), at_levels([at]), level=at) for at, lines in enumerate(levels, 1)]


def _parts(voice: Voice, table: str, ids: Iterable[str], tell: Callable[[Key], list[Line]]) -> list[Line]:
    keys = [(table, id) for id in ids]
    return [line for key in keys for line in (tell(key) if voice.book.row(key) else [Line(label=key[1], about=key)])]


def _passives(voice: Voice, ids: Iterable[str], label: str) -> list[Line]:
    def tell(key: Key) -> list[Line]:
        name = voice.book.title(key)
        return [
            Line("", tuple(passive_lines(voice, voice.book.row(key))), noted(name, tr(label)) if name else tr(label))
        ]

    return _parts(voice, "passives", ids, tell)


@_told.register
def _(row: Creature, voice: Voice) -> list[Line]:
    book = voice.book

    def strike(key: Key, kinds: dict[str, str]) -> list[Line]:
        blow: Ability = book.row(key)
        parts = [*map(Line, costs(blow)), *ability_lines(voice, blow, own_attack=True)]
        kind = term(kinds, blow.delivery)
        return [Line("", tuple(parts or [Line(tr("deals its damage"))]), kind)]

    about = said(
        (True, tr("rank::tier {tier}", tier=row.tier)),
        (row.faction, faction(row.faction)),
        (row.tags, classed(book, row.tags)),
        (row.gold, tr("cost::{gold} gold", gold=row.gold)),
        (row.terrain, tr("native to {terrain}", terrain=terrain(row.terrain))),
        (not row.leaves_corpse, tr("leaves no corpse")),
        (not row.counters, tr("never counters")),
    )
    return [
        *terse("", about),
        *cards.stats(row.stats),
        *_parts(voice, "abilities", row.attacks, lambda key: strike(key, STRIKES)),
        *_parts(voice, "abilities", row.counters, lambda key: strike(key, _COUNTERS)),
        *(ability_mention(book, id) for id in row.abilities),
        *_passives(voice, row.passives, _PASSIVE),
        *_passives(replace(voice, power=HERO_POWER), row.hero_passives, later("for its hero")),
    ]


@_told.register
def _(row: Ability, voice: Voice) -> list[Line]:
    return terse(tr("label::cost"), costs(row)) + ability_lines(voice, row)


@_told.register
def _(row: Spell, voice: Voice) -> list[Line]:
    cooldown = row.tier + 1 if row.cooldown is None else row.cooldown
    about = [
        tr("rank::tier {tier}", tier=row.tier),
        tr("school::{school} spell", school=school(row.school)),
        cooling(cooldown),
    ]
    return terse("", about) + _levels(_told(level, voice) for level in row.levels)


@_told.register
def _(row: Status, voice: Voice) -> list[Line]:
    return [
        *(line for modifier in row.modifiers for line in modifier_lines(voice.book, modifier)),
        *(trigger_line(voice, trigger) for trigger in row.triggers),
        *cards.status(voice, row),
    ]


@_told.register
def _(row: FieldObject, voice: Voice) -> list[Line]:
    trap = row.trap
    lines = cards.field_object(voice, row) + _passives(voice, row.passives, _PASSIVE)
    lines += [Line(label=tr("label::salvo"), about=("abilities", id)) for id in row.salvos]
    if trap:
        traits = said(
            (trap.charges, tr("trap::has {charges}", charges=counted(trap.charges, CHARGE))),
            (trap.hidden, tr("trap::hidden from the enemy")),
            (trap.stops, tr("stops the walk")),
            (trap.spares_destination, tr("not sprung by a move that ends on it")),
            (trap.sends_back, tr("sends the stack back to where its move began")),
        )
        sprung = ability_lines(voice, replace(trap.ability, aim="subject"), subject=tr("whom::the stack"))
        lines.append(Line(tr("when stepped on"), (*sprung, *map(Line, traits))))
    return lines


@_told.register
def _(row: Pattern, voice: Voice) -> list[Line]:
    return [Line(area(row, tr(TARGET)))]


@_told.register
def _(row: Passive, voice: Voice) -> list[Line]:
    return passive_lines(voice, row)


@_told.register
def _(row: Ranked, voice: Voice) -> list[Line]:
    top = max(row.top_level, len(row.levels))
    about = terse(
        "", said((row.faction, faction(row.faction)), (True, tr("top::{levels}", levels=counted(top, LEVEL))))
    )
    return about + _levels(passive_lines(voice, level) for level in row.levels)


@_told.register
def _(row: ArtifactSet, voice: Voice) -> list[Line]:
    lines = roll(tr("label::pieces"), (voice.book.name("artifacts", id) for id in row.artifacts))
    for bonus in row.bonuses:
        granted = passive_lines(voice, bonus.passive) or [nothing()]
        lines.append(
            Line("", tuple(granted), tr("set::with {pieces}", pieces=counted(bonus.pieces, later("unit::piece"))))
        )
    return lines


@_told.register
def _(row: Subclass, voice: Voice) -> list[Line]:
    return heroes.subclass(voice, row)


@_told.register
def _(row: NamedHero, voice: Voice) -> list[Line]:
    return heroes.hero(voice, row)


@_told.register
def _(row: Week, voice: Voice) -> list[Line]:
    granted = passive_lines(voice, row.passive)
    more = tr("{share} creatures in the guards of map objects", share=percent(row.guards, "+"))
    guards = said((row.guards, more))
    return [*map(Line, guards), *([Line(tr("for each hero"), tuple(granted))] if granted else [])]


@_told.register
def _(row: Arena, voice: Voice) -> list[Line]:
    return battlefields.arena(row)


@_told.register
def _(row: Terrain, voice: Voice) -> list[Line]:
    return [
        Line(tr("the home of {faction}", faction=faction(row.faction)) if row.faction else tr("the home of no faction"))
    ]


@_told.register
def _(row: Site, voice: Voice) -> list[Line]:
    return battlefields.site(voice.book, row)


@_told.register
def _(row: Difficulty, voice: Voice) -> list[Line]:
    return battlefields.difficulty(row)


@_told.register
def _(row: Town, voice: Voice) -> list[Line]:
    return battlefields.town(voice.book, row)


@_told.register
def _(row: Defence, voice: Voice) -> list[Line]:
    book = voice.book
    works = [
        Line(book.name("objects", id), (), tr("label::slot {slot}", slot=slot), ("objects", id))
        for slot, id in row.works.items()
    ]
    militia = said((row.militia, tr("the town's militia joins on slot {slot}", slot=row.militia)))
    return [*works, *map(Line, militia), *_passives(voice, row.passives, later("for the defenders"))]
