"""Link types: what each may point at, and which way "rests on" runs along it."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

from kb.model.cards import Item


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


CLAIM_KINDS = ("TH", "CLM")

LINKS = {
    "source": LinkType(Role.RESTS, ("PPR",)),
    "concepts": LinkType(Role.RESTS, ("CPT", "BMK")),
    "broader": LinkType(Role.RESTS, ("CPT", "BMK")),
    "assumes": LinkType(Role.RESTS, ("AX", *CLAIM_KINDS)),
    "premises": LinkType(Role.RESTS, ("AX", *CLAIM_KINDS, "OB", "EVI")),
    "from": LinkType(Role.RESTS, ("TH", "OB")),
    "protocol": LinkType(Role.RESTS, ("PRO",)),
    "concludes": LinkType(Role.CARRIES, CLAIM_KINDS),
    "verifies": LinkType(Role.BEARS, CLAIM_KINDS),
    "supports": LinkType(Role.BEARS, CLAIM_KINDS),
    "contradicts": LinkType(Role.BEARS, CLAIM_KINDS),
    "between": LinkType(Role.BEARS, CLAIM_KINDS),
    "amends": LinkType(Role.REFERS, same_kind=True),
    "superseded_by": LinkType(Role.REFERS, same_kind=True),
    "about": LinkType(Role.REFERS),
}

PART_OF = "part of"
"""The implicit link from an inline part to its formalization."""
MENTIONS = "mentions"
"""A `[[ID]]` in prose."""


def allowed_targets(link: str, kind: str) -> tuple[str, ...]:
    """The kinds that `link` may point at from a node of `kind`. Empty means any."""
    if link == "from":
        return ("TH",) if kind == "CLM" else ("OB",)
    if link == MENTIONS:
        return ()
    return (kind,) if LINKS[link].same_kind else LINKS[link].targets


@cache
def link_fields(model: type[Item]) -> tuple[tuple[str, str], ...]:
    """(attribute, link name) of each link field of a model."""
    names = ((attribute, field.alias or attribute) for attribute, field in model.model_fields.items())
    return tuple((attribute, name) for attribute, name in names if name in LINKS)
