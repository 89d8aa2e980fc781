"""One sentence for each effect."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch

from oldensim.content.describing.words.amounts import ACTION, CAST, COUNTER, amount, lasting
from oldensim.content.describing.words.areas import area
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import (
    CHARGE,
    CREATURE,
    HEX,
    HP,
    LAYER,
    ROUND,
    counted,
    joined,
    listed,
    percent,
    quoted,
    said,
    uncounted,
)
from oldensim.content.describing.words.tags import tag
from oldensim.content.describing.words.targets import many
from oldensim.content.describing.words.voice import EACH_TARGET, ITSELF, TARGET, Voice
from oldensim.content.schema import effects as do
from oldensim.content.schema.stats import UNLIMITED
from oldensim.speech import later, tr

MANA = later("unit::mana")
THEN = later("when::then ")
_ON = {
    "user": ITSELF,
    "friends": later("whom::each other friendly stack"),
    "hero": later("whom::its hero"),
    "enemy_hero": later("whom::the enemy hero"),
    "second_pick": later("whom::the second target"),
}
_DAMAGE = {
    "normal": later("unit::physical damage"),
    "magic": later("unit::magic damage"),
    "pure": later("unit::pure damage"),
}
_RESOURCES = {
    "focus": later("unit::Focus"),
    "mana": MANA,
    "casts": CAST,
    "actions": ACTION,
    "counters": COUNTER,
}


def effects(voice: Voice, some: Iterable[do.Effect], when: str = "") -> list[Line]:
    lines = []
    for effect in some:
        line = _told(effect, voice if effect.on == "recipient" else replace(voice, target=tr(_ON[effect.on])))
        only = tr("for {pieces} only, ", pieces=many(voice.book, effect.only)) if effect.only else ""
        lines.append(replace(line, text=when + only + line.text))
    return lines


def hexes(voice: Voice, pattern: str, centre: str) -> str:
    row = voice.book.row(("patterns", pattern))
    return area(row, centre) if row else tr("an area that cannot be read")


@singledispatch
def _told(effect: do.Effect, voice: Voice) -> Line:
    raise TypeError(f"no words for {effect}")


def _noted(text: str, *notes: tuple[object, str]) -> str:
    return joined([text, *said(*notes)])


def _loss(value: do.Amount) -> do.Amount | None:
    """The size of an amount that takes away."""
    takes = value.base < 0 and value.per_power <= 0 and not value.per_attribute
    return replace(value, base=-value.base, per_power=-value.per_power) if takes else None


def _status(voice: Voice, id: str) -> str:
    return quoted(voice.book.title(("statuses", id))) or tr("nameless::a status")


def _statuses(voice: Voice, word: str) -> str:
    if ("statuses", word) in voice.book:
        return quoted(voice.book.title(("statuses", word))) or tr("the status {id}", id=word)
    return tr("tagged::{tag} statuses", tag=tag(voice.book, word)) if word else tr("this status")


@_told.register
def _(effect: do.Damage, voice: Voice) -> Line:
    kind = _DAMAGE[effect.kind]
    if effect.amount:
        size = amount(voice, effect.amount, kind)
    else:
        size = tr("its damage") if effect.share == 1 else tr("{share} of its damage", share=percent(effect.share))
        if effect.kind != "normal":
            size = tr("damage::{size} as {kind}", size=size, kind=uncounted(kind))
    if effect.high:
        size = tr("damage::between {low} and {high}", low=size, high=amount(voice, effect.high, ""))
    deals = later("deals {damage}") if voice.aims_at(TARGET, EACH_TARGET) else later("deals {damage} to {whom}")
    return Line(
        _noted(
            tr(deals, damage=size, whom=voice.target),
            (not effect.earns_focus, tr("which earns the victim no Focus")),
            (effect.exact, tr("whatever the modifiers")),
            (effect.bare, tr("untouched by luck and damage bonuses")),
        )
    )


@_told.register
def _(effect: do.Heal, voice: Voice) -> Line:
    return Line(
        _noted(
            tr("heals {whom} for {amount}", whom=voice.target, amount=amount(voice, effect.amount, HP)),
            (effect.revives, tr("reviving the dead")),
            (effect.overflows, tr("adding temporary creatures")),
            (effect.most_temporary, tr("up to {share} of the others", share=percent(effect.most_temporary))),
        )
    )


@_told.register
def _(effect: do.Give, voice: Voice) -> Line:
    status, rounds = _status(voice, effect.status), lasting(voice, effect.rounds)
    text = tr("gives {whom} {status} {lasting}", whom=voice.target, status=status, lasting=rounds)
    return Line(
        _noted(text, (effect.charges, _with(counted(effect.charges, CHARGE)))), about=("statuses", effect.status)
    )


def _with(size: str) -> str:
    return tr("having::with {size}", size=size)


@_told.register
def _(effect: do.Dispel, voice: Voice) -> Line:
    removes = later("removes {statuses} from {whom}") if effect.tag else later("removes {statuses}")
    text = tr(removes, statuses=_statuses(voice, effect.tag), whom=voice.target)
    return Line(_noted(text, (effect.forced, tr("even if undispellable"))))


@_told.register
def _(effect: do.Prolong, voice: Voice) -> Line:
    which, loss = _statuses(voice, effect.tag), _loss(effect.rounds)
    if effect.tag:
        which = tr("held::{statuses} on {whom}", statuses=which, whom=voice.target)
    if loss and loss.base >= UNLIMITED:
        return Line(tr("ends {statuses}", statuses=which))
    text = later("shortens {statuses} by {rounds}") if loss else later("prolongs {statuses} by {rounds}")
    return Line(tr(text, statuses=which, rounds=amount(voice, loss or effect.rounds, ROUND)))


@_told.register
def _(effect: do.Tick, voice: Voice) -> Line:
    text = later("makes {statuses} on {whom} run their whole course at once")
    return Line(tr(text, statuses=_statuses(voice, effect.tag), whom=voice.target))


@_told.register
def _(effect: do.Copy, voice: Voice) -> Line:
    texts = {
        "share": later("copies its {statuses} to {whom}"),
        "mimic": later("copies the {statuses} just gained to {whom}"),
        "steal": later("steals {statuses} from {whom}"),
    }
    return Line(tr(texts[effect.how], statuses=_statuses(voice, effect.tag), whom=voice.target))


@_told.register
def _(effect: do.Destroy, voice: Voice) -> Line:
    count = amount(voice, effect.count, CREATURE) if effect.count else _every(CREATURE)
    texts = {
        "piece": later("destroys {whom}"),
        "summon": later("destroys {whom} if summoned"),
        "creatures": later("kills {count} of {whom} outright"),
        "temporary": later("removes the temporary creatures of {whom}"),
        "lifetime": later("ends the lifetime of {whom}"),
    }
    return Line(tr(texts[effect.what], count=count, whom=voice.target))


def _every(unit: str) -> str:
    return tr("all::every {unit}", unit=uncounted(unit))


@_told.register
def _(effect: do.Gain, voice: Voice) -> Line:
    loss, unit, whom = _loss(effect.amount), _RESOURCES[effect.what], voice.target
    gain = _every(unit) if loss and loss.base >= UNLIMITED else amount(voice, loss or effect.amount, unit)
    if effect.what in ("focus", "mana", "casts") and not voice.aims_at(_ON["hero"], _ON["enemy_hero"]):
        whom = tr("whom::its side") if voice.aims_at(ITSELF) else tr("the side of {whom}", whom=whom)
    text = later("takes {gain} from {whom}") if loss else later("gives {whom} {gain}")
    return Line(
        _noted(
            tr(text, whom=whom, gain=gain),
            (effect.what == "casts", tr("to cast this round")),
            (effect.steals, tr("stolen from the other side")),
        )
    )


@_told.register
def _(effect: do.Cooldown, voice: Voice) -> Line:
    which = tr("cooling::all spells") if effect.how == "hasten" else tr("cooling::all abilities")
    if effect.abilities:
        which = listed(quoted(voice.book.name("abilities", id)) for id in effect.abilities)
    if not voice.aims_at(ITSELF):
        which = tr("cooling::{abilities} of {whom}", abilities=which, whom=voice.target)
    texts = {
        "start": later("puts {abilities} on cooldown"),
        "clear": later("takes {abilities} off cooldown"),
        "hasten": later("takes a round off the cooldown of {abilities}"),
        "recharge": later("gives a use back to {abilities}"),
    }
    chance = tr("with a chance of {chance}", chance=amount(voice, effect.chance, "%")) if effect.chance else ""
    return Line(joined([tr(texts[effect.how], abilities=which), chance]))


@_told.register
def _(effect: do.Provoke, voice: Voice) -> Line:
    return Line(tr("makes {whom} attack the nearest stack at once, friend or enemy", whom=voice.target))


@_told.register
def _(effect: do.Move, voice: Voice) -> Line:
    texts = {
        "pull": later("pulls {whom} a hex towards the centre"),
        "push": later("pushes {whom} a hex away from the centre"),
        "scatter": later("sends {whom} to a random hex within its reach"),
        "teleport": later("teleports the first target to the second"),
        "swap": later("swaps the two targets"),
    }
    unless = tr("unless within {hexes} of it", hexes=counted(effect.beyond, HEX))
    return Line(_noted(tr(texts[effect.how], whom=voice.target), (effect.beyond, unless)))


@_told.register
def _(effect: do.Summon, voice: Voice) -> Line:
    text = tr("summons a copy of the target")
    if effect.reborn:
        text = tr("brings back the stack that left it")
    elif effect.creature:
        text = tr("summons a stack of {creature}", creature=voice.book.name("creatures", effect.creature))
    hp = tr("sum:: plus ").join(amount(voice, each, HP) for each in effect.hp)
    count = amount(voice, effect.count, CREATURE) if effect.count else ""
    text = _noted(
        text,
        (hp, _with(hp)),
        (count, tr("summons::at most {count}", count=count) if hp else _with(count)),
        (effect.for_enemy, tr("summons::for the enemy")),
        (effect.permanent, tr("as a permanent stack")),
    )
    if effect.status is None:
        return Line(text)
    status, rounds = _status(voice, effect.status), lasting(voice, effect.rounds)
    comes = tr("it comes with {status} {lasting}", status=status, lasting=rounds)
    layers = tr("status::in {layers}", layers=amount(voice, effect.layers, LAYER)) if effect.layers else ""
    return Line(text, (Line(joined([comes, layers]), about=("statuses", effect.status)),))


@_told.register
def _(effect: do.Place, voice: Voice) -> Line:
    key = ("objects", effect.object)
    row = voice.book.row(key)
    what = quoted(voice.book.title(key)) or tr("nameless::a trap" if row and row.trap else "nameless::an object")
    text, where = later("places {object} {lasting}"), ""
    if effect.area:
        text = later("places {object} on {hexes}, where free, {lasting}")
        where = hexes(voice, effect.area, tr(TARGET))
    return Line(tr(text, object=what, hexes=where, lasting=lasting(voice, effect.rounds)), about=key)
