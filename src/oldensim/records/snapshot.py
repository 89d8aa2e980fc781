"""A state, without its dice, to and from plain data. Stats and flags go by name, so the data outlives their order."""

from typing import Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from oldensim.content.packs import check_links, parse_pack, to_data
from oldensim.content.schema.definitions import Pack
from oldensim.content.schema.modifiers import Trigger
from oldensim.content.schema.passives import Grant, Passive
from oldensim.content.schema.selection import HERO, STACK, TRAP
from oldensim.content.schema.stats import FLAGS, STATS, flag_bits, stat_index
from oldensim.content.schema.tags import Tags
from oldensim.engine import board, checking, knowledge, stats
from oldensim.engine.actions import Action, describe
from oldensim.engine.board import HEXES, NOWHERE, Cells
from oldensim.engine.dice import Dice
from oldensim.engine.kits import Kit, field_kit, hero_kit
from oldensim.engine.rulesets import RULE_SETS
from oldensim.engine.sheet import Sheet, base_sheet
from oldensim.engine.state import LEFT, RIGHT, Held, Piece, Setting, Side, State
from oldensim.records.places import cells_of

Data = dict[str, Any]

# The fields that are plain already. Those that have their starting values are left out.
_STATE: Final = ["round", "to_act", "active", "last_side", "outcome", "steps"]
_SIDE: Final = [
    "harmony",
    "focus",
    "mana",
    "focus_seen",
    "mana_seen",
    "casts",
    "extra_casts",
    "just_cast",
    "placements",
]
_SLOT: Final = ["cooldown", "uses", "mana", "mana_share", "power", "any_order", "banned"]
_PIECE: Final = [
    *["origin", "count", "start", "temporary", "wound", "corpse", "native"],
    *["phase", "actions", "extra_actions", "waited", "morale_checked", "counters", "overwatch", "last_stands"],
    *["until", "power", "boost", "maker", "sprung"],
]
_HERO_ROW: Final = "hero"
_NO_STATS: Final = Sheet(vec[i64]([0] * len(STATS)))
_USUAL_STATS: Final = base_sheet({})


def of_state(state: State) -> Data:
    setting, picking = state.setting, state.picking
    return _fields(state, _STATE) | {
        "round_limit": setting.round_limit,
        "terrain": setting.terrain,
        "obstacles": _hexes(setting.obstacles),
        "town": _hexes(setting.town),
        "zones": [None if zone is None else _hexes(zone) for zone in setting.zones],
        "any_hero": _of_hero(setting.pack, setting.bare_hero),
        "sides": [_of_side(state.left), _of_side(state.right)],
        "pieces": [_of_piece(setting, piece) for piece in state.pieces],
        "objects": [_of_piece(setting, thing) for thing in state.objects],
        "picking": None if picking is None else _of_picks(describe(state, picking)),
    }


def to_state(data: Data, rules: str, pack: Pack) -> State:
    bare = _to_hero(pack, data["any_hero"])
    setting = Setting(pack, RULE_SETS[rules], data["round_limit"], cells_of(data["obstacles"]), bare)
    setting.terrain, setting.town = data["terrain"], cells_of(data["town"])
    setting.zones = [None if zone is None else cells_of(zone) for zone in data["zones"]]
    state = State(setting, Dice(0), _to_side(data["sides"][LEFT]), _to_side(data["sides"][RIGHT]))
    _fill(state, _STATE, data)
    for each in data["pieces"]:
        state.pieces = append(state.pieces, _to_piece(setting, each, len(state.pieces)))
    for each in data["objects"]:
        state.objects = append(state.objects, _to_piece(setting, each, each["side"]))
    everything = [*state.pieces, *state.objects]
    for piece in everything:
        stats.gather(state, piece)
        if piece.count > 0 and piece.kind != HERO and piece.kind != TRAP:
            state.mark(piece, True)
    for piece in everything:
        stats.resolve(state, piece)  # for the hints that it leaves
        stats.install(state, piece, piece.sheet)
    picks = data["picking"]
    for made in range(0 if picks is None else len(picks["targets"])):
        pick = Action(picks["do"], name=picks["name"], targets=picks["targets"][: made + 1], more=True)
        state.picking = checking.choice_for(state, pick)
    return state


def _fields(thing: object, names: list[str], usual: object = None) -> Data:
    return {
        name: getattr(thing, name) for name in names if usual is None or getattr(thing, name) != getattr(usual, name)
    }


def _fill(thing: object, names: list[str], data: Data) -> None:
    for name in names:
        if name in data:
            usual, value = getattr(thing, name), data[name]
            # Only the compiled build would notice by itself.
            if usual is not None and type(value) is not type(usual) and (type(usual), type(value)) != (float, int):
                raise TypeError(name)
            setattr(thing, name, value)


def _hexes(cells: Cells) -> list[list[int]]:
    return [list(spot) for spot in board.hexes(cells)]


def _of_cell(cell: i64) -> list[int] | None:
    return None if cell == NOWHERE else list(HEXES[cell])


def _to_cell(spot: list[int] | None) -> i64:
    if spot is None:
        return NOWHERE
    return board.cell_at(spot[0], spot[1])


def _of_picks(action: Action) -> Data:
    targets = [each if isinstance(each, str) else list(each) for each in action.targets]
    return {"do": action.do, "name": action.name, "targets": targets}


def _of_side(side: Side) -> Data:
    return _fields(side, ["has_hero", "may_retreat", *_SIDE]) | {"schools": list(side.schools)}


def _to_side(data: Data) -> Side:
    side = Side(data["has_hero"], data["may_retreat"])
    _fill(side, _SIDE, data)
    side.schools = tuple(data["schools"])
    return side


def _of_sheet(sheet: Sheet, base: Sheet) -> Data:
    """Its stats where they differ from the base."""
    parts: Data = {
        "stats": {name: sheet.values[at] for name, at in STATS.items() if sheet.values[at] != base.values[at]},
        "flags": [name for name, bit in FLAGS.items() if sheet.flags & bit != 0],
        "dealt": dict(sorted(sheet.dealt.items())),
        "taken": dict(sorted(sheet.taken.items())),
        "immune": sorted(sheet.immune.names),
    }
    return {name: part for name, part in parts.items() if part}


def _to_sheet(data: Data, sheet: Sheet) -> Sheet:
    """The sheet comes with the stats of the base."""
    for name, value in data.get("stats", {}).items():
        sheet.values[stat_index(name)] = value
    sheet.flags = flag_bits(tuple(data.get("flags", ())))
    sheet.dealt, sheet.taken = dict(data.get("dealt", {})), dict(data.get("taken", {}))
    sheet.immune = Tags(data.get("immune", ()))
    return sheet


def _of_piece(setting: Setting, piece: Piece) -> Data:
    kit, gap = piece.kit, piece.unexplained
    data: Data = {"id": piece.id, "kind": piece.kind, "side": piece.side}
    data |= {"at": _of_cell(piece.cell), "home": _of_cell(piece.home)}
    data |= _fields(piece, _PIECE, Piece("", 0, piece.kind, piece.side, kit))
    if piece.kind == HERO:
        data["kit"] = _of_hero(setting.pack, kit)
    else:
        data["kit"] = {"row": kit.row.id, "sheet": _of_sheet(kit.sheet, _USUAL_STATS)}
    carried = knowledge.carried_triggers(piece)
    return data | {
        "sheet": _of_sheet(piece.sheet, kit.sheet),
        "unexplained": None if gap is None else _of_sheet(gap, _NO_STATS),
        "statuses": [_of_held(held) for held in piece.statuses],
        "clocks": [piece.clocks[at] for at in range(len(piece.clocks))],
        "spent": [at for at, trigger in enumerate(carried) if _place(list(piece.spent), trigger) >= 0],
    }


def _to_piece(setting: Setting, data: Data, index: i64) -> Piece:
    pack, kind, gap = setting.pack, data["kind"], data["unexplained"]
    if kind == HERO:
        kit = _to_hero(pack, data["kit"])
    else:
        key = data["kit"]["row"]
        kit = field_kit(pack, pack.creatures[key] if kind == STACK else pack.objects[key])
        _set_sheet(kit, data["kit"]["sheet"])
    piece = Piece(data["id"], index, kind, data["side"], kit)
    _fill(piece, _PIECE, data)
    piece.cell, piece.home = _to_cell(data["at"]), _to_cell(data["home"])
    piece.sheet = _to_sheet(data["sheet"], kit.sheet.copy())
    piece.unexplained = None if gap is None else _to_sheet(gap, _NO_STATS.copy())
    piece.statuses = vec[Held]([_to_held(setting, each) for each in data["statuses"]])
    piece.clocks = vec[i64]([int(each) for each in data["clocks"]])
    carried = knowledge.carried_triggers(piece)
    piece.spent = vec[Trigger]([carried[at] for at in data["spent"]])
    return piece


def _set_sheet(kit: Kit, data: Data) -> None:
    for at in range(len(kit.sheet.values)):
        kit.sheet.values[at] = _USUAL_STATS.values[at]
    _to_sheet(data, kit.sheet)


def _of_held(held: Held) -> Data:
    named = held.status.id != ""
    what: Data = {"status": held.status.id if named else held.status.tags[0], "named": named}
    return what | _fields(held, ["source", "power", "until", "layers", "stored", "boost"])


def _to_held(setting: Setting, data: Data) -> Held:
    status = setting.pack.statuses[data["status"]]
    if not data["named"]:
        status = knowledge.nameless(setting, status)
    return Held(status, data["source"], data["power"], data["until"], data["layers"], data["stored"], data["boost"])


def _of_hero(pack: Pack, kit: Kit) -> Data:
    """A hero is made of many rows and changes to them, so its own definitions are written out."""
    distinct: list[Trigger] = []
    for trigger in kit.triggers:
        if _place(distinct, trigger) < 0:
            distinct.append(trigger)
    passive = Passive(modifiers=(*kit.varying, *kit.auras), triggers=tuple(distinct))
    abilities = {slot.id: slot.ability for slot in kit.slots if slot.tier == 0}
    slots: list[Data] = []
    for slot in kit.slots:
        level = _place(list(pack.spells[slot.id].levels), slot.ability) + 1 if slot.tier > 0 else None
        slots.append({"do": slot.verb, "id": slot.id, "level": level} | _fields(slot, _SLOT))
    return {
        "definitions": to_data(Pack(passives={_HERO_ROW: passive}, abilities=abilities)),
        "triggers": [[kit.trigger_names[at], _place(distinct, kit.triggers[at])] for at in range(len(kit.triggers))],
        "sheet": _of_sheet(kit.sheet, _USUAL_STATS),
        "slots": slots,
    }


def _to_hero(pack: Pack, data: Data) -> Kit:
    own = parse_pack(data["definitions"], "a hero")
    check_links(pack, "a hero", own)
    passive = own.passives[_HERO_ROW]
    grants = [Grant(id=name, triggers=(passive.triggers[at],)) for name, at in data["triggers"]]
    kit = hero_kit(pack, [Grant(modifiers=passive.modifiers), *grants], {})
    _set_sheet(kit, data["sheet"])
    for each in data["slots"]:
        spell = None if each["level"] is None else pack.spells[each["id"]]
        ability = own.abilities[each["id"]] if spell is None else spell.levels[each["level"] - 1]
        _fill(kit.learn(each["do"], ability, spell), _SLOT, each)
    return kit


def _place(definitions: list[Any], wanted: object) -> int:
    """By identity: two triggers that read alike still fire apart."""
    for at, each in enumerate(definitions):
        if each is wanted:
            return at
    return -1
