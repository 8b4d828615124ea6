"""Ledger records. Each is stored in its own file and never changed."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import AfterValidator, AwareDatetime, Field

from kb.model import ids
from kb.model.cards import Bound, Check
from kb.model.fields import Model
from kb.model.fingerprint import canonical_bytes
from kb.model.meanings import FieldInfo, fields_of
from kb.model.schema import BUILT_IN

EDITION = 3
"""Of new records. docs/reference/ledger.md says what each edition adds."""

Outcome = Literal["meets", "fails", "inconclusive", "measured", "error"]
"""`measured` is for a check that verifies nothing and was asked for no verdict."""
Verdict = Literal["signed", "rejected"]
Timing = Literal["frozen", "amended", "post-hoc"]


def signed_bytes(payload: dict[str, Any]) -> bytes:
    """The bytes that a record's digest covers, whatever the layout and line ends of its file."""
    return b"kb-record-1\n" + canonical_bytes(payload)


def record_digest(payload: dict[str, Any]) -> str:
    return hashlib.sha256(signed_bytes(payload)).hexdigest()


_READ_AS_TEXT = ("id", "reason", "basis", "method", "facet")


@cache
def _read_back(model: type[Model]) -> dict[str, FieldInfo]:
    """The built-in fields that kb reads back. An owner's are only ever compared."""
    return {
        name: field
        for name, field in fields_of(model).items()
        if name in (*_READ_AS_TEXT, "expect", "scope") or field.meaning.form in ("link", "parts")
    }


def _card_shaped(content: dict[str, Any], model: type[Model] | None = None) -> dict[str, Any]:
    """Checks what kb reads back from a record's copy of a card. The whole model would double the cost."""
    if "id" not in content:
        raise ValueError("a card's `id` is missing")
    fields = _read_back(model or BUILT_IN.model_of(str(content["id"])))
    for name in filter(fields.__contains__, content):
        value, field = content[name], fields[name]
        if field.holds:
            fits = type(value) is list and all(
                type(p) is dict and _card_shaped(p, field.holds) for p in value
            )
        elif field.is_list:
            fits = type(value) is list and set(map(type, value)) <= {str}
        elif name == "scope":
            fits = type(value) is dict
        elif name == "expect":
            fits = type(value) is dict and all(map(Bound.model_validate, value.values()))
        else:
            fits = type(value) is str
        if not fits:
            raise ValueError(f"`{name}` is not as a card has it")
    return content


def _check_shaped(content: dict[str, Any]) -> dict[str, Any]:
    if not (content.get("basis") and content.get("method")):
        raise ValueError("a check has `basis` and `method`")
    return _card_shaped(content, Check)


Content = Annotated[dict[str, Any], AfterValidator(lambda content: _card_shaped(content))]


class Binding(Model):
    """The state of everything that a record depends on."""

    cards: dict[str, str]
    """Card ID to fingerprint."""
    files: dict[str, str] = Field(default_factory=dict)
    """Path to the digest of its content."""
    macros: dict[str, str] = Field(default_factory=dict)
    """The owner's macros that the formulas of those cards use, each with its definition."""


class Record(Model):
    card: str = Field(pattern=f"^{ids.SLUG}$")
    date: AwareDatetime
    binds: Binding
    edition: int = 1
    """Which release's rules made it. A record keeps the meaning that it was written with."""


class Review(Record):
    type: Literal["review"]
    gate: str
    verdict: Verdict
    reviewer: str
    reviewer_kind: Literal["human", "model"]
    """Kept so that listing a model as a human later promotes none of its reviews."""
    note: str = ""
    checklist: list[str] = Field(default_factory=list)
    answers: list[str] = Field(default_factory=list)
    """Digests of this reviewer's earlier rejections. They order the records without a clock."""
    seen: dict[str, Content] = Field(default_factory=dict)
    """The content of each bound card, so that changes can be shown without git history."""

    @property
    def person(self) -> str:
        """The reviewer, in the one spelling under which they count. Letter case makes no second person."""
        return self.reviewer.casefold()


class Freeze(Record):
    type: Literal["freeze"]
    by: str
    content: Content
    """The card as it was frozen."""
    holdout: list[str] = Field(default_factory=list)
    """Which of the bound files are sealed."""


class Unseal(Record):
    type: Literal["unseal"]
    by: str
    note: str = ""


class Registration(Model):
    """Under which rules a run was made: those of the check's protocol, or else of the check itself."""

    protocol: str = ""
    version: str = ""
    """The fingerprint of the rules."""
    timing: Timing = "post-hoc"
    freeze: str = ""
    """The digest of the record that had frozen them."""
    data_seen: bool = False
    """Some check had already read the same data outside that freeze."""


class Series(Model):
    name: str
    kind: Literal["line", "bar", "point"]
    x: list[float] | list[str]
    y: list[float | None]
    low: list[float | None] = Field(default_factory=list)
    high: list[float | None] = Field(default_factory=list)


class Mark(Model):
    """A labelled line across a figure, such as a threshold."""

    axis: Literal["x", "y"]
    at: float
    label: str


class Figure(Model):
    """A chart as data, which the site draws."""

    title: str
    x_label: str
    y_label: str
    series: list[Series]
    marks: list[Mark] = Field(default_factory=list)
    axes: dict[str, Literal["x", "y"]] = Field(default_factory=dict)
    """The run's values that can be read along an axis. The site draws their thresholds there."""


class Condition(Model):
    """One thing that had to hold, and how it came out."""

    name: str
    bound: Bound
    outcome: Literal["meets", "fails", "inconclusive"]
    value: float | str | None = None
    low: float | None = None
    high: float | None = None
    interval: str = ""
    """The name of the interval that decided. Empty when the value alone did."""
    uncertain: bool = False
    """The value is within the bound, but its interval is not."""
    group: str = ""
    """The slice, the seed or the comparison that it is about."""
    precondition: bool = False
    """Such as enough data. Without it the check can't meet, but it fails none."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.group})" if self.group else self.name


class Units(Model):
    """The independent units that a result rests on."""

    count: int
    noun: str = "units"
    by: list[str] = Field(default_factory=list)
    """The columns that tell one from another."""


class Reading(Model):
    """How a check's files became its rows."""

    files: int
    rows_read: int
    rows_used: int
    left_out: dict[str, int] = Field(default_factory=dict)
    """For each cause, the number of rows."""
    notes: list[str] = Field(default_factory=list)
    """What a reader should know, such as a skipped title line, or groups that end at different steps."""


class Result(Model):
    """What one execution of a method came to."""

    outcome: Outcome
    values: dict[str, Any] = Field(default_factory=dict)
    reasons: list[str] = Field(default_factory=list)
    conditions: list[Condition] = Field(default_factory=list)


class Run(Record, Result):
    type: Literal["run"]
    check: Annotated[dict[str, Any], AfterValidator(_check_shaped)]
    """The content of the check as it ran, which outlives the card."""
    method_version: str
    seed: int | None = None
    defaults: dict[str, Any] = Field(default_factory=dict)
    """The parameters that the check left to its method, with the values that they had."""
    units: Units | None = None
    code: list[str] = Field(default_factory=list)
    """Which of the bound files are the user's code."""
    data: list[str] = Field(default_factory=list)
    """Which of the bound files are data."""
    folders: list[str] = Field(default_factory=list)
    """The folders whose files were all bound."""
    registration: Registration = Field(default_factory=Registration)
    unsealed: list[str] = Field(default_factory=list)
    """Digests of the records that had opened the holdouts that it read."""
    control: Result | None = None
    figure: Figure | None = None
    unwatched: list[str] = Field(default_factory=list)
    """What may have decided the result, and kb could neither see nor bind."""
    rows: dict[str, int] = Field(default_factory=dict)
    """For each table that the result rests on, the rows that it used."""
    reading: Reading | None = None
    snapshot: str = ""
    """The digest of the snapshot that it wrote."""
    wordings: list[str] = Field(default_factory=list)
    """Digests of what its claims said, by which a failure finds their copies."""
    seen: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The content of each bound card but the check, by which a harmless change is told from another."""

    @property
    def contents(self) -> dict[str, dict[str, Any]]:
        """Its copies of the bound cards, the check included."""
        return self.seen | {self.card: self.check}

    @property
    def verified(self) -> list[str]:
        """The claims that the check named. Empty for a measurement."""
        return list(self.check.get("verifies", ()))

    def differing(self, files: Mapping[str, str], paths: Iterable[str]) -> list[str]:
        """Those of `paths` whose digest in `files` isn't the one that it bound."""
        return [path for path in paths if files.get(path) != self.binds.files.get(path)]


RECORD_TYPES: dict[str, type[Record]] = {"review": Review, "freeze": Freeze, "unseal": Unseal, "run": Run}

R = TypeVar("R", bound=Record)


@dataclass(frozen=True, slots=True)
class Entry(Generic[R]):
    """A record in the ledger."""

    record: R
    """In a library's ledger, it names cards by today's IDs."""
    file: str
    digest: str
    signature: str = ""
    signed: bytes = b""
    """The bytes that the signature covers, when there is one."""
    original: R | None = None

    @property
    def as_written(self) -> R:
        """The record with the IDs that were in use then."""
        return self.original or self.record
