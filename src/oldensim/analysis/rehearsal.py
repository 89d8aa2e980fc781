"""Playing one action on a copy of a view, as far as the view can tell."""

from typing import Final, final

from mypy_extensions import i64

from oldensim.analysis.results import Unknown
from oldensim.content.schema.effects import Amount, Damage
from oldensim.content.schema.selection import HERO, STACK
from oldensim.content.schema.stats import ATTACK, DEFENCE
from oldensim.engine import board, checking, pools, selection, step, turns
from oldensim.engine.actions import Action
from oldensim.engine.dice import Dice
from oldensim.engine.state import NOBODY, SIDES, Choice, Event, Piece, State
from oldensim.engine.use import Use
from oldensim.engine.watcher import Watcher
from oldensim.errors import BadInput
from oldensim.records.match import Position, View
from oldensim.speech import later, tr

FREE: Final = -1.0  # in place of a position in the range: the dice roll

_ASSUMPTIONS: Final = {
    "secrets": later("No secret trap, trigger or bonus comes into play."),
    "hero": later("The enemy hero is as supplied."),
    "targets": later(
        "Chance picks a target or a hex. These runs take the first that it could; the odds cover the rest."
    ),
    "effect": later("An effect that comes by chance does not come in these runs."),
    "picks": later("Another pick must follow, and nothing happens before the last."),
}

_READS_FOCUS: Final = later("the damage to {target} reads the enemy's Focus, which its hero's skills can raise")
_READS_HERO: Final = later("the damage to {target} reads the enemy hero's bonuses to damage, such as Sorcery")
_READS_STAT: Final = later(
    "the damage to {target} reads the unexplained {gap:+} {stat} of {piece}, which may change now that {change}"
)


class _Secret(Exception):
    pass


@final
class Rehearsal(Watcher):
    def __init__(self, position: Position) -> None:
        if not isinstance(position, View):
            raise BadInput("previews and odds start from a view: give `battle.view(side)`")
        view = position
        self.start: Final = view.state
        self.viewer: Final[i64] = SIDES.index(view.side)
        self.enemy_hero: Final = view.enemy_hero
        self.veiled: i64 = NOBODY  # the side whose hero is secret
        if view.enemy_hero == "secret":
            self.veiled = 1 - self.viewer
        self.witness: i64 = self.viewer
        if view.enemy_hero == "supplied":
            self.witness = NOBODY
        self.position = FREE  # of the viewer's rolls; the enemy's are the reverse
        self.met: Final[set[str]] = set()  # the kinds of chance that any run has met

        # Of the latest run, and its latest packet.
        self.state = view.state
        self.unknown: Unknown | None = None
        self.luck: list[float] = []  # for each packet
        self.use: Use | None = None
        self.target = view.state.hero(0)
        self.bare = False

    def choice(self, action: Action) -> Choice:
        """With its route worked out, so that no run does that again."""
        choice = checking.choice_for(self.start, action)
        choice.path = step.path_of(self.start, choice)
        return choice

    def play(self, choice: Choice, position: float, dice: Dice, log: list[Event] | None) -> State:
        """The state after the action or, if `unknown` is then set, before the packet that reads a secret."""
        state = self.state = self.start.clone()
        self.position, self.unknown = position, None
        if log is not None:
            self.luck = []
        state.dice, state.log, state.witness, state.watcher = dice, log, self.witness, self
        if choice.more:
            self.met.add("picks")
            return state
        try:
            step.act(state, choice)
        except _Secret:
            pools.post_focus(state)
        else:
            turns.settle(state)
        state.watcher = None
        return state

    def assumptions(self, keys: list[str]) -> dict[str, str]:
        """Those that always hold, and of these, the ones that have come up."""
        usual = ["secrets", "hero"] if self.enemy_hero == "supplied" else ["secrets"]
        return {key: tr(_ASSUMPTIONS[key]) for key in usual + [key for key in keys if key in self.met]}

    def packet(self, state: State, use: Use, effect: Damage, target: Piece) -> None:
        self.use, self.target, self.bare = use, target, effect.bare
        if self.veiled != NOBODY:
            self._check_amount(effect.amount, use, target)
            self._check_amount(effect.high, use, target)

    def _check_amount(self, amount: Amount | None, use: Use, target: Piece) -> None:
        if amount is None:
            return
        if amount.of == "focus_charges" and target.side == self.veiled:
            self._stop_at_hero(_READS_FOCUS)
        by_power = amount.per_power != 0.0 and use.caster.kind == HERO
        if use.caster.side == self.veiled and (by_power or amount.heroic or amount.of == "army_hp"):
            self._stop_at_hero(_READS_HERO)

    def factor(self, name: str, value: float) -> None:
        use = self.use
        if self.veiled == NOBODY or use is None:
            return
        if name == "dealt":
            if use.caster.kind == HERO and use.caster.side == self.veiled:
                self._stop_at_hero(_READS_HERO)
        elif name == "attack":
            self._check_stat(use.caster, ATTACK, name)
        elif name == "defence":
            self._check_stat(self.target, DEFENCE, name)

    def _stop_at_hero(self, text: str) -> None:
        self._stop(Unknown("hero", text, self.start.hero(self.veiled).id, self.target.id))

    def _check_stat(self, stack: Piece, stat: i64, name: str) -> None:
        gap = stack.unexplained
        if gap is None or gap.values[stat] == 0 or stack.side != self.veiled or stack.kind != STACK:
            return
        change, other = self._upheaval(stack, stat == ATTACK)
        if change != "":
            self._stop(Unknown(name, _READS_STAT, stack.id, self.target.id, int(gap.values[stat]), change, other))

    def _upheaval(self, stack: Piece, counts_attackers: bool) -> tuple[str, str]:
        """What has changed around a stack, and by whom. An attacker that only walks up matters to its Attack alone."""
        before = self.start.pieces[stack.index]
        if stack.cell != before.cell:
            return later("it has moved"), ""
        for other in self.state.pieces:
            if other.kind != STACK or other is stack:
                continue
            if other.index < len(self.start.pieces) and self.start.pieces[other.index].fights():
                earlier = self.start.pieces[other.index].cell
                if other.count > 0 and other.cell == earlier:
                    continue
                if board.distance(earlier, stack.cell) == 1:
                    if other.count > 0:
                        return later("its neighbour {other} has moved"), other.id
                    return later("its neighbour {other} has died"), other.id
            if other.count > 0 and selection.near(stack, other, 1) and (counts_attackers or other.side == stack.side):
                return later("{other} has come beside it"), other.id
        return "", ""

    def _stop(self, unknown: Unknown) -> None:
        self.unknown = unknown
        raise _Secret

    def roll(self, state: State, low: i64, high: i64, rolled: float) -> float:
        use = self.use
        assert use is not None
        if state.log is not None:
            self.luck.append(0.0 if self.bare else use.chance)
        if low != high and "roll" not in self.met:
            self.met.add("roll")
        if self.position < 0.0:
            return rolled
        position = self.position if use.caster.side == self.viewer else 1.0 - self.position
        return float(low) + position * float(high - low)

    def check(self, state: State, what: str, piece: Piece, chance: float, happens: bool) -> bool:
        self.met.add(what)
        return happens and self.position < 0.0

    def pick(self, state: State, piece: Piece, cells: list[int], drawn: i64) -> i64:
        self.met.add("targets")
        if self.position < 0.0:
            return drawn
        return 0
