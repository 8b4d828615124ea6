"""The two status tables, and cases A to F.

Each finding is True (shown), False (ruled out) or None (open). Several can be True at once, and they are
listed most specific first. Not showing a gain never counts as showing that there is none.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kb.methods.bootstrap import Progress
from kb.methods.paired import (
    Difference,
    Requirement,
    equivalent_rule,
    exceeds_rule,
    holds,
    paired_bootstrap,
    stable_gain_rule,
)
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
    """Whether the gap to the oracle lies where two views see the surface, or elsewhere.

    `gaps` (error − oracle's error) and `pixels` have a row for each scene, and columns OBS0, OBS1 and
    OBS2PLUS. A gap is ignored where there are no pixels. A region present in under `min_coverage` of the
    scenes decides nothing.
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
    """Which geometry loss helps. One variant beats another by a stable gain.

    `errors` has a row for each scene, and columns S0 (neither loss), S1 (free space), S2 (surface) and
    S3 (both).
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
    """Cases A to F, from the two statuses. Without `observability`, A, B and C can't be shown."""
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
