"""From a pinned scenario to the state in which its first action is taken."""

from collections.abc import Sequence
from copy import copy
from typing import Literal, TypeVar

from oldensim.content.names import spoken
from oldensim.content.schema.abilities import Ability
from oldensim.content.schema.definitions import Pack, Spell
from oldensim.content.schema.effects import Amount, Give, Place
from oldensim.content.schema.modifiers import WAITED, Modifier
from oldensim.content.schema.passives import Passive
from oldensim.content.schema.stats import BARRIER, HP, SPELL_POWER, TACTICS, pairs
from oldensim.engine import amounts, board, events, field, pools, setup, statuses, triggers
from oldensim.engine.dice import Dice, Hold
from oldensim.engine.kits import Kit, field_kit, hero_kit
from oldensim.engine.rulesets import RULE_SETS
from oldensim.engine.state import (
    ARMY,
    DONE,
    LEFT,
    NOBODY,
    READY,
    RIGHT,
    SIDES,
    SUMMONED,
    WAITING,
    Event,
    Held,
    Piece,
    Setting,
    Side,
    State,
)
from oldensim.engine.use import Use
from oldensim.engine.watcher import Watcher
from oldensim.errors import BadInput, located
from oldensim.records.forms import CHECKS, ROLLS
from oldensim.records.grants import Stance
from oldensim.records.heroes import EVERY_HERO
from oldensim.records.outfit import outfit
from oldensim.records.places import cells_of
from oldensim.records.scenario import Army, Placed, Scenario, Stack, StatedStatus
from oldensim.records.siege import defences, fortify
from oldensim.speech import later, tr

_PHASES = {"ready": READY, "waiting": WAITING, "done": DONE}
Made = TypeVar("Made", Give, Place)


def open_battle(
    start: Scenario, pack: Pack, witness: int = NOBODY, watcher: Watcher | None = None
) -> tuple[State, list[Event]]:
    opening = Opening(start, pack)
    state = opening.empty_field(opening.setting(cells_of(start.obstacles or [])), start.seed or 0)
    log = state.log = []
    state.witness, state.watcher = witness, watcher
    opening.muster(state, [stated.count[0] for _, stated, _ in opening.stacks])
    opening.begin(state)
    state.log, state.witness, state.watcher = None, NOBODY, None
    return state, log


class Opening:
    """The stages of opening a battle. It keeps what is the same whatever the seed, the obstacles and the counts."""

    def __init__(self, start: Scenario, pack: Pack) -> None:
        self.start, self.pack = start, pack
        self.armies = [start.left, start.right]
        self.stacks = [(side, each, _kit(pack, each)) for side, army in enumerate(self.armies) for each in army.stacks]
        self.cells = _cells(start)
        self.bare_hero = hero_kit(pack, [pack.passives[EVERY_HERO]], {})
        arena = pack.arenas[str(start.arena)]
        self.zones = [None if zone is None else cells_of(zone) for zone in (arena.left_zone, arena.right_zone)]
        town = [pack.passives[key] for defence in defences(start, pack) for key in defence.passives]
        left = _stance(start, pack, start.left, "besieging", [])
        self.heroes, brought = outfit(pack, [left, _stance(start, pack, start.right, "besieged", town)])
        self.terrain = brought or start.terrain or ""
        self.dice = _dice(start)
        self.underway = [bool(each.statuses or each.wounds or each.turn != "ready") for _, each, _ in self.stacks]
        # Who places stacks, without a hero that has Tactics and with one.
        self.placing = [[_places(start, army, skilled) for army in self.armies] for skilled in (False, True)]

    def moved(self, start: Scenario) -> "Opening":
        """For a start with the same stacks on other hexes."""
        twin = copy(self)
        twin.cells = _cells(start)
        return twin

    def setting(self, obstacles: board.Cells) -> Setting:
        setting = Setting(self.pack, RULE_SETS[self.start.rules], self.start.round_limit, obstacles, self.bare_hero)
        setting.zones, setting.terrain = self.zones, self.terrain
        return setting

    def empty_field(self, setting: Setting, seed: int) -> State:
        dice = self.dice.clone()
        dice.reseed(seed)
        sides = [Side(army.hero is not None, army.retreat) for army in self.armies]
        state = setup.empty_field(setting, dice, sides, self.heroes)
        state.round = self.start.round
        return state

    def muster(self, state: State, counts: Sequence[int]) -> None:
        fortify(state, self.start)  # first, so that nothing summoned at the start takes its hexes
        stacks = []
        for (side, stated, kit), count in zip(self.stacks, counts, strict=True):
            stack = field.new_stack(state, str(stated.id), side, kit, count, SUMMONED if stated.summoned else ARMY)
            stack.start += stated.lost
            stacks.append(stack)
        setup.muster(state, self.cells)
        for index, stack in enumerate(stacks):
            if self.underway[index]:
                with located(stack.id):
                    _bring_up_to_date(state, stack, self.stacks[index][1])
            else:
                stack.phase, stack.actions = READY, 0
        for side, army in enumerate(self.armies):
            with located(SIDES[side]):
                _equip(state, side, army)

    def begin(self, state: State) -> None:
        skilled = state.hero(LEFT).has(TACTICS) or state.hero(RIGHT).has(TACTICS)
        setup.begin(state, self.start.round, self.placing[skilled])


def _cells(start: Scenario) -> list[int]:
    return [board.cell_at(*stated.at) for stated in start.left.stacks + start.right.stacks if stated.at]


def _places(start: Scenario, army: Army, skilled: bool) -> bool:
    return next(wish for wish in (army.tactics, start.tactics, skilled and army.hero is not None) if wish is not None)


def _stance(
    start: Scenario, pack: Pack, army: Army, role: Literal["besieging", "besieged"], given: list[Passive]
) -> Stance:
    siege: Literal["none", "besieging", "besieged"] = role if start.siege else "none"
    own_land = siege == "besieged" if army.own_land is None else army.own_land
    week = [pack.weeks[start.astrology].passive] if start.astrology and army.hero is not None else []
    return Stance(army.hero, [str(stack.creature) for stack in army.stacks], siege, own_land, given + week)


def _dice(start: Scenario) -> Dice:
    held, first = start.dice, start.dice.first
    checks = _hold(first.luck, held.luck, CHECKS), _hold(first.morale, held.morale, CHECKS)
    dice = Dice(0, _hold(first.roll, held.roll, ROLLS), *checks, _hold(first.pick, [], {}))
    dice.fresh = {each.after: each.seed for each in held.fresh} or None
    return dice


def _hold(first: Sequence[float], stated: str | list[float] | list[bool], words: dict[str, float]) -> Hold:
    if isinstance(stated, str):
        return Hold(tuple(map(float, first)), words[stated])
    return Hold(tuple(map(float, [*first, *stated])))


def _kit(pack: Pack, stated: Stack) -> Kit:
    kit = field_kit(pack, pack.creatures[str(stated.creature)])
    if stated.stats is not None:
        given = stated.stats.model_dump(exclude_none=True)
        if "damage" in given:
            given["min_damage"], given["max_damage"] = given.pop("damage")
        shares = Modifier(dealt=given.pop("dealt"), taken=given.pop("taken"))
        kit.sheet.set(pairs({name: float(value) for name, value in given.items()}))
        kit.sheet.set(shares.adds)
        kit.sheet.dealt = kit.sheet.dealt | shares.dealt_by_tag
        kit.sheet.taken = kit.sheet.taken | shares.taken_by_tag
    return kit


def _bring_up_to_date(state: State, stack: Piece, stated: Stack) -> None:
    if stated.turn == "waiting":
        triggers.fire(state, WAITED, stack)  # before the stated statuses, which have had their due
    for status in stated.statuses:
        _give(state, stack, status)
    if stated.wounds >= stack.stat(HP):
        raise BadInput(
            tr(
                "wounds of {wounds} would kill a creature of {hp} HP; lower the count instead",
                wounds=stated.wounds,
                hp=stack.stat(HP),
            )
        )
    if stated.wounds:
        stack.wound = stated.wounds
        events.health(state, stack)
    stack.phase = _PHASES[stated.turn]
    stack.waited = stack.phase == WAITING
    stack.actions = int(stack.waited)


def _give(state: State, stack: Piece, stated: StatedStatus) -> None:
    """It comes from the stack's own hero or, if it is negative, from the enemy's."""
    pack = state.setting.pack
    gift = Give(status=str(stated.status))
    if stated.spell is not None:
        gift = _made_by(
            pack.spells[stated.spell], stated.level, Give, later("{spell} gives no status at level {level}")
        )
    status = pack.statuses[gift.status]
    hero = state.hero(1 - stack.side if status.sign == "negative" else stack.side)
    power = hero.stat(SPELL_POWER) if stated.power is None else stated.power
    until = statuses.last_round(state, status, stated.rounds or _rounds(state, gift.rounds, hero, power))
    charges = stated.charges or gift.charges or int(status.flag_set & BARRIER != 0)
    statuses.give(state, stack, Held(status, hero.index, power, until, 1, charges), None)


def _equip(state: State, side: int, army: Army) -> None:
    if army.focus is not None:
        if army.focus > pools.focus_cap(state.hero(side)):
            raise BadInput(
                tr(
                    "focus of {focus} is over the cap of {most} points",
                    focus=army.focus,
                    most=pools.focus_cap(state.hero(side)),
                )
            )
        state.side(side).focus = army.focus
    if army.hero is not None and army.hero.mana is not None:
        state.side(side).mana = army.hero.mana
    for placed in army.traps + army.objects:
        _place(state, state.hero(side), placed)


def _place(state: State, hero: Piece, placed: Placed) -> None:
    pack = state.setting.pack
    making = Place(object=str(placed.object))
    if placed.spell is not None:
        making = _made_by(
            pack.spells[placed.spell], placed.level, Place, later("{spell} places nothing at level {level}")
        )
    power = hero.stat(SPELL_POWER) if placed.power is None else placed.power
    row = pack.objects[making.object]
    # Nothing says when a stated trap was laid, and one that vanished unasked would spoil the position.
    rounds = placed.rounds or _rounds(state, making.rounds if row.trap is None else None, hero, power)
    if field.place_object(state, row, hero, board.cell_at(*placed.at), rounds, power) is None:
        raise BadInput(tr("{name}: {hex} is taken", name=spoken(row, row.id), hex=list(placed.at)))


def _made_by(spell: Spell, level: int, kind: type[Made], otherwise: str) -> Made:
    for effect in spell.levels[level - 1].effects:
        if isinstance(effect, kind):
            return effect
    raise BadInput(tr(otherwise, spell=spoken(spell, spell.id), level=level))


def _rounds(state: State, length: Amount | None, hero: Piece, power: int) -> int:
    return amounts.rounds(state, length, Use(Ability(), "", "", hero, hero, power), hero)
