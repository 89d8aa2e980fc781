"""What the commands and the web app both say of the lab's results."""

from collections.abc import Sequence

from oldensim.agents.players import label
from oldensim.speech import later, tr

INTERVALS = later("Intervals are 95%. They cover the dice, not how well the agents stand for the players.")
ONE_DRAW = later("The board shows one draw, and the plan is the same for all.")
_VERDICTS = {
    "better": later("This plan does better than yours on fresh seeds."),
    "kept": later("Keep your own plan: the best that was found is not clearly better on fresh seeds."),
    "unchecked": later("The run ended before the check on fresh seeds. This is the best so far, and may be no better."),
    "enough": later("The smallest army found that wins at least {chance}: {gold:,} gold of your {whole:,}."),
    "short": later("Even the whole army does not win {chance} of the time. This is the best plan for it."),
    "unproven": later("No army, not even the whole, is shown to win {chance} of the time. A longer search may tell."),
}


def players(agents: Sequence[str]) -> str:
    return tr("agents::{left} against {right}", left=label(agents[0]), right=label(agents[1]))


def verdict(name: str, chance: float | None, gold: int, whole: int) -> str:
    """Of the optimiser. The gold is that of the advised plan, and of the player's own."""
    return tr(_VERDICTS[name], chance=f"{100 * (chance or 0):g}%", gold=gold, whole=whole)
