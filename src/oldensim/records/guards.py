"""A map object's guards as the right army: its variant, scaled by the difficulty and the week."""

from fractions import Fraction
from math import floor

from oldensim.content.names import find, spoken
from oldensim.content.schema.battlefields import Difficulty, Garrison, Site
from oldensim.content.schema.definitions import Pack
from oldensim.engine.dice import Dice
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput, located
from oldensim.records.drawing import by_weight
from oldensim.records.places import row_of
from oldensim.records.scenario import Scenario, Stack
from oldensim.speech import tr

_USUAL_DIFFICULTY = "hard"  # guards are as listed


def pin_guards(scenario: Scenario, pack: Pack, dice: Dice) -> Scenario:
    """The scenario with its guards as stacks. Stated stacks stand, but must be those of a stated variant."""
    army = scenario.right
    if army.guards is None:
        return scenario
    with located("right.guards"):
        site = row_of("guarded object", army.guards, pack.sites)
    scenario = scenario.model_copy(update={"arena": scenario.arena or site.arena})
    army = army.model_copy(update={"guards": site.id})
    if army.stacks and not army.variant:
        return scenario.model_copy(update={"right": army})

    name = scenario.difficulty or (_USUAL_DIFFICULTY if site.scales else None)
    with located("difficulty"):
        difficulty = row_of("difficulty", name, pack.difficulties) if name else None
    variant = army.variant or 1 + by_weight([each.weight for each in site.variants], dice)
    if variant > len(site.variants):
        raise BadInput(
            tr("right.variant: {site} has variants 1 to {count}", site=spoken(site, site.id), count=len(site.variants))
        )
    stacks = _stacks(site.variants[variant - 1], _strength(scenario, pack, site, difficulty))
    if army.stacks and _roll_call(army.stacks, pack) != _roll_call(stacks, pack):
        raise BadInput(
            tr(
                "right: these `stacks` are not variant {variant} of {site}; leave one out",
                variant=variant,
                site=spoken(site, site.id),
            )
        )
    army = army.model_copy(update={"variant": variant, "stacks": army.stacks or stacks})
    week = scenario.week or (1 if site.scales else None)
    return scenario.model_copy(update={"right": army, "difficulty": difficulty and difficulty.id, "week": week})


def _strength(scenario: Scenario, pack: Pack, site: Site, difficulty: Difficulty | None) -> Fraction:
    """In exact decimals, so that 10% more of 15 is a true half."""
    if not site.scales or difficulty is None:
        return Fraction(1)
    omen = pack.weeks[scenario.astrology].guards if scenario.astrology else 0.0
    power, growth, more = (Fraction(str(share)) for share in (difficulty.guards, difficulty.growth, omen))
    return power * (1 + growth * ((scenario.week or 1) - 1)) * (1 + more)


def _stacks(garrison: Garrison, strength: Fraction) -> list[Stack]:
    return [
        Stack.of(troop.creature, max(1, min(floor(troop.count * strength + Fraction(1, 2)), MAX_COUNT)))
        for troop in garrison.stacks
    ]


def _roll_call(stacks: list[Stack], pack: Pack) -> list[tuple[str | None, tuple[int, int]]]:
    return [(stack.creature and find("creature", stack.creature, pack.creatures), stack.count) for stack in stacks]
