"""Paired differences, one for each independent unit, such as a scene. Positive is a gain."""

from kb.methods.paired.differences import Difference as Difference
from kb.methods.paired.differences import difference_estimate as difference_estimate
from kb.methods.paired.differences import median_estimate as median_estimate
from kb.methods.paired.differences import paired_bootstrap, simultaneous_intervals
from kb.methods.paired.rules import Requirement as Requirement
from kb.methods.paired.rules import equivalent, stable_gain
from kb.methods.paired.rules import stable_gain_rule as stable_gain_rule

__all__ = ["equivalent", "paired_bootstrap", "simultaneous_intervals", "stable_gain"]
