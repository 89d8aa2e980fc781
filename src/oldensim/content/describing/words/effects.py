"""One sentence for each effect."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch

from oldensim.content.describing.words.amounts import amount, lasting
from oldensim.content.describing.words.areas import area
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.phrases import a, counted, listed, percent, said
from oldensim.content.describing.words.tags import tag
from oldensim.content.describing.words.targets import many
from oldensim.content.describing.words.voice import Voice
from oldensim.content.schema import effects as do
from oldensim.content.schema.stats import UNLIMITED

_ON = {
    "user": "itself",
    "friends": "each other friendly stack",
    "hero": "its hero",
    "enemy_hero": "the enemy hero",
    "second_pick": "the second target",
}
_DAMAGE = {"normal": "physical", "magic": "magic", "pure": "pure"}
_RESOURCES = {"focus": "Focus", "mana": "mana", "casts": "spell", "actions": "action", "counters": "counterattack"}


def effects(voice: Voice, some: Iterable[do.Effect], when: str = "") -> list[Line]:
    lines = []
    for effect in some:
        line = _told(effect, voice if effect.on == "recipient" else replace(voice, target=_ON[effect.on]))
        only = f"for {many(voice.book, effect.only)} only, " if effect.only else ""
        lines.append(replace(line, text=when + only + line.text))
    return lines


def hexes(voice: Voice, pattern: str, centre: str) -> str:
    row = voice.book.row(("patterns", pattern))
    return area(row, centre) if row else "an area that cannot be read"


@singledispatch
def _told(effect: do.Effect, voice: Voice) -> Line:
    raise TypeError(f"no words for {effect}")


def _noted(text: str, *notes: tuple[object, str]) -> str:
    return ", ".join([text, *said(*notes)])


def _loss(value: do.Amount) -> do.Amount | None:
    """The size of an amount that takes away."""
    takes = value.base < 0 and value.per_power <= 0 and not value.per_attribute
    return replace(value, base=-value.base, per_power=-value.per_power) if takes else None


def _status(voice: Voice, id: str) -> str:
    return voice.book.title(("statuses", id)) or "a status"


def _statuses(voice: Voice, word: str) -> str:
    if ("statuses", word) in voice.book:
        return voice.book.title(("statuses", word)) or f"the status {word}"
    return f"{tag(voice.book, word)} statuses" if word else "this status"


@_told.register
def _(effect: do.Damage, voice: Voice) -> Line:
    kind = f"{_DAMAGE[effect.kind]} damage"
    if effect.amount:
        size = amount(voice, effect.amount, kind)
    else:
        size = "its damage" if effect.share == 1 else f"{percent(effect.share)} of its damage"
        size += "" if effect.kind == "normal" else f" as {kind}"
    size = f"between {size} and {amount(voice, effect.high, '')}" if effect.high else size
    return Line(
        _noted(
            f"deals {size}" + ("" if voice.target in ("the target", "each target") else f" to {voice.target}"),
            (not effect.earns_focus, "which earns the victim no Focus"),
            (effect.exact, "whatever the modifiers"),
            (effect.bare, "untouched by luck and damage bonuses"),
        )
    )


@_told.register
def _(effect: do.Heal, voice: Voice) -> Line:
    text = f"heals {voice.target} for {amount(voice, effect.amount, 'HP')}"
    cap = (effect.most_temporary, f"up to {percent(effect.most_temporary)} of the others")
    return Line(
        _noted(text, (effect.revives, "reviving the dead"), (effect.overflows, "adding temporary creatures"), cap)
    )


@_told.register
def _(effect: do.Give, voice: Voice) -> Line:
    text = f"gives {voice.target} {_status(voice, effect.status)} {lasting(voice, effect.rounds)}"
    charges = (effect.charges, f"with {counted(effect.charges, 'charge')}")
    return Line(_noted(text, charges), about=("statuses", effect.status))


@_told.register
def _(effect: do.Dispel, voice: Voice) -> Line:
    text = f"removes {_statuses(voice, effect.tag)}" + (f" from {voice.target}" if effect.tag else "")
    return Line(_noted(text, (effect.forced, "even if undispellable")))


@_told.register
def _(effect: do.Prolong, voice: Voice) -> Line:
    which, loss = _statuses(voice, effect.tag) + (f" on {voice.target}" if effect.tag else ""), _loss(effect.rounds)
    if loss and loss.base >= UNLIMITED:
        return Line(f"ends {which}")
    return Line(f"{'shortens' if loss else 'prolongs'} {which} by {amount(voice, loss or effect.rounds, 'round')}")


@_told.register
def _(effect: do.Tick, voice: Voice) -> Line:
    return Line(f"makes {_statuses(voice, effect.tag)} on {voice.target} run their whole course at once")


@_told.register
def _(effect: do.Copy, voice: Voice) -> Line:
    which, target = _statuses(voice, effect.tag), voice.target
    texts = {
        "share": f"copies its {which} to {target}",
        "mimic": f"copies the {which} just gained to {target}",
        "steal": f"steals {which} from {target}",
    }
    return Line(texts[effect.how])


@_told.register
def _(effect: do.Destroy, voice: Voice) -> Line:
    count, target = amount(voice, effect.count, "creature") if effect.count else "every creature", voice.target
    texts = {
        "piece": f"destroys {target}",
        "summon": f"destroys {target} if summoned",
        "creatures": f"kills {count} of {target} outright",
        "temporary": f"removes the temporary creatures of {target}",
        "lifetime": f"ends the lifetime of {target}",
    }
    return Line(texts[effect.what])


@_told.register
def _(effect: do.Gain, voice: Voice) -> Line:
    loss, unit = _loss(effect.amount), _RESOURCES[effect.what]
    gain = f"every {unit}" if loss and loss.base >= UNLIMITED else amount(voice, loss or effect.amount, unit)
    pooled = effect.what in ("focus", "mana", "casts") and not voice.target.endswith("hero")
    whom = ("its side" if voice.target == "itself" else f"the side of {voice.target}") if pooled else voice.target
    text = f"takes {gain} from {whom}" if loss else f"gives {whom} {gain}"
    return Line(
        _noted(text, (effect.what == "casts", "to cast this round"), (effect.steals, "stolen from the other side"))
    )


@_told.register
def _(effect: do.Cooldown, voice: Voice) -> Line:
    named = listed(voice.book.name("abilities", id) for id in effect.abilities) if effect.abilities else ""
    which = named or ("all spells" if effect.how == "hasten" else "all abilities")
    which += "" if voice.target == "itself" else f" of {voice.target}"
    texts = {
        "start": f"puts {which} on cooldown",
        "clear": f"takes {which} off cooldown",
        "hasten": f"takes a round off the cooldown of {which}",
        "recharge": f"gives a use back to {which}",
    }
    chance = f", with a chance of {amount(voice, effect.chance, '%')}" if effect.chance else ""
    return Line(texts[effect.how] + chance)


@_told.register
def _(effect: do.Provoke, voice: Voice) -> Line:
    return Line(f"makes {voice.target} attack the nearest stack at once, friend or enemy")


@_told.register
def _(effect: do.Move, voice: Voice) -> Line:
    texts = {
        "pull": f"pulls {voice.target} a hex towards the centre",
        "push": f"pushes {voice.target} a hex away from the centre",
        "scatter": f"sends {voice.target} to a random hex within its reach",
        "teleport": "teleports the first target to the second",
        "swap": "swaps the two targets",
    }
    return Line(_noted(texts[effect.how], (effect.beyond, f"unless within {counted(effect.beyond, 'hex')} of it")))


@_told.register
def _(effect: do.Summon, voice: Voice) -> Line:
    what = f"a stack of {voice.book.name('creatures', effect.creature)}" if effect.creature else "a copy of the target"
    sizes = said((effect.hp, "with " + " plus ".join(amount(voice, each, "HP") for each in effect.hp)))
    if effect.count:
        sizes.append(f"{'at most' if effect.hp else 'with'} {amount(voice, effect.count, 'creature')}")
    text = ", ".join(["brings back the stack that left it" if effect.reborn else f"summons {what}", *sizes])
    text = _noted(text, (effect.for_enemy, "for the enemy"), (effect.permanent, "as a permanent stack"))
    if effect.status is None:
        return Line(text)
    status = f"it comes with {_status(voice, effect.status)} {lasting(voice, effect.rounds)}"
    status += f", in {amount(voice, effect.layers, 'layer')}" if effect.layers else ""
    return Line(text, (Line(status, about=("statuses", effect.status)),))


@_told.register
def _(effect: do.Place, voice: Voice) -> Line:
    key = ("objects", effect.object)
    row = voice.book.row(key)
    what = voice.book.title(key) or a("trap" if row and row.trap else "object")
    where = f" on {hexes(voice, effect.area, 'the target')}, where free," if effect.area else ""
    return Line(f"places {what}{where} {lasting(voice, effect.rounds)}", about=key)
