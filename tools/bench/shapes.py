"""Knowledge bases of awkward shapes, each at any size, to show that cost follows size."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.bench import corpus


def _card(card: str, **fields: Any) -> dict[str, Any]:
    return {"id": card, "title": card, **corpus.further_fields(card[:3]), **fields}


def chain(root: Path, size: int) -> None:
    """Each claim assumes the last, and the first rests on a formalization that waits for its review."""
    axioms = [{"id": "AX-1", "statement": "a"}]
    cards = [_card("PPR-a"), _card("FRM-a", source="PPR-a", overview="a", axioms=axioms)]
    cards += [
        _card(f"CLM-a-{n}", statement="a", assumes=[f"CLM-a-{n - 1}" if n else "FRM-a/AX-1"])
        for n in range(size)
    ]
    corpus.write_cards(root, cards)


def hub(root: Path, size: int) -> None:
    """Every claim uses one concept, and every check follows one protocol and has a run."""
    cards = [_card("CPT-a", definition="a"), _card("PRO-a", rules=["a"])]
    for n in range(size // 2):
        cards += [_card(f"CLM-a-{n}", statement="a", concepts=["CPT-a"])]
        cards += [_card(f"VER-a-{n}", verifies=[f"CLM-a-{n}"], protocol="PRO-a")]
    corpus.write_cards(root, cards)
    corpus.project_and_run(root)


def long_ledger(root: Path, size: int) -> None:
    """One check that has failed again and again."""
    check = _card("VER-a", verifies=["CLM-a"], expect={"cvar": {"max": 0}})
    corpus.write_cards(root, [_card("CLM-a", statement="a"), check])
    corpus.project_and_run(root, attempts=size)


SHAPES: dict[str, tuple[Callable[[Path, int], None], int]] = {
    "A chain of claims": (chain, 20_000),
    "Cards that share one concept and one protocol": (hub, 20_000),
    "Runs of one check": (long_ledger, 50_000),
}
"""Each with its full size."""
