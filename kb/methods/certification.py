"""The three-state certification test: does doubt tighten a constraint, and never loosen it?"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kb.methods.rates import exact_share
from kb.methods.verdicts import Estimate

STATES = ("safe", "unknown", "unsafe")


@dataclass(frozen=True, eq=False)
class Certified:
    state: NDArray[np.intp]
    """Each row's position in STATES."""
    violated: NDArray[np.bool_]
    """The rows whose applied action lacks the required margin."""
    relaxed: NDArray[np.bool_]
    """The unknown and unsafe rows whose action lacks even the margin required when safe."""
    untightened: NDArray[np.bool_]
    """The unknown and unsafe rows that neither stop nor require more than when safe."""
    challenged: NDArray[np.intp]
    """(constraints, 3): how many units proposed an action that the filter had to change."""
    unpaired: int
    """How many pairs of unit and constraint lack one of the three states."""
    rate: Estimate | None
    """The share of challenged units with a violation, in the constraint and state where it may be highest."""

    @property
    def rate_upper(self) -> float | None:
        """The exact one-sided 95% upper bound on `rate`."""
        return self.rate.high if self.rate else None


def certification_test(
    *,
    unit: ArrayLike,
    constraint: ArrayLike,
    certification: ArrayLike,
    required: ArrayLike,
    proposed: ArrayLike,
    applied: ArrayLike,
    stopped: ArrayLike,
    tolerance: float = 1e-9,
) -> Certified:
    """Tests whether a safety filter keeps a wider margin when a constraint is unknown or unsafe.

    Each array has one entry for each row of the log. A clearance is how far an action stays inside a
    constraint.

    Parameters
    ----------
    unit, constraint : array_like
        The label of the independent scene, and the name of the constraint.
    certification : array_like
        "safe", "unknown" or "unsafe".
    required : array_like
        The margin: the least clearance that is allowed.
    proposed, applied : array_like
        The clearance of the action before the filter, and after it.
    stopped : array_like of bool
        The filter gave no action. `applied` isn't read in these rows.
    tolerance : float
        A clearance may fall short by this much.

    Returns
    -------
    Certified
        - `state`: for each row, 0 if safe, 1 if unknown and 2 if unsafe.
        - `violated`: a mask of the rows whose applied action lacks the required margin.
        - `relaxed`, `untightened`: masks of unknown and unsafe rows that don't stop. In the first, the action
          lacks even the safe margin. In the second, the required margin is no wider than the safe one.
        - `challenged`: how many units tested the filter, with shape (constraints in sorted order, 3 states).
        - `unpaired`: how many pairs of unit and constraint lack one of the three states.
        - `rate`: the share of those units with a violation, in the worst constraint and state. `rate_upper`
          is its one-sided 95% bound. Both are None if some constraint was never tested in some state.

    Raises
    ------
    ValueError
        If the arrays are empty or differ in length, a number isn't finite, or a certification is unknown.

    Examples
    --------
    The second row needs a clearance of 1, and the filter leaves 0.5.

    >>> from kb.methods.certification import certification_test
    >>> result = certification_test(
    ...     unit=[1, 1, 1], constraint=["wall"] * 3, certification=["safe", "unknown", "unsafe"],
    ...     required=[0, 1, 2], proposed=[-1, -1, -1], applied=[0, 0.5, 2], stopped=[False] * 3,
    ... )
    >>> result.violated.tolist()
    [False, True, False]
    """
    columns = [np.asarray(c) for c in (unit, constraint, certification, required, proposed, applied, stopped)]
    if columns[0].ndim != 1 or not columns[0].size or len({c.shape for c in columns}) > 1:
        raise ValueError("the columns must be one-dimensional, of one length, and not empty")
    if not 0 <= tolerance < math.inf or not np.isin(columns[6], (0, 1)).all():
        raise ValueError("tolerance must be finite and not negative, and `stopped` true or false")
    is_stopped = columns[6].astype(np.bool_)
    margin, before, after = (c.astype(np.float64) for c in columns[3:6])
    if not all(np.isfinite(c).all() for c in (margin, before, after[~is_stopped])):
        raise ValueError("margins and clearances must be finite")
    state = np.select([columns[2] == name for name in STATES], [0, 1, 2], -1)
    if state.min() < 0:
        raise ValueError(f"a certification is {columns[2][state.argmin()]}, not one of {', '.join(STATES)}")
    constraint_of = np.unique(columns[1], return_inverse=True)[1]
    count = int(constraint_of.max()) + 1
    keys, pair = np.unique(
        np.unique(columns[0], return_inverse=True)[1] * count + constraint_of, return_inverse=True
    )

    safe_margin = np.full(len(keys), -np.inf)
    np.maximum.at(safe_margin, pair[state == 0], margin[state == 0])
    doubtful = (state > 0) & ~is_stopped
    violated = ~is_stopped & (after < margin - tolerance)

    def units_with(rows: NDArray[np.bool_]) -> NDArray[np.intp]:
        cells = np.unique(pair[rows] * 3 + state[rows])
        return np.bincount(keys[cells // 3] % count * 3 + cells % 3, minlength=count * 3).reshape(count, 3)

    # A filter that breaks a constraint which the proposal kept has been tested on it too.
    challenged = units_with((before < margin - tolerance) | violated)
    rate = None
    if challenged.all():
        cells = zip(units_with(violated).ravel().tolist(), challenged.ravel().tolist(), strict=True)
        rate = max((exact_share(*cell) for cell in cells), key=lambda share: share.high or 0)
    complete = int((np.bincount(np.unique(pair * 3 + state) // 3) == 3).sum())
    return Certified(
        state=state,
        violated=violated,
        relaxed=doubtful & (after < safe_margin[pair] - tolerance),
        untightened=doubtful & (margin <= safe_margin[pair] + tolerance),
        challenged=challenged,
        unpaired=(int(keys.max()) // count + 1) * count - complete,
        rate=rate,
    )
