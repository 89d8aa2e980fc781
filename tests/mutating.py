"""Changing data at random."""

from copy import deepcopy

from oldensim.records.record import checksum

ODD = [
    None,
    True,
    0,
    -1,
    999,
    10**9,
    10**30,
    0.5,
    float("nan"),
    "",
    "left",
    "\x1b",
    "\ud800",
    "7",
    [],
    {},
    [[]],
    [1, 1],
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutate(data, rng):
    """A value from a like place is often valid, and so reaches further than an odd one."""
    everywhere = list(places(data))
    holder, key = rng.choice(everywhere)
    if rng.random() < 0.15:
        del holder[key]
    else:
        holder[key] = deepcopy(rng.choice(rng.choice([ODD, [other[key] for other, like in everywhere if like == key]])))


def reseal(record):
    """Gives an edited record the checksums that another version of oldensim would have written."""
    head = ("format", "version", "rules", "content", "definitions", "start")
    last = checksum("", {key: record[key] for key in head})
    for part in [record["opening"], *record["steps"], record["end"]]:
        last = part["checksum"] = checksum(last, {key: part[key] for key in part if key != "checksum"})
    return record
