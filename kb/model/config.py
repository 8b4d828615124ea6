"""kb.yaml."""

import datetime
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Any, Literal
from unicodedata import category, normalize

from pydantic import AfterValidator, Field, field_validator

from kb.model.declarations import Declarations
from kb.model.extended import schema_of
from kb.model.fields import FaultAt, Filled, Many, Mapping, Model, items, pairs, required, text
from kb.model.findings import suggest
from kb.model.queries import Queries, house_rules
from kb.model.schema import BUILT_IN, Schema

FORMAT = 1

FIDELITY = "G1"
FIDELITY_CHECKLIST = [
    "I read the stated version of the source.",
    "Each definition, axiom, theorem and observation says what the source says, no more and no less.",
    "Formulas, figures and scopes match the source.",
    "The arguments are the source's own, and the library's opinions are in the commentary.",
]

_WORD = re.compile(r"[^\s<>(),;、]+")
_ADDRESS = re.compile(r"(?<![\w.+'-])[.+'-]*+(\w[\w.+'-]*+@[\w-]++(?>(?:\.[\w-]++)*))", re.ASCII)


def identities(authors: Iterable[str]) -> set[str]:
    """Authors in the form in which they are compared with reviewers. `Ann <A@x.org>` holds `a@x.org`."""
    return {name.casefold() for author in authors for name in (author, *_addresses(author))}


def _addresses(author: str) -> list[str]:
    """Every reading of it, since an author who is missed could sign their own card."""
    if not author.isascii():
        author = "".join(sign for sign in normalize("NFKC", author) if category(sign) != "Cf")
    return [word for word in _WORD.findall(author) if "@" in word] + _ADDRESS.findall(author)


def _public_key(key: str) -> str:
    if not re.fullmatch(r"(?:ssh|ecdsa|sk)-[\w@.-]+ +AAAA[A-Za-z0-9+/=]+(?: [^\r\n]*)?", key):
        raise ValueError("give the one line of a public key's .pub file, such as `ssh-ed25519 AAAA…`")
    return key


class Reviewer(Model):
    id: str = required("The reviewer's git user.email")
    kind: Literal["human", "model"] = Field(description="A model's review is advisory and clears nothing")
    name: str = text("The name to show")
    key: Many[Annotated[str, AfterValidator(_public_key)]] = items("Their SSH public key, or several")
    retired: bool | datetime.date = Field(False, description="true, or the last day on which they reviewed")


class Gate(Model):
    kind: str = text("The kind of card that it applies to")
    title: str = text("What a signature says")
    checklist: Many[Filled] = items("What the reviewer confirms")
    reviewers: int = Field(1, ge=1, description="How many people must sign")
    allow_self_review: bool = Field(False, description="Let authors sign. The site shows when they do")
    require_signature: bool = Field(
        False, description="Count only sign-offs made with the reviewer's SSH key"
    )


class Config(Declarations):
    """The settings of a knowledge base."""

    format: int = Field(description="The version of the stored format")
    title: str = Field("Knowledge base", description="The site's name")
    language: Literal["en", "zh"] = Field("en", description="The site's language")
    python: str = text("The Python that runs your own checks: a path from this folder, or a name on PATH")
    papers: Many[Filled] = items("The main .tex file, or the .md file, of each manuscript that cites results")
    reviewers: list[Reviewer] = items("Who may review")
    gates: Mapping[Gate] = pairs("Review gates by name. G1, on formalizations, always exists")
    queries: Queries = pairs("SQL queries by name. One that has a `level` is a house rule of lint")
    macros: Mapping[str] = pairs(r"LaTeX commands for formulas, such as `norm: '\lVert #1 \rVert'`")

    @field_validator("format")
    @classmethod
    def _readable(cls, value: int) -> int:
        if value != FORMAT:
            raise ValueError(f"this kb reads format {FORMAT}; a later format needs a later kb")
        return value

    @field_validator("reviewers")
    @classmethod
    def _listed_once(cls, reviewers: list[Reviewer]) -> list[Reviewer]:
        seen: set[str] = set()
        for index, reviewer in enumerate(reviewers):
            if reviewer.id.casefold() in seen:
                raise FaultAt(index, "id", cause=f"{reviewer.id} is listed twice")
            seen.add(reviewer.id.casefold())
        return reviewers

    @field_validator("gates")
    @classmethod
    def _each_has_a_kind(cls, gates: dict[str, Gate], info: Any) -> dict[str, Gate]:
        kinds = [*BUILT_IN.kinds, *info.data.get("kinds", ())]
        for name, gate in gates.items():
            if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,31}", name):
                raise FaultAt(name, cause=f"a gate's name is a short word such as G2, not {name!r}")
            if name == FIDELITY and gate.kind not in ("", "FRM"):
                raise FaultAt(name, "kind", cause="G1 always applies to FRM; give another kind its own gate")
            if name != FIDELITY and not gate.kind:
                raise FaultAt(name, cause=f"{name} needs a `kind`: the kind of card that it applies to")
            if gate.kind and gate.kind not in kinds and "kinds" in info.data:
                hint = suggest(gate.kind, kinds, f"use one of {', '.join(kinds)}")
                if gate.kind in BUILT_IN.parts:
                    hint = "a gate on FRM covers its parts"
                raise FaultAt(name, "kind", cause=f"{name} can't apply to {gate.kind}: {hint}")
        return gates

    @field_validator("macros")
    @classmethod
    def _by_command(cls, macros: dict[str, str]) -> dict[str, str]:
        """A name may be written with its backslash or without."""
        commands = {"\\" + name.removeprefix("\\"): meaning for name, meaning in macros.items()}
        for name, meaning in macros.items():
            command = "\\" + name.removeprefix("\\")
            if not re.fullmatch(r"\\(?:[A-Za-z]+|[0-9])", command):
                raise FaultAt(name, cause=f"a macro's name is letters, or one digit, not {command}")
            if not meaning:
                raise FaultAt(name, cause=f"{command} is empty: put its definition in single quotes")
        if len(commands) < len(macros):
            raise ValueError("a macro is defined both with its backslash and without")
        return commands

    @cached_property
    def card_schema(self) -> Schema:
        return schema_of(self)

    @cached_property
    def all_gates(self) -> dict[str, Gate]:
        """The configured gates, with G1's defaults filled in."""
        given = self.gates.get(FIDELITY, Gate())
        defaults = {
            "kind": "FRM",
            "title": given.title or "The formalization says what its source says",
            "checklist": given.checklist or FIDELITY_CHECKLIST,
        }
        others = {name: gate for name, gate in self.gates.items() if name != FIDELITY}
        return {FIDELITY: given.model_copy(update=defaults), **others}

    @cached_property
    def _reviewers_by_id(self) -> dict[str, Reviewer]:
        return {reviewer.id.casefold(): reviewer for reviewer in self.reviewers}

    def differences(self, other: "Config") -> dict[str, list[str]]:
        """The reviewers, gates, kinds, fields and house rules that differ, by section."""
        sections: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
            "reviewers": (self._reviewers_by_id, other._reviewers_by_id),
            "gates": (self.all_gates, other.all_gates),
            "kinds": (self.declared("kinds"), other.declared("kinds")),
            "fields": (self.declared("fields"), other.declared("fields")),
            "queries": (house_rules(self.queries), house_rules(other.queries)),
        }
        return {
            section: sorted(
                name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)
            )
            for section, (ours, theirs) in sections.items()
            if ours != theirs
        }

    def reviewer(self, email: str) -> Reviewer | None:
        return self._reviewers_by_id.get(email.casefold())
