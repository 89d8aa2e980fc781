"""What a trait, skill, artifact or law grants."""

from collections import Counter
from dataclasses import replace

from oldensim.content.describing.book import Book
from oldensim.content.describing.words.abilities import repeated
from oldensim.content.describing.words.effects import effects, hexes
from oldensim.content.describing.words.lines import Line
from oldensim.content.describing.words.modifiers import modifier_lines, trigger_line
from oldensim.content.describing.words.phrases import counted, listed, number, percent, said
from oldensim.content.describing.words.tags import faction, school
from oldensim.content.describing.words.voice import Voice
from oldensim.content.schema.passives import Extra, Grant, Passive, SpellBonus, Upgrade

NOTHING = Line("no effect on a battle")
_BATTLES = {"any": "", "siege": "in a siege", "besieging": "when besieging"}
_LANDS = {"any": "", "own": "on its own land", "foreign": "on foreign land"}
_SCALES = {"hero_level": "hero level", "own_level": "item level", "communion": "Communion level"}


def passive_lines(voice: Voice, passive: Passive) -> list[Line]:
    extras = [Line(_condition(voice.book, extra), tuple(_granted(voice, extra))) for extra in passive.extras]
    return _granted(voice, passive) + extras


def _granted(voice: Voice, grant: Grant) -> list[Line]:
    book = voice.book
    texts = said(
        (grant.spells, f"grants {listed(book.name('spells', id) for id in grant.spells)}"),
        (grant.subskills, f"grants as sub-skills {listed(book.name('subskills', id) for id in grant.subskills)}"),
        (grant.growth, f"{counted(grant.growth, 'attribute point', '+')} with each new level"),
        (grant.terrain, f"its battles are fought on {grant.terrain}"),
    )
    texts += [
        f"{book.name('spells', old)} becomes {book.distinct(('spells', new))}" for old, new in grant.masterful.items()
    ]
    # An ability may have a row for each level of its skill, all of one name.
    names = {each.abilities: listed(book.name("abilities", id) for id in each.abilities) for each in grant.upgrades}
    shared = Counter(names.values())
    names = {ids: f"{name} ({', '.join(ids)})" if shared[name] > 1 else name for ids, name in names.items()}
    return [
        *(line for modifier in grant.modifiers for line in modifier_lines(book, modifier)),
        *map(Line, texts),
        *(_spell_bonus(book, bonus) for bonus in grant.spell_bonuses),
        *(trigger_line(voice, trigger) for trigger in grant.triggers),
        *(ability_mention(book, id) for id in grant.abilities),
        *(_upgrade(voice, upgrade, names[upgrade.abilities]) for upgrade in grant.upgrades),
    ]


def ability_mention(book: Book, id: str) -> Line:
    return Line(label=book.title(("abilities", id)) or "ability", about=("abilities", id))


def _spell_bonus(book: Book, bonus: SpellBonus) -> Line:
    which = [
        "the enemy's" if bonus.whose == "enemy" else "its",
        school(bonus.school),
        book.distinct(("spells", bonus.spell)) if bonus.spell else "spells",
        *said((bonus.max_tier, f"up to tier {bonus.max_tier}")),
    ]
    changes = said(
        (bonus.level, counted(bonus.level, "level", "+")),
        (bonus.power, f"{bonus.power:+} Spell Power"),
        (bonus.mana, f"{bonus.mana:+} mana cost"),
        (bonus.mana_share, f"{percent(bonus.mana_share, '+')} mana cost"),
        (bonus.cooldown, f"{counted(bonus.cooldown, 'round', '+')} of cooldown"),
        (bonus.uses, f"at most {counted(bonus.uses, 'cast')} of each in a battle"),
        (bonus.any_order, "can be an extra cast after a spell of the same school"),
        (bonus.banned, "cannot be cast"),
        (bonus.learns, f"can be learnt from the enemy up to tier {bonus.learns}"),
    )
    return Line(" ".join(filter(None, which)), tuple(map(Line, changes)), terse=True)


def _upgrade(voice: Voice, upgrade: Upgrade, names: str) -> Line:
    texts = said(
        (upgrade.damage, f"{number(upgrade.damage, '+')} damage"),
        (upgrade.per_attribute, f"{number(upgrade.per_attribute, '+')} damage per point of the hero's attributes"),
        (upgrade.focus, counted(upgrade.focus, "Focus charge", "+")),
    )
    texts += [f"area: {hexes(voice, upgrade.area, 'the target')}"] if upgrade.area else []
    texts += [repeated(upgrade.repeats)] if upgrade.repeats else []
    more = effects(voice, upgrade.effects) + effects(replace(voice, target="itself"), upgrade.after, "then ")
    return Line(f"improves {names}", (*map(Line, texts), *more))


def skills(book: Book, levels: dict[str, int]) -> str:
    return listed(book.name("skills", id) + (f" at level {level}" if level > 1 else "") for id, level in levels.items())


def _condition(book: Book, extra: Extra) -> str:
    scale = _SCALES[extra.scale]
    again = {0: "", 1: " and each level after"}.get(extra.every, f" and every {extra.every} levels after")
    clauses = said(
        (extra.skills, f"with {skills(book, extra.skills)}"),
        (extra.faction, f"for a {faction(extra.faction)} hero"),
        (True, _BATTLES[extra.battle]),
        (True, _LANDS[extra.land]),
        (extra.start or extra.every, f"at {scale} {extra.start}{again}"),
    )
    return ", ".join(filter(None, clauses)) or "always"
