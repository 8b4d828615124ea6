"""Faults between cards that keep a knowledge base from being read whole.

While there is one, no claim passes. So they are found as a library loads, and not by `kb.rules`.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kb.library.structure import cards, checks, former, links
from kb.model.findings import Finding

if TYPE_CHECKING:
    from kb.library.library import Library


def structural_faults(library: "Library") -> Iterator[Finding]:
    graph = library.graph
    yield from library.baseline.faults if library.baseline else ()
    yield from cards.duplicate_parts(graph)
    yield from cards.lists_typed_with_chinese_commas(graph)
    yield from cards.conflicts_with_themselves(graph)
    yield from cards.paths_outside(library.tree, library.named_files())
    yield from checks.checks_fit_their_methods(graph, library.plans)
    yield from checks.snapshots_have_their_own_files(library)
    yield from former.former_ids(graph)
    yield from links.broken_links(graph, library.ledger)
    yield from links.cycles(graph)
