"""Where the guards' agent stands: the worth of a hex, holding back, closing in and stepping out."""

from typing import Final, final

from mypy_extensions import i64

from oldensim.agents import guard_weights as weights
from oldensim.agents.guard_weights import BLOCKED, FIGHTER, REACHER, SHOOTER, born_as, role_of
from oldensim.agents.marching import has_tower
from oldensim.agents.worth import of_stack
from oldensim.content.schema.stats import SPEED
from oldensim.engine import board, routes, selection
from oldensim.engine.board import NOWHERE, Cells
from oldensim.engine.state import READY, Piece, State

# These are ours. Without them, two careful sides would never meet.
WARY_ROUNDS: Final = 4  # fear of the enemy's reach fades over so many
HOLDING_ROUNDS: Final = 10


def sweep(stack: Piece) -> i64:
    """How far off it can land a blow in one turn, as the crow flies."""
    return stack.stat(SPEED) + (2 if born_as(stack) is REACHER else 1)


@final
class Ground:
    """The field as the active stack sees it."""

    def __init__(self, state: State) -> None:
        self.state: Final = state
        self.stack: Final = state.pieces[state.active]
        self.role: Final = role_of(state, self.stack)
        self.enemies: Cells = state.side(1 - self.stack.side).cells
        self.friends: Cells = board.without(state.side(self.stack.side).cells, board.only(self.stack.cell))
        self.traps: Cells = selection.threats(state, self.stack)
        self.shooters: Cells = board.nothing()  # the enemy's, which are free to shoot once this stack has moved
        for enemy in state.pieces:
            if self._is_enemy(enemy) and born_as(enemy) is SHOOTER and not self._beside(enemy.cell, self.friends):
                self.shooters = board.either(self.shooters, board.only(enemy.cell))

    def _is_enemy(self, piece: Piece) -> bool:
        return piece.side != self.stack.side and piece.fights()

    def _beside(self, cell: i64, these: Cells) -> bool:
        return not board.is_empty(board.both(board.within(cell, 1), these))

    def worth(self, cell: i64) -> float:
        """Of standing there, whatever the enemy may do next."""
        around = board.within(cell, 1)
        points = weights.PER_SHOOTER_BLOCKED * float(board.size(board.both(around, self.shooters)))
        points += weights.PER_FRIEND_BESIDE * float(board.size(board.both(around, self.friends)))
        if cell == self.stack.cell:
            return points + self.role.stay
        return points + weights.ON_A_TRAP if board.has(self.traps, cell) else points

    def best_of(self, cells: Cells) -> i64:
        """Among equals, the nearest."""
        best: i64 = NOWHERE
        most = 0.0
        for index in range(board.size(cells)):
            cell = board.nth(cells, index)
            points = self.worth(cell) - 0.01 * float(board.distance(cell, self.stack.cell))
            if best == NOWHERE or points > most:
                best, most = cell, points
        return best

    def wariness(self) -> float:
        return max(0.0, 1.0 - float(self.state.round - 1) / float(WARY_ROUNDS))

    def fear(self, cell: i64) -> float:
        """In full once those who can strike the hex are as strong as this stack."""
        threat = 0.0
        for enemy in self.state.pieces:
            if self._is_enemy(enemy) and board.distance(enemy.cell, cell) <= sweep(enemy):
                threat += 0.0 if born_as(enemy) is SHOOTER else of_stack(enemy)
        return self.role.danger * self.wariness() * min(1.0, threat / of_stack(self.stack))

    def _in_danger(self) -> Cells:
        cells = board.nothing()
        for enemy in self.state.pieces:
            if self._is_enemy(enemy) and born_as(enemy) is not SHOOTER:
                cells = board.either(cells, board.within(enemy.cell, sweep(enemy)))
        return cells

    def lead_in_shooters(self) -> float:
        """As a share of its army's strength."""
        lead = army = 0.0
        for piece in self.state.pieces:
            if piece.fights():
                own, power = piece.side == self.stack.side, of_stack(piece)
                army += power if own else 0.0
                if role_of(self.state, piece) is SHOOTER:
                    lead += power if own else -power
        return lead / army

    def holds_back(self) -> bool:
        if self.state.round > HOLDING_ROUNDS:
            return False
        if board.has(self.state.setting.town, self.stack.cell) and has_tower(self.state, self.stack.side):
            return board.is_empty(board.both(self.state.setting.town, self.enemies))
        return self.role is FIGHTER and self.lead_in_shooters() >= weights.UPPER_HAND

    def expects_company(self) -> bool:
        """Whether an enemy that is yet to act could walk into its reach."""
        if self.wariness() > 0.0:
            for enemy in self.state.pieces:
                walks = self._is_enemy(enemy) and enemy.phase == READY and born_as(enemy) is not SHOOTER
                if walks and board.distance(enemy.cell, self.stack.cell) <= enemy.stat(SPEED) + sweep(self.stack):
                    return True
        return False

    def way_out(self, moves: Cells, blow: float) -> i64:
        """Where a blocked shooter goes rather than strike a blow of so many points, or NOWHERE."""
        if self.role is not BLOCKED or self.wariness() == 0.0 or not self._beside(self.stack.cell, self.enemies):
            return NOWHERE
        clear = board.without(moves, board.spread(self.enemies))
        safe = board.without(clear, self._in_danger())
        cell = self.best_of(clear if board.is_empty(safe) else safe)
        if cell != NOWHERE and self.worth(cell) + self.fear(cell) > blow + self.fear(self.stack.cell):
            return cell
        return NOWHERE

    def advance(self, moves: Cells, through_walls: bool) -> i64:
        """The best of the hexes that are nearer to an enemy on foot, or NOWHERE if there are none."""
        floor = board.everything()
        if routes.walks(self.stack) and not through_walls:
            floor = routes.passable(self.state, self.stack)
        danger = self._in_danger() if self.wariness() > 0.0 else board.nothing()
        best: i64 = NOWHERE
        most = 0.0
        reached = self.enemies
        for gap in range(i64(1), board.CELLS):
            ring = board.without(board.spread(reached), reached)
            if board.has(ring, self.stack.cell) or board.is_empty(board.both(ring, floor)):
                break
            # Two hexes stand for the ring: its best, and its best out of the enemy's reach.
            cells = board.both(ring, moves)
            for part in range(2):
                cell = self.best_of(board.both(cells, danger) if part == 0 else board.without(cells, danger))
                if cell != NOWHERE:
                    points = self.worth(cell) - weights.PER_HEX_GAINED * float(gap)
                    points += self.role.aim if gap <= sweep(self.stack) else 0.0
                    points += self.fear(cell) if part == 0 else 0.0
                    if best == NOWHERE or points > most:
                        best, most = cell, points
            reached = board.either(reached, board.both(ring, floor))
        return best
