"""Making cards of another tool's items, by a mapping."""

import re
from functools import cached_property
from typing import Any

import networkx as nx

from kb.exchange.plan import Plan
from kb.exchange.text import fenced, labelled_link, printable, tidied
from kb.exchange.tools.items import Item, Link, slugs
from kb.exchange.tools.known import Known, origin_line
from kb.exchange.tools.mapping import NOTES, SKIP, Mapping
from kb.model import ids, prose
from kb.model.links import Role
from kb.model.meanings import fields_of, link_fields
from kb.model.schema import BUILT_IN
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
        elif (existing_id := known.card_of(item, card)) and existing_id != card:
            cards[item.name] = existing_id
            _leave_out(plan, item, f"it is here already, as {existing_id}")
        elif other := known.other_work(item, plan.existing(card) or card):
            cards.pop(item.name, None)
            reason = (
                f"{other.id} is another work, “{other.title}”. Give this one another key, "
                "or give both the same title or DOI if they are one work"
            )
            plan.reject(item.name, reason)
            _leave_out_links(plan, item)
        else:
            cards[item.name] = plan.existing(card) or card
            known.add(item, cards[item.name])
            wanted.append(item)
    writer = _Writer(plan, tool, mapping, cards)
    writer.find_cycles(wanted)
    for item in wanted:
        plan.add(item.name, writer.fields(item))


def _leave_out(plan: Plan, item: Item, reason: str) -> None:
    plan.leave_out("item", item.name, reason)
    _leave_out_links(plan, item)


def _leave_out_links(plan: Plan, item: Item) -> None:
    for link in dict.fromkeys(item.links):
        plan.leave_out("link", item.label(link), f"{item.name} is left out")


class _Writer:
    def __init__(self, plan: Plan, tool: str, mapping: Mapping, cards: dict[str, str]) -> None:
        self._plan, self._tool, self._mapping, self._cards = plan, tool, mapping, cards
        self._cycles: dict[str, int] = {}

    def find_cycles(self, items: list[Item]) -> None:
        """Other tools allow links in a circle, and "rests on" doesn't."""
        resting: nx.DiGraph[str] = nx.DiGraph(
            (self._cards[item.name], self._cards[link.target])
            for item in items
            for link in item.links
            if _rests(self._fitting(item, link))
        )
        groups = enumerate(nx.strongly_connected_components(resting))
        self._cycles = {card: number for number, group in groups for card in group}

    def _fitting(self, item: Item, link: Link) -> str:
        """The first mapped link that these two kinds allow."""
        if link.target not in self._cards:
            return NOTES
        kind, target = ids.kind_of(self._cards[item.name]), ids.kind_of(self._cards[link.target])
        takes = {
            field.name: each.targets
            for field, each in link_fields(self._plan.schema.kinds[kind])
            if not field.meaning.is_own
        }
        for name in self._mapping.links_for(link.name):
            if name in (NOTES, "about"):
                return name
            if target in takes.get(name, ()):
                return name
        return "about"

    def fields(self, item: Item) -> dict[str, Any]:
        card = self._cards[item.name]
        kind, text = ids.kind_of(card), self._prose(item.text)
        title = self._prose(" ".join(item.title.split()))
        fields: dict[str, Any] = {"id": card, "title": title or _opening(text) or self._prose(item.name)}
        known = fields_of(self._plan.schema.kinds[kind]).values()
        home = "rules" if kind == "PRO" else next((each.name for each in known if each.meaning.is_main), None)
        if home:
            fields[home] = text or title
        # No other tool can give a check its method, or a card of the owner's kind all that it requires.
        lacking = (each for each in known if each.is_required and not each.meaning.is_wanted)
        if any(each.name not in fields for each in lacking) or (home and not fields[home]):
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
            if _rests(name) and self._cycles[card] == self._cycles[target]:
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
        untouched = [
            *prose.code_spans(text),
            *((s.start, s.end) for s in prose.spans(text) if s.kind != "link"),
        ]

        def spelt(match: re.Match[str]) -> str:
            if any(start <= match.start() < end for start, end in untouched):
                return match[0]
            name, _, label = match[1].partition("|")
            if target := self._target(name.strip()):
                return labelled_link(target, label)
            return f"`{match[0]}`" if any(prose.spans(match[0])) else match[0]

        return _REFERENCE.sub(spelt, text)

    def _target(self, name: str) -> str | None:
        if name in self._targets:
            return name
        return self._cards.get(name) or self._plan.existing(name) or self._plan.cited_value(name)

    @cached_property
    def _targets(self) -> set[str]:
        return set(self._cards.values())


def _rests(name: str) -> bool:
    link = BUILT_IN.links[name].meaning.link if name != NOTES else None
    return link is not None and link.role is Role.RESTS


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
            listing += [heading, fenced(yamlwrite.dump(data), "yaml")]
    return listing
