"""Which unconfirmed rules of the ledger bear on an objection."""

from oldensim.content.ledger import Rule, ledger
from oldensim.content.packs import Key, guesses, used_by
from oldensim.records.following.comparing import Miss
from oldensim.records.following.stepping import Script
from oldensim.records.heroes import hero_roots

BY_FACTOR = {
    "attack": ("step.percent", "step.stat_order"),
    "dealt_tags": ("damage.outgoing_floor",),
    "taken_tags": ("step.stat_order",),
    "against": ("damage.outgoing_floor",),
    "range": ("attack.falloff",),
    "charge": ("move.routes",),
    "walls": ("siege.shots",),
    "amount": ("damage.fixed",),
    "area": ("area.order",),
}
BY_CAUSE = {
    "assist": ("attack.assist",),
    "overwatch": ("move.overwatch_spent", "move.landing", "move.routes"),
    "berserk": ("attack.berserk",),
    "spell": ("luck.other", "hero.pure"),
    "trap": ("luck.other", "move.landing", "push.snare"),
    "reflect": ("step.triggers",),
    "effect": ("step.triggers",),
}
# By the value that differs.
BY_SUBJECT = {
    "packet": ("area.order", "step.triggers", "attack.assist", "move.routes"),
    "killed": ("step.hp_change",),
    "morale": ("morale.timing", "morale.negative", "morale.neutrals"),
    "at": ("content.scatter", "push.black_hole", "move.landing"),
    "count": ("step.hp_change", "heal.overkill"),
    "hp": ("step.hp_change", "heal.overkill"),
    "stack": ("corpse.rules",),
}
BY_CIRCUMSTANCE = {
    "turn": ("turn.ties", "turn.resort", "turn.newcomers", "morale.timing", "morale.negative"),
    "ended": ("end.edge_cases", "end.limit"),
    "move": ("status.clocks",),
    "attack": ("attack.reach", "attack.sight", "attack.targeting"),
    "ability": ("focus.cooldown", "focus.counters", "focus.cancelled", "focus.cap"),
    "hero": ("hero.turn", "focus.counters", "focus.cancelled", "focus.cap"),
    "cast": ("hero.turn", "hero.cooldown"),
    "tower": ("siege.towers",),
    "status": ("status.clocks",),
    "prevented": ("damage.guards",),
    "stored": ("damage.deferred",),
}


def bearing(script: Script, miss: Miss, factors: dict[str, float], circumstances: list[str]) -> list[Rule]:
    """The open ones first."""
    ids, packet = [*BY_SUBJECT.get(miss.key, ())], miss.packet
    if packet is not None:
        rows = [(table, key) for table, key in packet.rows + _heroes(script) if key in getattr(script.pack, table)]
        ids += [rule for name in factors for rule in BY_FACTOR.get(name, ())]
        ids += [*BY_CAUSE.get(packet.event["cause"], ()), *guesses(used_by(script.pack, rows))]
        met = {"status": any(table == "statuses" for table, _ in rows), "prevented": packet.event["prevented"]}
        circumstances = circumstances + [name for name, holds in (met | {"stored": packet.overdue}).items() if holds]
    ids += [rule for name in circumstances for rule in BY_CIRCUMSTANCE.get(name, ())]
    return sorted((rule for rule in ledger() if rule.id in ids), key=lambda rule: rule.evidence != "open")


def _heroes(script: Script) -> list[Key]:
    """Without their spells, which matter only when cast."""
    heroes = [army.hero for army in (script.start.left, script.start.right) if army.hero is not None]
    return [row for hero in heroes for row in hero_roots(hero, script.pack) if row[0] != "spells"]
