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
    """How strongly it shows that a place is clear when a sensor detects nothing there.

    Parameters
    ----------
    quiet_if_clear, quiet_if_obstacle : float
        The probability of no detection when the place is clear, and when it has an obstacle.

    Returns
    -------
    float
        Λ = ln(quiet_if_clear / quiet_if_obstacle). A blind sensor gives 0.

    Raises
    ------
    ValueError
        If a probability is not above 0 and at most 1.

    Examples
    --------
    >>> from kb.methods.contract import clearance_llr
    >>> round(clearance_llr(0.9, 0.09), 4), clearance_llr(1, 1)
    (2.3026, 0.0)
    """
    if not (0 < quiet_if_clear <= 1 and 0 < quiet_if_obstacle <= 1):
        raise ValueError("each probability of no detection must be above 0 and at most 1")
    return math.log(quiet_if_clear) - math.log(quiet_if_obstacle)


@dataclass(frozen=True)
class Reading:
    """What one sensor says about one constraint. `certify` takes a list of these.

    Parameters
    ----------
    detected : bool
        Whether it detected an obstacle.
    llr : float
        Λ for the place in question, from `clearance_llr`. It is small where the sensor sees badly.
    valid : bool
        Whether the reading can be relied on.
    age : float
        Seconds since the reading was made.
    covered : bool
        Whether the model behind the constraint applies here.
    posterior : float
        The probability of the hypothesis that the reading assumes, such as the identity of a track.

    Raises
    ------
    ValueError
        If `llr` isn't finite, `age` is negative, or `posterior` is not from 0 to 1.

    Examples
    --------
    >>> from kb.methods.contract import Reading, certify
    >>> reading = Reading(detected=True, llr=0, valid=True, age=0.1)
    >>> certify([reading], min_llr=2, max_age=0.5, min_posterior=0.9)
    'unsafe'
    """

    detected: bool
    llr: float
    valid: bool
    age: float
    covered: bool = True
    posterior: float = 1

    def __post_init__(self) -> None:
        if not (math.isfinite(self.llr) and self.age >= 0 and 0 <= self.posterior <= 1):
            raise ValueError("a reading needs a finite llr, an age of 0 or more, and a posterior in [0, 1]")


def certify(
    readings: Iterable[Reading], *, min_llr: float, max_age: float, min_posterior: float
) -> Certification:
    """Decides from sensor readings whether a constraint is safe, unsafe or unknown.

    Parameters
    ----------
    readings : iterable of Reading
        Λ isn't summed over them, because sensors may miss the same obstacles.
    min_llr : float
        The least Λ that shows a place to be clear. It must be above 0.
    max_age : float
        In seconds. Older readings are ignored, as are invalid ones.
    min_posterior : float
        The least `posterior` with which a reading can show a place to be clear.

    Returns
    -------
    str
        "unsafe" if any reading has a detection. Otherwise "safe" if one covered reading reaches both
        `min_llr` and `min_posterior`, and "unknown" if none does.

    Raises
    ------
    ValueError
        If a threshold is out of range.

    Examples
    --------
    Neither sensor detects anything, but the first is blind.

    >>> from kb.methods.contract import Reading, certify
    >>> blind, sharp = (Reading(detected=False, llr=llr, valid=True, age=0) for llr in (0, 3))
    >>> limits = dict(min_llr=2, max_age=0.5, min_posterior=0.9)
    >>> certify([blind], **limits), certify([blind, sharp], **limits)
    ('unknown', 'safe')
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
    """A linear limit on actions: normal · action ≤ bound − margin. The certification chooses the margin.

    Parameters
    ----------
    name : str
    normal : array_like, shape (action size,)
    bound : float
    safe_margin, unknown_margin, unsafe_margin : float
        The margin for each certification, in the unit of `bound`. The first is at least 0, and is the
        smallest.
    certification : {"safe", "unknown", "unsafe"}
        As from `certify`.

    Raises
    ------
    ValueError
        If `normal` is all 0, a number isn't finite, or `safe_margin` is negative or not below both others.

    Examples
    --------
    A speed of 4.5 is 0.5 below the limit. That is too little while the certification is "unknown".

    >>> from kb.methods.contract import Constraint
    >>> limit = Constraint("speed", [1], bound=5, safe_margin=0, unknown_margin=1, unsafe_margin=2)
    >>> limit.clearance([4.5]), limit.margin
    (0.5, 1)
    """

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
    """The result of `safety_filter`.

    Attributes
    ----------
    action : ndarray or None
        The action to apply. None means stop.
    status : {"unchanged", "projected", "empty", "unsolved"}
        "empty" means that no action satisfies all constraints. "unsolved" means that one may, but rounding
        hides it.
    active : tuple of str
        The names of the constraints that moved the action, or that conflict.

    Examples
    --------
    No action has both x ≤ 0 and x ≥ 1.

    >>> from kb.methods.contract import Constraint, safety_filter
    >>> walls = [Constraint("left", [1], 0, 0, 1, 2, "safe"), Constraint("right", [-1], -1, 0, 1, 2, "safe")]
    >>> safety_filter([0.5], walls)
    Filtered(action=None, status='empty', active=('left', 'right'))
    """

    action: Floats | None
    status: Literal["unchanged", "projected", "empty", "unsolved"]
    active: tuple[str, ...] = ()


def safety_filter(proposal: ArrayLike, constraints: Sequence[Constraint]) -> Filtered:
    """The nearest action, by Euclidean distance, that satisfies all the constraints together.

    It doesn't project on one constraint after another, because that can break the earlier ones again.

    Parameters
    ----------
    proposal : array_like, shape (action size,)
        The action that the policy wants.
    constraints : sequence of Constraint

    Returns
    -------
    Filtered
        It has the `action`, which is None for a stop, its `status`, and the names of the `active`
        constraints.

    Raises
    ------
    ValueError
        If `proposal` holds NaN or infinity, or its size is not that of a constraint's normal.

    Examples
    --------
    >>> import numpy as np
    >>> from kb.methods.contract import Constraint, safety_filter
    >>> margins = dict(safe_margin=0, unknown_margin=1, unsafe_margin=2, certification="safe")
    >>> walls = [Constraint("x ≤ 0", [1, 0], 0, **margins), Constraint("y ≤ x − 1", [-1, 1], -1, **margins)]
    >>> result = safety_filter([2, 0], walls)
    >>> result.status, np.allclose(result.action, [0, -1])
    ('projected', True)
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
