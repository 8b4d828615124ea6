"""The twelve card kinds and the inline parts of a formalization.

A new kind is a class here with an entry in KINDS. A field named in `links.LINKS` is a link, and one named in
`prose.PROSE_FIELDS` is Markdown.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from kb.model import ids
from kb.model.fields import Filled, Many, Mapping, Model, items, pairs, required, text
from kb.model.selection import Data, Last, Where

Basis = Literal["arithmetic", "formula", "synthetic", "reanalysis", "replication"]
Scope = Mapping[Filled]
MAX_TITLE = 1000
"""The site repeats a title wherever it links to the card."""


def _id(prefix: str) -> Any:
    return Field(pattern=f"^{prefix}-{ids.SLUG}$", max_length=ids.MAX_LENGTH, description=f"{prefix}-slug")


def _locator() -> Any:
    return text("Where in the source")


def _quote() -> Any:
    return text("The source's own words")


class Item(Model):
    """What cards and inline parts have in common."""

    id: str
    title: str = text("A short name", max_length=MAX_TITLE)
    authors: Many[Filled] = items("E-mail addresses of those who wrote this card")
    tags: Many[Filled] = items("Free labels. Changing them lapses no review")
    notes: str = text("Free notes. Changing them lapses no review")
    about: Many[Filled] = items("IDs that this card mentions without resting on them")
    superseded_by: str = text("The card of the same kind that replaces this one")
    formerly: Many[Filled] = items("Its earlier IDs, which `kb rename` records")


class Card(Item):
    """One file under cards/."""

    title: str = required("A short name", max_length=MAX_TITLE)
    stub: bool = Field(False, description="A placeholder: it needs only an ID and a title")


class Axiom(Item):
    id: str = _id("AX")
    statement: str = required("The premise, accepted without proof")


class Argument(Item):
    id: str = _id("AR")
    statement: str = required("The step from the premises to the conclusion")
    premises: Many[Filled] = required("Axioms, theorems, claims, observations or evidence")
    concludes: Many[Filled] = items("Theorems or claims that follow")
    type: Literal["derivation", "empirical"] = Field("derivation", description="derivation or empirical")


class InlineAxiom(Axiom):
    """An axiom of a formalization. An AX card has no source to quote."""

    locator: str = _locator()
    quote: str = _quote()


class InlineArgument(Argument):
    """An argument of a formalization. An AR card has no source to quote."""

    locator: str = _locator()
    quote: str = _quote()


class Theorem(Item):
    id: str = _id("TH")
    statement: str = required("What the source claims")
    scope: Scope = pairs("The conditions under which it is claimed")
    locator: str = _locator()
    quote: str = _quote()


class Observation(Item):
    id: str = _id("OB")
    statement: str = required("What the source reports")
    supports: Many[Filled] = items("Theorems or claims that it supports")
    contradicts: Many[Filled] = items("Theorems or claims that it contradicts")
    locator: str = _locator()
    quote: str = _quote()


class Definition(Model):
    """A candidate term. It creates no concept."""

    term: str = required("The term")
    text: str = required("What the source means by it")
    locator: str = _locator()
    quote: str = _quote()


class Commentary(Model):
    author: Many[Filled] = items("Remarks of the source's author")
    library: Many[Filled] = items("This library's remarks")


class Source(Card):
    """A source: a paper, a post or a protocol."""

    id: str = _id("PPR")
    creators: Many[Filled] = items("Who wrote the source")
    year: int | None = Field(None, description="Year of publication")
    arxiv: str = text("arXiv identifier")
    doi: str = text("DOI")
    url: str = text("Web address")
    version: str = text("The latest version known")
    file: str = text("Path of a local UTF-8 copy, against which quotes are checked")


class Formalization(Card):
    """A faithful reconstruction of one source."""

    id: str = _id("FRM")
    authors: Many[Filled] = required("E-mail addresses of those who wrote this card. They can't sign it")
    source: str = required("The PPR card that it reconstructs")
    source_version: str = required("The version of the source that was read")
    overview: str = required("The source in a paragraph")
    covers: Many[Filled] = items("The sections of the source that it covers")
    concepts: Many[Filled] = items("Concepts and benchmarks that it uses")
    definitions: list[Definition] = items("Candidate terms")
    axioms: list[InlineAxiom] = items("Premises that the source accepts without proof")
    theorems: list[Theorem] = items("What the source claims")
    observations: list[Observation] = items("What the source reports")
    arguments: list[InlineArgument] = items("Steps from premises to conclusions")
    commentary: Commentary = Field(default_factory=Commentary, description="Remarks, by whose they are")

    def parts(self) -> Iterator[tuple[tuple[str, int], Item]]:
        """Each inline part, with its place in the card."""
        for section in PART_SECTIONS:
            for index, part in enumerate(getattr(self, section)):
                yield (section, index), part


PART_SECTIONS = ("axioms", "theorems", "observations", "arguments")


class AxiomCard(Axiom, Card):
    """A premise accepted without proof."""

    title: str = required("A short name", max_length=MAX_TITLE)


class ArgumentCard(Argument, Card):
    """A step from premises to a conclusion."""

    title: str = required("A short name", max_length=MAX_TITLE)


class Concept(Card):
    """A concept of the library."""

    id: str = _id("CPT")
    definition: str = required("What the concept means")
    aliases: Many[Filled] = items("Other names, in any language")
    broader: Many[Filled] = items("Concepts or benchmarks that this one narrows")


class Benchmark(Card):
    """A benchmark and how it scores."""

    id: str = _id("BMK")
    description: str = required("What it measures, and how")
    metrics: Many[Filled] = items("Its metrics")


class Claim(Card):
    """A claim."""

    id: str = _id("CLM")
    statement: str = required("What is claimed")
    scope: Scope = pairs("The conditions under which it is claimed")
    origin: str = text("The theorem that it was projected from", alias="from")
    assumes: Many[Filled] = items("Axioms, theorems or claims that it takes as given")
    concepts: Many[Filled] = items("Concepts and benchmarks that it uses")
    needs: Many[Filled] = items("Facets: kinds of evidence, each of which needs its own check")
    reason: str = text("Why what was found against the claim that it supersedes doesn't apply to it")


class Evidence(Card):
    """What a source reports."""

    id: str = _id("EVI")
    statement: str = required("What the source reports")
    source: str = required("The PPR card that reports it")
    supports: Many[Filled] = items("Theorems or claims that it supports")
    contradicts: Many[Filled] = items("Theorems or claims that it contradicts")
    locator: str = _locator()
    quote: str = _quote()
    scope: Scope = pairs("The conditions under which it was observed")
    origin: str = text("The observation that it was projected from", alias="from")


class Bound(Model):
    """What a check expects of one value."""

    min: float | None = Field(None, description="The least value that meets")
    max: float | None = Field(None, description="The greatest value that meets")
    above: float | None = Field(None, description="The value must be greater than this")
    below: float | None = Field(None, description="The value must be less than this")
    equals: Annotated[float | Filled, Field(union_mode="left_to_right")] | None = None
    tolerance: float | None = Field(None, ge=0, description="Absolute tolerance of `equals`")

    def __str__(self) -> str:
        signs = {"≥": self.min, ">": self.above, "≤": self.max, "<": self.below}
        limits = signs | {"=": self.equals, "±": self.tolerance}
        return " ".join(
            f"{sign} {limit if isinstance(limit, str) else format(limit, '.15g')}"
            for sign, limit in limits.items()
            if limit is not None
        )

    @property
    def floors(self) -> list[float]:
        return [limit for limit in (self.min, self.above) if limit is not None]

    @property
    def ceilings(self) -> list[float]:
        return [limit for limit in (self.max, self.below) if limit is not None]

    @model_validator(mode="after")
    def _can_fail_and_meet(self) -> Self:
        if not self.floors and not self.ceilings and self.equals is None:
            raise ValueError("give min, max, above, below or equals")
        if self.tolerance is not None and not isinstance(self.equals, float):
            raise ValueError("tolerance goes with a numeric equals")
        if self.floors and self.ceilings:
            floor, ceiling = max(self.floors), min(self.ceilings)
            if floor > ceiling or (floor == ceiling and floor in (self.above, self.below)):
                raise ValueError("min is above max" if self.above is self.below else "no value lies between")
        return self


class Control(Model):
    """A known-bad case. Its `where` and `params` replace the check's own, key by key."""

    data: Data = text("The known-bad table: a path, a pattern or a list")
    where: Where = pairs("Rows of the known-bad case")
    params: Mapping[Any] = pairs("Parameters of the known-bad case")

    @model_validator(mode="after")
    def _overrides_something(self) -> Self:
        if not (self.data or self.where or self.params):
            raise ValueError("a control overrides data, where or params")
        return self


class Amendable(Card):
    amends: str = text("The card of the same kind that this one amends")
    reason: str = text("Why it was amended or changed after a failure")
    impact: str = text("Which results the amendment touches")


class Check(Amendable):
    """An executable check."""

    id: str = _id("VER")
    verifies: Many[Filled] = items("Theorems or claims that it tests. With none, it is a measurement")
    basis: Basis = Field(description="arithmetic, formula, synthetic, reanalysis or replication")
    method: str = required("The method's name")
    data: Data = text("The table: a path, a pattern such as results/{method}/*.csv, or a list of these")
    rows: str = text("In a JSON file: the dotted path to the list or mapping that holds the rows")
    sql: str = text("A DuckDB query on the check's own tables, for joins and derived columns")
    where: Where = pairs("Rows to keep. For a column: a value, a list, or min, max, not, like or empty")
    last: Last | None = Field(None, description="Keep only the last row of each group")
    snapshot: str = text("A .csv file to which `kb run` writes the rows that it used, to be committed")
    params: Mapping[Any] = pairs("The method's parameters")
    expect: Mapping[Bound] = pairs("For a value's name: min, max, above, below, or equals with a tolerance")
    descriptive: bool = Field(False, description="The claim is about these rows only, not about new ones")
    control: Control | None = Field(None, description="A known-bad case, which must fail")
    facet: str = text("Which of the claim's `needs` it answers")
    scope: Scope = pairs("The conditions that it tests")
    protocol: str = text("The PRO card that it follows")


class Protocol(Amendable):
    """A protocol, frozen before results."""

    id: str = _id("PRO")
    rules: Many[Filled] = required("The rules, fixed before any result is seen")
    holdout: Many[Filled] = items("Paths of data that no check may read until `kb unseal`")


class Conflict(Card):
    """A conflict between claims of the same scope."""

    id: str = _id("CFL")
    between: Many[Filled] = Field(min_length=2, description="The theorems or claims that conflict")
    statement: str = required("Why they can't both hold")
    resolution: str = text("How it was settled. This closes the conflict")


class Discussion(Card):
    """A discussion."""

    id: str = _id("DIS")
    text: str = required("The discussion")


KINDS: dict[str, type[Card]] = {
    "PPR": Source,
    "FRM": Formalization,
    "AX": AxiomCard,
    "AR": ArgumentCard,
    "CPT": Concept,
    "BMK": Benchmark,
    "CLM": Claim,
    "EVI": Evidence,
    "VER": Check,
    "PRO": Protocol,
    "CFL": Conflict,
    "DIS": Discussion,
}
