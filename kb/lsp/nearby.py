"""One file's findings, from lint's own rules applied to the few cards that bear on it.

A rule that looks further than this module knows is put right by the whole pass, a moment later.
"""

from collections.abc import Iterator
from itertools import islice

from kb import rules
from kb.graph import Node
from kb.library import Library
from kb.library.structure.links import CYCLE
from kb.lsp.editor_cards import EditorCards, contents, keys_of
from kb.model.findings import Finding, closest
from kb.model.links import MENTIONS
from kb.rules.gates import GATE_NOT_CLEARED
from kb.rules.house import HouseRule
from kb.store.tree import CONFIG_FILE

MOST_FILES = 150
"""How far a chain of links is followed between two keystrokes."""
_NEED_THE_CHAIN = (CYCLE, GATE_NOT_CLEARED)
_WITNESSES = 3
"""A rule asks whether anything uses a card, not how much does."""
_MOST_GUESSES = 5


def findings_near(cards: EditorCards, file: str, shown: list[Finding]) -> list[Finding]:
    """Where a chain is too long to follow, what depends on all of it stays as `shown`."""
    reading = cards.readings[file]
    if reading.card is None:
        return list(dict.fromkeys(reading.findings))
    chain, complete = _chain(cards, file)
    near = {CONFIG_FILE, *chain, *_beside(cards, file)}
    # A card counts for nothing when an earlier file has its ID.
    near |= {holder for each in near for name in cards.readings[each].nodes for holder in cards.holders(name)}
    readings = {each: cards.readings[each] for each in near}
    recorded = {link.target for node in reading.nodes.values() for link in node.links}
    for each in readings.values():
        recorded.update((each.card.card.id, *each.card.card.formerly) if each.card else ())
    library = Library(cards.tree, loaded=contents(readings, cards.records, cards.survey, recorded))
    found = [each for each in rules.all_findings(library, house_rules=False) if each.place.file == file]
    # A house rule may read any card, so only the whole pass can tell.
    found += [finding for finding in shown if isinstance(finding.rule, HouseRule)]
    if complete:
        return found
    kept = [finding for finding in shown if finding.rule in _NEED_THE_CHAIN]
    return kept + [finding for finding in found if finding.rule not in _NEED_THE_CHAIN]


def _chain(cards: EditorCards, start: str) -> tuple[list[str], bool]:
    """All that a review of the file, or a cycle through it, could take in; and whether that is all."""
    chain, seen = [start], {start}
    for file in chain:
        if file != start and len(chain) > MOST_FILES:
            return chain, False
        for node in cards.readings[file].nodes.values():
            followed = (link.target for link in node.links if link.name not in ("about", MENTIONS))
            found = [holder for target in (node.id, *followed) for holder in cards.holders(target)]
            found += cards.find("concludes", node.id)
            chain += [other for other in dict.fromkeys(found) if other not in seen]
            seen.update(found)
    return chain, True


def _beside(cards: EditorCards, file: str) -> Iterator[str]:
    """What the file names, what uses it, and what shares a name with it."""
    reading = cards.readings[file]
    for kind, *key in keys_of(reading):
        if kind == "id":
            yield from cards.find(kind, *key)
        elif kind == "term":
            yield from cards.find(kind, "CPT", key[1])[-_WITNESSES:]
            yield from cards.find(kind, "FRM", key[1])[:_WITNESSES]
    for node in reading.nodes.values():
        yield from cards.find("projects", node.id)
        for name in ("premises", "assumes", "amends"):
            yield from cards.find(name, node.id)[:_WITNESSES]
        for link in node.links:
            yield from cards.holders(link.target)
            yield from cards.find("from", link.target) if link.name == "verifies" else ()
        yield from _guesses(cards, node)


def _guesses(cards: EditorCards, node: Node) -> Iterator[str]:
    """The cards that a dangling link's hint may suggest."""
    for link in islice((link for link in node.links if not cards.node(link.target)), _MOST_GUESSES):
        others, ending = cards.ids_of(node.may_link_to(link)), f"/{link.typed}"
        in_full = next((other for other in others if other.endswith(ending)), None)
        yield from cards.holders(in_full or closest(link.typed, others) or "")
