"""Options, previews and odds in a player's words. Things are named from the view alone."""

from collections.abc import Iterator
from copy import copy, deepcopy

from oldensim.analysis.figures import losses, percent, span
from oldensim.analysis.options import Exchange, Option
from oldensim.analysis.results import Loss, Run, Totals, Unknown
from oldensim.content.languages import in_language
from oldensim.content.names import matches
from oldensim.content.packs import to_data
from oldensim.engine import report
from oldensim.engine.actions import Action, Target
from oldensim.engine.state import SIDES, Event
from oldensim.records.match import View
from oldensim.records.telling import Narrator
from oldensim.records.typed_actions import VERB_WORDS, usable
from oldensim.speech import later, tr
from oldensim.speech.joining import clauses, closed_up, headed, hero_of, listed

RUNS = later("The runs have no luck. The middle one is not the mean, and the outer ones are not always bounds.")

_MOST_NAMED = 3


def totals_of(run: Run) -> Totals:
    """As far as they are known."""
    totals = run.totals or run.so_far
    assert totals is not None
    return totals


class Teller:
    def __init__(self, view: View, language: str = "en") -> None:
        self.view, self.language = view, language
        self.position = report.report(view.state)
        self.narrator = Narrator.of_position(self.position, to_data(view.state.setting.pack), language)
        self.acts = view.to_act == view.side

    def stack(self, id: str) -> str:
        """The numbers that a strike reads, with its hero's and its statuses' part in them."""
        stack, figure = self.position["stacks"][id], self.narrator.scene.stacks[id]
        stats = stack["stats"]
        numbers = later("{count} with {hp} HP, Attack {attack}, Defence {defence}, damage {damage}")
        shown = {"count": stack["count"], "hp": stack["hp"], "attack": stats["attack"], "defence": stats["defence"]}
        parts = [tr(numbers, **shown, damage=span([stats["min_damage"], stats["max_damage"]]))]
        parts += [tr("luck {luck:+}", luck=stats["luck"])] if stats["luck"] else []
        parts += dict.fromkeys(filter(None, map(self.narrator.status, figure.statuses)))
        return headed(self.narrator.who(id), clauses(parts))

    def action(self, action: Action) -> str:
        """In words that can be typed back."""
        said = tr(VERB_WORDS.get(action.do, action.do))
        if action.name is not None:
            said = tr(
                "typed::cast {name}" if action.do == "cast" else "typed::use {name}", name=self._used(action.name)
            )
        whom = [self._target(each) for each in action.targets if isinstance(each, str)]
        where = [list(each) for each in action.targets if not isinstance(each, str)]
        if whom:
            said = tr(
                "typed::attack {whom}" if action.do == "attack" else "{act} on {whom}", act=said, whom=listed(whom)
            )
        if where:
            said = tr("{act} to {hexes}" if whom else "{act} at {hexes}", act=said, hexes=listed(where))
        if action.to:
            said = tr("{act} to {hex}", act=said, hex=list(action.to))
        if action.origin:
            said = tr("{act} from {hex}", act=said, hex=list(action.origin))
        return closed_up(said)

    def option(self, option: Option) -> str:
        said, count = self.action(option.action), len(option.others)
        if not count:
            return said
        return tr("{act}, or {count} other hexes" if count > 1 else "{act}, or 1 other hex", act=said, count=count)

    def _used(self, key: str) -> str:
        slots = usable(self.view.state)
        name = in_language(slots[key].names, self.language)
        return name if name and matches(name, slots) == [key] else key

    def _target(self, target: Target) -> str:
        return self.narrator.who(str(target))

    def unknown(self, unknown: Unknown) -> str:
        """The reason, with names for the ids in it."""
        return closed_up(unknown.told(lambda id: self.narrator.who(id) if id in self.narrator.scene.known else id))

    def _afresh(self) -> Narrator:
        twin = copy(self.narrator)
        twin.scene = deepcopy(twin.scene)
        return twin

    def after(self, *runs: Run) -> Narrator:
        """One that also knows whatever arrives in these runs."""
        narrator = self._afresh()
        for event in (event for run in runs for event in run.events if event["type"] in ("stack", "object")):
            narrator.scene.show(event)
        return narrator

    def run(self, run: Run) -> list[str]:
        """All that happens, in order. Focus and mana are left to the totals."""
        narrator, packets, lines = self._afresh(), iter(run.packets), []
        for event in run.events:
            sentence = None if event["type"] in ("focus", "mana") else narrator.tell(event)
            if sentence is not None:
                lines.append(sentence + (_luck(next(packets)) if event["type"] == "damage" else ""))
        return lines

    def sides(self, exchange: Exchange) -> tuple[list[Loss], list[Loss]]:
        """In each run, the losses of the side acted against, and the acting side's less its friendly fire."""
        totals = [totals_of(run) for run in exchange.preview.runs]
        friends, enemies = [each.friends for each in totals], [each.enemies for each in totals]
        own, other = (friends, enemies) if self.acts else (enemies, friends)
        fire = exchange.friendly_fire
        return other, [Loss(a.hp - b.hp, a.creatures - b.creatures) for a, b in zip(own, fire, strict=True)]

    def remarks(self, exchange: Exchange) -> Iterator[str]:
        """What a row's columns leave out. All but the losses is of the middle run."""
        return map(closed_up, self._remarks(exchange))

    def _remarks(self, exchange: Exchange) -> Iterator[str]:
        runs, middle = exchange.preview.runs, exchange.preview.middle
        narrator, changes = self.after(*runs), totals_of(middle).stacks
        abilities = self.view.state.setting.pack.abilities
        strikes = [abilities.get(each["ability"]) for each in middle.packets if each["cause"] == "strike"]
        if any(ability and ability.delivery == "reach" for ability in strikes):
            yield tr("Long Reach")
        hit = list(dict.fromkeys(each["target"] for each in middle.packets if each["side"] == self.view.to_act))
        if hit and hit != list(exchange.preview.action.targets):
            yield tr("hits {whom}", whom=listed([_mark(narrator, id) for id in hit]))
        if fire := losses(exchange.friendly_fire):
            yield tr("friendly fire {losses}", losses=fire)
        if any(objects := [totals_of(run).objects.hp for run in runs]):
            yield tr("objects lose {hp}", hp=span(objects))
        yield from _hazards(middle)
        for name, holders in self._statuses(narrator, middle).items():
            whom = listed(holders) if len(holders) <= 2 * _MOST_NAMED else tr("{count} stacks", count=len(holders))
            yield tr("{status} on {whom}", status=name, whom=whom)
        for event in middle.events:
            if event["type"] == "stack":
                name = narrator.name(narrator.scene.known[event["id"]])
                yield tr("brings {count} {name}", count=event["count"], name=name)
            elif event["type"] == "immune":
                yield tr("{who} is immune", who=_mark(narrator, event["id"]))
            elif event["type"] == "extra_action":
                yield tr("an extra action for {who}", who=_mark(narrator, event["id"]))
            elif event["type"] == "status_end" and event["why"] in ("dispelled", "stolen") and not event["hidden"]:
                name = narrator.status(event["status"]) or event["status"]
                yield tr("{who} loses {status}", who=_mark(narrator, event["id"]), status=name)
        made = [each["id"] for each in middle.events if each["type"] == "object"]
        yield from dict.fromkeys(tr("leaves {name}", name=narrator.name(narrator.scene.known[id])) for id in made)
        if moved := [id for id, change in changes.items() if id != self.view.active and self._moves(id, change.at)]:
            yield tr("moves {whom}", whom=listed([_mark(narrator, id) for id in moved]))
        if mana := self.mana(middle):
            yield tr("mana {change:+}", change=mana)
        if outcome := totals_of(middle).outcome:
            yield tr("wins the battle" if outcome == self.view.to_act else "ends the battle")
        if unknown := exchange.preview.unknown or exchange.odds.unknown:
            text = later("unknown with some dice: {why}") if exchange.preview.known else later("unknown: {why}")
            yield tr(text, why=self.unknown(unknown))

    def _moves(self, id: str, to: list[int]) -> bool:
        return id in self.narrator.scene.stacks and list(self.narrator.scene.stacks[id].at) != to

    def _statuses(self, narrator: Narrator, run: Run) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for event in run.events:
            if event["type"] == "status" and (name := narrator.status_name(event)):
                mark = _mark(narrator, event["id"])
                holders[name] = list(dict.fromkeys([*holders.get(name, []), mark]))
        return holders

    def mana(self, run: Run) -> int:
        """What the acting side gains."""
        return sum(each["change"] for each in run.events if each["type"] == "mana" and each["side"] == self.view.to_act)


def _mark(narrator: Narrator, id: str) -> str:
    """As short as it can be."""
    return hero_of(id) if id in SIDES else narrator.scene.known[id].token or narrator.who(id)


def _hazards(run: Run) -> Iterator[str]:
    if any(packet["cause"] == "overwatch" for packet in run.packets):
        yield tr("draws overwatch")
    if any(event["type"] == "trap" for event in run.events):
        yield tr("springs a trap")
    if any(packet["prevented"] for packet in run.packets):
        yield tr("some damage is prevented")


def _luck(packet: Event) -> str:
    texts = {"lucky_chance": later(" [{chance} lucky]"), "unlucky_chance": later(" [{chance} unlucky]")}
    return "".join(tr(text, chance=percent(packet[key])) for key, text in texts.items() if packet[key])
