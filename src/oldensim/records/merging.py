"""Summing a hero's many modifiers into few, as every aura is examined whenever a stack's stats are worked out."""

from dataclasses import fields, replace

from oldensim.content.schema.modifiers import Conversion, Immunity, Modifier

Repeated = tuple[Modifier, int]  # with how many times it counts
_SUMS = ("add", "percent", "dealt", "taken", "against", "pierce")


def merged(modifiers: list[Repeated]) -> list[Modifier]:
    """One modifier for each set of receivers."""
    groups: dict[object, list[Repeated]] = {}
    for number, (modifier, times) in enumerate(modifiers):
        # Auras of a group compete instead of adding up.
        key = number if modifier.group else (modifier.to, modifier.radius, modifier.per)
        groups.setdefault(key, []).append((modifier, times))
    return [group[0][0] if len(group) == 1 and group[0][1] == 1 else _sum(group) for group in groups.values()]


def _sum(group: list[Repeated]) -> Modifier:
    sums: dict[str, dict[str, float]] = {name: {} for name in _SUMS}
    shares: dict[Conversion, float] = {}
    for modifier, times in group:
        for name, total in sums.items():
            for key, value in getattr(modifier, name).items():
                total[key] = total.get(key, 0.0) + value * times
        for conversion in modifier.convert:  # summed before they are rounded
            kind = replace(conversion, share=0.0)
            shares[kind] = shares.get(kind, 0.0) + conversion.share * times
    immune = [modifier.immune for modifier, _ in group if modifier.immune]
    tags = {kind.name: tuple(tag for each in immune for tag in getattr(each, kind.name)) for kind in fields(Immunity)}
    return replace(
        group[0][0],
        **sums,  # type: ignore[arg-type]
        convert=tuple(replace(kind, share=round(share, 9)) for kind, share in shares.items()),
        override={stat: value for modifier, _ in group for stat, value in modifier.override.items()},
        flags=tuple(flag for modifier, _ in group for flag in modifier.flags),
        immune=Immunity(**tags) if immune else None,
    )
