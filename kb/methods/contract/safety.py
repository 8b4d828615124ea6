"""Three-state certification, and the filter that enforces every constraint at once."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog, nnls

from kb.methods.bootstrap import Floats
from kb.methods.contract._arrays import frozen

Certification = Literal["safe", "unsafe", "unknown"]

_SLACK = 1e-10
"""How far outside a constraint rounding may leave an action, relative to the numbers involved."""


def clearance_llr(quiet_if_clear: float, quiet_if_obstacle: float) -> float:
    """Λ = log P(no detection | clear) / P(no detection | obstacle). A blind sensor gives 0."""
    if not (0 < quiet_if_clear <= 1 and 0 < quiet_if_obstacle <= 1):
        raise ValueError("each probability of no detection must be above 0 and at most 1")
    return math.log(quiet_if_clear) - math.log(quiet_if_obstacle)


@dataclass(frozen=True)
class Reading:
    """What one sensor says about one constraint."""

    detected: bool
    llr: float
    """Λ for the place in question, from `clearance_llr`. Poor observability makes it small."""
    valid: bool
    age: float
    covered: bool = True
    """Whether the model behind the constraint applies here."""
    posterior: float = 1
    """The probability of the hypothesis, such as a track's identity, that the reading assumes."""

    def __post_init__(self) -> None:
        if not (math.isfinite(self.llr) and self.age >= 0 and 0 <= self.posterior <= 1):
            raise ValueError("a reading needs a finite llr, an age of 0 or more, and a posterior in [0, 1]")


def certify(
    readings: Iterable[Reading], *, min_llr: float, max_age: float, min_posterior: float
) -> Certification:
    """`unsafe` on any valid, fresh detection; `safe` when one reading suffices; otherwise `unknown`.

    Λ isn't summed over sensors, since they may miss the same obstacles.
    """
    if not (min_llr > 0 and max_age >= 0 and 0 <= min_posterior <= 1):
        raise ValueError("min_llr must be above 0, max_age 0 or more, and min_posterior in [0, 1]")
    usable = [reading for reading in readings if reading.valid and reading.age <= max_age]
    if any(reading.detected for reading in usable):
        return "unsafe"
    enough = any(r.covered and r.posterior >= min_posterior and r.llr >= min_llr for r in usable)
    return "safe" if enough else "unknown"


@dataclass(frozen=True, eq=False)
class Constraint:
    """normal · action ≤ bound − margin, where the margin depends on the certification."""

    name: str
    normal: Floats
    bound: float
    safe_margin: float
    unknown_margin: float
    unsafe_margin: float
    certification: Certification = "unknown"

    def __post_init__(self) -> None:
        object.__setattr__(self, "normal", frozen(self.normal, f"the normal of {self.name}", 1))
        numbers = (self.bound, self.safe_margin, self.unknown_margin, self.unsafe_margin)
        if not self.normal.any() or not all(map(math.isfinite, numbers)):
            raise ValueError(f"{self.name} needs a normal other than 0, and a finite bound and margins")
        if not 0 <= self.safe_margin < min(self.unknown_margin, self.unsafe_margin):
            raise ValueError(f"{self.name} needs 0 ≤ safe_margin < unknown_margin and unsafe_margin")

    @property
    def margin(self) -> float:
        """The margin in force. A certification that isn't one of the three gets the widest."""
        known = {"safe": self.safe_margin, "unknown": self.unknown_margin, "unsafe": self.unsafe_margin}
        return known.get(self.certification, max(known.values()))

    def clearance(self, action: ArrayLike) -> float:
        """bound − normal · action. The action is allowed when this is at least `margin`."""
        action = frozen(action, "the action", 1)
        if action.shape != self.normal.shape:
            raise ValueError(f"{self.name} is for actions of size {len(self.normal)}, not {len(action)}")
        return float(self.bound - self.normal @ action)


@dataclass(frozen=True, eq=False)
class Filtered:
    action: Floats | None
    """None when there is no action to apply: stop."""
    status: Literal["unchanged", "projected", "empty", "unsolved"]
    """`empty`: no action satisfies every constraint. `unsolved`: one may, but rounding hides it."""
    active: tuple[str, ...] = ()
    """The constraints that moved the action, or that conflict."""


def safety_filter(proposal: ArrayLike, constraints: Sequence[Constraint]) -> Filtered:
    """The nearest action (Euclidean) that satisfies all the constraints together.

    Projecting on one constraint after another can leave the action outside the earlier ones.
    """
    start = frozen(proposal, "the proposal", 1)
    excess = np.array([c.margin - c.clearance(start) for c in constraints])
    if (excess <= 0).all():
        return Filtered(start, "unchanged")
    normals = np.array([c.normal for c in constraints])
    lengths = np.linalg.norm(normals, axis=1)
    normals, excess = normals / lengths[:, None], excess / lengths
    limits = np.array([c.bound - c.margin for c in constraints]) / lengths

    # Least-distance programming (Lawson and Hanson): the dual names the constraints that bind.
    dual = np.vstack([-normals.T, excess / excess.max()])
    binding = nnls(dual, np.eye(len(dual))[-1], maxiter=100 * len(constraints))[0] > 0
    active = tuple(c.name for c, binds in zip(constraints, binding, strict=True) if binds)
    action = start - np.linalg.lstsq(normals[binding], excess[binding])[0]
    # A second step removes the rounding that a distant proposal leaves.
    action -= np.linalg.lstsq(normals[binding], (normals @ action - limits)[binding])[0]
    if (normals @ action - limits <= _SLACK * (1 + np.abs(normals) @ np.abs(action))).all():
        return Filtered(action, "projected", active)
    infeasible = linprog(np.zeros(len(start)), normals, limits, bounds=(None, None)).status == 2
    return Filtered(None, "empty" if infeasible else "unsolved", active)
