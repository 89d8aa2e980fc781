"""The damage formula, and luck."""

from typing import Final

from mypy_extensions import i64

from oldensim.content.schema.abilities import SHOT, Ability
from oldensim.content.schema.effects import Damage
from oldensim.content.schema.modifiers import AGAINST, PIERCE, WAS_LUCKY
from oldensim.content.schema.selection import HERO, STACK
from oldensim.content.schema.stats import (
    ARMOR_PEN,
    ATTACK,
    ATTACK_PEN,
    BAD_LUCK_CHANCE,
    CHARGE_BONUS,
    DEALS_MAX,
    DEALS_MIN,
    DEALT,
    DEFENCE,
    IGNORES_WALLS,
    LUCK,
    LUCK_CHANCE,
    LUCKY_DAMAGE,
    LUCKY_GUARD,
    LUCKY_SPELLS,
    MAX_DAMAGE,
    MIN_DAMAGE,
    ONE,
    PER_TIER_ABOVE,
    PER_TIER_BELOW,
    PREY_BONUS,
    PREY_TIER,
    SELECTIVE,
    SHARPSHOOTER,
    SORCERY,
    TAKEN,
    TAKES_MAX,
    TAKES_MIN,
)
from oldensim.engine import amounts, board, chance, rounding, triggers
from oldensim.engine.board import NOWHERE
from oldensim.engine.rounding import f32
from oldensim.engine.state import SUMMONED, Piece, State
from oldensim.engine.use import Use

LUCK_PER_POINT: Final = 0.08
LUCKY: Final = 1.5
UNLUCKY: Final = 0.5
TAG_FLOOR: Final = 0.1
THROUGH_WALLS: Final = 0.5


def ends(state: State, use: Use, effect: Damage, target: Piece, cell_factor: float) -> tuple[i64, i64]:
    """The least and the most that a packet deals, before luck."""
    dealer = use.caster
    amount, high_amount = effect.amount, effect.high
    if amount is None:
        count = _read(state, "count", float(use.power))
        low = count * _read(state, "min_damage", float(dealer.stat(MIN_DAMAGE)))
        high = count * _read(state, "max_damage", float(dealer.stat(MAX_DAMAGE)))
    else:
        low = high = _read(state, "amount", amounts.value(state, amount, use, target))
        if high_amount is not None:
            high = max(low, _read(state, "high_amount", amounts.value(state, high_amount, use, target)))
        if high <= 0.0 or effect.exact or amount.of == "stored":  # what is stored has been through the formula
            return rounding.down(max(low, 0.0)), rounding.down(max(high, 0.0))

    exposure = _read(state, "taken", 1.0 + target.share(TAKEN))
    if effect.bare:
        return _end(low, 1.0, 1.0, exposure, 1.0, False), _end(high, 1.0, 1.0, exposure, 1.0, False)

    most = dealer.has(DEALS_MAX) or target.has(TAKES_MAX)
    least = dealer.has(DEALS_MIN) or target.has(TAKES_MIN)
    if most and not least:
        low = high
    elif least and not most:
        high = low

    boost = _read(state, "dealt", 1.0 + dealer.share(DEALT))
    outgoing = _outgoing(state, use, effect, target)
    resistances = target.sheet.taken
    if dealer.has(SELECTIVE):
        outgoing *= _read(state, "against", _against(dealer, target))
        resistances = _pierced(dealer, resistances)
    guard = _read(state, "taken_tags", _tag_factor(resistances, use.ability.tags))
    if effect.kind == "normal":
        attack = _read(state, "attack", float(dealer.stat(ATTACK)) * max(0.0, 1.0 - target.share(ATTACK_PEN)))
        defence = _read(state, "defence", float(target.stat(DEFENCE)) * max(0.0, 1.0 - dealer.share(ARMOR_PEN)))
        guard *= _read(state, "attack_factor", state.setting.rules.attack_factor(attack, defence))
    _read(state, "area", cell_factor)
    single = use.cause == "trap"
    least_end = _end(low * boost, outgoing, guard, exposure, cell_factor, single)
    if low == high:
        return least_end, least_end
    return least_end, _end(high * boost, outgoing, guard, exposure, cell_factor, single)


def _read(state: State, name: str, value: float) -> float:
    watcher = state.watcher
    if watcher is not None:
        watcher.factor(name, value)
    return value


def _end(base: float, outgoing: float, guard: float, exposure: float, cell_factor: float, single: bool) -> i64:
    sent = rounding.rounded(rounding.floored(max(base, 0.0)) * outgoing)
    final = rounding.rounded(f32(f32(sent * f32(guard)) * f32(exposure)) if single else sent * guard * exposure)
    return rounding.down(max(final, 1.0) * max(cell_factor, 0.0))


def _outgoing(state: State, use: Use, effect: Damage, target: Piece) -> float:
    dealer = use.caster
    factor = _read(state, "dealt_tags", _tag_factor(dealer.sheet.dealt, use.ability.tags))
    if effect.kind == "magic":
        factor *= _read(state, "sorcery", 1.0 + dealer.share(SORCERY))
    if effect.amount is None:
        share = _read(state, "share", effect.share) * _read(
            state, "range", range_factor(use.ability, use.actor, _flight(use, target))
        )
        factor *= share * _read(state, "tier", _tier_factor(dealer, target))
        factor *= _read(state, "charge", 1.0 + dealer.share(CHARGE_BONUS) * float(use.steps))
        if use.ability.mode == SHOT and _walled_off(state, use, target):
            factor *= _read(state, "walls", THROUGH_WALLS)
    return max(factor, 0.0)


def _against(dealer: Piece, target: Piece) -> float:
    tags = [AGAINST + tag for tag in sorted(target.kit.tags.names)]
    if target.origin == SUMMONED:
        tags.append(AGAINST + SUMMONED)
    return _tag_factor(dealer.sheet.dealt, tuple(tags))


def _pierced(dealer: Piece, taken: dict[str, int]) -> dict[str, int]:
    """A weakness stays whole."""
    left: dict[str, int] = {}
    for tag, share in taken.items():
        ignored = min(dealer.sheet.dealt.get(PIERCE + tag, 0), ONE) if share < 0 else 0
        left[tag] = share * (ONE - ignored) // ONE
    return left


def _walled_off(state: State, use: Use, target: Piece) -> bool:
    shooter = use.actor
    walls = state.side(1 - shooter.side).walls
    if board.is_empty(walls) or shooter.cell == NOWHERE or shooter.has(IGNORES_WALLS):
        return False
    return not board.is_empty(board.both(walls, board.between(shooter.cell, _flight(use, target))))


def _flight(use: Use, target: Piece) -> i64:
    """An area shot flies to its main target; each target of a split shot has its own range."""
    return use.picks[0] if len(use.picks) == 1 else target.cell


def _tag_factor(shares: dict[str, int], tags: tuple[str, ...]) -> float:
    factor = 1.0
    if len(shares) > 0:
        for tag in tags:
            if tag in shares:
                factor = min(factor * max(0.0, float(ONE + shares[tag]) / float(ONE)), 1e100)  # never infinite
    return max(TAG_FLOOR, min(factor, 1e6))


def range_factor(ability: Ability, shooter: Piece, cell: i64) -> float:
    falloff = ability.falloff
    if falloff is None or shooter.cell == NOWHERE or (falloff.per_hex < 0.0 and shooter.has(SHARPSHOOTER)):
        return 1.0
    steps = min(board.distance(shooter.cell, cell) - falloff.after, i64(falloff.steps))
    return 1.0 + falloff.per_hex * float(max(steps, i64(0)))


def _tier_factor(dealer: Piece, target: Piece) -> float:
    if target.kind != STACK or dealer.stat(PER_TIER_ABOVE) | dealer.stat(PER_TIER_BELOW) | dealer.stat(PREY_BONUS) == 0:
        return 1.0
    gap = float(target.kit.tier - dealer.kit.tier)
    factor = 1.0 + (dealer.share(PER_TIER_ABOVE) * gap if gap > 0.0 else dealer.share(PER_TIER_BELOW) * -gap)
    if target.kit.tier >= dealer.stat(PREY_TIER):
        factor *= 1.0 + dealer.share(PREY_BONUS)
    return factor


def roll(state: State, use: Use, effect: Damage, target: Piece, low: i64, high: i64) -> i64:
    """A stack's own damage is always sampled, even between equal ends; a fixed amount is not."""
    rolled = float(low)
    if effect.amount is None or effect.high is not None:
        rolled = state.dice.sample(low, high, state.setting.rules.deviations)
    luck = 1.0
    if use.luck > 0 and not effect.bare:
        luck = _read(state, "luck", max(0.0, LUCKY + use.caster.share(LUCKY_DAMAGE) - target.share(LUCKY_GUARD)))
    elif use.luck < 0 and not effect.bare:
        luck = _read(state, "luck", UNLUCKY)
    watcher = state.watcher
    if watcher is not None:
        rolled = watcher.roll(state, low, high, rolled)
    return rounding.up(rolled * luck)


def luck_chance(piece: Piece) -> float:
    """Of a lucky strike or, with negative luck, an unlucky one."""
    luck = piece.stat(LUCK)
    if luck < 0:
        return (LUCK_PER_POINT + piece.share(BAD_LUCK_CHANCE)) * float(-luck)
    return (LUCK_PER_POINT + piece.share(LUCK_CHANCE)) * float(luck)


def roll_luck(state: State, use: Use) -> None:
    """Luck touches a stack's own damage, and the spells of a hero who has learnt to make them lucky."""
    use.luck, use.chance = 0, 0.0
    actor, damage = use.actor, use.ability.damage
    luck = actor.stat(LUCK)
    if luck == 0 or damage is None or not use.direct:
        return
    if actor.kind == HERO:
        if luck < 0 or use.tier == 0 or not actor.has(LUCKY_SPELLS):
            return
    elif damage.amount is not None:
        return
    odds = max(0.0, min(luck_chance(actor), 1.0))
    use.chance = odds if luck > 0 else -odds
    if chance.luck(state, "lucky" if luck > 0 else "unlucky", actor, odds):
        use.luck = 1 if luck > 0 else -1
        if luck > 0:
            triggers.fire(state, WAS_LUCKY, actor, use)
