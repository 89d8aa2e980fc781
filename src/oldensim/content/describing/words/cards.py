"""The plain facts of a creature, a status or an object, each on one line."""

from oldensim.content.describing.book import kind_name
from oldensim.content.describing.words.amounts import rate_per
from oldensim.content.describing.words.areas import offsets
from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.phrases import (
    ROUND,
    counted,
    noted,
    number,
    said,
)
from oldensim.content.describing.words.stats import added, stat_name, value_of
from oldensim.content.describing.words.tags import counts_as, tag
from oldensim.content.describing.words.voice import (
    Voice,
)
from oldensim.content.schema.definitions import FieldObject, Status
from oldensim.content.schema.stats import DEFAULTS
from oldensim.speech import later, tr

_STACKING = {
    "rounds": "",
    "layers": later("stacking::stacks"),
    "both": later("stacks and adds its rounds"),
    "separate": later("each copy runs by itself"),
    "none": later("giving it again changes nothing"),
}
_ON_CORPSE = {"ends": "", "pauses": later("pauses on a corpse"), "runs": later("stays on a corpse")}
_OBJECTS = {
    "object": later("anybody can attack it"),
    "structure": later("only siege weapons harm it"),
    "scenery": later("nothing can harm it"),
}


def stats(own: dict[str, float]) -> list[Line]:
    """Those of a creature's card always, and the others where it has them."""
    values = DEFAULTS | own
    low, high = number(values["min_damage"]), number(values["max_damage"])
    card = {stat_name(stat): number(values[stat]) for stat in ("hp", "attack", "defence")}
    card[tr("stat::damage")] = low if low == high else f"{low}-{high}"
    card |= {stat_name(stat): number(values[stat]) for stat in ("initiative", "speed")}
    shown = {"hp", "attack", "defence", "min_damage", "max_damage", "initiative", "speed"}
    for mood in ("luck", "morale"):
        limits = tr("limits::{low} to {high}", low=number(values[f"min_{mood}"]), high=number(values[f"max_{mood}"]))
        card[stat_name(mood)] = noted(number(values[mood]), limits)
        shown |= {mood, f"min_{mood}", f"max_{mood}"}
    rest = [
        f"{stat_name(stat)} {value_of(stat, value)}" if DEFAULTS[stat] else added(stat, value)
        for stat, value in values.items()
        if stat not in shown and value != DEFAULTS[stat]
    ]
    return terse(tr("label::stats"), [*(f"{name} {value}" for name, value in card.items()), *rest])


def status(voice: Voice, row: Status) -> list[Line]:
    notes = said(
        (row.sign != "neutral", tag(voice.book, row.sign)),
        (_STACKING[row.stacking], tr(_STACKING[row.stacking])),
        (row.clock == "next_round", tr("counts its rounds from the next one")),
        (row.max_rounds, tr("lasts at most {rounds}", rounds=counted(row.max_rounds, ROUND))),
        (row.fixed_rounds, tr("nothing changes its length")),
        (_ON_CORPSE[row.on_corpse], tr(_ON_CORPSE[row.on_corpse])),
        (not row.survives_revival, tr("ends on revival")),
        (row.ends_with_provider, tr("ends when its giver dies")),
        (not row.dispellable, tr("status::cannot be dispelled")),
        (not row.copyable, tr("status::cannot be copied")),
        (row.hidden, tr("status::hidden")),
        (row.quiet, tr("gaining it sets nothing off")),
        (row.ignores_giver, tr("does not react to what gave it")),
    )
    return terse(tr("label::status"), notes + counts_as(voice.book, row.tags))


def field_object(voice: Voice, row: FieldObject) -> list[Line]:
    trap = row.trap
    durability = tr("object::durability {hp}", hp=number(row.stats.get("hp", DEFAULTS["hp"])))
    durability = noted(durability, rate_per(number(row.hp_per_power, "+"), tr(voice.power)) if row.hp_per_power else "")
    notes = said(
        (not trap, tr(_OBJECTS[row.kind])),
        (not trap and row.kind != "scenery", durability),
        (row.hero_hp, tr("its hero's bonuses add durability")),
        (row.covers != ((0, 0),), tr("covers the hexes at {offsets}", offsets=offsets(row.covers))),
        (row.doors, tr("its side walks through those at {offsets}", offsets=offsets(row.doors))),
        (row.gate, tr("is a gate")),
    )
    notes += [added(stat, value) for stat, value in row.stats.items() if stat != "hp"]
    notes += counts_as(voice.book, row.tags)
    return terse(kind_name("objects"), notes)
