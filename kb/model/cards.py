"""The built-in kinds of card, and the inline parts of a formalization. `schema.py` lists them."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from kb.model import ids
from kb.model import vocabulary as v
from kb.model.fields import Filled, Mapping, Model, items, pairs, required, text
from kb.model.selection import Data, Last, Where

Basis = Literal["arithmetic", "formula", "synthetic", "reanalysis", "replication"]
MAX_TITLE = 1000
"""The site repeats a title wherever it links to the card."""


def id_field(prefix: str) -> Any:
    return Field(pattern=f"^{prefix}-{ids.SLUG}$", max_length=ids.MAX_LENGTH, description=f"{prefix}-slug")


def _locator() -> Any:
    return text("Where in the source")


def _quote() -> Any:
    return text("The source's own words")


class Item(Model):
    """What cards and inline parts have in common."""

    id: str
    title: v.Prose = text("A short name", max_length=MAX_TITLE)
    authors: v.Authors = items("E-mail addresses of those who wrote this card")
    tags: v.Tags = items("Free labels. Changing them lapses no review")
    notes: v.Notes = text("Free notes. Changing them lapses no review")
    about: v.About = items("IDs that this card mentions without resting on them")
    superseded_by: v.SupersededBy = text("The card of the same kind that replaces this one")
    formerly: v.Formerly = items("Its earlier IDs, which `kb rename` records")


class Card(Item):
    """One file under cards/."""

    title: v.Prose = required("A short name", max_length=MAX_TITLE)
    stub: bool = Field(False, description="A placeholder: it needs only an ID and a title")


class Axiom(Item):
    id: str = id_field("AX")
    statement: v.MainText = required("The premise, accepted without proof")


class Argument(Item):
    id: str = id_field("AR")
    statement: v.MainText = required("The step from the premises to the conclusion")
    premises: v.Premises = required("Axioms, theorems, claims, observations or evidence")
    concludes: v.Concludes = items("Theorems or claims that follow")
    type: v.ArgumentType = Field("derivation", description="derivation or empirical")


class InlineAxiom(Axiom):
    """An axiom of a formalization. An AX card has no source to quote."""

    locator: v.Locator = _locator()
    quote: v.Quote = _quote()


class InlineArgument(Argument):
    """An argument of a formalization. An AR card has no source to quote."""

    locator: v.Locator = _locator()
    quote: v.Quote = _quote()


class Theorem(Item):
    id: str = id_field("TH")
    statement: v.MainText = required("What the source claims")
    scope: v.Scope = pairs("The conditions under which it is claimed")
    locator: v.Locator = _locator()
    quote: v.Quote = _quote()


class Observation(Item):
    id: str = id_field("OB")
    statement: v.MainText = required("What the source reports")
    supports: v.Supports = items("Theorems or claims that it supports")
    contradicts: v.Contradicts = items("Theorems or claims that it contradicts")
    locator: v.Locator = _locator()
    quote: v.Quote = _quote()


class Definition(Model):
    """A candidate term. It creates no concept."""

    term: v.Prose = required("The term")
    text: v.MainText = required("What the source means by it")
    locator: v.Locator = _locator()
    quote: v.Quote = _quote()


class Commentary(Model):
    author: v.Paragraphs = items("Remarks of the source's author")
    library: v.Paragraphs = items("This library's remarks")


class Source(Card):
    """A source: a paper, a post or a protocol."""

    id: str = id_field("PPR")
    creators: v.Creators = items("Who wrote the source")
    year: v.Year = Field(None, description="Year of publication")
    arxiv: v.Arxiv = text("arXiv identifier")
    doi: v.Doi = text("DOI")
    url: v.Url = text("Web address")
    version: v.Version = text("The latest version known")
    file: v.LocalCopy = text("Path of a local UTF-8 copy, against which quotes are checked")


class Formalization(Card):
    """A faithful reconstruction of one source."""

    id: str = id_field("FRM")
    authors: v.Authors = required("E-mail addresses of those who wrote this card. They can't sign it")
    source: v.OfSource = required("The PPR card that it reconstructs")
    source_version: v.VersionRead = required("The version of the source that was read")
    overview: v.MainText = required("The source in a paragraph")
    covers: v.Covers = items("The sections of the source that it covers")
    concepts: v.Concepts = items("Concepts and benchmarks that it uses")
    definitions: list[Definition] = items("Candidate terms")
    axioms: Annotated[list[InlineAxiom], v.PARTS] = items("Premises that the source accepts without proof")
    theorems: Annotated[list[Theorem], v.PARTS] = items("What the source claims")
    observations: Annotated[list[Observation], v.PARTS] = items("What the source reports")
    arguments: Annotated[list[InlineArgument], v.PARTS] = items("Steps from premises to conclusions")
    commentary: Commentary = Field(default_factory=Commentary, description="Remarks, by whose they are")

    def parts(self) -> Iterator[tuple[tuple[str, int], Item]]:
        """Each inline part, with its place in the card."""
        for section in PART_SECTIONS:
            for index, part in enumerate(getattr(self, section)):
                yield (section, index), part


PART_SECTIONS = ("axioms", "theorems", "observations", "arguments")


class AxiomCard(Axiom, Card):
    """A premise accepted without proof."""

    title: v.Prose = required("A short name", max_length=MAX_TITLE)


class ArgumentCard(Argument, Card):
    """A step from premises to a conclusion."""

    title: v.Prose = required("A short name", max_length=MAX_TITLE)


class Concept(Card):
    """A concept of the library."""

    id: str = id_field("CPT")
    definition: v.MainText = required("What the concept means")
    aliases: v.Aliases = items("Other names, in any language")
    broader: v.Broader = items("Concepts or benchmarks that this one narrows")


class Benchmark(Card):
    """A benchmark and how it scores."""

    id: str = id_field("BMK")
    description: v.MainText = required("What it measures, and how")
    metrics: v.Metrics = items("Its metrics")


class Claim(Card):
    """A claim."""

    id: str = id_field("CLM")
    statement: v.MainText = required("What is claimed")
    scope: v.Scope = pairs("The conditions under which it is claimed")
    origin: v.FromTheorem = text("The theorem that it was projected from", alias="from")
    assumes: v.Assumes = items("Axioms, theorems or claims that it takes as given")
    concepts: v.Concepts = items("Concepts and benchmarks that it uses")
    needs: v.Needs = items("Facets: kinds of evidence, each of which needs its own check")
    reason: v.Reason = text("Why what was found against the claim that it supersedes doesn't apply to it")


class Evidence(Card):
    """What a source reports."""

    id: str = id_field("EVI")
    statement: v.MainText = required("What the source reports")
    source: v.OfSource = required("The PPR card that reports it")
    supports: v.Supports = items("Theorems or claims that it supports")
    contradicts: v.Contradicts = items("Theorems or claims that it contradicts")
    locator: v.Locator = _locator()
    quote: v.Quote = _quote()
    scope: v.Scope = pairs("The conditions under which it was observed")
    origin: v.FromObservation = text("The observation that it was projected from", alias="from")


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
    amends: v.Amends = text("The card of the same kind that this one amends")
    reason: v.Reason = text("Why it was amended or changed after a failure")
    impact: v.Impact = text("Which results the amendment touches")


class Check(Amendable):
    """An executable check."""

    id: str = id_field("VER")
    verifies: v.Verifies = items("Theorems or claims that it tests. With none, it is a measurement")
    basis: Annotated[Basis, v.SET_UP] = Field(
        description="arithmetic, formula, synthetic, reanalysis or replication"
    )
    method: Annotated[str, v.SET_UP] = required("The method's name")
    data: Annotated[Data, v.SET_UP] = text(
        "The table: a path, a pattern such as results/{method}/*.csv, or a list of these"
    )
    rows: Annotated[str, v.SET_UP] = text(
        "In a JSON file: the dotted path to the list or mapping that holds the rows"
    )
    sql: Annotated[str, v.SET_UP] = text(
        "A DuckDB query on the check's own tables, for joins and derived columns"
    )
    where: Annotated[Where, v.SET_UP] = pairs(
        "Rows to keep. For a column: a value, a list, or min, max, not, like or empty"
    )
    last: Annotated[Last | None, v.SET_UP] = Field(None, description="Keep only the last row of each group")
    snapshot: Annotated[str, v.SET_UP] = text(
        "A .csv file to which `kb run` writes the rows that it used, to be committed"
    )
    params: Annotated[Mapping[Any], v.SET_UP] = pairs("The method's parameters")
    expect: Annotated[Mapping[Bound], v.SET_UP] = pairs(
        "For a value's name: min, max, above, below, or equals with a tolerance"
    )
    descriptive: Annotated[bool, v.SET_UP] = Field(
        False, description="The claim is about these rows only, not about new ones"
    )
    control: Annotated[Control | None, v.SET_UP] = Field(
        None, description="A known-bad case, which must fail"
    )
    facet: v.Facet = text("Which of the claim's `needs` it answers")
    scope: v.Scope = pairs("The conditions that it tests")
    protocol: v.Follows = text("The PRO card that it follows")


class Protocol(Amendable):
    """A protocol, frozen before results."""

    id: str = id_field("PRO")
    rules: v.Paragraphs = required("The rules, fixed before any result is seen")
    holdout: v.Holdout = items("Paths of data that no check may read until `kb unseal`")


class Conflict(Card):
    """A conflict between claims of the same scope."""

    id: str = id_field("CFL")
    between: v.Between = Field(min_length=2, description="The theorems or claims that conflict")
    statement: v.MainText = required("Why they can't both hold")
    resolution: v.Resolution = text("How it was settled. This closes the conflict")


class Discussion(Card):
    """A discussion."""

    id: str = id_field("DIS")
    text: v.MainText = required("The discussion")
