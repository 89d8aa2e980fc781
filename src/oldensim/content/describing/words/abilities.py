"""Attacks, abilities, spell levels, and what traps and triggers do."""

import re
from dataclasses import replace

from oldensim.content.describing.words.areas import is_single
from oldensim.content.describing.words.effects import MANA, THEN, effects, hexes
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import (
    FOCUS_CHARGE,
    HEX,
    ROUND,
    counted,
    joined,
    percent,
    qualified,
    said,
)
from oldensim.content.describing.words.tags import SPARES, counts_as, tags
from oldensim.content.describing.words.targets import each, many, picked
from oldensim.content.describing.words.voice import EACH_TARGET, ITSELF, TARGET, Voice
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.effects import Damage
from oldensim.content.schema.selection import Who
from oldensim.speech import later, tr
from oldensim.speech.joining import series

STRIKES = {
    "melee": later("strike::melee attack"),
    "reach": later("strike::Long Reach attack"),
    "shot": later("strike::ranged attack"),
}
_DELIVERIES = {
    "cast": later("aim::targets {picks}"),
    "move": later("aim::moves to {picks}"),
    "jump": later("aim::jumps to {picks}"),
}
_TIME = later("unit::time")
_USUAL_TARGET = Ability(delivery="melee").choices
_SUBJECTS = {"self": ITSELF, "subject": later("whom::that stack"), "other": later("whom::the attacker")}
# Tags that repeat what the other words say.
_OBVIOUS = re.compile(r"(\w+_)?ability(_\w+)?|(basic|counter)_attack")
_DAMAGE_TAGS = {"normal": "normal_damage", "magic": "magic_damage", "pure": "absolute_damage"}
_STRIKE_TAGS = {"melee": "melee_attack", "reach": "range_attack", "shot": "shoot_attack"}


def costs(ability: Ability) -> list[str]:
    return said(
        (ability.mana, f"{ability.mana} {tr(MANA)}"),
        (ability.focus, counted(ability.focus, FOCUS_CHARGE)),
        (ability.spends_all_focus, tr("cost::spends all Focus")),
        (ability.cooldown, cooling(ability.cooldown)),
        (ability.uses, tr("cost::{uses} a battle", uses=counted(ability.uses, later("unit::use")))),
        (ability.free, tr("cost::does not end the turn")),
        (ability.style, tr("counts as a basic attack")),
        (ability.never_disabled, tr("works through silence")),
    )


def cooling(rounds: int) -> str:
    return tr("cost::cooldown {rounds}", rounds=counted(rounds, ROUND)) if rounds else tr("cost::no cooldown")


def ability_lines(voice: Voice, ability: Ability, *, own_attack: bool = False, subject: str = "") -> list[Line]:
    """All but its costs. A creature's `own_attack` says only how it differs from a plain blow."""
    aim, target = _aim(voice, ability, own_attack, subject)
    user, voice = replace(voice, target=tr(ITSELF)), replace(voice, target=target)
    plain = own_attack and ability.effects == (Damage(),)
    return [
        *map(Line, aim),
        *effects(user, ability.before, tr("when::first ") if ability.effects else ""),
        *effects(voice, () if plain else ability.effects),
        *effects(user, ability.after, tr(THEN)),
        *map(Line, _notes(voice, ability)),
    ]


def _aim(voice: Voice, ability: Ability, own_attack: bool, subject: str) -> tuple[list[str], str]:
    """Whom it is aimed at and whom it reaches, and what to call each of those."""
    book, choices, who = voice.book, ability.choices, ability.recipients
    if not choices and ability.aim in ("all", "town"):
        everyone = later("affects all {pieces}")
        if ability.aim == "town":
            everyone = later("affects all {pieces} among the town's defences and behind them")
        return [tr(everyone, pieces=many(book, who))], tr(EACH_TARGET)
    centre = tr(TARGET) if choices else subject if subject and ability.aim == "subject" else tr(_SUBJECTS[ability.aim])
    aim = _delivery(voice, ability, own_attack) if choices else []
    pattern = book.row(("patterns", ability.area)) if ability.area else None
    if ability.area and not (pattern and is_single(pattern)):
        shape = hexes(voice, ability.area, tr("centre::that hex") if choices and choices[0].what != "piece" else centre)
        reached = later("affects {pieces} in an area: {shape}")
        if who.side in ("any", "other"):
            reached = later("affects {pieces}, friend or enemy, in an area: {shape}")
        return [*aim, tr(reached, pieces=many(book, who), shape=shape)], tr(EACH_TARGET)
    if not choices and who.kinds == ("corpse",) and who.side != "self":
        return aim, tr("any {corpse} under {centre}", corpse=each(book, who), centre=centre)
    if ability.wave and ability.hits and who.side != "self" and who != (choices[0].who if choices else Who()):
        aim.append(tr("affects only {pieces}", pieces=many(book, who)))
    return aim, centre


def _delivery(voice: Voice, ability: Ability, own_attack: bool) -> list[str]:
    choices = ability.choices
    picks = tr("picks::, then ").join(picked(voice.book, pick, second=at > 0) for at, pick in enumerate(choices))
    picks = qualified(picks, said((ability.travels and not choices[0].range, tr("within its speed"))))
    if ability.up_to > 1:
        picks = tr("{picks}, up to {count} different ones", picks=picks, count=ability.up_to)
    if not ability.strikes:
        return [tr(_DELIVERIES[ability.delivery], picks=picks)]
    strike = tr(STRIKES[ability.delivery])
    if choices != _USUAL_TARGET or ability.up_to > 1:
        return [tr("aim::{strike} on {picks}", strike=strike, picks=picks)]
    return [] if own_attack else [strike]


def _notes(voice: Voice, ability: Ability) -> list[str]:
    notes = []
    if chain := ability.chain:
        jumps = tr(
            "jumps on {times} to a random new target within {hexes}",
            times=counted(chain.jumps, _TIME),
            hexes=counted(chain.range, HEX),
        )
        fading = tr("each time at {share} of the last damage", share=percent(chain.factor))
        notes.append(joined([jumps, *said((chain.factor != 1, fading))]))
    if ability.repeats:
        notes.append(repeated(ability.repeats))
    if falloff := ability.falloff:
        share, most = percent(falloff.per_hex, "+"), percent(falloff.per_hex * falloff.steps, "+")
        fading = later("{share} damage per hex beyond {range}, up to {most}")
        notes.append(tr(fading, share=share, range=falloff.after, most=most))
    implied = {_STRIKE_TAGS.get(ability.delivery)}
    implied |= {_DAMAGE_TAGS[effect.kind] for effect in ability.effects if isinstance(effect, Damage)}
    spared = [word for word in ability.tags if word.startswith(SPARES)]
    rest = [word for word in ability.tags if word not in (*implied, *spared) and not _OBVIOUS.fullmatch(word)]
    rest = [word for word in rest if ("spells", word.removesuffix("_damage")) not in voice.book]
    notes += said(
        (ability.luck == "each", tr("luck is rolled for each target")),
        (ability.luck == "never" and ability.damage, tr("never lucky or unlucky")),
        (not ability.provokes, tr("note::draws no counter")),
        (ability.returns, tr("returns to its hex")),
        (spared, tr("does not affect {types} creatures", types=tags(voice.book, spared))),
    )
    return notes + counts_as(voice.book, rest)


def repeated(factors: tuple[float, ...]) -> str:
    shares = [percent(factor) for factor in factors]
    times = counted(len(factors), _TIME)
    if len(set(shares)) == 1:
        return tr("hits {times}, each at {share} damage", times=times, share=shares[0])
    return tr("hits {times}, at {shares} damage", times=times, shares=series(shares))
