"""Link types: what each may point at, and which way "rests on" runs along it."""

from dataclasses import dataclass
from enum import Enum

CLAIM_KINDS = ("TH", "CLM")
TERM_KINDS = ("CPT", "BMK")
PREMISE_KINDS = ("AX", *CLAIM_KINDS, "OB", "EVI")

PART_OF = "part of"
"""The implicit link from an inline part to its formalization."""
MENTIONS = "mentions"
"""A `[[ID]]` in prose."""


class Role(Enum):
    RESTS = "the card rests on its target"
    CARRIES = "the target rests on the card"
    BEARS = "the card bears on its target's status"
    REFERS = "a reference, with no effect on reviews or runs"


@dataclass(frozen=True)
class LinkType:
    role: Role
    targets: tuple[str, ...] = ()
    """Allowed kinds. Empty means any kind."""
    same_kind: bool = False

    def allowed_from(self, kind: str) -> tuple[str, ...]:
        """The kinds that it may point at from a node of `kind`. Empty means any."""
        return (kind,) if self.same_kind else self.targets


MENTION = LinkType(Role.REFERS)
