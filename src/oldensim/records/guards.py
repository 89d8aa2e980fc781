"""A map object's guards as the right army: its variant, scaled by the difficulty and the week."""

from fractions import Fraction
from math import floor

from oldensim.content.names import display
from oldensim.content.schema.battlefields import Difficulty, Garrison, Site
from oldensim.content.schema.definitions import Pack
from oldensim.engine.dice import Dice
from oldensim.engine.state import MAX_COUNT
from oldensim.errors import BadInput, located
from oldensim.records.drawing import by_weight
from oldensim.records.places import row_of
from oldensim.records.scenario import Scenario, Stack

USUAL_DIFFICULTY = "hard"  # guards are as listed


def pin_guards(scenario: Scenario, pack: Pack, dice: Dice) -> Scenario:
    """The scenario with its guards as stacks. Stated stacks stand, but must be those of a stated variant."""
    army = scenario.right
    if army.guards is None:
        return scenario
    with located("right.guards"):
        site = row_of("guarded object", army.guards, pack.sites)
    difficulty = None
    if site.scales or scenario.difficulty:
        with located("difficulty"):
            difficulty = row_of("difficulty", scenario.difficulty or USUAL_DIFFICULTY, pack.difficulties)
    update: dict[str, object] = {"guards": site.id}
    pinned: dict[str, object] = {"arena": scenario.arena or site.arena}
    if army.variant or not army.stacks:
        variant = army.variant or 1 + by_weight([each.weight for each in site.variants], dice)
        if variant > len(site.variants):
            raise BadInput(f"right.variant: {display(site, site.id)} has variants 1 to {len(site.variants)}")
        stacks = _stacks(site.variants[variant - 1], _strength(scenario, pack, site, difficulty))
        if army.stacks and _roll_call(army.stacks) != _roll_call(stacks):
            raise BadInput(
                f"right: these `stacks` are not variant {variant} of {display(site, site.id)}; leave one out"
            )
        update |= {"variant": variant, "stacks": army.stacks or stacks}
        pinned |= {"difficulty": difficulty and difficulty.id, "week": scenario.week or (1 if site.scales else None)}
    return scenario.model_copy(update=pinned | {"right": army.model_copy(update=update)})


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


def _roll_call(stacks: list[Stack]) -> list[tuple[str | None, tuple[int, int]]]:
    return [(stack.creature, stack.count) for stack in stacks]
