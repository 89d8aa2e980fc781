"""A row of any table, with the statuses, objects and abilities that it mentions described where it first does."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import singledispatch

from oldensim.content.describing.book import PARTS, Book, kind_of
from oldensim.content.describing.words import battlefields, heroes
from oldensim.content.describing.words.abilities import STRIKES, ability_lines, costs
from oldensim.content.describing.words.areas import area, offsets
from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.modifiers import modifier_lines, trigger_line
from oldensim.content.describing.words.passives import NOTHING, ability_mention, passive_lines
from oldensim.content.describing.words.phrases import counted, number, percent, said
from oldensim.content.describing.words.stats import added, stat_name, value_of
from oldensim.content.describing.words.tags import counts_as, faction, school, tags
from oldensim.content.describing.words.voice import ANY_POWER, HERO_POWER, STACK_POWER, TOWN_POWER, Voice
from oldensim.content.packs import Key
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.battlefields import Arena, Defence, Difficulty, Site, Terrain, Town
from oldensim.content.schema.definitions import Creature, FieldObject, Spell, Status
from oldensim.content.schema.heroes import ArtifactSet, NamedHero, Ranked, Subclass, Week
from oldensim.content.schema.passives import Passive
from oldensim.content.schema.selection import Pattern
from oldensim.content.schema.stats import DEFAULTS

_MAX_DEPTH = 8  # a pack may chain its statuses without end
_PASSIVE = "passive"
_POWERS = {"creatures": STACK_POWER, "defences": TOWN_POWER}
_STACKING = {
    "rounds": "",
    "layers": "stacks",
    "both": "stacks and adds its rounds",
    "separate": "each copy runs by itself",
    "none": "giving it again changes nothing",
}
_ON_CORPSE = {"ends": "", "pauses": "pauses on a corpse", "runs": "stays on a corpse"}
_OBJECTS = {
    "object": "anybody can attack it",
    "structure": "only siege weapons harm it",
    "scenery": "nothing can harm it",
}


def describe(book: Book, key: Key) -> list[Line]:
    """Nothing for a row that is too faulty to read."""
    if (row := book.row(key)) is None:
        return []
    voice = Voice(book, _POWERS.get(key[0], ANY_POWER if key[0] in PARTS else HERO_POWER))
    return _expanded(voice, _told(row, voice) or [NOTHING], {key}, 0)


def passives_pooled(lines: list[Line]) -> list[Line]:
    """For comparing, as it makes no difference which of a creature's passives holds a trait."""
    own = [line for line in lines if line.label == _PASSIVE or line.label.endswith(f"({_PASSIVE})")]
    pool = Line("", tuple(part for line in own for part in line.parts), _PASSIVE)
    return [*(line for line in lines if line not in own), pool]


def _expanded(voice: Voice, lines: Iterable[Line], seen: set[Key], depth: int) -> list[Line]:
    done = []
    for line in lines:
        parts, key = list(line.parts), line.about
        if key is not None and (row := voice.book.row(key)) is None:
            parts.append(Line(f"this {kind_of(key[0])} cannot be read"))
        elif key is not None and key in seen:
            parts += [] if voice.book.title(key) else [Line("as above")]
        elif key is not None and depth >= _MAX_DEPTH:
            parts.append(Line(f"see the {kind_of(key[0])} {key[1]}"))
        elif key is not None:
            seen.add(key)
            if isinstance(row, Ability):
                line, parts = replace(line, text=", ".join(costs(row))), ability_lines(voice, row)
            else:
                parts += _told(row, voice)
        inner = _expanded(voice, parts, set(seen) if line.level else seen, depth + (key is not None))
        done.append(replace(line, parts=tuple(inner), subject=voice.book.title(key) if key else ""))
    return done


@singledispatch
def _told(row: object, voice: Voice) -> list[Line]:
    raise TypeError(f"no words for {row}")


def _levels(levels: Iterable[list[Line]]) -> list[Line]:
    return [Line("", tuple(lines or [NOTHING]), f"level {at}", level=at) for at, lines in enumerate(levels, 1)]


def _parts(voice: Voice, table: str, ids: Iterable[str], tell: Callable[[Key], list[Line]]) -> list[Line]:
    keys = [(table, id) for id in ids]
    return [line for key in keys for line in (tell(key) if voice.book.row(key) else [Line(label=key[1], about=key)])]


def _passives(voice: Voice, ids: Iterable[str], label: str) -> list[Line]:
    def tell(key: Key) -> list[Line]:
        name = voice.book.title(key)
        return [Line("", tuple(passive_lines(voice, voice.book.row(key))), f"{name} ({label})" if name else label)]

    return _parts(voice, "passives", ids, tell)


def _stats(stats: dict[str, float]) -> list[Line]:
    """Those of a creature's card always, and the others where it has them."""
    values = DEFAULTS | stats
    low, high = number(values["min_damage"]), number(values["max_damage"])
    card = {stat_name(stat): number(values[stat]) for stat in ("hp", "attack", "defence")}
    card["damage"] = low if low == high else f"{low}-{high}"
    card |= {stat: number(values[stat]) for stat in ("initiative", "speed")}
    shown = {"hp", "attack", "defence", "min_damage", "max_damage", "initiative", "speed"}
    for mood in ("luck", "morale"):
        card[mood] = f"{number(values[mood])} ({number(values[f'min_{mood}'])} to {number(values[f'max_{mood}'])})"
        shown |= {mood, f"min_{mood}", f"max_{mood}"}
    rest = [
        f"{stat_name(stat)} {value_of(stat, value)}" if DEFAULTS[stat] else added(stat, value)
        for stat, value in values.items()
        if stat not in shown and value != DEFAULTS[stat]
    ]
    return terse("stats", [*(f"{name} {value}" for name, value in card.items()), *rest])


@_told.register
def _(row: Creature, voice: Voice) -> list[Line]:
    book = voice.book

    def strike(key: Key, role: str) -> list[Line]:
        blow: Ability = book.row(key)
        parts = [*map(Line, costs(blow)), *ability_lines(voice, blow, own_attack=True)]
        kind = STRIKES.get(blow.delivery, blow.delivery).replace("attack", role)
        return [Line("", tuple(parts or [Line("deals its damage")]), kind)]

    about = said(
        (True, f"tier {row.tier}"),
        (row.faction, faction(row.faction)),
        (row.tags, f"counts as {tags(book, row.tags, 'and')}"),
        (row.gold, f"{row.gold} gold"),
        (row.terrain, f"native to {row.terrain}"),
        (not row.leaves_corpse, "leaves no corpse"),
        (not row.counters, "never counters"),
    )
    return [
        *terse("", about),
        *_stats(row.stats),
        *_parts(voice, "abilities", row.attacks, lambda key: strike(key, "attack")),
        *_parts(voice, "abilities", row.counters, lambda key: strike(key, "counter")),
        *(ability_mention(book, id) for id in row.abilities),
        *_passives(voice, row.passives, _PASSIVE),
        *_passives(replace(voice, power=HERO_POWER), row.hero_passives, "for its hero"),
    ]


@_told.register
def _(row: Ability, voice: Voice) -> list[Line]:
    return terse("cost", costs(row)) + ability_lines(voice, row)


@_told.register
def _(row: Spell, voice: Voice) -> list[Line]:
    cooldown = row.tier + 1 if row.cooldown is None else row.cooldown
    rest = f"cooldown {counted(cooldown, 'round')}" if cooldown else "no cooldown"
    about = [f"tier {row.tier}", f"{school(row.school)} spell", rest]
    return terse("", about) + _levels(_told(level, voice) for level in row.levels)


@_told.register
def _(row: Status, voice: Voice) -> list[Line]:
    notes = said(
        (row.sign != "neutral", row.sign),
        (_STACKING[row.stacking], _STACKING[row.stacking]),
        (row.clock == "next_round", "counts its rounds from the next one"),
        (row.max_rounds, f"lasts at most {counted(row.max_rounds, 'round')}"),
        (row.fixed_rounds, "nothing changes its length"),
        (_ON_CORPSE[row.on_corpse], _ON_CORPSE[row.on_corpse]),
        (not row.survives_revival, "ends on revival"),
        (row.ends_with_provider, "ends when its giver dies"),
        (not row.dispellable, "cannot be dispelled"),
        (not row.copyable, "cannot be copied"),
        (row.hidden, "hidden"),
        (row.quiet, "gaining it sets nothing off"),
        (row.ignores_giver, "does not react to what gave it"),
    )
    return [
        *(line for modifier in row.modifiers for line in modifier_lines(voice.book, modifier)),
        *(trigger_line(voice, trigger) for trigger in row.triggers),
        *terse("status", notes + counts_as(voice.book, row.tags)),
    ]


@_told.register
def _(row: FieldObject, voice: Voice) -> list[Line]:
    trap = row.trap
    durability = f"durability {number(row.stats.get('hp', DEFAULTS['hp']))}"
    durability += f" ({number(row.hp_per_power, '+')} per {voice.power})" if row.hp_per_power else ""
    notes = said(
        (not trap, _OBJECTS[row.kind]),
        (not trap and row.kind != "scenery", durability),
        (row.hero_hp, "its hero's bonuses add durability"),
        (row.covers != ((0, 0),), f"covers the hexes at {offsets(row.covers)}"),
        (row.doors, f"its side walks through those at {offsets(row.doors)}"),
        (row.gate, "is a gate"),
    )
    notes += [added(stat, value) for stat, value in row.stats.items() if stat != "hp"]
    notes += counts_as(voice.book, row.tags)
    lines = terse("object", notes) + _passives(voice, row.passives, _PASSIVE)
    lines += [Line(label="salvo", about=("abilities", id)) for id in row.salvos]
    if trap:
        traits = said(
            (trap.charges, f"has {counted(trap.charges, 'charge')}"),
            (trap.hidden, "hidden from the enemy"),
            (trap.stops, "stops the walk"),
            (trap.spares_destination, "not sprung by a move that ends on it"),
            (trap.sends_back, "sends the stack back to where its move began"),
        )
        sprung = ability_lines(voice, replace(trap.ability, aim="subject"), subject="the stack")
        lines.append(Line("when stepped on", (*sprung, *map(Line, traits))))
    return lines


@_told.register
def _(row: Pattern, voice: Voice) -> list[Line]:
    return [Line(area(row, "the target"))]


@_told.register
def _(row: Passive, voice: Voice) -> list[Line]:
    return passive_lines(voice, row)


@_told.register
def _(row: Ranked, voice: Voice) -> list[Line]:
    top = max(row.top_level, len(row.levels))
    about = terse("", said((row.faction, faction(row.faction)), (True, counted(top, "level"))))
    return about + _levels(passive_lines(voice, level) for level in row.levels)


@_told.register
def _(row: ArtifactSet, voice: Voice) -> list[Line]:
    lines = terse("pieces", (voice.book.name("artifacts", id) for id in row.artifacts))
    for bonus in row.bonuses:
        granted = passive_lines(voice, bonus.passive) or [NOTHING]
        lines.append(Line("", tuple(granted), f"with {counted(bonus.pieces, 'piece')}"))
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
    guards = said((row.guards, f"{percent(row.guards, '+')} creatures in the guards of map objects"))
    return [*map(Line, guards), *([Line("for each hero", tuple(granted))] if granted else [])]


@_told.register
def _(row: Arena, voice: Voice) -> list[Line]:
    return battlefields.arena(row)


@_told.register
def _(row: Terrain, voice: Voice) -> list[Line]:
    return [Line(f"the home of {faction(row.faction) or 'no faction'}")]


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
    works = [Line(book.name("objects", id), (), f"slot {slot}", ("objects", id)) for slot, id in row.works.items()]
    militia = said((row.militia, f"the town's militia joins on slot {row.militia}"))
    return [*works, *map(Line, militia), *_passives(voice, row.passives, "for the defenders")]
