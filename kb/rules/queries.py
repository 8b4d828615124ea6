"""Named queries that a rename has left behind."""

import re
from collections.abc import Iterator

from kb.library import Library
from kb.model import ids
from kb.model.findings import Finding, Level, Rule
from kb.rules.registry import applies
from kb.store import yamlread
from kb.store.tree import CONFIG_FILE

OLD_ID_IN_QUERY = Rule(
    "old-id-in-query",
    Level.WARNING,
    "A query in kb.yaml names a card by an ID that a rename gave up. It finds nothing for that ID, "
    "so a house rule no longer applies to the card.",
)
_QUOTED_ID = re.compile(rf"'([A-Z]+-{ids.SLUG}(?:/{ids.SLUG})?)'")


@applies(OLD_ID_IN_QUERY)
def old_ids_in_queries(library: Library) -> Iterator[Finding]:
    graph = library.graph
    for name, query in library.own_config.queries.items():
        # A query on `formerly` asks for old IDs.
        named = () if "formerly" in query.sql.casefold() else _QUOTED_ID.findall(query.sql)
        for old in dict.fromkeys(named):
            if old not in graph.nodes and (new := graph.current(old)) in graph.nodes:
                document, _ = yamlread.read(library.tree, CONFIG_FILE, [])
                place = document.place(("queries", name, "sql"), text=old)
                yield OLD_ID_IN_QUERY.at(place, f"{old} was renamed, so {name} misses it", f"write {new}")
