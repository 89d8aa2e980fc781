"""An action typed in Chinese, with its verb and joining words put into English. Names are left as they are."""

import re
from collections.abc import Callable

_VERBS = {
    "攻击": "attack",
    "射击": "attack",
    "移动": "move",
    "部署": "place",
    "施放": "cast",
    "释放": "cast",
    "使用": "use",
}
_VERBS |= {"等待": "wait", "跳过": "skip", "撤退": "flee", "逃跑": "flee", "投降": "surrender"}
_ORDER = (
    r"(?:从\s*(?P<origin>[\[(]?[\d\s,]++[\])]?)[\s,]*)?(?:[对在向将把](?P<aims>.+?))?"
    rf"(?P<verb>{'|'.join(_VERBS)})(?P<rest>.*)"
)
_BEFORE_HEX = {"从": "from", "经过": "via", "经": "via", "目标格": "to", "到": "to", "至": "to", "于": "at", "在": "at"}
_PLACE = rf",?\s*({'|'.join(_BEFORE_HEX)})(?=\s*[\[(]?\s*\d)"
_AND = r"、|(?<=[\s\d\]])[和与于]"  # elsewhere these may be part of a name
_MARK = r"(?<=[\u4e00-\u9fff])(?=[LRlr]\d|[\[(]?\d+\s*,)"


def in_english(text: str, is_ability: Callable[[str], bool]) -> str:
    """So 从 [4, 5] 攻击凤凰 becomes: attack 凤凰 from [4, 5]. An ability's name may itself begin like a verb."""
    found = None if text.isascii() else re.fullmatch(_ORDER, text, re.DOTALL)
    if found is None or is_ability(text.split()[0]):
        return text
    first, *others = re.split(_PLACE, found["rest"].strip().replace("“", "").replace("”", " "))
    words = [_VERBS[found["verb"]], _joined(first)]
    words += ["on", _joined(found["aims"])] if found["aims"] else []
    for word, hexes in zip(others[::2], others[1::2], strict=True):
        words += [_BEFORE_HEX[word], _joined(hexes)]
    return " ".join(words + (["from", found["origin"]] if found["origin"] else []))


def _joined(text: str) -> str:
    return re.sub(_MARK, " ", re.sub(_AND, " and ", text.strip()))
