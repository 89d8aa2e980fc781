"""Modifiers, which hold, and triggers, which fire."""

from dataclasses import replace

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.abilities import ability_lines
from oldensim.content.describing.words.lines import Line, terse
from oldensim.content.describing.words.phrases import counted, listed, percent, said
from oldensim.content.describing.words.stats import FLAGS, added, fixed, stat_name
from oldensim.content.describing.words.tags import SPARES, piece_tag, tag, tags
from oldensim.content.describing.words.targets import each, many, one
from oldensim.content.describing.words.voice import Voice
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.effects import Give
from oldensim.content.schema.modifiers import Immunity, Modifier, Per, Trigger
from oldensim.content.schema.selection import Who

# Each follows "when", with its subject at the braces.
MOMENTS = {
    "battle_start": "the battle begins",
    "summoned": "{} is summoned or reborn",
    "round_start": "a round begins",
    "turn_start": "{} begins its turn",
    "wait": "{} waits",
    "resume": "{} comes back from waiting",
    "skip": "{} skips its turn",
    "moved": "{} has moved",
    "only_moved": "{} has moved and done nothing else",
    "acted": "{} has attacked or used an ability",
    "casting": "{} begins to cast a spell",
    "cast": "{} has cast a spell",
    "spent_focus": "{} spends Focus",
    "spent_charge": "{} spends a Focus charge",
    "damaged": "{} takes damage",
    "died": "{} dies",
    "gained_status": "{} gains a status",
    "lucky": "{} has good luck",
    "morale": "{} gains an action from morale",
    "expired": "this runs out",
    "dispelled": "this is dispelled",
}
_DEEDS = {"damaged": "it damages {}", "died": "it kills {}"}  # where the holder is the one who did it
_OWNERS = {"self": "its", "hero": "its hero's"}
_EFFECTS = {
    "heal": "healing",
    "dispel": "dispelling",
    "provoke": "going berserk",
    "destroy_creatures": "outright kills",
    "destroy_summon": "the banishing of summons",
}


def modifier_lines(book: Book, modifier: Modifier) -> list[Line]:
    stats = [added(stat, value) for stat, value in modifier.add.items()]
    stats += [f"{percent(share, '+')} {stat_name(stat)}" for stat, share in modifier.percent.items()]
    stats += [fixed(stat, value) for stat, value in modifier.override.items()]
    rest = _changes(book, modifier)
    heads = []
    if to := modifier.to:
        reach = f" within {counted(modifier.radius, 'hex')}" if modifier.radius else ""
        heads.append((one if to.kinds == ("hero",) else many)(book, to) + reach)
    if modifier.per:
        heads.append(_per(book, modifier.per))
    if modifier.group:
        rest.append(f"only the strongest such aura counts (rank {modifier.strength})")
    if heads:
        return [Line(", ".join(heads), tuple(map(Line, stats + rest)), terse=True)]
    return terse("", stats) + list(map(Line, rest))


def _changes(book: Book, modifier: Modifier) -> list[str]:
    texts = [
        f"{'gains' if change.share > 0 else 'loses'} {percent(abs(change.share))} of {_OWNERS[change.of]} "
        f"{stat_name(change.source)} as {stat_name(change.target)}"
        for change in modifier.convert
    ]
    texts += [FLAGS[flag] for flag in modifier.flags]
    for verb, shares in (("dealt", modifier.dealt), ("taken", modifier.taken)):
        for share in dict.fromkeys(shares.values()):
            kinds = [word for word in shares if shares[word] == share and word != "all"]
            texts += said(
                (shares.get("all") == share, added(verb, share)),
                (kinds, f"{percent(share, '+')} {tags(book, kinds, 'and')} damage {verb}"),
            )
    texts += [f"{percent(by, '+')} damage to {piece_tag(book, word)} targets" for word, by in modifier.against.items()]
    texts += [
        f"ignores {percent(by)} of resistance to {tag(book, word)} damage" for word, by in modifier.pierce.items()
    ]
    return texts + _immunities(book, modifier.immune or Immunity())


def _immunities(book: Book, immune: Immunity) -> list[str]:
    natures = [word for word in immune.abilities if word.startswith(SPARES)]
    abilities = [word for word in immune.abilities if word not in (*natures, "ability")]
    return said(
        (natures, f"its creature type is {tags(book, natures, 'and')}"),
        ("ability" in immune.abilities, "immune to all abilities"),
        (abilities, f"immune to {tags(book, abilities, 'and')} abilities"),
        (immune.statuses, f"immune to {tags(book, immune.statuses, 'and')} statuses"),
        (immune.damage, f"immune to {tags(book, immune.damage, 'and')} damage"),
        (immune.effects, f"immune to {listed(_EFFECTS.get(do, f'{tag(book, do)} effects') for do in immune.effects)}"),
    )


def _per(book: Book, per: Per) -> str:
    texts = {
        "stacks": f"for each {each(book, per.who)} within {counted(per.radius, 'hex')}",
        "kinds": f"for each other kind of creature among the {many(book, per.who)}",
        "any": f"if the battle began with {one(book, per.who)}",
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
        return Line(f"each {each(book, trigger.subject)}, summoned or not, has", about=("statuses", lent))
    subject = one(book, trigger.subject).replace("itself", "it", 1)
    subject += f" within {counted(trigger.radius, 'hex')}" if trigger.radius else ""
    its_doing = trigger.other == Who(side="self") and set(trigger.on) <= _DEEDS.keys()
    moments = listed(((_DEEDS if its_doing else MOMENTS)[on].format(subject) for on in trigger.on), "or")
    clauses = said(
        (trigger.tags, f"({tags(book, trigger.tags)} only)"),
        (trigger.other and not its_doing, f"because of {one(book, trigger.other)}" if trigger.other else ""),
        (trigger.own_turn, "on its own turn"),
        (trigger.once_a_round, "(once a round)"),
    )
    event = "the spell's mana cost" if {"casting", "cast"} & set(trigger.on) else "that damage"
    parts = ability_lines(replace(voice, event=event), trigger.then, subject="itself" if own else "")
    parts += map(Line, said((trigger.cause == "reflect", "counts as reflected damage")))
    return Line(" ".join([f"when {moments}", *clauses]), tuple(parts))
