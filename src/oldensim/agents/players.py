"""Agents by name, and playing a battle with any agents."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from random import Random

from oldensim.agents.greedy import Greedy
from oldensim.agents.guards import Guards
from oldensim.agents.plugins import Agent as Agent
from oldensim.agents.plugins import instance, is_plugin, mishap, plug_in, printing_aside
from oldensim.agents.policy import Policy
from oldensim.agents.quick import Quick
from oldensim.agents.search import Search
from oldensim.engine import checking
from oldensim.engine.actions import Action
from oldensim.engine.state import SIDES, Choice, Event
from oldensim.errors import BadInput, unknown
from oldensim.records.battle import Battle
from oldensim.records.match import Match, View
from oldensim.speech import tr

AGENTS: dict[str, Policy] = {
    "random": Policy(),
    "quick": Quick(),
    "hasty": Greedy(hasty=True),
    "greedy": Greedy(),
    "search": Search(),
    "guards": Guards(),
}
MAX_BUDGET = 10_000_000
DEFAULT_OPPONENT = "search"  # of the arena
QUICK, HASTY = "quick", "hasty"
GUARDS = "guards"  # who plays neutral guards

Player = str | Agent | Callable[[], Agent]


class AgentFailed(BadInput):
    """An agent raised, exited, or gave something other than a legal action. The battle is as it was."""


def built_in(name: str) -> Policy:
    """It imports nothing, so the name may come from anywhere."""
    word, at, budget = (part.strip() for part in name.lower().partition("@"))
    if word not in AGENTS:
        raise BadInput(unknown("agent", name, AGENTS))
    if not at:
        return AGENTS[word]
    if word != "search" or not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_BUDGET):
        raise BadInput(
            tr(
                "agent {name!r:.60}: only search takes a budget, from search@1 to search@{most}",
                name=name,
                most=MAX_BUDGET,
            )
        )
    return Search(int(budget))


def agent(name: str) -> Agent:
    """A built-in agent, or a fresh one of the user's own. That runs code: for a name from a file, use `built_in`."""
    if not is_plugin(name):
        return built_in(name)
    with printing_aside():
        return plug_in(name)


def spelled(name: str) -> str:
    """Case matters only in the name of a user's agent."""
    return name.strip() if is_plugin(name) else name.strip().lower()


def name_of(player: Player) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", type(player).__name__)


def label(name: str) -> str:
    """The name as output gives it."""
    return tr("{name} (approximate)", name=name) if name == GUARDS else name


def pair(option: str, people: Collection[str] = ()) -> list[str]:
    """The names of the left and the right agent, from `--agents`. Each is tried, unless it is of `people`."""
    names = [spelled(name) for name in option.split(",")]
    if len(names) > 2:
        raise BadInput(tr("--agents takes one name, or two with a comma between them, not {option!r}", option=option))
    for name in names:
        if name not in people:
            agent(name)
    return [names[0], names[-1]]


class Seat:
    """An agent on one side of one game, with dice of its own."""

    def __init__(self, player: Player, side: str, seed: int, name: str | None = None) -> None:
        self.name = name or (label(spelled(player)) if isinstance(player, str) else name_of(player))
        self.agent = agent(player) if isinstance(player, str) else instance(player, self.name)
        self.side, self.seed = side, seed
        self.rng = Random(f"{side} {seed}")

    def decide(self, battle: Match, view: View) -> Choice:
        """A legal choice, or AgentFailed. Picks cannot go on for ever: the rules refuse one too many."""
        try:
            action: object = self.agent.act(view, self.rng)
        except (Exception, SystemExit) as error:
            raise self._failed(battle, mishap(error)) from error
        if not isinstance(action, Action):
            raise self._failed(battle, f"returned {action!r:.80}, which is not an Action")
        try:
            return checking.choice_for(battle.state, action)
        except (ValueError, TypeError, AttributeError, OverflowError) as error:  # a field may be of the wrong type
            raise self._failed(battle, f"returned the illegal {action!r:.150}: {error}") from error

    def _failed(self, battle: Match, cause: str) -> AgentFailed:
        return AgentFailed(blame(self.name, self.side, battle, self.seed, cause))


def blame(name: str, side: str, battle: Match, seed: int, cause: str) -> str:
    step = f"step {len(battle.choices()) + 1}, " if isinstance(battle, Battle) else ""
    return f"agent {name} ({side}) at {step}round {battle.round}, seed {seed}: it {cause}"


def play(battle: Match, left: Player, right: Player, seed: int = 0) -> list[Event]:
    """Play to the end and give the events. Each agent sees its own view, and has dice of its own."""
    seats = {side: Seat(player, side, seed) for side, player in zip(SIDES, (left, right), strict=True)}
    named = any(isinstance(player, str) and is_plugin(player) for player in (left, right))
    events: list[Event] = []
    with printing_aside() if named else nullcontext():
        while (side := battle.to_act) is not None:
            events += battle.perform(seats[side].decide(battle, battle.view(side)))
    return events
