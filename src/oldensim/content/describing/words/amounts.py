"""Amounts, with what they scale by."""

from oldensim.content.describing.words.phrases import (
    CREATURE,
    HP,
    LAYER,
    ROUND,
    counted,
    joined,
    noted,
    number,
    percent,
    plural,
    said,
    uncounted,
)
from oldensim.content.describing.words.targets import many
from oldensim.content.describing.words.voice import EACH_TARGET, ITSELF, STACK_POWER, Voice
from oldensim.content.schema.effects import Amount
from oldensim.speech import later, tr

# An amount is a share of one of these,
SHARES_OF = {
    "creature_hp": later("the HP of one of {its} creatures"),
    "start_hp": later("{its} starting HP"),
    "full_hp": later("{its} creatures' full HP"),
    "current_hp": later("{its} current HP"),
    "lost_hp": later("{its} lost HP"),
    "army_hp": later("the starting HP of {army}"),
    "dealt": later("the damage dealt, by vampirism"),
    "harm": later("the damage dealt"),
    "event": later("basis::{event}"),
    "stored": later("the damage stored"),
}
# or it counts once for each of these.
TIMES = {
    "one": "",
    "tier": later(" for each of {its} tiers"),
    "focus_charges": later(" for each Focus charge of {its} side"),
    "morale": later(" for each point of the user's morale"),
    "recipients": later(" for each one affected"),
    "focus_spent": later(" for each Focus charge spent"),
}
CAST = later("unit::spell")
ACTION = later("unit::action")
COUNTER = later("unit::counterattack")
_COUNTABLE = (ROUND, CREATURE, LAYER, CAST, ACTION, COUNTER)


def amount(voice: Voice, value: Amount, unit: str) -> str:
    """Such as "30 magic damage (+8 per Spell Power)". The unit is marked with `later`, or is "%" for a chance."""
    is_share = value.of in SHARES_OF
    figure = percent if is_share or unit == "%" else number
    rates = [
        (value.per_power, _power(voice, value.step, unit)),
        (value.per_attribute, tr("unit::point of the hero's attributes")),
    ]
    (first, per), *rest = [term for term in [(value.base, ""), *rates] if term[0]] or [(0, "")]
    notes = [rate_per(figure(rate, "+"), each) for rate, each in rest] + said(
        (value.per_level, tr("{share} per hero level after the first", share=percent(value.per_level, "+"))),
        (value.heroic, tr("more with bonuses to Heroic Strike")),
    )
    size = figure(first)
    if not is_share and unit not in ("", "%"):
        size = counted(first, unit) if unit in _COUNTABLE else f"{size} {tr(unit)}"
    size = tr("size::{size} per {unit}", size=size, unit=per) if per else size
    size, basis = noted(size, joined(notes)), _basis(voice, value)
    if not is_share:
        return size + basis
    if unit in ("", "%", HP):
        return tr("share::{share} of {basis}", share=size, basis=basis)
    noun = plural(uncounted(unit)) if unit in _COUNTABLE else uncounted(unit)
    return tr("{unit} equal to {share} of {basis}", unit=noun, share=size, basis=basis)


def rate_per(rate: str, unit: str) -> str:
    return tr("rate::{rate} per {unit}", rate=rate, unit=unit)


def _power(voice: Voice, step: int, unit: str) -> str:
    power = later("unit::creature of its own") if unit == voice.power else voice.power
    if step == 1:
        return tr(power)
    if unit == voice.power:
        return tr("{count} creatures of its own", count=step)
    return counted(step, power) if power == STACK_POWER else f"{step} {tr(power)}"


def _basis(voice: Voice, value: Amount) -> str:
    its = tr("owner::{owner}'s", owner=voice.target)
    if voice.aims_at(ITSELF, EACH_TARGET):
        its = tr("own::its") if voice.aims_at(ITSELF) else tr("owner::its")
    army = tr("the army's {stacks}", stacks=many(voice.book, value.among)) if value.among else tr("basis::the army")
    return tr((SHARES_OF | TIMES)[value.of], its=its, army=army, event=voice.event)


def lasting(voice: Voice, rounds: Amount | None) -> str:
    if rounds is None:
        return tr("lasting::for the rest of the battle")
    return tr("lasting::for {rounds}", rounds=amount(voice, rounds, ROUND))
