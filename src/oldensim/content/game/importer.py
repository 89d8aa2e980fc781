"""The game's archive as a pack. Its misspellings and positional strings stop here."""

import tomllib
from importlib.resources import files

from oldensim.content.game.archive import Archive
from oldensim.content.game.imported import Imported
from oldensim.content.game.reading import Import, Source
from oldensim.content.game.tables import (
    arenas,
    balance,
    creatures,
    heroes,
    objects,
    patterns,
    sites,
    spells,
    statuses,
    towns,
)
from oldensim.content.game.tables.plans import BUFFS, OBJECTS, SIDE_BUFFS


def translate(archive: Archive) -> Imported:
    work = Import(archive)
    # These are translated only if something leads to them, as the game keeps many that nothing uses.
    work.offer("patterns", Source("pattern", work.rows(patterns.FILES), patterns.pattern))
    work.offer("statuses", Source("buff", work.rows(BUFFS), statuses.buff, "name_"))
    work.offer("statuses", Source("side_buff", work.rows(SIDE_BUFFS), statuses.side_buff))
    work.offer("objects", Source("object", work.rows(OBJECTS), objects.field_object))

    units = archive.rows(creatures.FILES, skip=[creatures.UNUSED])
    magics = archive.rows(spells.FILES, skip=[spells.UNUSED])
    work.include("creatures", Source("unit", dict(sorted(units.items())), creatures.creature, "{id}_name"))
    work.include("spells", Source("spell", spells.for_battle(magics), spells.spell))
    work.include("passives", Source("balance", {"hero": archive.single(balance.FILE)}, balance.every_hero))
    arenas.include(work)
    sites.include(work)
    towns.include(work)
    heroes.include(work)
    imported = work.finish()
    # The plain stack, and the attacks, traits and patterns that a user's pack may be built from.
    common = (files("oldensim.content") / "starter" / "common.toml").read_text(encoding="utf-8")
    for table, rows in tomllib.loads(common).items():
        imported.tables[table] = rows | work.table(table)
    return imported
