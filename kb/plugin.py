"""What another package needs to add a method. See docs/results/own-code.md."""

from kb.checks.builtin._criteria import Criteria
from kb.checks.inputs import Inputs
from kb.checks.method import Measurement, Method
from kb.methods.verdicts import Estimate
from kb.model.fields import Model as Params
from kb.model.records import Figure, Mark, Series, Units

__all__ = [
    "Criteria",
    "Estimate",
    "Figure",
    "Inputs",
    "Mark",
    "Measurement",
    "Method",
    "Params",
    "Series",
    "Units",
]
