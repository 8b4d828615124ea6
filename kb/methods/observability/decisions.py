"""The two status tables, and cases A to F.

Each finding is True (shown), False (ruled out) or None (open). Several can be True at once, and they are
listed most specific first. Not showing a gain never counts as showing that there is none.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.bootstrap import Progress
from kb.methods.paired.differences import Difference, paired_bootstrap
from kb.methods.paired.rules import Requirement, equivalent_rule, exceeds_rule, holds, stable_gain_rule
from kb.methods.verdicts import Estimate

Findings = dict[str, bool | None]
Rules = dict[str, list[Requirement]]

_CONTESTS = ((1, 0), (2, 0), (3, 0), (1, 2), (2, 1), (3, 1), (3, 2), (0, 3))
_OPPOSITE = {"at_least": "below", "above": "at_most"}


@dataclass(frozen=True)
class Decision:
    differences: dict[str, Difference | None]
    """What the findings rest on. None for a region that is empty in every scene."""
    finding_rules: Rules
    premise_rules: Rules

    @property
    def findings(self) -> Findings:
        return decided(self.finding_rules)

    @property
    def premises(self) -> Findings:
        """What each difference shows."""
        return decided(self.premise_rules)


def decided(rules: Rules) -> Findings:
    return {name: holds(rule) for name, rule in rules.items()}


def matches(findings: Mapping[str, bool | None]) -> list[str]:
    """Every finding that is shown, or else INCONCLUSIVE alone."""
    return [name for name, shown in findings.items() if shown] or ["INCONCLUSIVE"]


def observability_status(
    gaps: ArrayLike,
    pixels: ArrayLike,
    *,
    min_gap: float,
    margin: float,
    min_coverage: float,
    min_units: int = 10,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Decision:
    """Finds whether a model falls behind its oracle where two views see the surface, or elsewhere.

    Parameters
    ----------
    gaps, pixels : array_like, shape (scenes, 3)
        The model's error minus the oracle's, and the number of pixels. The columns are the regions that no
        view, one view, and two or more views see: OBS0, OBS1 and OBS2PLUS. A gap without pixels is ignored.
    min_gap : float
        A mean gap of at least this is large.
    margin : float
        A mean gap within ±`margin` doesn't matter. It is above 0, and at most `min_gap`.
    min_coverage : float
        A region decides nothing if less than this share of the scenes has it.
    min_units : int
        With fewer units than this, no interval decides anything.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    Decision
        - `findings`: "MIXED", "OBSERVED_REGION_FAILURE" and "UNOBSERVED_REGION_DOMINANT". Each is True if
          shown, False if ruled out, and otherwise None.
        - `differences`: results of `paired_bootstrap` for "observed" (OBS2PLUS) and "unobserved" (the rest).
          A region that no scene has gives None. `premises` says what each difference shows.

    Raises
    ------
    ValueError
        If the shapes are wrong, a count is negative, a gap with pixels isn't finite, or a threshold is out of
        range.

    Examples
    --------
    The gap is about 0.5 where two views see the surface, and about 0 elsewhere.

    >>> from kb.methods.observability.decisions import observability_status
    >>> gaps, pixels = [[-0.01, -0.01, 0.4], [0.01, 0.01, 0.6]] * 10, [[100, 100, 100]] * 20
    >>> observability_status(gaps, pixels, min_gap=0.1, margin=0.05, min_coverage=0.5).findings
    {'MIXED': False, 'OBSERVED_REGION_FAILURE': True, 'UNOBSERVED_REGION_DOMINANT': False}
    """
    gap, count = np.asarray(gaps, dtype=np.float64), np.asarray(pixels, dtype=np.float64)
    if gap.shape != count.shape or gap.shape[1:] != (3,) or not gap.size:
        raise ValueError("gaps and pixels must both be scenes × 3: OBS0, OBS1 and OBS2PLUS")
    if not (np.isfinite(count) & (count >= 0)).all():
        raise ValueError("pixel counts must be finite and at least 0")
    if not 0 < margin <= min_gap or not 0 < min_coverage <= 1:
        raise ValueError("it takes 0 < margin ≤ min_gap and 0 < min_coverage ≤ 1")
    weighted = np.where(count > 0, gap, 0) * count
    differences: dict[str, Difference | None] = {"observed": None, "unobserved": None}
    premises: Rules = {}
    for name, columns in (("observed", [2]), ("unobserved", [0, 1])):
        premises[f"{name}_far"] = premises[f"{name}_near"] = _unknown(f"{name} mean")
        size = count[:, columns].sum(axis=1)
        if not (present := size > 0).any():
            continue
        each = weighted[present][:, columns].sum(axis=1) / size[present]
        found = differences[name] = paired_bootstrap(each, resamples=resamples, seed=seed, progress=progress)
        if present.mean() >= min_coverage:
            premises[f"{name}_far"] = exceeds_rule(f"{name} mean", found, min_gap, min_units)
            premises[f"{name}_near"] = equivalent_rule(f"{name} mean", found, margin, min_units)
    findings = {
        "MIXED": premises["observed_far"] + premises["unobserved_far"],
        "OBSERVED_REGION_FAILURE": premises["observed_far"],
        "UNOBSERVED_REGION_DOMINANT": premises["observed_near"] + premises["unobserved_far"],
    }
    return Decision(differences, findings, premises)


def supervision_status(
    errors: ArrayLike,
    *,
    min_gain: float,
    min_not_worse: float,
    min_units: int = 10,
    resamples: int = 10_000,
    seed: int = 0,
    progress: Progress | None = None,
) -> Decision:
    """Finds which geometry loss helps. One variant beats another if it has a stable gain over it.

    Parameters
    ----------
    errors : array_like, shape (scenes, 4)
        The errors of the variants S0 (neither loss), S1 (free space), S2 (surface) and S3 (both).
    min_gain, min_not_worse, min_units
        As in `stable_gain`.
    resamples, seed : int
        How many resamples the bootstrap draws, and the seed of its random numbers.
    progress : callable, optional
        Called as `progress(done, total)` during the work.

    Returns
    -------
    Decision
        - `findings`: "HARMFUL", "COMPLEMENTARY", "FREE_SPACE_DOMINANT", "SURFACE_DOMINANT" and
          "NO_CLEAR_GAIN". Each is True if shown, False if ruled out, and otherwise None.
        - `differences`: results of `paired_bootstrap`, under names such as "s1_over_s0". `premises` says
          whether each is a stable gain.

    Raises
    ------
    ValueError
        If `errors` has the wrong shape or holds NaN or infinity, or if a threshold is out of range.

    Examples
    --------
    The free-space loss halves the error, and the surface loss changes almost nothing.

    >>> from kb.methods.observability.decisions import supervision_status
    >>> errors = [[1, 0.4, 1.001, 0.4], [1, 0.6, 0.999, 0.6]] * 10
    >>> result = supervision_status(errors, min_gain=0.02, min_not_worse=0.75)
    >>> [name for name, shown in result.findings.items() if shown]
    ['FREE_SPACE_DOMINANT']
    """
    error = np.asarray(errors, dtype=np.float64)
    if error.shape[1:] != (4,):
        raise ValueError("errors must be scenes × 4: S0, S1, S2 and S3")
    gains = {
        f"s{winner}_over_s{loser}": paired_bootstrap(
            error[:, loser] - error[:, winner], resamples=resamples, seed=seed, progress=progress
        )
        for winner, loser in _CONTESTS
    }
    beats = {
        name: stable_gain_rule(f"{name} ", g, min_gain, min_not_worse, min_units) for name, g in gains.items()
    }
    findings = {
        "HARMFUL": beats["s0_over_s3"],
        "COMPLEMENTARY": beats["s3_over_s0"] + beats["s3_over_s1"] + beats["s3_over_s2"],
        "FREE_SPACE_DOMINANT": beats["s1_over_s0"] + beats["s1_over_s2"],
        "SURFACE_DOMINANT": beats["s2_over_s0"] + beats["s2_over_s1"],
        "NO_CLEAR_GAIN": [_ruled_out(beats[f"s{i}_over_s0"]) for i in (1, 2, 3)],
    }
    return Decision(dict(gains), findings, beats)


def geometry_cases(supervision: Decision, observability: Decision | None = None) -> Findings:
    """Finds which of the cases A to F hold. Several can hold at once.

    Parameters
    ----------
    supervision : Decision
        A result of `supervision_status`.
    observability : Decision, optional
        A result of `observability_status`. Without it, A, B and C can't be shown.

    Returns
    -------
    dict from str to bool or None
        Each case is True if shown, False if ruled out, and otherwise None.

        - "A": only the unobserved region has a large gap.
        - "B", "C": the observed region has a large gap. The two losses together help in B, and don't in C.
        - "D", "E": only one of the two losses helps. It is free space in D, and surface in E.
        - "F": the two losses together beat each one alone, and beat having neither.

    Examples
    --------
    >>> from kb.methods.observability.decisions import geometry_cases, supervision_status
    >>> errors = [[1, 0.4, 1.001, 0.4], [1, 0.6, 0.999, 0.6]] * 10
    >>> cases = geometry_cases(supervision_status(errors, min_gain=0.02, min_not_worse=0.75))
    >>> cases["A"], cases["D"], cases["E"]
    (None, True, False)
    """
    return decided(case_rules(supervision, observability))


def case_rules(supervision: Decision, observability: Decision | None = None) -> Rules:
    free, surface, both = (supervision.premise_rules[f"s{i}_over_s0"] for i in (1, 2, 3))
    regions = observability.finding_rules if observability else {}
    observed = regions.get("OBSERVED_REGION_FAILURE", _unknown("observed mean"))
    return {
        "A": regions.get("UNOBSERVED_REGION_DOMINANT", _unknown("unobserved mean")),
        "B": observed + both,
        "C": [*observed, _ruled_out(both)],
        "D": [*free, _ruled_out(surface)],
        "E": [*surface, _ruled_out(free)],
        "F": supervision.finding_rules["COMPLEMENTARY"],
    }


def _ruled_out(rule: list[Requirement]) -> Requirement:
    """One broken part rules a rule out, so this is the opposite of the part that is nearest to broken."""
    part = min(rule, key=lambda each: ("fails", "inconclusive", "meets").index(each.by_interval()))
    return Requirement(part.name, part.estimate, {_OPPOSITE[kind]: at for kind, at in part.limits.items()})


def _unknown(name: str) -> list[Requirement]:
    """For a region that decides nothing."""
    return [Requirement(name, Estimate(np.nan), {"above": 0})]
