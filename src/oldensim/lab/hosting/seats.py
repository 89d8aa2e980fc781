"""Who may play a side."""

from collections.abc import Iterable

from oldensim.agents.players import AGENTS, Player, agent, label, spelled
from oldensim.errors import BadInput, unknown
from oldensim.speech import tr

PLAYER = "player"  # a person at the app
BOT = "bot"  # a program that sends its actions to the web API
OUTSIDERS = (PLAYER, BOT)
USUAL_OPPONENT = "greedy"  # strong, and answers at once on either build


class Roster:
    """The built-in agents, and the user's own that the command line named. No other name is ever imported."""

    def __init__(self, own: Iterable[str] = ()) -> None:
        self.agents = list(dict.fromkeys([*AGENTS, *map(spelled, own)]))
        for name in self.agents:
            agent(name)

    def check_agent(self, name: str) -> str:
        if name not in self.agents:
            raise BadInput(unknown("agent", name, self.agents))
        return name

    def player(self, name: str) -> Player:
        """What an agent's seat is given. An app may have it think elsewhere."""
        return name

    def check_seat(self, name: str) -> str:
        return name if name in OUTSIDERS else self.check_agent(name)


def seat_label(name: str) -> str:
    return tr("Player") if name == PLAYER else tr("Bot through the API") if name == BOT else label(name)
