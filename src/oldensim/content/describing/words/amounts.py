"""Amounts, with what they scale by."""

from oldensim.content.describing.words.phrases import counted, number, percent, plural, said
from oldensim.content.describing.words.targets import many
from oldensim.content.describing.words.voice import STACK_POWER, Voice
from oldensim.content.schema.effects import Amount

# An amount is a share of one of these,
SHARES_OF = {
    "creature_hp": "the HP of one of {its} creatures",
    "start_hp": "{its} starting HP",
    "full_hp": "{its} creatures' full HP",
    "current_hp": "{its} current HP",
    "lost_hp": "{its} lost HP",
    "army_hp": "the starting HP of {army}",
    "dealt": "the damage dealt, by vampirism",
    "harm": "the damage dealt",
    "event": "{event}",
    "stored": "the damage stored",
}
# or it counts once for each of these.
TIMES = {
    "one": "",
    "tier": " for each of {its} tiers",
    "focus_charges": " for each Focus charge of {its} side",
    "morale": " for each point of the user's morale",
    "recipients": " for each one affected",
    "focus_spent": " for each Focus charge spent",
}
_COUNTABLE = ("round", "creature", "layer", "spell", "action", "counterattack")


def amount(voice: Voice, value: Amount, unit: str) -> str:
    """Such as "30 magic damage (+8 per Spell Power)". The unit "%" is for a chance."""
    is_share = value.of in SHARES_OF
    figure = percent if is_share or unit == "%" else number
    power = voice.power if value.step == 1 else f"{value.step} {voice.power}{'s' * (voice.power == STACK_POWER)}"
    power += " of its own" if unit == voice.power else ""
    rates = [(value.per_power, f" per {power}"), (value.per_attribute, " per point of the hero's attributes")]
    (first, per), *rest = [term for term in [(value.base, ""), *rates] if term[0]] or [(0, "")]
    notes = [figure(rate, "+") + each for rate, each in rest] + said(
        (value.per_level, f"{percent(value.per_level, '+')} per hero level after the first"),
        (value.heroic, "more with bonuses to Heroic Strike"),
    )
    tail = per + (f" ({', '.join(notes)})" if notes else "")
    its = "its" if voice.target in ("itself", "each target") else f"{voice.target}'s"
    army = f"the army's {many(voice.book, value.among)}" if value.among else "the army"
    basis = (SHARES_OF | TIMES)[value.of].format(its=its, army=army, event=voice.event)
    if is_share:
        whole = f"{figure(first)}{tail} of {basis}"
        return whole if unit in ("", "%", "HP") else f"{plural(unit) if unit in _COUNTABLE else unit} equal to {whole}"
    head = counted(first, unit) if unit in _COUNTABLE else f"{figure(first)} {unit.strip('%')}".strip()
    return head + tail + basis


def lasting(voice: Voice, rounds: Amount | None) -> str:
    return "for the rest of the battle" if rounds is None else f"for {amount(voice, rounds, 'round')}"
