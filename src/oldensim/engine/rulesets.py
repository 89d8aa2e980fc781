"""The versions of the game's rules."""

from typing import Final, final

# Raise this with any change to an outcome or to the use of dice. Stored transcripts fail until it is raised.
REVISION: Final = 2


@final
class RuleSet:
    def __init__(self, name: str, curved: bool, deviations: float) -> None:
        self.name: Final = name
        self.curved: Final = curved
        self.deviations: Final = deviations  # of the sampler, in a damage range

    def attack_factor(self, attack: float, defence: float) -> float:
        if not self.curved:
            return (20.0 + attack) / (20.0 + defence)
        gap = min(abs(attack - defence), 100.0)
        factor = 1.0 + 0.04 * gap - 0.0002 * gap * (gap - 1.0)
        return factor if attack >= defence else 1.0 / factor


RULE_SETS: Final = {"0.81": RuleSet("0.81", False, 6.0), "0.82": RuleSet("0.82", True, 6.0)}
DEFAULT_RULES: Final = "0.82"
