"""L: consent, anonymisation and provenance, any gap in which is a veto."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Legality:
    status: Literal["pass", "veto", "unknown"]
    score: float | None
    """The mean of the rates that apply. None while any is unknown."""
    consent_rate: float | None
    """None while unknown, and when no trajectory shows a face."""
    spot_check_rate: float | None
    traceable_rate: float | None
    spot_checked: int
    barred: int
    """Trajectories known to break a rule."""
    breaches: list[str]
    unknowns: list[str]
    consent_unknown: int = 0
    provenance_unknown: int = 0
    spot_checks_needed: int = 0


def legality(
    has_face: ArrayLike, face_consent: ArrayLike, spot_check: ArrayLike, traceable: ArrayLike
) -> Legality:
    """Audits the consent, anonymisation and provenance of each trajectory in a package of data.

    One known breach is a veto, whatever else is unknown. A pass needs a spot check of at least 5%.

    Parameters
    ----------
    has_face, face_consent, traceable : array_like, shape (trajectories,)
        Whether the trajectory shows a face, has consent for it, and can be traced to an authorisation. Each
        flag is 1 or 0. None or NaN means unknown.
    spot_check : array_like, shape (trajectories,)
        1 if it passed a check of anonymisation, and 0 if it failed. None or NaN means that it wasn't checked.

    Returns
    -------
    Legality
        - `status`: "pass", "veto" or "unknown". `breaches` and `unknowns` give the reasons as text.
        - `consent_rate`, `spot_check_rate`, `traceable_rate`: shares, or None if unknown or not needed.
        - `score`: the mean of the rates that apply. None while anything is unknown.
        - `spot_checked`, `barred`: how many trajectories were checked, and how many are known to break a
          rule.
        - `consent_unknown`, `provenance_unknown`: for how many trajectories each is unknown.
        - `spot_checks_needed`: 5% of the trajectories, rounded up.

    Raises
    ------
    ValueError
        If the arrays are empty or differ in length, or if a flag has another value.

    Examples
    --------
    >>> from kb.methods.utility.legality import legality
    >>> result = legality(has_face=[1, 1], face_consent=[1, 0], spot_check=[1, None], traceable=[1, 1])
    >>> result.status, result.consent_rate, result.barred
    ('veto', 0.5, 1)
    """
    columns = [np.asarray(c, dtype=np.float64) for c in (has_face, face_consent, spot_check, traceable)]
    face, consent, spot, traced = columns
    if not (n := face.size) or any(column.shape != (n,) for column in columns):
        raise ValueError("give four flat lists of flags, each with one entry for every trajectory")
    if not all((np.isnan(c) | (c == 0) | (c == 1)).all() for c in columns):
        raise ValueError("a flag is 1, 0, or None for unknown")
    broken = {
        "a face without consent": (face == 1) & (consent == 0),
        "a failed spot check of anonymisation": spot == 0,
        "no trace to an authorisation": traced == 0,
    }
    breaches = [
        f"{rows.sum()} of {n} trajectories have {what}" for what, rows in broken.items() if rows.any()
    ]
    open_consent = int(((face != 0) & (consent != 1) & (np.isnan(face) | np.isnan(consent))).sum())
    open_trace, checked, needed = int(np.isnan(traced).sum()), int((~np.isnan(spot)).sum()), -(-n // 20)
    gaps = [
        (open_consent, f"faces or consent are unknown for {open_consent} of {n} trajectories"),
        (checked < needed, f"{checked} of {n} trajectories were spot-checked, and 5% is {needed}"),
        (open_trace, f"provenance is unknown for {open_trace} of {n} trajectories"),
    ]
    unknowns = [reason for gap, reason in gaps if gap]
    rates = [
        None if open_consent or (face == 0).all() else float(consent[face != 0].mean()),
        float(np.nanmean(spot)) if checked else None,
        None if open_trace else float(traced.mean()),
    ]
    return Legality(
        status="veto" if breaches else "unknown" if unknowns else "pass",
        score=None if unknowns else float(np.mean([rate for rate in rates if rate is not None])),
        consent_rate=rates[0],
        spot_check_rate=rates[1],
        traceable_rate=rates[2],
        spot_checked=checked,
        barred=int(np.any(list(broken.values()), axis=0).sum()),
        breaches=breaches,
        unknowns=unknowns,
        consent_unknown=open_consent,
        provenance_unknown=open_trace,
        spot_checks_needed=needed,
    )
