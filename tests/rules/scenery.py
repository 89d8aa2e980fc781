"""Hex geometry worked out apart from the engine's, and rows of content for rules that the starter pack leaves out."""

from table import stack

HEXES = [(column, row) for row in range(11) for column in range(13 if row % 2 else 12)]
WAYS = range(6)  # anticlockwise from the right


def step(spot, way, times=1):
    """Even rows sit half a hex to the right, so their diagonal neighbours are in columns x and x + 1."""
    column, row = spot
    for _ in range(times):
        right = 0 if row % 2 else 1
        across, down = [(1, 0), (right, -1), (right - 1, -1), (-1, 0), (right - 1, 1), (right, 1)][way % 6]
        column, row = column + across, row + down
    return column, row


NEIGHBOURS = {spot: [step(spot, way) for way in WAYS if step(spot, way) in HEXES] for spot in HEXES}


def walking_distances(start, blocked=()):
    """The fewest steps to each hex that can be reached at all."""
    steps, queue = {start: 0}, [start]
    for here in queue:
        for there in NEIGHBOURS[here]:
            if there not in steps and there not in blocked:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def offered(table, do):
    return [action for action in table.battle.legal_actions() if action.do == do]


def usable(table, do):
    """The ids of the abilities or spells on offer."""
    return {action.name for action in offered(table, do)}


def ids(table, kind):
    """Whom the latest events of this type are about."""
    return [event["id"] for event in table.of_type(kind)]


def bystander(id="idle", at=(11, 10), **stats):
    """Keeps its side in the battle, and acts last."""
    return stack(id, at, **{"hp": 9000, "initiative": 0, "counters": 0} | stats)


def trap(spell, at, **keys):
    return {"spell": spell, "at": list(at)} | keys


def spell(*effects, **ability):
    """A free spell on any stack, ready again in the next round."""
    level = {"picks": [{"who": "any"}], "effects": list(effects)} | ability
    return {"school": "test", "tier": 1, "cooldown": 0, "levels": [level]}


def charms(rounds=None, **statuses):
    """A pack of statuses, each with a spell of the same id that gives it."""
    length = {"rounds": rounds} if rounds else {}
    spells = {id: spell({"do": "give", "status": id} | length) for id in statuses}
    return {"statuses": statuses, "spells": spells}


def breed(id, *, abilities=(), **passive):
    """A pack with one creature: a plain melee walker with this passive."""
    row = {"attacks": ["melee"], "counters": ["melee_counter"], "abilities": list(abilities), "passives": [id]}
    return {"creatures": {id: row}, "passives": {id: passive}}
