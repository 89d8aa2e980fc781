"""Drawing battles from the content, for arenas and learning. The same seed and content give the same battle."""

from random import Random
from typing import Any

from oldensim.content.rows import Rows
from oldensim.content.schema.definitions import Creature, Pack
from oldensim.content.schema.passives import NO_SCHOOL
from oldensim.records.forms import MAX_ARMY

_GOLD = (8_000, 60_000)  # of an army
_GOLD_A_LEVEL = 4_000  # so that a hero is neither all nor nothing
_ARENAS = ("standard", "rocky", "open")  # the first that the content has
_GROWING = ("attack", "defence", "spell_power", "knowledge")

Scenario = dict[str, Any]


class Recruiter:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.creatures = [row for row in map(pack.creatures.__getitem__, _playable(pack.creatures)) if _hired(row)]
        self.spells = [key for key in _playable(pack.spells) if pack.spells[key].school != NO_SCHOOL]
        self.heroes, self.skills = _playable(pack.heroes), _playable(pack.skills)
        self.subskills, self.artifacts = _playable(pack.subskills), _playable(pack.artifacts)
        self.arena = next(key for key in _ARENAS if key in _playable(pack.arenas))

    def mirror(self, seed: int) -> Scenario:
        """The same army and hero on both sides."""
        rng = Random(f"mirror {seed}")
        army = self.army(rng, rng.randint(*_GOLD), led=rng.random() < 0.75)
        return {"seed": seed, "arena": self.arena, "left": army, "right": army}

    def even(self, seed: int) -> Scenario:
        """Two armies of about equal cost."""
        rng = Random(f"even {seed}")
        gold, led = rng.randint(*_GOLD), rng.random() < 0.75
        left, right = (self.army(rng, gold, led=led) for _ in range(2))
        return {"seed": seed, "arena": self.arena, "left": left, "right": right}

    def guarded(self, seed: int, strength: float = 0.6) -> Scenario:
        """A hero's army against one kind of creature with no hero, at this share of its cost."""
        rng = Random(f"guarded {seed}")
        gold, guard = rng.randint(*_GOLD), rng.choice(self.creatures)
        guards = {"creature": guard.id, "count": _count(guard, gold * strength), "split": [3, 5]}
        return {"seed": seed, "arena": self.arena, "left": self.army(rng, gold), "right": {"stacks": [guards]}}

    def army(self, rng: Random, gold: int, *, led: bool = True, stacks: int | None = None) -> dict[str, Any]:
        """Mostly of one faction, with the gold shared unevenly."""
        size = stacks or rng.randint(3, MAX_ARMY)
        affordable = [row for row in self.creatures if row.gold <= gold / size] or self.creatures
        faction = rng.choice(affordable).faction
        own = [row for row in affordable if row.faction == faction]
        rows = [rng.choice(own if rng.random() < 0.8 else affordable) for _ in range(size)]
        shares = [rng.uniform(0.5, 1.5) for _ in rows]
        counts = [_count(row, gold * share / sum(shares)) for row, share in zip(rows, shares, strict=True)]
        army: dict[str, Any] = {"stacks": [{"creature": r.id, "count": n} for r, n in zip(rows, counts, strict=True)]}
        return army | {"hero": self._hero(rng, 1 + gold // _GOLD_A_LEVEL)} if led else army

    def _hero(self, rng: Random, level: int) -> dict[str, Any]:
        def some(keys: list[str], most: int) -> list[str]:
            return rng.sample(keys, min(len(keys), rng.randint(most // 2, most)))

        def levelled(rows: dict[str, Any], keys: list[str], most: int) -> dict[str, int]:
            return {key: rng.randint(1, len(rows[key].levels)) for key in some(keys, most)}

        hero: dict[str, Any] = {"name": rng.choice(self.heroes)} if self.heroes else {}
        if not self.heroes:
            hero = {name: rng.randint(1, 2 + level // 2) for name in _GROWING}
        return hero | {
            "level": level,
            "skills": levelled(self.pack.skills, self.skills, 1 + level // 3),
            "subskills": some(self.subskills, level // 3),
            "spells": levelled(self.pack.spells, self.spells, 3 + level // 2),
            "artifacts": some(self.artifacts, level // 3),
        }


def _playable(rows: dict[str, Any]) -> list[str]:
    return sorted(key for key in rows if not (isinstance(rows, Rows) and rows.refusal(key)))


def _hired(creature: Creature) -> bool:
    """The dearest tier is for summons and bosses, whose prices mean nothing."""
    return creature.gold > 0 and creature.tier <= 7 and not creature.variant


def _count(creature: Creature, gold: float) -> int:
    return max(1, round(gold / creature.gold))
