"""Findings as data, and the rules that they come from."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, NamedTuple

from kb.errors import Refusal


class Level(Enum):
    STRUCTURAL = "structural"
    """The knowledge base can't be read whole, so nothing may be signed, projected, run or built."""
    ERROR = "error"
    WARNING = "warning"


class Place(NamedTuple):
    """A span of one line. Lines and columns start at 1, and columns count characters."""

    file: str
    line: int = 1
    column: int = 1
    length: int = 0
    excerpt: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Rule:
    """Declared beside the code that applies it."""

    name: str
    level: Level
    explanation: str

    declared: ClassVar[dict[str, "Rule"]] = {}

    def __post_init__(self) -> None:
        Rule.declared[self.name] = self

    def at(self, place: Place, message: str, hint: str, card: str | None = None) -> "Finding":
        return Finding(self, place, message, hint, card)


@dataclass(frozen=True)
class Finding:
    rule: Rule
    place: Place
    message: str
    hint: str
    card: str | None = None

    @property
    def severity(self) -> str:
        return "warning" if self.rule.level is Level.WARNING else "error"

    def as_json(self) -> dict[str, Any]:
        return {
            "rule": self.rule.name,
            "severity": self.severity,
            "file": self.place.file,
            "line": self.place.line,
            "column": self.place.column,
            "card": self.card,
            "message": self.message,
            "hint": self.hint,
        }


class Stopped(Refusal):
    """A refusal for findings that must be mended first."""

    def __init__(self, message: str, findings: list[Finding]) -> None:
        super().__init__(message)
        self.findings = findings


class Unsound(Stopped):
    def __init__(self, errors: list[Finding]) -> None:
        super().__init__(f"mend {len(errors)} structural error{'s' if errors[1:] else ''} first", errors)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    """By place, each once."""
    return sorted(dict.fromkeys(findings), key=lambda finding: (finding.place, finding.rule.name))


def closest(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    from rapidfuzz import distance, process  # A clean knowledge base never needs it.

    # Of equally near choices the last wins: a mistyped AX-5 is more often AX-4 than AX-1.
    match = process.extractOne(
        word,
        list(choices)[::-1],
        scorer=distance.OSA.distance,
        processor=str.casefold,
        score_cutoff=max(1, min(4, len(word) // 3)),
    )
    return match[0] if match else None


def suggest(word: str, choices: Collection[str], otherwise: str) -> str:
    guess = closest(word, choices)
    return f"did you mean {guess}?" if guess else otherwise
