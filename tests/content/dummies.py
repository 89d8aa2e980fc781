"""What the tests of content share."""

from table import stack


def dummy(id="foe", at=(6, 5), count=1, *, state=None, **stats):
    return stack(id, at, count, state=state, **{"hp": 10_000, "counters": 0} | stats)


def figures(table, id, *names):
    return [table[id]["stats"][name] for name in names]
