"""A verdict from one-sided bounds, for the contract methods."""

from kb.checks.method import Verdict


def at_most(name: str, low: float, high: float, param: str, limit: float) -> tuple[Verdict, list[str]]:
    if high <= limit:
        return "meets", []
    if low > limit:
        return "fails", [f"{name} is at least {low:.4g}, above {param} {limit:g}"]
    return "inconclusive", [
        f"{name} lies from {low:.4g} to {high:.4g}, not shown to be within {param} {limit:g}"
    ]
