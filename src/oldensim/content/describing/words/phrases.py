"""Numbers and lists as English has them."""

import re
from collections.abc import Iterable, Sequence


def number(value: float, sign: str = "") -> str:
    return f"{round(value, 6):{sign}.12g}"


def percent(share: float, sign: str = "") -> str:
    return number(round(share * 100, 4), sign) + "%"


def plural(noun: str) -> str:
    return noun + "es" if noun.endswith(("x", "s", "hero")) else re.sub(r"(?<![aeo])y$", "ie", noun) + "s"


def counted(count: float, noun: str, sign: str = "") -> str:
    return f"{number(count, sign)} {noun if abs(count) == 1 else plural(noun)}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, end = list(dict.fromkeys(words)) or ["nothing"]
    return f"{', '.join(first)} {last} {end}" if first else end


def some(words: Sequence[str], most: int = 8) -> str:
    return listed(words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} more"])


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeio" or noun.startswith("un") else f"a {noun}"


def said(*clauses: tuple[object, str]) -> list[str]:
    """The words of each clause whose condition holds."""
    return [words for condition, words in clauses if condition]


def at_levels(levels: Sequence[int]) -> str:
    if len(levels) > 2 and levels[-1] - levels[0] == len(levels) - 1:
        return f"levels {levels[0]}-{levels[-1]}"
    return f"level{'s' * (len(levels) > 1)} {listed(map(str, levels))}"
