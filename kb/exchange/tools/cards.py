"""Making cards of another tool's items, by a mapping."""

import re
from functools import cached_property
from typing import Any

import networkx as nx

from kb.exchange.plan import Plan
from kb.exchange.text import printable, tidied
from kb.exchange.tools.items import Item, Link, slugs
from kb.exchange.tools.known import Known, origin_line
from kb.exchange.tools.mapping import NOTES, SKIP, TEXT_FIELDS, Mapping
from kb.model import ids, prose
from kb.model.cards import KINDS
from kb.model.links import LINKS, Role, allowed_targets
from kb.store import yamlwrite

_TITLE_WIDTH = 80
_REFERENCE = re.compile(r"\[\[([^\[\]\n]+)\]\]")


def add_cards(plan: Plan, tool: str, items: list[Item], mapping: Mapping) -> None:
    """Adds a card for each item, or the reason why there is none. No two items have the same name."""
    known = Known(plan.graph, tool)
    cards = dict(known.imported)
    wanted: list[Item] = []
    slug_of = slugs(item.name for item in items)
    for item in items:
        kind = mapping.kind_of(item.type)
        card = f"{kind}-{slug_of[item.name]}"
        if kind == SKIP:
            _leave_out(plan, item, f"the mapping skips `{item.type}`")
        elif (twin := known.card_of(item, card)) and twin != card:
            cards[item.name] = twin
            _leave_out(plan, item, f"it is here already, as {twin}")
        else:
            cards[item.name] = plan.existing(card) or card
            known.add(item, cards[item.name])
            wanted.append(item)
    writer = _Writer(plan, tool, mapping, cards)
    writer.find_knots(wanted)
    for item in wanted:
        plan.add(item.name, writer.fields(item))


def _leave_out(plan: Plan, item: Item, reason: str) -> None:
    plan.leave_out("item", item.name, reason)
    for link in dict.fromkeys(item.links):
        plan.leave_out("link", item.label(link), f"{item.name} is left out")


class _Writer:
    def __init__(self, plan: Plan, tool: str, mapping: Mapping, cards: dict[str, str]) -> None:
        self._plan, self._tool, self._mapping, self._cards = plan, tool, mapping, cards
        self._knots: dict[str, int] = {}

    def find_knots(self, items: list[Item]) -> None:
        """Other tools allow links in a circle, and "rests on" doesn't."""
        resting: nx.DiGraph[str] = nx.DiGraph(
            (self._cards[item.name], self._cards[link.target])
            for item in items
            for link in item.links
            if _rests(self._fitting(item, link))
        )
        knots = enumerate(nx.strongly_connected_components(resting))
        self._knots = {card: number for number, knot in knots for card in knot}

    def _fitting(self, item: Item, link: Link) -> str:
        """The first mapped link that these two kinds allow."""
        if link.target not in self._cards:
            return NOTES
        kind, target = ids.kind_of(self._cards[item.name]), ids.kind_of(self._cards[link.target])
        for name in self._mapping.links_for(link.name):
            if name in (NOTES, "about"):
                return name
            if name in KINDS[kind].model_fields and target in allowed_targets(name, kind):
                return name
        return "about"

    def fields(self, item: Item) -> dict[str, Any]:
        card = self._cards[item.name]
        kind, text = ids.kind_of(card), self._prose(item.text)
        title = self._prose(" ".join(item.title.split()))
        fields: dict[str, Any] = {"id": card, "title": title or _opening(text) or self._prose(item.name)}
        home = TEXT_FIELDS[kind]
        if home:
            fields[home] = text or title
        # A check needs a method, which no other tool can give it.
        if kind == "VER" or (home and not fields[home]):
            fields["stub"] = True
        links, unplaced = self._links(item)
        rest = {name: value for name, value in item.rest.items() if name.casefold() not in self._mapping.omit}
        notes = [origin_line(self._tool, item.name), "" if home else text, *_listing(rest, unplaced)]
        return fields | item.fields | links | {"notes": "\n\n".join(filter(None, notes))}

    def _links(self, item: Item) -> tuple[dict[str, list[str]], list[str]]:
        card, links, unplaced = self._cards[item.name], dict[str, list[str]](), []
        for link in dict.fromkeys(item.links):
            name, target, why = self._fitting(item, link), self._cards.get(link.target), ""
            if name == NOTES or link.detail:
                unplaced.append(f"{link.name} → {link.target}{link.detail}")
            if name == NOTES or target is None:
                why = "the mapping says so" if target else f"{link.target} is not among the imported items"
                self._plan.note("link", item.label(link), card, why)
                continue
            if _rests(name) and self._knots[card] == self._knots[target]:
                name, why = "about", f", since `{name}` would make a cycle"
            elif name not in self._mapping.links_for(link.name):
                why = ", since no mapped link joins these kinds"
            if target not in links.setdefault(name, []):
                links[name].append(target)
            self._plan.link(item.label(link), card, f"{name} {target}{why}")
        return links, unplaced

    def _prose(self, text: str) -> str:
        """A reference to an item links to its card. Any other `[[…]]` becomes code, not a dead link."""
        text = printable(text).strip()
        text = _REFERENCE.sub(lambda match: f"[[{self._cards.get(match[1], match[1])}]]", text)
        pieces, cursor = [], 0
        for span in prose.spans(text):
            if span.kind == "link" and span.body not in self._targets:
                pieces += [text[cursor : span.start], f"`{text[span.start : span.end]}`"]
                cursor = span.end
        return "".join([*pieces, text[cursor:]])

    @cached_property
    def _targets(self) -> set[str]:
        return set(self._cards.values())


def _rests(name: str) -> bool:
    return name != NOTES and LINKS[name].role is Role.RESTS


def _opening(text: str) -> str:
    """The start of a text, as a title. It is cut between words, and never within a formula or a link."""
    line = " ".join(text.partition("\n\n")[0].lstrip("# ").split())
    if len(line) <= _TITLE_WIDTH:
        return line
    end = max(line.rfind(" ", _TITLE_WIDTH // 2, _TITLE_WIDTH), 0) or _TITLE_WIDTH
    end = next((span.end for span in prose.spans(line) if span.start < end < span.end), end)
    return line[:end] + "…" * (end < len(line))


def _listing(rest: dict[str, Any], unplaced: list[str]) -> list[str]:
    """In a code block, nothing is read as math or as a link."""
    listing = []
    for heading, data in (
        ("Its other fields. A status or a review among them counts for nothing here.", tidied(rest)),
        ("Its links that no field holds.", tidied({"links": unplaced})),
    ):
        if data:
            text = yamlwrite.dump(data)
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            listing += [heading, f"{fence}yaml\n{text}{fence}"]
    return listing
