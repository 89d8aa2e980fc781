"""Numbers, lists and punctuation, as English and Chinese have them."""

import re
from collections.abc import Iterable, Sequence

from oldensim.speech import language, later, tr
from oldensim.speech.joining import aside, series

# What is counted. The Chinese of a unit begins with its measure word, unless it is one.
ROUND = later("unit::round")
HEX = later("unit::hex")
LEVEL = later("unit::level")
CREATURE = later("unit::creature")
LAYER = later("unit::layer")
CHARGE = later("unit::charge")
FOCUS_CHARGE = later("unit::Focus charge")
HP = later("unit::HP")

_MARKS = {", ": "，", "; ": "；", ": ": "：", ":": "：", " ": ""}
_HAN = "[\u4e00-\u9fff]"
_GAP = re.compile(rf"(?<={_HAN})(?=[+-]?\d|\[)|(?<=[\d%\]])(?={_HAN})")


def chinese() -> bool:
    return language() == "zh"


def number(value: float, sign: str = "") -> str:
    return f"{round(value, 6):{sign}.12g}"


def percent(share: float, sign: str = "") -> str:
    return number(round(share * 100, 4), sign) + "%"


def plural(noun: str) -> str:
    if chinese():
        return noun
    return noun + "es" if noun.endswith(("x", "s", "hero")) else re.sub(r"(?<![aeo])y$", "ie", noun) + "s"


def counted(count: float, noun: str, sign: str = "") -> str:
    """The noun is a unit marked with `later`."""
    return f"{number(count, sign)} {tr(noun) if abs(count) == 1 else plural(tr(noun))}"


def uncounted(unit: str) -> str:
    """Without its measure word."""
    return re.sub("^[个点次]", "", tr(unit))


def mark(english: str) -> str:
    """A comma, semicolon, colon or space."""
    return _MARKS[english] if chinese() else english


def joined(words: Iterable[str], between: str = ", ") -> str:
    """Empty words are left out."""
    return mark(between).join(filter(None, words))


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, end = list(dict.fromkeys(words)) or [tr("list::nothing")]
    pair = later("list::{first} or {last}") if last == "or" else later("list::{first} and {last}")
    return tr(pair, first=series(first), last=end) if first else end


def some(words: Sequence[str], most: int = 8) -> str:
    more = tr("list::{count} more", count=len(words) - most + 1)
    return listed(words if len(words) <= most else [*words[: most - 1], more])


def a(noun: str) -> str:
    if chinese():
        return noun
    if noun.startswith("other "):
        return f"an{noun}"
    return f"an {noun}" if noun[:1].lower() in "aeio" or noun.startswith("un") else f"a {noun}"


def qualified(noun: str, clauses: Sequence[str]) -> str:
    """The clauses follow the noun in English, and come before it in Chinese."""
    return f"{series(clauses)}的{noun}" if clauses and chinese() else " ".join([noun, *clauses])


def of_one_subject(subject: str, clauses: Sequence[str]) -> list[str]:
    """Chinese does not say the subject again."""
    again = chinese() and all(clause.startswith(subject) for clause in clauses)
    return [clause.removeprefix(subject) if again and at else clause for at, clause in enumerate(clauses)]


def within(hexes: int) -> str:
    return tr("reach::within {hexes}", hexes=counted(hexes, HEX))


def noted(text: str, note: str) -> str:
    return aside(text, note) if note else text


def quoted(name: str) -> str:
    """Chinese has no capitals to set a name apart."""
    return f"“{name}”" if name and chinese() else name


def typeset(text: str) -> str:
    """Chinese with a space beside each number, and with asides that meet made one."""
    return _GAP.sub(" ", text).replace("）（", "，") if chinese() else text


def said(*clauses: tuple[object, str]) -> list[str]:
    """The words of each clause whose condition holds."""
    return [words for condition, words in clauses if condition]


def at_levels(levels: Sequence[int]) -> str:
    if len(levels) == 1:
        return tr("rank::level {level}", level=levels[0])
    words = series(map(str, levels)) if chinese() else listed(map(str, levels))
    run = len(levels) > 2 and levels[-1] - levels[0] == len(levels) - 1
    return tr("rank::levels {levels}", levels=f"{levels[0]}-{levels[-1]}" if run else words)
