"""The keys of a battle, and the help that lists them."""

from collections.abc import Iterator

from textual.binding import Binding, BindingType

from oldensim.records.tokens import MARKS
from oldensim.speech import later, tr
from oldensim.tui.sheet import Grid, Line, Part

# As the help writes them; what they do; and each key's action.
_KEYS = [
    (
        "←↑↓→",
        later("Move the cursor"),
        {"left": "move(-1, 0)", "right": "move(1, 0)", "up": "move(0, -1)", "down": "move(0, 1)"},
    ),
    ("Tab", later("Next target"), {"tab": "jump(1)", "shift+tab": "jump(-1)"}),
    ("f", later("Next side to attack from"), {"f": "next_way"}),
    ("Enter", later("Act, or pick"), {"enter": "press"}),
    ("Esc", later("Take back a pick, or cancel"), {"escape,backspace": "take_back"}),
    ("a b", later("Abilities, and the spellbook"), {"a": "offers(False)", "b": "offers(True)"}),
    ("w s x", later("Wait, skip, flee"), {"w": "plain('wait')", "s": "plain('skip')", "x": "plain('flee')"}),
    ("p", later("The whole preview"), {"p": "preview"}),
    ("i h", later("The whole card; the heroes"), {"i": "card", "h": "heroes"}),
    ("l", later("The whole log"), {"l": "log"}),
    ("u o", later("Undo; other lines"), {"u": "undo", "o": "lines"}),
    (", .", later("Back or on by one action"), {"comma": "step(-1)", "full_stop": "step(1)"}),
    ("< >", later("Back or on by one packet"), {"less_than_sign": "packet(-1)", "greater_than_sign": "packet(1)"}),
    ("Home End", later("To the start, or the end"), {"home": "end(False)", "end": "end(True)"}),
    ("Space", later("Play or pause"), {"space": "run"}),
    ("v", later("Save record"), {"v,ctrl+s": "save"}),
    ("c", later("Change who plays"), {"c": "seats"}),
    ("r", later("Show both sides' secrets"), {"r": "reveal"}),
    ("t", later("English or Chinese"), {"t": "language"}),
    ("n q", later("Another battle; quit"), {"n": "app.start", "q": "app.quit"}),
]
_SIGNS = {
    "L1 R1": later("A left or right stack, over its count"),
    ">L1<": later("Its turn"),
    "[  ]": later("The cursor"),
    "+ *R1*": later("A hex or a target to pick"),
    "o @": later("The route; where it attacks from"),
    "!R1! #1": later("A hex that is hit; a pick"),
    " ".join(MARKS[kind] for kind in ("obstacle", "object")): later("An obstacle; an object"),
    " ".join(MARKS[kind] for kind in ("trap", "corpse")): later("A trap; a corpse"),
    " ".join(MARKS[kind] for kind in ("wall", "tower")): later("A wall; a tower"),
    " ".join(MARKS[kind] for kind in ("gate", "door")): later("The gate; a side door"),
}

# With priority, each key has done its work before the next is read, so none typed ahead goes to the wrong screen.
BATTLE_KEYS: list[BindingType] = [
    Binding(key, action, priority=True) for _, _, actions in _KEYS for key, action in actions.items()
]
BATTLE_KEYS += [Binding("question_mark,f1", "help", priority=True)]


def help_page() -> Iterator[Part]:
    yield _two_abreast([(keys, tr(text)) for keys, text, _ in _KEYS])
    yield Line()
    yield _two_abreast([(sign, tr(text)) for sign, text in _SIGNS.items()])
    yield Line()
    yield Line(tr("A click moves the cursor, and a second click acts. Every step is kept, so quitting loses nothing."))


def _two_abreast(rows: list[tuple[str, str]]) -> Grid:
    half = len(rows) // 2
    return Grid([[*left, *right] for left, right in zip(rows[:half], rows[half:], strict=True)])
