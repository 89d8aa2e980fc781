"""Modifiers, which hold, and triggers, which fire."""

from dataclasses import replace

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.abilities import ability_lines
from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.phrases import (
    joined,
    listed,
    of_one_subject,
    percent,
    qualified,
    said,
    within,
)
from oldensim.content.describing.words.stats import FLAGS, added, changed, fixed, stat_name
from oldensim.content.describing.words.tags import SPARES, piece_tag, tag, tags
from oldensim.content.describing.words.targets import each, many, one
from oldensim.content.describing.words.voice import ITSELF, Voice
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.effects import Give
from oldensim.content.schema.modifiers import Immunity, Modifier, Per, Trigger
from oldensim.content.schema.selection import Who
from oldensim.speech import later, tr

# Each follows "when".
MOMENTS = {
    "battle_start": later("when::the battle begins"),
    "summoned": later("when::{who} is summoned or reborn"),
    "round_start": later("when::a round begins"),
    "turn_start": later("when::{who} begins its turn"),
    "wait": later("when::{who} waits"),
    "resume": later("when::{who} comes back from waiting"),
    "skip": later("when::{who} skips its turn"),
    "moved": later("when::{who} has moved"),
    "only_moved": later("when::{who} has moved and done nothing else"),
    "acted": later("when::{who} has attacked or used an ability"),
    "casting": later("when::{who} begins to cast a spell"),
    "cast": later("when::{who} has cast a spell"),
    "spent_focus": later("when::{who} spends Focus"),
    "spent_charge": later("when::{who} spends a Focus charge"),
    "damaged": later("when::{who} takes damage"),
    "died": later("when::{who} dies"),
    "gained_status": later("when::{who} gains a status"),
    "lucky": later("when::{who} has good luck"),
    "morale": later("when::{who} gains an action from morale"),
    "expired": later("when::this runs out"),
    "dispelled": later("when::this is dispelled"),
}
# Where the holder is the one who did it.
_DEEDS = {"damaged": later("when::it damages {who}"), "died": later("when::it kills {who}")}
_OWNERS = {"self": later("own::its"), "hero": later("own::its hero's")}
_EFFECTS = {
    "heal": later("immune::healing"),
    "dispel": later("immune::dispelling"),
    "provoke": later("immune::going berserk"),
    "destroy_creatures": later("immune::outright kills"),
    "destroy_summon": later("immune::the banishing of summons"),
}


def modifier_lines(book: Book, modifier: Modifier) -> list[Line]:
    stats = [added(stat, value) for stat, value in modifier.add.items()]
    stats += [changed(stat_name(stat), percent(share, "+")) for stat, share in modifier.percent.items()]
    stats += [fixed(stat, value) for stat, value in modifier.override.items()]
    rest = _changes(book, modifier)
    heads = []
    if to := modifier.to:
        heads.append(_near((one if to.kinds == ("hero",) else many)(book, to), modifier.radius))
    if modifier.per:
        heads.append(_per(book, modifier.per))
    if modifier.group:
        rest.append(tr("only the strongest such aura counts (rank {rank})", rank=modifier.strength))
    if heads:
        return [Line(joined(heads), tuple(map(Line, stats + rest)), terse=True)]
    return terse("", stats) + list(map(Line, rest))


def _near(pieces: str, radius: int) -> str:
    return qualified(pieces, said((radius, within(radius))))


def _changes(book: Book, modifier: Modifier) -> list[str]:
    texts = [
        tr(
            "gains {share} of {owner} {source} as {stat}"
            if change.share > 0
            else "loses {share} of {owner} {source} as {stat}",
            share=percent(abs(change.share)),
            owner=tr(_OWNERS[change.of]),
            source=stat_name(change.source),
            stat=stat_name(change.target),
        )
        for change in modifier.convert
    ]
    texts += [tr(FLAGS[flag]) for flag in modifier.flags]
    for verb, shares, damage in (
        ("dealt", modifier.dealt, later("{kinds} damage dealt")),
        ("taken", modifier.taken, later("{kinds} damage taken")),
    ):
        for share in dict.fromkeys(shares.values()):
            kinds = [word for word in shares if shares[word] == share and word != "all"]
            texts += said(
                (shares.get("all") == share, added(verb, share)),
                (kinds, changed(tr(damage, kinds=tags(book, kinds, "and")), percent(share, "+"))),
            )
    texts += [
        changed(tr("damage to {kind} targets", kind=piece_tag(book, word)), percent(by, "+"))
        for word, by in modifier.against.items()
    ]
    texts += [
        tr("ignores {share} of resistance to {kind} damage", share=percent(by), kind=tag(book, word))
        for word, by in modifier.pierce.items()
    ]
    return texts + _immunities(book, modifier.immune or Immunity())


def _immunities(book: Book, immune: Immunity) -> list[str]:
    natures = [word for word in immune.abilities if word.startswith(SPARES)]
    abilities = [word for word in immune.abilities if word not in (*natures, "ability")]
    effects = (
        tr(_EFFECTS[do]) if do in _EFFECTS else tr("immune::{kind} effects", kind=tag(book, do))
        for do in immune.effects
    )
    return said(
        (natures, tr("its creature type is {types}", types=tags(book, natures, "and"))),
        ("ability" in immune.abilities, tr("immune to all abilities")),
        (abilities, tr("immune to {kinds} abilities", kinds=tags(book, abilities, "and"))),
        (immune.statuses, tr("immune to {kinds} statuses", kinds=tags(book, immune.statuses, "and"))),
        (immune.damage, tr("immune to {kinds} damage", kinds=tags(book, immune.damage, "and"))),
        (immune.effects, tr("immune to {effects}", effects=listed(effects))),
    )


def _per(book: Book, per: Per) -> str:
    who = per.who
    texts = {
        "stacks": tr("for each {piece} {within}", piece=each(book, who), within=within(per.radius)),
        "kinds": tr("for each other kind of creature among the {pieces}", pieces=many(book, who)),
        "any": tr("if the battle began with {piece}", piece=one(book, who)),
    }
    return texts[per.count]


def _lent(trigger: Trigger) -> str:
    """The status, if all that the trigger does is to give it to stacks for good as they arrive."""
    then = trigger.then
    give = then.effects[0] if len(then.effects) == 1 else None
    if not isinstance(give, Give) or trigger.subject.side == "self":
        return ""
    plain = Ability(tags=then.tags, aim="subject", hits=then.hits, effects=(Give(status=give.status),))
    fits = trigger == Trigger(on=("battle_start", "summoned"), subject=trigger.subject, then=plain)
    return give.status if fits and then.hits in (None, Who(), trigger.subject) else ""


def trigger_line(voice: Voice, trigger: Trigger) -> Line:
    book, own = voice.book, trigger.subject.side == "self"
    if lent := _lent(trigger):
        has = tr("each {piece}, summoned or not, has", piece=each(book, trigger.subject))
        return Line(has, about=("statuses", lent))
    subject = _near(one(book, trigger.subject).replace(tr(ITSELF), tr("subject::it"), 1), trigger.radius)
    its_doing = trigger.other == Who(side="self") and set(trigger.on) <= _DEEDS.keys()
    moments = [tr((_DEEDS if its_doing else MOMENTS)[on], who=subject) for on in trigger.on]
    other = one(book, trigger.other) if trigger.other and not its_doing else ""
    clauses = said(
        (trigger.tags, tr("when::({tags} only)", tags=tags(book, trigger.tags))),
        (other, tr("when::because of {piece}", piece=other)),
        (trigger.own_turn, tr("when::on its own turn")),
        (trigger.once_a_round, tr("when::(once a round)")),
    )
    event = tr("the spell's mana cost" if {"casting", "cast"} & set(trigger.on) else "event::that damage")
    parts = ability_lines(replace(voice, event=event), trigger.then, subject=tr(ITSELF) if own else "")
    parts += map(Line, said((trigger.cause == "reflect", tr("counts as reflected damage"))))
    when = tr("when::when {moments}", moments=listed(of_one_subject(subject, moments), "or"))
    return Line(joined([when, *clauses], " "), tuple(parts))
