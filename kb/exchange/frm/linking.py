"""Turning the IDs that a document names into links that hold, with stubs for the cards that are missing."""

import re
from collections.abc import Iterable
from typing import Any

from kb.errors import KbError
from kb.exchange.frm.references import Reference, own_ids, references
from kb.exchange.plan import Plan
from kb.exchange.text import labelled_link
from kb.model import ids, prose

MOST_LINKS = 10_000

_ALSO_WORDS = ("AX", "AR", "TH", "OB", "PRO")
"""Kinds that start ordinary words, as in `AR-based`."""


class Linker:
    def __init__(self, plan: Plan, card_id: str, parts: Iterable[str]) -> None:
        self.plan, self.card_id, self.parts = plan, card_id, set(parts)
        self._accounted: set[tuple[str, str]] = set()

    def target(self, name: str, **stub: Any) -> str | None:
        """How to write a link to `name`, or None when it is nothing that a stub could stand for."""
        name = name.removeprefix(f"{self.card_id}/")
        if name in self.parts or name.casefold() == self.card_id.casefold():
            return name if name in self.parts else self.card_id
        if found := self.plan.existing(name):
            return found
        # A card named AX-5 would answer for the missing AX-5 of every formalization.
        is_local = re.fullmatch(r"A[XR]-\d[\d.]*[a-z]?", name)
        is_valid = (
            re.fullmatch(f"(?:{'|'.join(self.plan.schema.kinds)})-{ids.SLUG}", name)
            and len(name) <= ids.MAX_LENGTH
        )
        if is_local or not is_valid:
            return None
        stub = {name: value for name, value in stub.items() if value}
        return self.plan.stub(name, self.card_id, **stub, notes=f"A placeholder: {self.card_id} names it.")

    def link(self, holder: str, field: str, name: str, reason: str = "", **stub: Any) -> list[str]:
        """The link, accounted for, as a list of one. An empty list when it can't be made."""
        target = self.target(name, **stub)
        if (holder, name) not in self._accounted:
            self._accounted.add((holder, name))
            # Arguments hand their premises on, so there can be more links than IDs in the document.
            if len(self._accounted) > MOST_LINKS:
                raise KbError(f"the document would make over {MOST_LINKS} links. Split it")
            if target:
                self.plan.link(f"{holder} {field} → {target}", self.card_id, reason)
            else:
                self.plan.leave_out("link", f"{holder} {field} → {name}", "no such part; it stays as text")
        return [target] if target else []

    def follow(self, holder: str, field: str, reference: Reference) -> list[str]:
        if reference.fault:
            self.plan.leave_out("link", f"{holder} {field}", f"{reference.fault}, so only its ends count")
        return self.link(holder, field, reference.id)

    def about(self, holder: str, texts: Iterable[str]) -> list[str]:
        """Links to whatever the texts name and `holder` has no other link to."""
        found, texts = [], list(texts)
        for reference in (reference for text in texts for reference in references(text)):
            name = reference.id.removeprefix(f"{self.card_id}/")
            is_own = name in (holder, self.card_id) or (holder == self.card_id and name in self.parts)
            is_word = ids.kind_of(name) in _ALSO_WORDS and not re.search(r"[\d/]", name)
            is_known = name in self.parts or self.plan.existing(name)
            if is_own or (holder, reference.id) in self._accounted or (is_word and not is_known):
                continue
            found += self.follow(holder, "about", reference)
            if "/" in name and not is_known:
                found += self.link(holder, "about", ids.owner(name))
        # An owner's kind may start ordinary words too, as RL does, so only a card that exists counts.
        for name in (name for text in texts for name in own_ids(text)):
            if self.plan.existing(name) and (holder, name) not in self._accounted:
                found += self.link(holder, "about", name)
        return sorted(set(found))

    def checked(self, value: Any) -> Any:
        """Plain data in which every `[[ID]]` holds. One that can't gets spaces, which make it text."""
        if isinstance(value, dict):
            return {key: self.checked(member) for key, member in value.items()}
        if isinstance(value, list):
            return [self.checked(member) for member in value]
        pieces, cursor = [], 0
        for span in prose.spans(value):
            if span.kind == "link":
                name, _, label = span.body.partition("|")
                target = self.plan.cited_value(name) or self.target(name.strip())
                if not target:
                    self.plan.leave_out("link", f"[[{span.body}]]", "no such card or part; it stays as text")
                link = labelled_link(target, label) if target else f"[[ {span.body} ]]"
                pieces += [value[cursor : span.start], link]
                cursor = span.end
        return "".join([*pieces, value[cursor:]])
