"""`kb sign G1 --outdated` on reviews that one concept lapsed."""

import subprocess
from pathlib import Path

from tools.bench import corpus
from tools.bench.measure import Cost, measure

REVIEWS = 3000


def renewal_cost(root: Path, program: Path) -> Cost:
    """Every formalization of the corpus rests on its first concept."""
    corpus.write(root, 10 * REVIEWS)
    for arguments in (["init", "-q"], ["config", "user.email", corpus.REVIEWER]):
        subprocess.run(["git", *arguments], cwd=root, check=True)
    concept = root / "cards/s0/CPT-s0.yaml"
    concept.write_text(concept.read_text("utf-8").replace("title: ", "title: New ", 1), "utf-8")
    cost = measure([program, "sign", "G1", "--outdated", "--yes"], root)
    if len(list(root.glob("ledger/reviews/*/*.json"))) != 2 * REVIEWS:
        raise RuntimeError("not every review was renewed")
    return cost
