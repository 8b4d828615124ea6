"""The parts of a formalization as data: what each argument rests on and concludes."""

import re
from itertools import count
from typing import Any

from kb.exchange.frm.labels import Part, masked
from kb.exchange.frm.linking import Linker
from kb.exchange.frm.references import Reference, is_claim, references, roles
from kb.model import ids
from kb.model.links import PREMISE_KINDS

_EMPIRICAL = re.compile(
    r"(?:^|[,，;；:：] ?)(?:经验|实证|实验|empirical|experimental)性? ?"
    r"(?:支撑|支持|论证|证据|依据|support|argument|evidence|[,，;；:：]|$)",
    re.IGNORECASE,
)
_SUPPORT = re.compile(r"(?:共同|均|都)?(?:支撑|支持)了? ?| supports? ", re.IGNORECASE)
_LOCATOR = re.compile(
    r"(?:table|tab\.|figure|fig\.|section|sec\.|appendix|§|表|图|附录) ?[\dA-Z][\d.]*", re.I
)
_REPORTS = ("OB", "EVI")


def _is_empirical(part: Part) -> bool:
    return bool(_EMPIRICAL.search(part.title))


def _reading(part: Part) -> tuple[list[Reference], list[Reference]]:
    """An argument's premises and conclusions. The title's premises, if it has any, are all of them."""
    title, text = roles(part.title, is_title=True), roles(part.statement, is_title=False)
    conclusions = [found for found, role in title + text if role == "conclusion" and is_claim(found.id)]
    concluded = {found.id for found in conclusions} | {part.id}
    # An empirical argument names the steps and axioms that it backs, and doesn't rest on them.
    kinds = _REPORTS if _is_empirical(part) else (*PREMISE_KINDS, "AR")
    stated, implied = (
        [
            found
            for found, role in named
            if role == "premise" and ids.kind_of(found.id) in allowed and found.id not in concluded
        ]
        for named, allowed in ((title, (*PREMISE_KINDS, *kinds)), (text, kinds))
    )
    if _is_empirical(part):
        return stated + implied, conclusions
    return stated or [found for found in implied if re.search(r"\d|^(?!AR)", found.id)], conclusions


def _reported(statement: str) -> str:
    """`The ablations support AR-1` rests on `The ablations`."""
    plain = masked(statement)
    first = next(references(statement), None)
    verb = _SUPPORT.search(plain)
    if (
        verb
        and first
        and verb.end() == first.start
        and roles(statement, is_title=False)[0][1] == "conclusion"
    ):
        return statement[: verb.start()].strip(" ,，") or statement
    return statement


class Parts:
    def __init__(self, linker: Linker, named: set[str]) -> None:
        """`named` holds every ID in the document, none of which a new observation may take."""
        self.linker = linker
        self.made: dict[str, dict[str, Any]] = {}
        self.observed: dict[str, str] = {}
        """The observation that was made for each empirical argument."""
        taken = {name.casefold() for name in (*named, *linker.parts)}
        self._free = (f"OB-{number}" for number in count(1) if f"ob-{number}" not in taken)

    def add(self, part: Part) -> bool:
        """False, and nothing is added, for an argument with no premise."""
        fields: dict[str, Any] = {"id": part.id, "title": part.title if part.statement else ""}
        kind = ids.kind_of(part.id)
        if kind == "AR":
            fields |= self._argument(part)
            if not fields["premises"]:
                self.linker.parts.remove(part.id)
                return False
        elif kind == "OB":
            if part.statement and _LOCATOR.fullmatch(part.title):
                fields["locator"] = fields.pop("title")
            fields["supports"] = self._links(part.id, "supports", _reading(part)[1])
        self.made[part.id] = fields | {"statement": part.statement or part.title}
        return True

    def _links(self, holder: str, field: str, named: list[Reference]) -> list[str]:
        return list(dict.fromkeys(link for each in named for link in self.linker.follow(holder, field, each)))

    def _argument(self, part: Part) -> dict[str, Any]:
        named, conclusions = _reading(part)
        premises = self._links(part.id, "premises", [each for each in named if ids.kind_of(each.id) != "AR"])
        for name in dict.fromkeys(each.id for each in named if ids.kind_of(each.id) == "AR"):
            premises += self._in_place_of(name, part.id)
        reports = [premise for premise in premises if ids.kind_of(premise) in _REPORTS]
        if _is_empirical(part) and not reports:
            premises += self._observe(part, conclusions)
        if not premises:
            return {"premises": []}
        return {
            "type": "empirical" if _is_empirical(part) or reports == premises else "",
            "premises": list(dict.fromkeys(premises)),
            "concludes": self._links(part.id, "concludes", conclusions),
        }

    def _in_place_of(self, name: str, holder: str) -> list[str]:
        """An argument can't be a premise. What it concludes can, or failing that what it rests on."""
        if not (step := self.made.get(name)):
            reason = "an argument can't be a premise, and no earlier one has this ID"
            self.linker.plan.leave_out("link", f"{holder} premises → {name}", reason)
            return []
        reason = f"in place of {name}, since an argument can't be a premise"
        substitutes = step["concludes"] or step["premises"]
        return [link for each in substitutes for link in self.linker.link(holder, "premises", each, reason)]

    def _observe(self, part: Part, conclusions: list[Reference]) -> list[str]:
        name = self.observed[part.id] = next(self._free)
        self.linker.parts.add(name)
        self.made[name] = {
            "id": name,
            "statement": _reported(part.statement or part.title),
            "supports": self._links(name, "supports", conclusions),
        }
        return self.linker.link(part.id, "premises", name)
