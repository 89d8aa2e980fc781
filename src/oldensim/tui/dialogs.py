"""What is laid over the battle. Each is given its words, and is closed with its answer, or with None."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from oldensim.speech import tr
from oldensim.speech.plain import printable
from oldensim.tui.bars import Bar, key_hint
from oldensim.tui.sheet import DIM, Line, Part, Sheet


class Dialog(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer", priority=True)]

    def __init__(self, heading: str, hints: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.heading, self.hints = printable(heading), [key_hint(*hint) for hint in hints]

    def body(self) -> ComposeResult:
        return ()

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.heading)
            yield from self.body()
            yield (bar := Bar("hints"))
            bar.items = self.hints

    def action_answer(self, answer: str | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)


class Reader(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q,p,i,l,h,question_mark", "answer", priority=True)]

    def __init__(self, heading: str, parts: Iterable[Part], *, at_end: bool = False) -> None:
        super().__init__(heading, [("↑↓ PgUp PgDn", tr("hint::Scroll")), ("Esc", tr("Close"))])
        self.parts, self.at_end = list(parts), at_end

    def body(self) -> ComposeResult:
        yield VerticalScroll(Sheet(self.parts))

    def on_mount(self) -> None:
        if self.at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)


class Question(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer('yes')", priority=True),
        Binding("n", "answer", priority=True),
    ]

    def __init__(self, question: str) -> None:
        super().__init__("", [("y", tr("Yes")), ("n", tr("No"))])
        self.question = question

    def body(self) -> ComposeResult:
        yield Sheet([Line(self.question, "bold")])


class Cover(Dialog):
    """It hides the whole screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "answer", priority=True),
        ("q", "app.quit"),
    ]

    def __init__(self, heading: str) -> None:
        super().__init__(heading, [("Enter", tr("Show the board")), ("q", tr("Quit"))])
        self.warning = tr("The other player should look away now.")

    def body(self) -> ComposeResult:
        yield Sheet([Line(self.warning)])


class Naming(Dialog):
    def __init__(self, heading: str, name: str, notes: Iterable[Part]) -> None:
        super().__init__(heading, [("Enter", tr("hint::Save")), ("Esc", tr("Cancel"))])
        self.offered, self.notes = name, list(notes)

    def body(self) -> ComposeResult:
        yield Sheet(self.notes)
        yield Input(self.offered, max_length=1000)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.action_answer(event.value.strip())


@dataclass(frozen=True)
class Item:
    key: str
    title: str
    note: str = ""
    about: Sequence[Part] = ()
    usable: bool = True


class Chooser(Dialog):
    """A list, with what there is to say of the highlighted item beside it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "turn(-1)", priority=True),
        Binding("down", "turn(1)", priority=True),
        Binding("enter", "pick", priority=True),
        Binding("pageup", "read(-1)", priority=True),
        Binding("pagedown", "read(1)", priority=True),
    ]

    def __init__(self, heading: str, items: Sequence[Item], hints: Sequence[tuple[str, str]] | None = None) -> None:
        usual = [("↑↓ Enter", tr("hint::Pick")), ("PgUp PgDn", tr("hint::Scroll"))]
        super().__init__(heading, [*usual, *(hints or [("Esc", tr("Cancel"))])])
        self.items = items
        self.options = OptionList(*map(self._option, items))
        self.options.highlighted = next((at for at, item in enumerate(items) if item.usable), 0)
        self.about = Sheet(self.item.about)

    @staticmethod
    def _option(item: Item) -> Option:
        title = Text(printable(item.title), "" if item.usable else DIM)
        return Option(title.append(f"  {printable(item.note)}" if item.note else "", DIM))

    @property
    def item(self) -> Item:
        return self.items[self.options.highlighted or 0]

    def body(self) -> ComposeResult:
        yield Horizontal(self.options, VerticalScroll(self.about, can_focus=False))

    def action_turn(self, way: int) -> None:
        self.options.highlighted = ((self.options.highlighted or 0) + way) % len(self.items)

    def action_read(self, way: int) -> None:
        scroll = self.query_one(VerticalScroll)
        scroll.scroll_relative(y=way * (scroll.size.height - 1), animate=False)

    def action_pick(self) -> None:
        if self.item.usable:
            self.action_answer(self.item.key)

    def on_option_list_option_highlighted(self) -> None:
        self.about.show(self.item.about)
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def on_option_list_option_selected(self) -> None:
        self.action_pick()
