"""The kinds of card that a knowledge base has. `extended.py` adds the owner's to the built-in ones."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from kb.model import cards, ids
from kb.model.cards import Card, Item
from kb.model.meanings import FieldInfo, Words, fields_of

PART_KINDS = dict(zip(cards.PART_SECTIONS, ("AX", "TH", "OB", "AR"), strict=True))
"""The kind of the parts in each section of a formalization."""


@dataclass(frozen=True, eq=False)
class Schema:
    kinds: Mapping[str, type[Card]]
    """The model of each kind of card, by the start of its IDs."""
    titles: Mapping[str, Words]
    """Of each kind of card or part."""
    plurals: Mapping[str, Words]

    @cached_property
    def parts(self) -> Mapping[str, type[Item]]:
        """The model of each kind of inline part."""
        fields = fields_of(self.kinds["FRM"])
        held = {kind: fields[section].holds for section, kind in PART_KINDS.items()}
        return {kind: model for kind, model in held.items() if model and issubclass(model, Item)}

    def model_of(self, node_id: str) -> type[Item]:
        """Of a card or part that may be gone. One of an unknown kind has the fields that all cards have."""
        models: Mapping[str, type[Item]] = self.parts if "/" in node_id else self.kinds
        return models.get(ids.kind_of(node_id), Card)

    def fields(self) -> Iterator[tuple[str, FieldInfo]]:
        """Each field of each kind of card, then of each kind of part, with the kind."""
        for kind, model in (*self.kinds.items(), *self.parts.items()):
            yield from ((kind, field) for field in fields_of(model).values())

    @cached_property
    def links(self) -> Mapping[str, FieldInfo]:
        """For the name of each link, the first field that has it."""
        found: dict[str, FieldInfo] = {}
        for _, field in self.fields():
            if field.meaning.link:
                found.setdefault(field.name, field)
        return found


_BUILT_IN: dict[str, tuple[type[Card], Words, str]] = {
    "PPR": (cards.Source, Words("Source", "文献"), "Sources"),
    "FRM": (cards.Formalization, Words("Formalization", "形式化"), "Formalizations"),
    "AX": (cards.AxiomCard, Words("Axiom", "公理"), "Axioms"),
    "AR": (cards.ArgumentCard, Words("Argument", "论证"), "Arguments"),
    "CPT": (cards.Concept, Words("Concept", "概念"), "Concepts"),
    "BMK": (cards.Benchmark, Words("Benchmark", "基准"), "Benchmarks"),
    "CLM": (cards.Claim, Words("Claim", "论断"), "Claims"),
    "EVI": (cards.Evidence, Words("Evidence", "证据"), "Evidence"),
    "VER": (cards.Check, Words("Check", "检验"), "Checks"),
    "PRO": (cards.Protocol, Words("Protocol", "协议"), "Protocols"),
    "CFL": (cards.Conflict, Words("Conflict", "冲突"), "Conflicts"),
    "DIS": (cards.Discussion, Words("Discussion", "讨论"), "Discussions"),
}

BUILT_IN = Schema(
    kinds={kind: model for kind, (model, _, _) in _BUILT_IN.items()},
    titles={kind: title for kind, (_, title, _) in _BUILT_IN.items()}
    | {"TH": Words("Theorem", "定理"), "OB": Words("Observation", "观察")},
    plurals={kind: Words(plural, title.zh) for kind, (_, title, plural) in _BUILT_IN.items()},
)
