"""What the tests of the game's creatures share."""

from content.dummies import dummy
from table import army, stack


def own(creature, count=10, at=(5, 5), *, state=None, **stats):
    """The stack under test. Only a `brute` acts before it."""
    return stack("own", at, count, creature, state=state, **{"initiative": 20} | stats)


def ready(*stacks, **keys):
    """An army with full Focus."""
    return army(*stacks, focus=18, **keys)


def under(*statuses):
    return {"statuses": [{"status": status, "rounds": 3} for status in statuses]}


def brute(at=(6, 5), **stats):
    """An enemy that acts first."""
    return dummy(at=at, **{"initiative": 50} | stats)
