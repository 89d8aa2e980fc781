"""Finding a name among all the tables."""

from oldensim.content.describing.book import PARTS, SUBJECTS, Book, kind_of
from oldensim.content.names import Words, display, fold, matches, spellings
from oldensim.content.packs import Key
from oldensim.content.rows import titles_in
from oldensim.errors import BadInput, unknown


def meanings(book: Book, name: str, kind: str | None = None) -> list[Key]:
    """Every row of this name, with the one that a player would mean first. `table.id` names just one."""
    tables = _tables(kind)
    table, _, id = name.partition(".")
    if table in tables and (table, id) in book:
        return [(table, id)]
    rows = {table: titles_in(book.data[table]) for table in tables}
    found = [(table, id) for table in tables for id in matches(name, rows[table])] if fold(name) else []
    if not found:
        known = [word for table in tables for word in spellings(rows[table])]
        raise BadInput(unknown(kind_of(tables[0]) if kind else "name", name, known))
    english = {(table, id) for table, id in found if fold(display(rows[table][id], id)) == fold(name)}
    return sorted(found, key=lambda key: (key[0] in PARTS, key[1] != name, key not in english))


def _tables(kind: str | None) -> tuple[str, ...]:
    kinds = {kind_of(table): table for table in SUBJECTS + PARTS}
    if kind is None:
        return tuple(kinds.values())
    table = Words("kind", kinds.values()).respell(kind)
    return (table if table in kinds.values() else kinds[Words("kind", kinds).require(kind)],)
