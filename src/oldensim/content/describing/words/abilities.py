"""Attacks, abilities, spell levels, and what traps and triggers do."""

import re
from dataclasses import replace

from oldensim.content.describing.words.areas import is_single
from oldensim.content.describing.words.effects import effects, hexes
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import counted, percent, said
from oldensim.content.describing.words.tags import SPARES, counts_as, tags
from oldensim.content.describing.words.targets import each, many, picked
from oldensim.content.describing.words.voice import Voice
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.effects import Damage
from oldensim.content.schema.selection import Who

STRIKES = {"melee": "melee attack", "reach": "Long Reach attack", "shot": "ranged attack"}
_DELIVERIES = {"cast": "targets", "move": "moves to", "jump": "jumps to"}
_USUAL_TARGET = Ability(delivery="melee").choices
_SUBJECTS = {"self": "itself", "subject": "that stack", "other": "the attacker"}
# Tags that repeat what the other words say.
_OBVIOUS = re.compile(r"(\w+_)?ability(_\w+)?|(basic|counter)_attack")
_DAMAGE_TAGS = {"normal": "normal_damage", "magic": "magic_damage", "pure": "absolute_damage"}
_STRIKE_TAGS = {"melee": "melee_attack", "reach": "range_attack", "shot": "shoot_attack"}


def costs(ability: Ability) -> list[str]:
    return said(
        (ability.mana, f"{ability.mana} mana"),
        (ability.focus, counted(ability.focus, "Focus charge")),
        (ability.spends_all_focus, "spends all Focus"),
        (ability.cooldown, f"cooldown {counted(ability.cooldown, 'round')}"),
        (ability.uses, f"{counted(ability.uses, 'use')} a battle"),
        (ability.free, "does not end the turn"),
        (ability.style, "counts as a basic attack"),
        (ability.never_disabled, "works through silence"),
    )


def ability_lines(voice: Voice, ability: Ability, *, own_attack: bool = False, subject: str = "") -> list[Line]:
    """All but its costs. A creature's `own_attack` says only how it differs from a plain blow."""
    aim, target = _aim(voice, ability, own_attack, subject)
    user, voice = replace(voice, target="itself"), replace(voice, target=target)
    plain = own_attack and ability.effects == (Damage(),)
    return [
        *map(Line, aim),
        *effects(user, ability.before, "first " if ability.effects else ""),
        *effects(voice, () if plain else ability.effects),
        *effects(user, ability.after, "then "),
        *map(Line, _notes(voice, ability)),
    ]


def _aim(voice: Voice, ability: Ability, own_attack: bool, subject: str) -> tuple[list[str], str]:
    """Whom it is aimed at and whom it reaches, and what to call each of those."""
    book, choices, who = voice.book, ability.choices, ability.recipients
    if not choices and ability.aim in ("all", "town"):
        where = " among the town's defences and behind them" if ability.aim == "town" else ""
        return [f"affects all {many(book, who)}{where}"], "each target"
    aim = []
    centre = "the target" if choices else (_SUBJECTS | ({"subject": subject} if subject else {}))[ability.aim]
    if choices:
        picks = ", then ".join(picked(book, pick, second=at > 0) for at, pick in enumerate(choices))
        picks += " within its speed" if ability.travels and not choices[0].range else ""
        picks += f", up to {ability.up_to} different ones" if ability.up_to > 1 else ""
        if not ability.strikes:
            aim.append(f"{_DELIVERIES[ability.delivery]} {picks}")
        elif choices != _USUAL_TARGET or ability.up_to > 1:
            aim.append(f"{STRIKES[ability.delivery]} on {picks}")
        elif not own_attack:
            aim.append(STRIKES[ability.delivery])
    pattern = book.row(("patterns", ability.area)) if ability.area else None
    if ability.area and not (pattern and is_single(pattern)):
        reached = many(book, who) + (", friend or enemy," if who.side in ("any", "other") else "")
        shape = hexes(voice, ability.area, "that hex" if choices and choices[0].what != "piece" else centre)
        return [*aim, f"affects {reached} in an area: {shape}"], "each target"
    if not choices and who.kinds == ("corpse",) and who.side != "self":
        return aim, f"any {each(book, who)} under {centre}"
    if ability.wave and ability.hits and who.side != "self" and who != (choices[0].who if choices else Who()):
        aim.append(f"affects only {many(book, who)}")
    return aim, centre


def _notes(voice: Voice, ability: Ability) -> list[str]:
    notes = []
    if chain := ability.chain:
        factor = "" if chain.factor == 1 else f", each time at {percent(chain.factor)} of the last damage"
        reach = counted(chain.range, "hex")
        notes.append(f"jumps on {counted(chain.jumps, 'time')} to a random new target within {reach}{factor}")
    if ability.repeats:
        notes.append(repeated(ability.repeats))
    if falloff := ability.falloff:
        notes.append(
            f"{percent(falloff.per_hex, '+')} damage per hex beyond {falloff.after}, "
            f"up to {percent(falloff.per_hex * falloff.steps, '+')}"
        )
    implied = {_STRIKE_TAGS.get(ability.delivery)}
    implied |= {_DAMAGE_TAGS[effect.kind] for effect in ability.effects if isinstance(effect, Damage)}
    spared = [word for word in ability.tags if word.startswith(SPARES)]
    rest = [word for word in ability.tags if word not in (*implied, *spared) and not _OBVIOUS.fullmatch(word)]
    rest = [word for word in rest if ("spells", word.removesuffix("_damage")) not in voice.book]
    notes += said(
        (ability.luck == "each", "luck is rolled for each target"),
        (ability.luck == "never" and ability.damage, "never lucky or unlucky"),
        (not ability.provokes, "draws no counter"),
        (ability.returns, "returns to its hex"),
        (spared, f"does not affect {tags(voice.book, spared)} creatures"),
    )
    return notes + counts_as(voice.book, rest)


def repeated(factors: tuple[float, ...]) -> str:
    shares = [percent(factor) for factor in factors]
    sizes = f"each at {shares[0]}" if len(set(shares)) == 1 else f"at {', '.join(shares)}"
    return f"hits {counted(len(factors), 'time')}, {sizes} damage"
